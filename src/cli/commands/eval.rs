//! `eval`: runs the cases of a file, with a model for those that have a prompt.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::i18n::Message;
use crate::base::text::{bar, fit, visible};
use crate::cli::client_flag::ClientFlag;
use crate::cli::model::{ModelArgs, ModelLimits};
use crate::cli::{CommandFailure, CommandResult, Context, Exit, Format, TargetArgs, connect};
use crate::inspection::InspectionPlan;
use crate::inspection::eval::{CaseCaller, EvalProgress, EvalRun, Prompting};
use crate::inspection::live;
use crate::judge::eval::{Case, DEFAULT_PATH, EvalBaseline, OfferSource, Suite, ToolOffer};
use crate::judge::rules::Evidence;
use crate::protocol::catalog::{Catalog, List, Server};
use crate::report::eval::EvalReport;
use crate::sources::model::ModelClient;
use crate::system::storage::{self, Writing};
use crate::{demo, msg};

const MOST_REPEATS: i64 = 1_000;
const BAR_COLUMNS: usize = 20;
const WIDEST_CASE: usize = 40;

#[derive(Debug, clap::Args)]
pub struct EvalArgs {
    #[arg(long, value_name = "file", default_value = DEFAULT_PATH, hide_default_value = true)]
    file: PathBuf,
    #[arg(long, value_name = "id")]
    case: Vec<String>,
    #[arg(long)]
    allow_unjudged: bool,
    #[arg(long, value_name = "file")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    limits: ModelLimits,
    #[arg(long, value_name = "number", value_parser = clap::value_parser!(u16).range(1..=MOST_REPEATS))]
    repeat: Option<u16>,
    #[arg(long, value_name = "glob")]
    allow_tool: Vec<String>,
    #[command(flatten)]
    seen_as: ClientFlag,
    #[command(flatten)]
    target: TargetArgs,
}

/// A run that is not yet reported. If a signal drops the command, this still reports what the model has done.
struct Unreported<'a> {
    run: EvalRun,
    baseline: Option<EvalBaseline>,
    server: Server,
    format: Format,
    context: &'a Context,
    /// Makes the program's exit wait for the report.
    pending: Option<Writing>,
}

pub async fn run(args: EvalArgs, context: &Context) -> CommandResult {
    let format = context.format(&[Format::Text, Format::Json, Format::Junit])?;
    args.target.live(context)?;
    let cases = chosen_cases(&args)?;
    let baseline = baseline(&args)?;
    let client = args.model.client(&args.limits, context)?;
    let is_for_prompts =
        args.repeat.is_some() || !args.allow_tool.is_empty() || args.seen_as.client.is_some();
    if client.is_none() && is_for_prompts {
        context.warn(&msg!("eval-flags-need-model"));
    }
    let masker = context.wire.masker();
    let recorder = connect::recorder(&args.target, context)?;

    let plan = InspectionPlan::listing(&[List::Tools]);
    let mut headless =
        connect::open(&args.target, plan, args.target.options(context)?, context).await?;
    let session = connect::session_of(&headless)?;
    let catalog = Arc::clone(&headless.inspection.catalog);
    let prompting = match client
        .map(|it| prompting(it, &args, &catalog, context))
        .transpose()
    {
        Ok(prompting) => prompting,
        Err(problem) => {
            headless.driver.close().await;
            return Err(problem.into());
        }
    };
    let mut server = Server::clone(&session.server());
    server.handshake = masker
        .definition(&server.handshake.served())
        .map_or(server.handshake, Into::into);
    let mut unreported = Unreported {
        pending: prompting.is_some().then(Writing::begin),
        run: EvalRun::new(
            cases,
            &catalog,
            CaseCaller::new(session, recorder),
            prompting,
            masker.clone(),
        ),
        baseline,
        server,
        format,
        context,
    };
    unreported
        .run
        .complete(&|progress| show(progress, context))
        .await;
    unreported.pending = None;
    let reported = unreported.emit(context);
    headless.driver.close().await;
    reported?;

    let summary = unreported.report().summary();
    let run = &mut unreported.run;
    (run.caller.problems.iter()).for_each(|problem| context.warn(problem));
    if run.cases.is_empty() {
        context.warn(&msg!("eval-file-empty", path = &args.file));
    }
    if let Some(refusal) = run.caller.refusal.take() {
        return Err(refusal.into());
    }
    let model_failure = run.prompting.as_mut().and_then(|it| it.failure.take());
    match (run.caller.failure.take().map(Into::into)).or(model_failure.map(Into::into)) {
        Some(failure) => Err(failure),
        None if summary.failed > 0 => Ok(Exit::FellShort),
        None if args.allow_unjudged => Ok(Exit::Done),
        None if summary.not_run > 0 || summary.passed == 0 => Ok(Exit::Unjudged),
        None => Ok(Exit::Done),
    }
}

impl Unreported<'_> {
    fn report(&self) -> EvalReport<'_> {
        EvalReport {
            run: &self.run,
            baseline: self.baseline.as_ref(),
            is_interrupted: self.pending.is_some(),
            locale: &self.context.locale,
        }
    }

    fn emit(&self, context: &Context) -> Result<(), CommandFailure> {
        if self.run.prompting.is_some() {
            redraw_progress("");
        }
        let report = self.report();
        match self.format {
            Format::Json => context.emit_json(&report.json(self.server.identity())),
            Format::Junit => context.emit(&report.junit(self.server.name().unwrap_or("eval"))),
            _ => context.emit(&report.text(context.paint())),
        }
    }
}

impl Drop for Unreported<'_> {
    fn drop(&mut self) {
        if self.pending.is_some()
            && let Err(failure) = self.emit(&self.context.despite_interruption())
        {
            self.context.report(&failure);
        }
    }
}

fn prompting(
    client: ModelClient,
    args: &EvalArgs,
    catalog: &Arc<Catalog>,
    context: &Context,
) -> Result<Prompting, Message> {
    let masker = context.wire.masker();
    let source = OfferSource {
        catalog: Arc::clone(catalog),
        client: args.seen_as.client,
        entry: args.target.entry_name(context)?.map(str::to_owned),
    };
    let offer = ToolOffer::new(source, client.endpoint.api.longest_name(), masker);
    let partial = catalog.tools.end.problem(List::Tools);
    (partial.iter().chain(&offer.adjustments)).for_each(|it| context.warn(it));
    Ok(Prompting {
        allowed: allowed_tools(&args.allow_tool, catalog, context)?,
        repeat: args.repeat.map_or(1, usize::from),
        masker: masker.clone(),
        failure: None,
        client,
        offer,
    })
}

fn allowed_tools(
    patterns: &[String],
    catalog: &Arc<Catalog>,
    context: &Context,
) -> Result<HashSet<String>, Message> {
    let evidence = Evidence {
        catalog: Arc::clone(catalog),
        ..Evidence::default()
    };
    let chosen = live::choose(&evidence, patterns)?;
    if !chosen.left_out.is_empty() {
        context.warn(&msg!("eval-left-out", tools = chosen.left_out));
    }
    let tools = chosen
        .tools
        .iter()
        .filter_map(|index| catalog.tools.entries.get(*index));
    Ok(tools
        .filter_map(|tool| Some(tool.name()?.to_owned()))
        .collect())
}

/// Shows progress as one line that a terminal redraws, or else as a line for each run.
fn show(progress: EvalProgress, context: &Context) {
    match progress {
        EvalProgress::Starting {
            case,
            number,
            total,
        } if io::stderr().is_terminal() => {
            let bar = bar(number - 1, total, BAR_COLUMNS);
            redraw_progress(&format!(
                "{bar:BAR_COLUMNS$} {number}/{total} {}",
                fit(&visible(case), WIDEST_CASE)
            ));
        }
        EvalProgress::Starting {
            case,
            number,
            total,
        } => {
            context.note(&msg!(
                "eval-progress",
                number = number,
                total = total,
                case = case
            ));
        }
        EvalProgress::Waiting(why) => {
            redraw_progress("");
            context.note(&why);
        }
    }
}

fn redraw_progress(line: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r\x1b[K{line}");
    }
}

fn chosen_cases(args: &EvalArgs) -> Result<Vec<Case>, CommandFailure> {
    let path = &args.file;
    let text = match storage::read_text(path) {
        Ok(text) => text,
        Err(problem) if path.exists() => return Err(problem.into()),
        Err(_) if args.target.demo && path == Path::new(DEFAULT_PATH) => demo::CASES.to_owned(),
        Err(problem) => {
            return Err(CommandFailure::from(problem).with_details([msg!("eval-file-advice")]));
        }
    };
    let unreadable = |cause: Message| msg!("file-unreadable", path = path, cause = cause);
    let mut cases = Suite::parse(&text).map_err(unreadable)?.cases;
    if let Some(id) = args
        .case
        .iter()
        .find(|id| cases.iter().all(|case| case.id != **id))
    {
        return Err(msg!("eval-no-such-case", id = id, path = path).into());
    }
    cases.retain(|case| args.chooses(&case.id));
    Ok(cases)
}

fn baseline(args: &EvalArgs) -> Result<Option<EvalBaseline>, Message> {
    let Some(path) = &args.baseline else {
        return Ok(None);
    };
    let baseline = EvalBaseline::parse(&storage::read_text(path)?);
    let mut baseline =
        baseline.map_err(|cause| msg!("file-unreadable", path = path, cause = cause))?;
    baseline.retain(|id| args.chooses(id));
    Ok(Some(baseline))
}

impl EvalArgs {
    fn chooses(&self, id: &str) -> bool {
        self.case.is_empty() || self.case.iter().any(|chosen| chosen == id)
    }
}
