//! One file for each command: its `Args` and its `run`.

mod call;
mod check;
mod completions;
mod diff;
mod eval;
pub mod inspect;
mod logout;
mod man;
mod prompt;
mod prompts;
mod read;
mod request;
mod resources;
mod rules;
mod servers;
mod snapshot;
pub mod tap;
mod taps;
mod tools;
mod translate;
mod wrap;

use clap::{Command, Subcommand};

use super::{CommandResult, Context};
use crate::base::i18n::Locale;
use crate::system::overwriting::ProtectedKind;

// Deferred, so that only the flags of the command that was named are built.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum CliCommand {
    #[command(skip)]
    Inspect(inspect::InspectArgs),
    Tools(tools::ToolsArgs),
    Call(call::CallArgs),
    Check(check::CheckArgs),
    Resources(resources::ResourcesArgs),
    Read(read::ReadArgs),
    Prompts(prompts::PromptsArgs),
    Prompt(prompt::PromptArgs),
    Request(request::RequestArgs),
    Snapshot(snapshot::SnapshotArgs),
    Diff(diff::DiffArgs),
    Eval(eval::EvalArgs),
    Translate(translate::TranslateArgs),
    Rules(rules::RulesArgs),
    Servers(servers::ServersArgs),
    Tap(tap::TapArgs),
    Taps,
    Wrap(wrap::WrapArgs),
    Unwrap(wrap::EntryArgs),
    Logout(logout::LogoutArgs),
    Completions(completions::CompletionsArgs),
    Man(man::ManArgs),
}

impl CliCommand {
    /// Whether a file of this kind could be the command's own earlier output, which it may replace.
    pub fn may_print(&self, kind: ProtectedKind, context: &Context) -> bool {
        match self {
            // A resource can be anything, so it is compared with the file once it has been read.
            Self::Read(_) => true,
            Self::Call(_) | Self::Prompt(_) | Self::Completions(_) => kind == ProtectedKind::Source,
            Self::Snapshot(_) => kind == ProtectedKind::Snapshot,
            Self::Tools(args) => kind == ProtectedKind::Snapshot && args.exports(context),
            _ => false,
        }
    }

    /// `tree` builds the whole command line, this enum included, for the commands that describe it.
    pub async fn run(self, context: &Context, tree: fn(&Locale) -> Command) -> CommandResult {
        // The report of `check` already lists what the server did in its sandbox.
        let tells_acts = !matches!(self, Self::Check(_));
        let outcome = match self {
            Self::Inspect(args) => return inspect::run(args, context).await,
            Self::Tools(args) => tools::run(args, context).await,
            Self::Call(args) => call::run(args, context).await,
            Self::Check(args) => check::run(args, context).await,
            Self::Resources(args) => resources::run(args, context).await,
            Self::Read(args) => read::run(args, context).await,
            Self::Prompts(args) => prompts::run(args, context).await,
            Self::Prompt(args) => prompt::run(args, context).await,
            Self::Request(args) => request::run(args, context).await,
            Self::Snapshot(args) => snapshot::run(args, context).await,
            Self::Diff(args) => diff::run(args, context).await,
            Self::Eval(args) => eval::run(args, context).await,
            Self::Translate(args) => translate::run(args, context).await,
            Self::Rules(args) => rules::run(&args, context),
            Self::Servers(args) => servers::run(args, context),
            Self::Tap(args) => return Ok(tap::run(args, &context.common)),
            Self::Taps => taps::run(context),
            Self::Wrap(args) => wrap::wrap(&args, context),
            Self::Unwrap(args) => wrap::unwrap(&args, context),
            Self::Logout(args) => logout::run(&args, context).await,
            Self::Completions(args) => completions::run(args, tree(&context.locale), context),
            Self::Man(args) => man::run(args, tree(&context.locale), context),
        };
        if tells_acts {
            super::sandbox::tell_acts(context);
        }
        super::broken_output::report(outcome, context)
    }
}
