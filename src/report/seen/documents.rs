//! What the viewer shows of a client's view: a definition's difference, or a result.

use super::located;
use crate::base::i18n::Message;
use crate::judge::cost::billed_text;
use crate::judge::counted_view::{CountedResult, CountedView, ServedItem};
use crate::judge::views::{Alteration, AlterationKind, SeenPart};
use crate::msg;
use crate::protocol::catalog::{Catalog, Tool};
use crate::protocol::json::{Json, Served};
use crate::report::document::{Annotated, AnnotatedBody, Tone};

/// The changes in words, then what was served against what the model gets.
pub fn difference(counted: &CountedView, catalog: &Catalog, item: ServedItem) -> Option<Annotated> {
    let passage = counted.passage(item);
    let body = match item {
        ServedItem::Instructions => AnnotatedBody::Texts {
            before: catalog.server.instructions()?.to_owned(),
            after: counted.view.instructions.seen.clone().unwrap_or_default(),
        },
        ServedItem::Tool(index) => {
            let served = catalog.tools.entries.get(index)?;
            match counted.tool(index) {
                Some(seen) => AnnotatedBody::Values {
                    before: billed(served)?,
                    after: billed(&seen)?,
                },
                None => AnnotatedBody::Refused {
                    value: served.served(),
                    pointer: passage.changes.first()?.pointer.clone(),
                },
            }
        }
    };
    let notes = passage.ranked().map(|it| (tone(it), located(it))).collect();
    Some(Annotated { notes, body })
}

/// What the client does to a result, then the text that the model reads.
pub fn result(counted: &CountedResult) -> Annotated {
    let dropped = counted.tool_dropped.clone();
    let mut notes = Vec::from_iter(dropped.map(|notice| (Tone::Fault, notice)));
    if counted.view.is_error {
        notes.push((Tone::ToolError, msg!("seen-result-error")));
    }
    let changes = counted.view.changes.iter();
    notes.extend(changes.map(|it| (tone(it), it.message.clone())));
    notes.extend(media(counted).map(|part| (Tone::Remark, part)));
    let body = AnnotatedBody::Text(counted.view.text());
    Annotated { notes, body }
}

/// A sentence for each part that reaches the model as something else than text.
pub fn media(counted: &CountedResult) -> impl Iterator<Item = Message> {
    counted.view.parts.iter().filter_map(|part| match part {
        SeenPart::Text(_) => None,
        SeenPart::Media { mime_type, bytes } => {
            let size = Message::size(*bytes);
            Some(msg!("seen-result-media", kind = mime_type, size = size))
        }
    })
}

fn tone(change: &Alteration) -> Tone {
    match change.kind {
        AlterationKind::Dropped => Tone::Fault,
        _ if change.is_routine => Tone::Remark,
        _ => Tone::Altered,
    }
}

/// A tool with only the members that a model ever gets, so that hints and metadata do not show as lost.
fn billed(tool: &Tool) -> Option<Served> {
    Json::in_text(&billed_text(tool)).map(Served::from)
}
