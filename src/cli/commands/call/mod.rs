//! `call`: fills a tool's form from flags, and sends it.

mod arguments;

use std::io::{self, IsTerminal};
use std::sync::Arc;

use crate::catalog::{Listing, ListingEnd, Tool};
use crate::cli::{Context, Exit, Failure, Format, Outcome, TargetArgs, connect_with, exchange};
use crate::config::toml_file::nearest;
use crate::history::{Caller, Recorded, Recorder, Sent};
use crate::schema::Schema;
use crate::session::{Answer, Events, Request, Session};
use crate::{content, msg};
use arguments::Given;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[arg(value_name = "tool")]
    tool: String,
    #[arg(long, value_name = "assignment", allow_hyphen_values = true)]
    arg: Vec<String>,
    #[arg(long, value_name = "json-source", allow_hyphen_values = true)]
    json: Option<String>,
    #[arg(long)]
    dry_run: bool,
    #[arg(long)]
    unchecked: bool,
    #[arg(long, value_name = "answer", allow_hyphen_values = true)]
    answer: Vec<String>,
    #[command(flatten)]
    target: TargetArgs,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let format = context.format(&[Format::Text, Format::Json])?;
    let given = Given::read(args.json.as_deref(), &args.arg)?;
    let options = exchange::options(&args.target, &args.answer, context)?;
    let (target, masker) = (args.target.live(context)?, context.wire.masker().clone());
    let recorder = Recorder::new(&target, &context.settings, context.home.as_ref(), masker);
    if !args.dry_run {
        recorder.check()?;
    }
    let (session, events) = connect_with(&args.target, options, context).await?;
    let outcome = call(
        &args,
        &given,
        (&session, events),
        &recorder,
        format,
        context,
    )
    .await;
    session.close().await;
    outcome
}

async fn call(
    args: &Args,
    given: &Given,
    (session, mut events): (&Session, Events),
    recorder: &Recorder,
    format: Format,
    context: &Context,
) -> Outcome {
    let tools = session.tools().await?;
    let tool = tools
        .entries
        .iter()
        .find(|tool| tool.name() == Some(&args.tool));
    if tool.is_none() && !args.unchecked {
        return Err(unknown_tool(&args.tool, &tools));
    }
    let schema = tool.and_then(|tool| tool.input_schema());
    let arguments = given.fill(&args.tool, schema, args.unchecked, context)?;
    if args.dry_run {
        context.emit_json(&arguments)?;
        return Ok(Exit::Done);
    }
    let request = Request::call(&args.tool, arguments.clone());
    let outcome = exchange::send(session, &mut events, request, &args.answer, context).await;
    let sent = Sent {
        tool: args.tool.clone(),
        definition: tool.cloned(),
        arguments,
        caller: Caller::Command,
    };
    let Recorded { call, problems } = recorder.record(sent, &outcome);
    problems.iter().for_each(|problem| context.warn(problem));
    let exit = report(outcome.answer, tool, format, context)?;
    if io::stderr().is_terminal() {
        let cost = msg!("unit-tokens", count = call.tokens.result);
        context.note(&msg!("call-summary", duration = call.duration, cost = cost));
    }
    Ok(exit)
}

fn unknown_tool(name: &str, tools: &Listing<Tool>) -> Failure {
    let names = tools.entries.iter().filter_map(|tool| tool.name());
    let message = match nearest(name, names) {
        Some(nearest) => msg!("call-unknown-tool", tool = name, nearest = nearest),
        None => msg!("call-no-tools", tool = name),
    };
    let (exit, cause) = match &tools.end {
        ListingEnd::Failed(cause) => (Exit::Unreachable, Some(cause.clone())),
        ListingEnd::Malformed(cause) | ListingEnd::Limit(cause) => {
            (Exit::Usage, Some(cause.clone()))
        }
        ListingEnd::Refused(error) => (Exit::Usage, Some(content::error_summary(error))),
        _ => (Exit::Usage, None),
    };
    let cause = cause.map(|cause| msg!("call-list-incomplete", cause = cause));
    Failure::new(exit, message).with_details(cause.into_iter().chain([msg!("call-try-unlisted")]))
}

fn report(answer: Answer, tool: Option<&Arc<Tool>>, format: Format, context: &Context) -> Outcome {
    let result = exchange::result_of(answer, format, context)?;
    match format {
        Format::Json => context.emit_json(&result)?,
        _ => context.emit(&content::plain_text(&result, &context.locale))?,
    }
    if content::is_error(&result) {
        return Err(Failure::new(Exit::FellShort, msg!("call-tool-error")));
    }
    let declared = tool.and_then(|tool| tool.output_schema());
    if let Some((schema, structured)) = declared.zip(result.get("structuredContent")) {
        for violation in Schema::new(schema)
            .validate(structured)
            .violations()
            .iter()
            .take(5)
        {
            context.warn(&msg!(
                "call-breaks-output-schema",
                problem = violation.located()
            ));
        }
    }
    Ok(Exit::Done)
}
