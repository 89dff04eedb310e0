//! What a result holds, read leniently: tool results, resource contents and prompt messages alike.
//! A block that fits no known shape is kept as it came.

mod comparison;
mod part;
mod plain;

use serde_json::Value;

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::json::{Json, MOST_PARSED, Node, Served};

pub use comparison::{ChangedLine, ResultChange, ResultComparison};
pub use part::{Binary, Body, Medium, Part, parts};
pub use plain::{error_summary, link_words, plain_text};

pub const STRUCTURED: &str = "/structuredContent";

/// How a request ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// The result as served. It may still report a tool's error.
    Result(Served),
    /// A JSON-RPC error, as served.
    Error(Served),
    /// Why no answer came.
    Failed(Message),
}

impl Reply {
    /// What the server sent, if anything.
    pub fn served(&self) -> Option<Json<'_>> {
        match self {
            Self::Result(served) | Self::Error(served) => Some(served.json()),
            Self::Failed(_) => None,
        }
    }
}

/// Whether a tool says that it failed.
pub fn is_error(result: impl Node) -> bool {
    result.get("isError").and_then(Node::as_bool) == Some(true)
}

/// Why a client would refuse this as a tool's result.
pub fn defect(result: Json) -> Option<Message> {
    let malformed = |part: &Part<_>| matches!(part.body, Body::Malformed(_));
    if let Some(part) = parts(result).find(malformed) {
        Some(part.heading())
    } else if result
        .get("isError")
        .is_some_and(|it| it.as_bool().is_none() && !it.is_null())
    {
        Some(msg!("content-malformed", pointer = "/isError"))
    } else {
        let holds = |member| result.get(member).is_some();
        (!holds("content") && !holds("structuredContent")).then(|| msg!("content-missing"))
    }
}

/// The text blocks and text resources, in order.
pub fn texts<N: Node>(result: N) -> impl Iterator<Item = N::Text> {
    parts(result).filter_map(|part| match part.body {
        Body::Text(text) => Some(text),
        _ => None,
    })
}

/// The text whose tokens are a result's cost: its texts, and its links and malformed blocks as
/// compact JSON, one to a line. Clients give a model the structured content only where there is no
/// text. Images, audio and blobs are not text, and are left out.
pub fn billed_text(result: impl Node) -> String {
    let mut billed = String::new();
    write_billed(result, &mut |piece| billed.push_str(piece));
    billed
}

/// Passes [`billed_text`] to `write`, a piece at a time.
pub fn write_billed(result: impl Node, write: &mut impl FnMut(&str)) {
    let has_text = texts(result).next().is_some();
    let mut separator = "";
    for part in parts(result) {
        match part.body {
            Body::Structured(_) if has_text => continue,
            Body::Binary(_) | Body::Other(_) => continue,
            Body::Text(text) => {
                write(separator);
                write(&text);
            }
            Body::Link(json) | Body::Malformed(json) | Body::Structured(json) => {
                write(separator);
                json.write_plain(write);
            }
        }
        separator = "\n";
    }
}

/// Parses the object or list that a text spells out. Check [`is_heavy`] first.
pub fn json_in(text: &str) -> Option<Value> {
    Json::in_text(text).map(Json::to_value)
}

/// Whether a result, with the JSON that its texts spell out, holds too many values to be parsed.
pub fn is_heavy(result: Json) -> bool {
    if result.text().len() < MOST_PARSED {
        return false;
    }
    let count_in = |text: &str| Json::in_text(text).map_or(0, |it| it.count_values(MOST_PARSED));
    let own = result.count_values(MOST_PARSED);
    own == MOST_PARSED || own + texts(result).map(|it| count_in(&it)).sum::<usize>() >= MOST_PARSED
}

/// Whether `text` spells out the structured content again, as the protocol advises.
pub fn repeats(text: &str, structured: Json) -> bool {
    Json::in_text(text).is_some_and(|spelled| spelled.has_same_data(structured))
}
