//! One request from a command: sending it, attending to the server meanwhile, and its answer.

use std::future::pending;
use std::path::Path;

use futures::FutureExt;
use serde::Serialize;
use serde_json::Value;

use super::{CommandFailure, CommandResult, Context, Exit, Format, TargetArgs, answers, connect};
use crate::base::i18n::Message;
use crate::base::text::visible;
use crate::inspection::InspectionPlan;
use crate::msg;
use crate::protocol::answer::{Answer, Failure, RequestOutcome};
use crate::protocol::catalog::{Catalog, List};
use crate::protocol::content;
use crate::protocol::form::read_json;
use crate::protocol::json::{Json, Node, Served};
use crate::sources::session::{Events, Options, Progress, Request, Session};
use crate::system::storage;

#[derive(Serialize)]
struct ProtocolError<'a> {
    error: &'a Served,
}

/// The session's options. If `--answer` was given, they tell the server that it may ask questions.
pub fn options(
    target: &TargetArgs,
    answers: &[String],
    context: &Context,
) -> Result<Options, Message> {
    let mut options = target.options(context)?;
    if !answers.is_empty() {
        options.offers.elicitation = true;
        options.offers.sampling = true;
    }
    options.answers_questions = options.offers.elicitation || options.offers.sampling;
    Ok(options)
}

/// Connects, gets these lists, does `work`, and closes the session whether or not the work succeeded.
pub async fn with_session(
    target: &TargetArgs,
    lists: &[List],
    answers: &[String],
    context: &Context,
    work: impl AsyncFnOnce(&Session, &mut Events, &Catalog) -> CommandResult,
) -> CommandResult {
    target.live(context)?;
    let options = options(target, answers, context)?;
    let plan = InspectionPlan::listing(lists);
    let mut headless = connect::open(target, plan, options, context).await?;
    let session = connect::session_of(&headless)?;
    let events = headless.driver.events().ok_or(Failure::Closed)?;
    let outcome = work(
        &session,
        &mut *events.lock().await,
        &headless.inspection.catalog,
    )
    .await;
    headless.driver.close().await;
    outcome
}

/// Sends the request. Progress, logs and questions go to stderr.
pub async fn send(
    session: &Session,
    events: &mut Events,
    request: Request,
    answers: &[String],
    context: &Context,
) -> RequestOutcome {
    let on_progress = |progress| context.note(&progress_line(progress));
    let outcome = tokio::select! {
        outcome = session.request_with(request, on_progress, pending()) => outcome,
        never = answers::attend(events, answers, context) => match never {},
    };
    // A log message may have arrived together with the answer.
    answers::attend(events, &[], context).now_or_never();
    outcome
}

/// Gives the result of an answer. In JSON, an error is printed as served before it ends the command.
pub fn result_of(
    answer: Answer,
    format: Format,
    context: &Context,
) -> Result<Served, CommandFailure> {
    let error = match answer {
        Answer::Result(result) => {
            warn_of_repeats(result.json(), context);
            return Ok(result);
        }
        Answer::Failed(failure) => return Err(failure.into()),
        Answer::Error(error) => error,
    };
    warn_of_repeats(error.json(), context);
    if format == Format::Json {
        context.emit_json(&ProtocolError { error: &error })?;
    }
    let message = msg!(
        "call-protocol-error",
        error = content::error_summary(error.json())
    );
    let data = error
        .get("data")
        .map(|data| Message::verbatim(data.to_string()));
    Err(CommandFailure::new(Exit::FellShort, message).with_details(data))
}

/// Prints a resource's contents or a prompt's messages. Completions are printed one to a line.
pub fn print(answer: Answer, format: Format, context: &Context) -> CommandResult {
    let result = result_of(answer, format, context)?;
    let result = result.json();
    let completions = result.pointer("/completion/values");
    match (format, completions.filter(|it| it.is_array())) {
        (Format::Json, _) => context.emit_served(result)?,
        (_, Some(values)) => {
            let values = values.items().filter_map(Json::string);
            let lines: Vec<_> = values.map(|it| visible(&it).into_owned()).collect();
            context.emit(&lines.join("\n"))?;
        }
        (_, None) => context.emit_lines(content::plain_text(result, &context.locale))?,
    }
    Ok(Exit::Done)
}

fn warn_of_repeats(served: Json, context: &Context) {
    if let Some(pointer) = served.repeated_member() {
        context.warn(&msg!("content-repeated-member", pointer = pointer));
    }
}

fn progress_line(progress: Progress) -> Message {
    let amount = match progress.total {
        Some(total) => format!("{}/{total}", progress.progress),
        None => progress.progress.to_string(),
    };
    // A task reports a status text, but no amount of progress.
    let has_figure = progress.total.is_some() || progress.progress > 0.0;
    match progress.message {
        Some(text) if !has_figure => Message::verbatim(text),
        Some(text) => msg!("call-progress-with-text", amount = amount, text = text),
        None => msg!("call-progress", amount = amount),
    }
}

/// `--json`: an object, `@FILE` or `-`.
pub fn read_json_flag(source: &str) -> Result<Value, Message> {
    let (origin, text) = match source.strip_prefix('@') {
        Some(path) => (path, storage::read_text(Path::new(path))?),
        None if source == "-" => ("stdin", storage::read_stdin()?),
        None => ("--json", source.to_owned()),
    };
    match read_json(&text) {
        Ok(arguments) if arguments.is_object() => Ok(arguments),
        Ok(_) => Err(msg!("call-json-not-object", origin = origin)),
        Err(problem) => Err(msg!(
            "call-json-unreadable",
            origin = origin,
            problem = problem
        )),
    }
}
