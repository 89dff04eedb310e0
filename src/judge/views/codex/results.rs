//! What Codex passes on of a result.

use serde_json::{Map, Value};

use crate::judge::views::alteration::AlterationKind::Replaced;
use crate::judge::views::message_shapes::MemberShape::{Flag, Record, Such, Text};
use crate::judge::views::message_shapes::{NullMember, OBJECT, refusal_at};
use crate::judge::views::passed_on::{
    BlockBody, BlockShapes, ResultInClient, ResultShapes, ResultView, SeenPart,
};
use crate::msg;
use crate::protocol::json::Node;

/// What Codex puts before a result. The real heading has the call's duration in place of the zeros.
const HEADING: &str = "Wall time: 0.0000 seconds\nOutput:";
const MOST_BYTES: usize = 12_000;
const BYTES_IN_A_TOKEN: usize = 4;

const SHAPES: ResultShapes = ResultShapes {
    null: NullMember::Absent,
    result: Record(
        &[],
        &[
            ("content", Such(Value::is_array)),
            ("isError", Flag),
            ("_meta", OBJECT),
        ],
    ),
    blocks: BlockShapes {
        any: Record(&[], &[("annotations", OBJECT), ("_meta", OBJECT)]),
        media: Record(&[("data", Text), ("mimeType", Text)], &[]),
    },
};
/// The members of a block or of its resource that are passed on, in their order.
const MEMBERS: [&str; 13] = [
    "type",
    "resource",
    "uri",
    "name",
    "title",
    "description",
    "mimeType",
    "size",
    "text",
    "blob",
    "icons",
    "_meta",
    "annotations",
];

pub(super) fn pass_on(called: &ResultInClient) -> ResultView {
    let is_empty = ["content", "structuredContent", "isError", "_meta"]
        .iter()
        .all(|key| called.result.get(key).is_none());
    let missing = || is_empty.then(|| refusal_at(&Value::Null, "/content".to_owned()));
    if let Some(cause) = called.refusal(&SHAPES).or_else(missing) {
        return ResultView::refused(cause);
    }
    let mut view = called.start();
    match called.structured() {
        Some(structured) => {
            called
                .blocks()
                .for_each(|block| view.leave_out_for_structured(&block));
            view.say(format!(
                "{HEADING}\n{}",
                structured.plain_tokens().collect::<String>()
            ));
        }
        None => add_blocks(&mut view, called),
    }
    let bytes: usize = view
        .parts
        .iter()
        .filter_map(SeenPart::text)
        .map(str::len)
        .sum();
    // The limit is applied twice: to bytes, then to tokens as Codex estimates them.
    if [1, BYTES_IN_A_TOKEN]
        .map(|unit| shorten(&mut view.parts, unit))
        .contains(&true)
    {
        view.note_cut(msg!(
            "view-result-bytes-cut",
            length = bytes,
            limit = MOST_BYTES
        ));
    }
    view
}

fn add_blocks(view: &mut ResultView, called: &ResultInClient) {
    view.say(HEADING);
    for block in called.blocks() {
        match &block.body {
            BlockBody::Text(text) if text.is_empty() => {}
            BlockBody::Text(text) => view.say(&**text),
            BlockBody::Image(image) if image.is_picture() => view.parts.push(image.attached()),
            BlockBody::Image(_) => {
                view.say("image content omitted because it could not be processed");
                view.leave_out(&block.pointer);
            }
            BlockBody::Audio(_) => {
                view.say("<audio content omitted because you do not support audio input>");
                view.leave_out(&block.pointer);
            }
            _ => {
                view.say(known_members(block.json.to_value()).to_string());
                view.changes
                    .push(Replaced.at(&block.pointer, msg!("view-result-as-json")));
            }
        }
    }
}

fn known_members(mut block: Value) -> Value {
    let mut known = Map::new();
    for key in MEMBERS {
        match block.get_mut(key).map(Value::take) {
            None | Some(Value::Null) => None,
            Some(resource) if key == "resource" => {
                known.insert(key.to_owned(), known_members(resource))
            }
            Some(member) => known.insert(key.to_owned(), member),
        };
    }
    known.into()
}

/// Shares the limit among the texts in order, counting in units of `unit` bytes. Says whether it cut.
fn shorten(parts: &mut Vec<SeenPart>, unit: usize) -> bool {
    let (mut room, mut omitted, mut has_cut) = (MOST_BYTES / unit, 0, false);
    parts.retain_mut(|part| {
        let SeenPart::Text(text) = part else {
            return true;
        };
        if room == 0 {
            omitted += 1;
            return false;
        }
        let cost = text.len().div_ceil(unit);
        if cost > room {
            let kept = room * unit;
            let middle = text.floor_char_boundary(kept / 2)
                ..text.ceil_char_boundary(text.len() - (kept - kept / 2));
            let tokens = (text.len() - kept).div_ceil(BYTES_IN_A_TOKEN);
            text.replace_range(middle, &format!("…{tokens} tokens truncated…"));
            has_cut = true;
        }
        room = room.saturating_sub(cost);
        true
    });
    if omitted > 0 {
        parts.push(SeenPart::Text(format!(
            "[omitted {omitted} text items ...]"
        )));
    }
    has_cut || omitted > 0
}
