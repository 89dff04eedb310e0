use std::path::PathBuf;

use crate::base::i18n::Message;
use crate::cli::{CommandFailure, CommandResult, Context, Exit, Format, TargetArgs, connect};
use crate::inspection::{InspectionPlan, eval};
use crate::judge::eval::{Case, DEFAULT_PATH, Suite};
use crate::msg;
use crate::protocol::catalog::{List, Server};
use crate::report::eval::EvalReport;
use crate::system::storage;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[arg(long, value_name = "file", default_value = DEFAULT_PATH, hide_default_value = true)]
    file: PathBuf,
    #[arg(long, value_name = "id")]
    case: Vec<String>,
    #[arg(long)]
    allow_unjudged: bool,
    #[command(flatten)]
    target: TargetArgs,
}

pub async fn run(args: Args, context: &Context) -> CommandResult {
    let format = context.format(&[Format::Text, Format::Json, Format::Junit])?;
    args.target.live(context)?;
    let cases = chosen_cases(&args)?;
    let masker = context.wire.masker();
    let recorder = connect::recorder(&args.target, context)?;

    let (plan, options) = (
        InspectionPlan::listing(&[List::Tools]),
        args.target.options(context)?,
    );
    let mut headless = connect::open(&args.target, plan, options, context).await?;
    let session = connect::session_of(&headless)?;
    let tools = &headless.inspection.catalog.tools.entries;
    let run = eval::run(cases, &session, tools, &recorder, masker).await;
    let mut server = Server::clone(&session.server());
    server.handshake = masker
        .definition(&server.handshake.served())
        .map_or(server.handshake, Into::into);
    let report = EvalReport {
        cases: &run.cases,
        locale: &context.locale,
    };
    match format {
        Format::Json => context.emit_json(&report.json(server.identity()))?,
        Format::Junit => context.emit(&report.junit(server.name().unwrap_or("eval")))?,
        _ => context.emit(&report.text(context.paint()))?,
    }
    headless.driver.close().await;
    run.problems
        .iter()
        .for_each(|problem| context.warn(problem));

    let summary = report.summary();
    if run.cases.is_empty() {
        context.warn(&msg!("eval-file-empty", path = &args.file));
    }
    if let Some(refusal) = run.refusal {
        return Err(refusal.into());
    }
    match run.failure {
        Some(failure) => Err(failure.into()),
        None if summary.failed > 0 => Ok(Exit::FellShort),
        None if args.allow_unjudged => Ok(Exit::Done),
        None if summary.not_run > 0 || summary.passed == 0 => Ok(Exit::Unjudged),
        None => Ok(Exit::Done),
    }
}

fn chosen_cases(args: &Args) -> Result<Vec<Case>, CommandFailure> {
    let path = &args.file;
    let text = storage::read_text(path).map_err(|problem| {
        let advice = (!path.exists()).then(|| msg!("eval-file-advice"));
        CommandFailure::from(problem).with_details(advice)
    })?;
    let unreadable = |cause: Message| msg!("file-unreadable", path = path, cause = cause);
    let mut cases = Suite::parse(&text).map_err(unreadable)?.cases;
    if let Some(id) = args
        .case
        .iter()
        .find(|id| cases.iter().all(|case| case.id != **id))
    {
        return Err(msg!("eval-no-such-case", id = id, path = path).into());
    }
    cases.retain(|case| args.case.is_empty() || args.case.contains(&case.id));
    Ok(cases)
}
