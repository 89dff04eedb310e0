//! Judges a server with no screen, and writes a report.

mod setup;

use std::path::PathBuf;
use std::sync::Arc;

use chrono::Utc;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::base::i18n::Message;
use crate::cli::ending;
use crate::cli::evidence::EvidenceArgs;
use crate::cli::live::LiveArgs;
use crate::cli::setup::SetupArgs;
use crate::cli::{CommandFailure, CommandResult, Context, Exit, Format, TargetArgs, connect};
use crate::inspection::{Headless, Inspection, InspectionPlan, Translations};
use crate::judge::analysis::{Analyser, Analysis};
use crate::judge::rules::{Conclusion, Evidence, Level, Selection};
use crate::msg;
use crate::protocol::answer::Failure;
use crate::protocol::catalog::translation::{OwnTranslations, SubjectKind};
use crate::protocol::catalog::{ListingEnd, Transport};
use crate::protocol::wire::{Frame, WireLog};
use crate::report::{Report, TextLayout};
use crate::sources::project;
use crate::sources::session::Options;
use crate::system::config::Source;

/// The rules that need nothing but frames.
const FRAME_RULES: [&str; 3] = ["P-1", "P-2", "P-14"];

#[derive(Debug, clap::Args)]
pub struct CheckArgs {
    #[arg(long, value_name = "level", value_parser = level())]
    level: Option<Level>,
    #[arg(long, value_name = "id")]
    select: Vec<String>,
    #[arg(long, value_name = "id")]
    ignore: Vec<String>,
    #[arg(long)]
    allow_unjudged: bool,
    #[arg(long, value_name = "folder")]
    descriptions: Option<PathBuf>,
    #[command(flatten)]
    live: LiveArgs,
    #[command(flatten)]
    evidence: EvidenceArgs,
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    target: TargetArgs,
}

fn level() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::id)).map(|id| {
        let mut all = Level::ALL.into_iter();
        all.find(|level| level.id() == id).unwrap_or_default()
    })
}

pub async fn run(args: CheckArgs, context: &Context) -> CommandResult {
    let format = context.format(&Format::ALL)?;
    let selection = Selection::new(args.level.unwrap_or_default(), &args.select, &args.ignore)?;
    match (selection.rules().count(), selection.setup_rules().count()) {
        (0, 0) => return Err(msg!("check-nothing-selected").into()),
        _ if args.setup.all => return setup::run(&args, &selection, format, context).await,
        (0, _) => return Err(msg!("setup-rules-need-all").into()),
        _ => {}
    }
    let own_translations = own_translations(&args, format, context)?;
    let source = args.target.required_source(context)?;
    let evidence = args.evidence.read(context)?;
    let stored = match &source {
        Source::File(path) => {
            args.live.refuse_offline()?;
            Some(path.as_path())
        }
        Source::Tap(_) => args.live.refuse_offline().map(|()| None)?,
        Source::Live(_) => None,
    };
    let options = Options {
        follows_changes: true,
        ..args.target.options(context)?
    };
    let plan = plan(&args, &selection, format);
    let mut headless = connect::begin(&args.target, plan, evidence, options, context)?;
    let evidence = &mut headless.inspection.evidence;
    evidence.server_file = Some(project::server_file(evidence.launch.as_deref(), stored));

    if let Err(failure) = gather(&args, &mut headless, context).await {
        if stored.is_none() {
            let evidence = headless.inspection.evidence;
            report_lost_replies(&selection, evidence, &failure, format, context)?;
        }
        return Err(failure);
    }
    let analysis = judge(&mut headless, context).await?;
    write_report(
        &analysis,
        &headless.inspection.wire,
        &selection,
        &own_translations,
        format,
        context,
    )?;
    Ok(exit(&args, &analysis, context))
}

fn plan(args: &CheckArgs, selection: &Selection, format: Format) -> InspectionPlan {
    let kinds = match format {
        Format::Html => SubjectKind::SERVED.to_vec(),
        _ if selection.rules().any(|rule| rule.id == "C-19") => vec![SubjectKind::TOOLS],
        _ => Vec::new(),
    };
    let languages = Inspection::STANDARD_LANGUAGES.map(str::to_owned).to_vec();
    InspectionPlan {
        translations: Translations::AtOnce { languages, kinds },
        rules: Some(selection.clone()),
        may_look_up: args.evidence.gate,
        ..InspectionPlan::listing_everything()
    }
}

/// Lists, probes and asks, then ends the server.
async fn gather(
    args: &CheckArgs,
    headless: &mut Headless,
    context: &Context,
) -> Result<(), CommandFailure> {
    let mut gathered = connect::settle(headless, context).await;
    if gathered.is_ok() && headless.inspection.is_connected() {
        gathered = args.live.gather(headless, context).await;
    }
    // What a server prints as it exits is evidence too.
    if let Some(session) = headless.driver.session() {
        ending::close(&session, context).await;
    }
    gathered
}

async fn judge(
    headless: &mut Headless,
    context: &Context,
) -> Result<Arc<Analysis>, CommandFailure> {
    headless.inspection.look_up_project();
    connect::settle(headless, context).await?;
    headless.inspection.judge();
    connect::settle(headless, context).await?;
    Ok(headless
        .inspection
        .analysis
        .clone()
        .ok_or(Failure::Closed)?)
}

/// A server whose replies are lost lists nothing, but the rules about frames can say why.
fn report_lost_replies(
    selection: &Selection,
    mut evidence: Evidence,
    failure: &CommandFailure,
    format: Format,
    context: &Context,
) -> Result<(), CommandFailure> {
    let frames = context.wire.since(0).frames;
    let rules = selection.rules().map(|rule| rule.id);
    let rules: Vec<_> = rules.filter(|id| FRAME_RULES.contains(id)).collect();
    let is_broken = |frame: &Frame| frame.is_reply() && !frame.is_valid_json_rpc();
    let lost = (frames.iter()).rfind(|frame| frame.is_lost_reply() || is_broken(frame));
    let Some(lost) = lost.filter(|_| !rules.is_empty()) else {
        return Ok(());
    };
    let catalog = Arc::make_mut(&mut evidence.catalog);
    catalog.tools.end = ListingEnd::Failed(failure.message.clone());
    Arc::make_mut(&mut catalog.server).transport = match lost.http.as_deref() {
        None => Transport::Stdio,
        Some(http) if http.method == "GET" => Transport::Sse,
        Some(_) => Transport::Http,
    };
    let selection = Selection::new(selection.level, &rules, &[""; 0])?;
    let analysis = Analyser::new(&selection).analyse(evidence, &frames);
    match analysis.verdicts.conclusion() {
        Conclusion::Failed => write_report(
            &analysis,
            &context.wire,
            &selection,
            &OwnTranslations::default(),
            format,
            context,
        ),
        Conclusion::Unjudged | Conclusion::Clean => Ok(()),
    }
}

fn write_report(
    analysis: &Analysis,
    log: &WireLog,
    selection: &Selection,
    own_translations: &OwnTranslations,
    format: Format,
    context: &Context,
) -> Result<(), CommandFailure> {
    let report = Report {
        evidence: &analysis.evidence,
        verdicts: &analysis.verdicts,
        log,
        locale: &context.locale,
        own_translations,
        level: selection.level,
        time: Utc::now(),
    };
    let page = TextLayout {
        paint: context.paint(),
        width: context.width(),
    };
    context.emit(&report.write(format, page)?)?;
    Ok(())
}

/// Only the HTML page shows the operator's translations, so a missing folder stops no other report.
fn own_translations(
    args: &CheckArgs,
    format: Format,
    context: &Context,
) -> Result<OwnTranslations, Message> {
    let mut settings = context.settings.clone();
    settings.descriptions = args
        .descriptions
        .clone()
        .or(settings.descriptions)
        .filter(|_| format == Format::Html);
    settings.own_translations()
}

fn exit(args: &CheckArgs, analysis: &Analysis, context: &Context) -> Exit {
    // Neither `--level` nor `--allow-unjudged` may turn a failed listing, a death or an exceeded budget into a success.
    if let ListingEnd::Failed(cause) = &analysis.evidence.catalog.tools.end {
        context.warn(cause);
        return Exit::Unreachable;
    }
    let lost = analysis.evidence.lost_calls();
    lost.iter().for_each(|lost| context.warn(lost));
    let total = analysis.costs.total();
    budget_exit(args, total, context)
        .or(lost.map(|_| Exit::FellShort))
        .unwrap_or_else(|| verdicts_exit(args, analysis.verdicts.conclusion()))
}

fn budget_exit(args: &CheckArgs, total: usize, context: &Context) -> Option<Exit> {
    let budget = args.evidence.budget.filter(|budget| total > *budget)?;
    context.warn(&msg!("check-over-budget", total = total, budget = budget));
    Some(Exit::FellShort)
}

fn verdicts_exit(args: &CheckArgs, conclusion: Conclusion) -> Exit {
    match conclusion {
        Conclusion::Failed => Exit::FellShort,
        Conclusion::Unjudged if !args.allow_unjudged => Exit::Unjudged,
        Conclusion::Unjudged | Conclusion::Clean => Exit::Done,
    }
}
