//! `request`: any method, with its result as served.

use crate::cli::{CommandFailure, CommandResult, Context, Exit, Format, TargetArgs, exchange};
use crate::msg;
use crate::protocol::content;
use crate::sources::session::Request;
use crate::system::history::{Caller, HistoryRecorder, Sent};

#[derive(Debug, clap::Args)]
pub struct RequestArgs {
    #[arg(value_name = "method")]
    method: String,
    #[arg(long, value_name = "json-source", allow_hyphen_values = true)]
    json: Option<String>,
    #[arg(long, value_name = "answer", allow_hyphen_values = true)]
    answer: Vec<String>,
    #[command(flatten)]
    target: TargetArgs,
}

pub async fn run(args: RequestArgs, context: &Context) -> CommandResult {
    let format = context.format(&[Format::Text, Format::Json])?;
    let params = args
        .json
        .as_deref()
        .map(exchange::read_json_flag)
        .transpose()?;
    let params = params.unwrap_or_default();
    let recorder = (args.method == "tools/call")
        .then(|| crate::cli::connect::recorder(&args.target, context))
        .transpose()?;
    let sent = Sent {
        tool: params["name"].as_str().unwrap_or_default().to_owned(),
        definition: None,
        arguments: params["arguments"].clone(),
        caller: Caller::Command,
    };
    let request = Request::new(&args.method, params);
    exchange::with_session(
        &args.target,
        &[],
        &args.answer,
        context,
        async |session, events, _| {
            if args.method.starts_with("notifications/") {
                session.notify(request).await?;
                return Ok(Exit::Done);
            }
            let audit_log = recorder.as_ref().map(HistoryRecorder::audit_log);
            let audit_line = audit_log.unwrap_or_default().begin(&sent)?;
            let outcome = exchange::send(session, events, request, &args.answer, context).await;
            if let Err(problem) = audit_line.end(&outcome) {
                context.warn(&problem);
            }
            let result = exchange::result_of(outcome.answer, format, context)?;
            context.emit_served(result.json())?;
            match content::is_error(result.json()) {
                true => Err(CommandFailure::new(
                    Exit::FellShort,
                    msg!("call-tool-error"),
                )),
                false => Ok(Exit::Done),
            }
        },
    )
    .await
}
