//! The full-screen inspector.

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;

use crate::base::i18n::Message;
use crate::cli::client_flag::ClientFlag;
use crate::cli::evidence::EvidenceArgs;
use crate::cli::model::{ModelArgs, ModelLimits};
use crate::cli::setup::SetupArgs;
use crate::cli::{CommandResult, Context, Exit, TargetArgs, colour_is_refused};
use crate::msg;
use crate::system::config::Source;
use crate::system::config::clients::Surroundings;
use crate::system::config::known::KnownServer;
use crate::system::watch::{Build, Watcher};
use crate::tui::features::watch::WatchPlan;
use crate::tui::screens::{picker, setup};
use crate::tui::theme::ColourDepth;
use crate::tui::{self, Start, State};

#[derive(Debug, clap::Args)]
pub struct InspectArgs {
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    evidence: EvidenceArgs,
    #[command(flatten)]
    seen_as: ClientFlag,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    limits: ModelLimits,
    #[arg(long, value_name = "folder")]
    descriptions: Option<PathBuf>,
    #[arg(long, value_name = "path")]
    watch: Vec<PathBuf>,
    #[arg(long, value_name = "command")]
    build: Option<String>,
    #[arg(long)]
    ascii: bool,
}

pub async fn run(args: InspectArgs, context: &Context) -> CommandResult {
    let mut settings = context.settings.clone();
    settings.descriptions = args.descriptions.or(settings.descriptions);
    settings.ascii |= args.ascii;
    let loops = [
        ("--watch", !args.watch.is_empty()),
        ("--build", args.build.is_some()),
    ];
    let for_one = [args.evidence.flags_for_one(), loops].concat();
    let declared = (args.setup.all)
        .then(|| args.setup.declared(&args.target, &for_one, context))
        .transpose()?;
    let mut evidence = args.evidence.read(context)?;
    // With `--all`, the flags that name a server name none, and `--budget` is for the total.
    let no_target = TargetArgs::default();
    let target = declared.as_ref().map_or(&args.target, |_| &no_target);
    if declared.is_some() {
        evidence.settings = Arc::new(settings.rules.clone());
    }
    let mut state = State::new(Start {
        source: target.source(context)?,
        settings,
        evidence,
        home: context.home.clone(),
        locale: context.locale.clone(),
        locales: context.locales.clone(),
        wire: context.wire.clone(),
        depth: colour_depth(),
        is_light: background_is_light(),
        working_folder: env::current_dir().ok(),
    })?;
    state.inspection.plan.may_look_up = args.evidence.gate;
    state.is_recorded = context.common.record.is_some();
    state.picker.surroundings = Surroundings::of_this_process().into();
    state.inspection.evidence.launch = target.launch(context)?;
    state.client = args.seen_as.client;
    state.model_endpoint = args.model.endpoint(&args.limits, context)?;
    state.picker.confines = args.target.sandbox.given().is_some();
    state.picker.only = args.target.config.clone();
    if let Some(configured) = target.configured(context)? {
        let server = KnownServer::Declared(configured.entry.clone().into());
        picker::warn_of(&mut state, server, configured.resolved.warnings.clone());
    }
    state.follow(watch_plan(args.watch, args.build, context)?);
    if let Some(declared) = declared {
        state.setup.flags = Some(Arc::new(args.target.clone()));
        state.setup.budget = args.evidence.budget;
        setup::propose(&mut state, declared);
    }
    let options = args.target.options(context)?;
    if let Some(Source::Live(target)) = &state.inspection.source {
        context.destinations.check_against(Some(target))?;
    }
    args.target.sandbox.check()?;
    if !io::stdout().is_terminal() || !io::stdin().is_terminal() {
        return Err(msg!("inspect-no-terminal").into());
    }
    tui::run(state, options, context.destinations.protected())
        .await
        .map_err(|error| msg!("inspect-terminal-failed", cause = &error))?;
    Ok(Exit::Done)
}

fn watch_plan(
    paths: Vec<PathBuf>,
    build: Option<String>,
    context: &Context,
) -> Result<WatchPlan, Message> {
    let state = context.home.as_ref().map(|home| &home.state);
    let own = [
        context.common.record.as_ref(),
        context.settings.audit_log.as_ref(),
        state,
    ];
    let own: Vec<_> = own.into_iter().flatten().cloned().collect();
    let watcher = (!paths.is_empty()).then(|| Watcher::start(&paths, &own));
    Ok(WatchPlan {
        watcher: watcher.transpose()?.map(Arc::new),
        build: build.map(Build),
        paths,
    })
}

fn colour_depth() -> ColourDepth {
    if colour_is_refused() {
        return ColourDepth::None;
    }
    let variable = |name| env::var(name).unwrap_or_default();
    ColourDepth::of_terminal(&variable("TERM"), &variable("COLORTERM"))
}

/// `COLORFGBG` ends with the palette number of the background. Asking the terminal itself would
/// delay the first frame.
fn background_is_light() -> bool {
    env::var("COLORFGBG").is_ok_and(|colours| colours.ends_with(";15") || colours.ends_with(";7"))
}
