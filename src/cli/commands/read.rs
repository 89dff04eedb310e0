//! `read`: a resource, once or at each of its updates.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::base::i18n::Message;
use crate::cli::named_values::NamedValues;
use crate::cli::{CommandFailure, CommandResult, Context, Exit, Format, TargetArgs, exchange};
use crate::msg;
use crate::protocol::answer::Failure;
use crate::protocol::catalog::uri_template;
use crate::protocol::content::{self, Body};
use crate::protocol::json::Json;
use crate::sources::session::{Events, Request, Session, SessionEvent};

#[derive(Debug, clap::Args)]
pub struct ReadArgs {
    #[arg(value_name = "uri")]
    uri: String,
    #[command(flatten)]
    values: NamedValues,
    #[arg(long, value_name = "file", conflicts_with = "complete")]
    save: Option<PathBuf>,
    #[arg(long, conflicts_with = "complete")]
    follow: bool,
    #[arg(long, value_name = "answer", allow_hyphen_values = true)]
    answer: Vec<String>,
    #[command(flatten)]
    target: TargetArgs,
}

pub async fn run(args: ReadArgs, context: &Context) -> CommandResult {
    let format = context.format(&[Format::Text, Format::Json])?;
    let values = args.values.read()?;
    let variables = uri_template::variables(&args.uri).map(|it| (it.name, !it.is_optional));
    args.values.check(&variables.collect::<Vec<_>>())?;
    let uri = uri_template::expand(&args.uri, &values);
    let completion = args
        .values
        .completion(json!({"type": "ref/resource", "uri": args.uri}), &values);
    let request = completion.unwrap_or_else(|| Request::read(&uri));

    let read = async |session: &Session, events: &mut Events| {
        let outcome = exchange::send(session, events, request.clone(), &args.answer, context).await;
        match &args.save {
            Some(path) => save(
                exchange::result_of(outcome.answer, format, context)?.json(),
                path,
                context,
            ),
            None => exchange::print(outcome.answer, format, context),
        }
    };
    exchange::with_session(
        &args.target,
        &[],
        &args.answer,
        context,
        async |session, events, _| {
            if !args.follow {
                return read(session, events).await;
            }
            let refused = |problem| CommandFailure::new(Exit::FellShort, problem);
            session.subscribe(&uri).await.map_err(refused)?;
            loop {
                // An update that comes during a read would go unheard, so the wire log is searched for one as well.
                let before = context.wire.last();
                read(session, events).await?;
                if !was_updated_since(before, context) {
                    next_update(events).await?;
                }
                // Writing the blank line between two readings also detects that stdout was closed.
                if args.save.is_none() && writeln!(io::stdout()).is_err() {
                    return Ok(Exit::Done);
                }
            }
        },
    )
    .await
}

fn was_updated_since(frame: u64, context: &Context) -> bool {
    let mut frames = context.wire.since(frame).frames.into_iter();
    frames.any(|frame| frame.method.as_deref() == Some("notifications/resources/updated"))
}

async fn next_update(events: &mut Events) -> Result<(), Failure> {
    loop {
        match events.next().await {
            SessionEvent::ResourceUpdated(_) => return Ok(()),
            SessionEvent::Died(ending) => return Err(Failure::Died(ending)),
            _ => {}
        }
    }
}

/// Saves the resource's own bytes: a blob is decoded, and a text keeps its hidden characters.
fn save(result: Json, path: &Path, context: &Context) -> CommandResult {
    let unfit = |problem| CommandFailure::new(Exit::FellShort, problem);
    let mut bodies = content::parts(result).map(|part| part.body);
    let bytes = match (bodies.next(), bodies.next()) {
        (Some(Body::Text(text)), None) => text.into_owned().into_bytes(),
        (Some(Body::Binary(binary)), None) => binary.decode().map_err(unfit)?,
        _ => return Err(unfit(msg!("inventory-not-one-content"))),
    };
    context.save(path, &bytes)?;
    context.note(&msg!(
        "inventory-saved",
        path = path,
        size = Message::size(bytes.len())
    ));
    Ok(Exit::Done)
}
