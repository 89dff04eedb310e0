//! `call`: fills a tool's form from flags, and sends it.

mod arguments;
mod seen;

use std::io::{self, IsTerminal};
use std::sync::Arc;

use crate::cli::client_flag::ClientFlag;
use crate::cli::served::{self, Wanted};
use crate::cli::{
    CommandFailure, CommandResult, Context, Exit, Format, TargetArgs, connect, exchange,
};
use crate::inspection::{Called, call_tool};
use crate::msg;
use crate::protocol::answer::Answer;
use crate::protocol::catalog::{Catalog, List, Listing, ListingEnd, Tool};
use crate::protocol::content;
use crate::protocol::json::Node;
use crate::protocol::schema::{Schema, Validation};
use crate::sources::session::{Events, Request, Session};
use crate::system::config::toml_file::nearest;
use crate::system::history::{Caller, Sent};
use arguments::GivenArguments;
use seen::Intermediary;

#[derive(Debug, clap::Args)]
pub struct CallArgs {
    #[arg(
        value_name = "tool",
        default_value = "",
        required_unless_present = "tool_flag"
    )]
    tool: String,
    /// For a name that starts with a dash.
    #[arg(long = "tool", value_name = "tool", allow_hyphen_values = true)]
    tool_flag: Option<String>,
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
    seen_as: ClientFlag,
    #[command(flatten)]
    target: TargetArgs,
}

pub async fn run(mut args: CallArgs, context: &Context) -> CommandResult {
    if let Some(name) = args.tool_flag.take() {
        // The first word, which was read as the tool's name, belongs to the target.
        let word = std::mem::replace(&mut args.tool, name);
        args.target.prepend(word);
    }
    let format = context.format(&[Format::Text, Format::Json])?;
    let given = GivenArguments::read(args.json.as_deref(), &args.arg)?;
    let entry = args.target.entry_name(context)?;
    let through = |catalog: &Catalog| {
        let client = args.seen_as.client?;
        Some(Intermediary::new(
            client, catalog, entry, &args.tool, context,
        ))
    };
    if args.dry_run {
        let catalog = served::catalog(&args.target, Wanted::Tools, context).await?;
        context.emit_json(&prepare(&args, &given, &catalog.tools, context)?.arguments)?;
        through(&catalog);
        return Ok(Exit::Done);
    }
    let recorder = connect::recorder(&args.target, context)?;
    let call = async |session: &Session, events: &mut Events, catalog: &Catalog| {
        let sent = prepare(&args, &given, &catalog.tools, context)?;
        let client = through(catalog);
        let request = Request::call(&sent.tool, sent.arguments.clone());
        let tool = sent.definition.clone();
        let request = exchange::send(session, events, request, &args.answer, context);
        let called = call_tool(&recorder, sent, request).await?;
        called.problems().for_each(|problem| context.warn(problem));
        let Called { outcome, call, .. } = called;
        let exit = report(
            outcome.answer,
            tool.as_ref(),
            client.as_ref(),
            format,
            context,
        )?;
        if client.is_none() && io::stderr().is_terminal() {
            let cost = msg!("unit-tokens", count = call.tokens.result);
            context.note(&msg!("call-summary", duration = call.duration, cost = cost));
        }
        Ok(exit)
    };
    exchange::with_session(&args.target, &[List::Tools], &args.answer, context, call).await
}

fn prepare(
    args: &CallArgs,
    given: &GivenArguments,
    tools: &Listing<Tool>,
    context: &Context,
) -> Result<Sent, CommandFailure> {
    let tool = tools
        .entries
        .iter()
        .find(|tool| tool.name() == Some(&args.tool));
    if tool.is_none() && !args.unchecked {
        return Err(unknown_tool(&args.tool, tools));
    }
    let schema = tool.and_then(|tool| tool.input_schema());
    Ok(Sent {
        tool: args.tool.clone(),
        definition: tool.cloned(),
        arguments: given.fill(&args.tool, schema, args.unchecked, context)?,
        caller: Caller::Command,
    })
}

fn unknown_tool(name: &str, tools: &Listing<Tool>) -> CommandFailure {
    let cause = tools.end.problem(List::Tools);
    let exit = match tools.end {
        ListingEnd::Failed(_) => Exit::Unreachable,
        ListingEnd::Refused(_) | ListingEnd::Malformed(_) => Exit::FellShort,
        _ => Exit::Usage,
    };
    let names = tools.entries.iter().filter_map(|tool| tool.name());
    let message = match nearest(name, names) {
        _ if exit != Exit::Usage => msg!("call-list-failed", tool = name),
        Some(nearest) => msg!("call-unknown-tool", tool = name, nearest = nearest),
        None => msg!("call-no-tools", tool = name),
    };
    CommandFailure::new(exit, message)
        .with_details(cause.into_iter().chain([msg!("call-try-unlisted")]))
}

fn report(
    answer: Answer,
    tool: Option<&Arc<Tool>>,
    client: Option<&Intermediary>,
    format: Format,
    context: &Context,
) -> CommandResult {
    let served = exchange::result_of(answer, format, context)?;
    let result = served.json();
    match (client, format) {
        (Some(client), _) => client.print(&served, format, context)?,
        (None, Format::Json) => context.emit_served(result)?,
        _ => context.emit_lines(content::plain_text(result, &context.locale))?,
    }
    if content::is_error(result) {
        return Err(CommandFailure::new(
            Exit::FellShort,
            msg!("call-tool-error"),
        ));
    }
    if let Some(defect) = content::defect(result) {
        let message = msg!("call-defective", defect = defect);
        return Err(CommandFailure::new(Exit::FellShort, message));
    }
    let declared = tool.and_then(|tool| tool.output_schema());
    if declared.is_some() && result.get("structuredContent").is_none() {
        context.warn(&msg!("eval-structured-missing"));
    }
    if let Some((schema, structured)) = declared.zip(result.get("structuredContent")) {
        let validation = Schema::new(schema).validate_served(structured);
        if let Validation::Unchecked(cause) = &validation {
            context.warn(&msg!("viewer-structured-unjudged", cause = cause));
        }
        for violation in validation.violations().iter().take(5) {
            context.warn(&msg!(
                "call-breaks-output-schema",
                problem = violation.located()
            ));
        }
    }
    Ok(Exit::Done)
}
