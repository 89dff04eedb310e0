//! The command line: arguments, and one file for each command.

mod answers;
mod arguments;
mod broken_output;
pub mod client_flag;
pub mod commands;
mod common;
mod configured;
mod connect;
mod context;
mod destinations;
mod ending;
mod evidence;
mod exchange;
mod exit;
mod help;
mod inventory;
mod live;
mod model;
mod named_values;
mod running;
mod sandbox;
pub mod served;
mod setup;
mod signals;
mod target;
mod usage;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::FromArgMatches;
use clap::error::ErrorKind;

use crate::msg;
pub use crate::report::Format;
use crate::system::sandbox::{HELPERS, run_helper};
use arguments::Arguments;
pub use common::Common;
pub use context::{Context, colour_is_refused};
use destinations::Destinations;
pub use exit::{CommandFailure, CommandResult, Exit};
pub use help::worded_command;
pub use target::TargetArgs;

pub fn run(words: Vec<OsString>) -> Exit {
    // The child process of `--demo` needs no settings, language or runtime.
    if words
        .get(1)
        .is_some_and(|word| word == crate::system::config::DEMO_SUBCOMMAND)
    {
        return crate::demo::serve().map_or(Exit::FellShort, |()| Exit::Done);
    }
    if words
        .get(1)
        .is_some_and(|word| HELPERS.iter().any(|it| word == it))
    {
        return Exit::Relayed(run_helper(&words[1..]));
    }
    let mut tree = help::bare_command();
    let parsed = tree.try_get_matches_from_mut(&words);
    let parsed = parsed.and_then(|matches| Ok((Arguments::from_arg_matches(&matches)?, matches)));
    let Ok((arguments, matches)) = parsed else {
        return explain_usage(&words);
    };
    let slip = usage::slip(&tree, &matches);
    let command = match arguments.command {
        Some(commands::CliCommand::Tap(args)) if slip.is_none() => {
            return commands::tap::run(args, &arguments.common);
        }
        named => named.unwrap_or(commands::CliCommand::Inspect(arguments.inspect)),
    };
    let (mut context, problem) = Context::load(arguments.common);
    context.destinations = Destinations::new(&matches, &context.settings, context.home.as_ref());
    let may_print = |kind| command.may_print(kind, &context);
    let problem = (slip.or(problem)).or_else(|| context.destinations.check(may_print).err());
    let outcome = match problem {
        Some(problem) => Err(problem.into()),
        None => running::execute(command, &context),
    };
    outcome.unwrap_or_else(|failure| context.report(&failure))
}

/// Parses again with the texts in place, for help, the version or an error.
fn explain_usage(words: &[OsString]) -> Exit {
    let (context, _) = Context::load(Common {
        lang: language_flag(words),
        ..Common::default()
    });
    let command = worded_command(&context.locale);
    match command.clone().try_get_matches_from(words) {
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::DisplayHelp | ErrorKind::DisplayVersion
            ) =>
        {
            let _ = write!(io::stdout(), "{}", error.render());
            Exit::Done
        }
        Err(error) => context.report(&usage::failure(&error, &command)),
        Ok(_) => context.report(&msg!("usage-other").into()),
    }
}

/// `--lang`, read from a command line that may not parse.
fn language_flag(words: &[OsString]) -> Option<String> {
    let mut ours = words
        .iter()
        .filter_map(|word| word.to_str())
        .take_while(|word| *word != "--");
    let flag = ours.find(|word| *word == "--lang" || word.starts_with("--lang="))?;
    flag.strip_prefix("--lang=")
        .or_else(|| ours.next())
        .map(str::to_owned)
}
