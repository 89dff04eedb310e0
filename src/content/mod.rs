//! What a result holds, read leniently: tool results, resource contents and prompt messages alike.
//! A block that fits no known shape is kept as it came.

mod comparison;
mod part;
mod plain;

use std::borrow::Cow;

use serde_json::Value;

use crate::i18n::Message;
use crate::msg;

pub use comparison::{Change, ChangedLine, Comparison};
pub use part::{Binary, Body, Medium, Part, parts};
pub use plain::{error_summary, link_words, plain_text};

pub const STRUCTURED: &str = "/structuredContent";

/// How a request ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// As served. It may still be a tool's error.
    Result(Value),
    /// A JSON-RPC error, as served.
    Error(Value),
    /// Why no answer came.
    Failed(Message),
}

impl Reply {
    /// What the server sent, if anything.
    pub fn served(&self) -> Option<&Value> {
        match self {
            Self::Result(served) | Self::Error(served) => Some(served),
            Self::Failed(_) => None,
        }
    }
}

/// Whether a tool says that it failed.
pub fn is_error(result: &Value) -> bool {
    result.get("isError") == Some(&Value::Bool(true))
}

/// Why a client would refuse this as a tool's result.
pub fn defect(result: &Value) -> Option<Message> {
    let malformed = |part: &Part| matches!(part.body, Body::Malformed(_));
    if let Some(part) = parts(result).into_iter().find(malformed) {
        Some(part.heading())
    } else if result
        .get("isError")
        .is_some_and(|it| !it.is_boolean() && !it.is_null())
    {
        Some(msg!("content-malformed", pointer = "/isError"))
    } else {
        let holds = |member| result.get(member).is_some();
        (!holds("content") && !holds("structuredContent")).then(|| msg!("content-missing"))
    }
}

/// The text blocks and text resources, in order.
pub fn texts(result: &Value) -> impl Iterator<Item = &str> {
    parts(result)
        .into_iter()
        .filter_map(|part| match part.body {
            Body::Text(text) => Some(text),
            _ => None,
        })
}

/// The text whose tokens are a result's cost: its texts, and its links and malformed blocks as
/// compact JSON, one to a line. Clients give a model the structured content only where there is no
/// text. Images, audio and blobs are not text, and are left out.
pub fn billed_text(result: &Value) -> String {
    let parts = parts(result);
    let has_text = parts.iter().any(|part| matches!(part.body, Body::Text(_)));
    let billed = parts.iter().filter_map(|part| match part.body {
        Body::Text(text) => Some(Cow::Borrowed(text)),
        Body::Link(block) | Body::Malformed(block) => Some(block.to_string().into()),
        Body::Structured(value) if !has_text => Some(value.to_string().into()),
        Body::Structured(_) | Body::Binary(_) | Body::Other(_) => None,
    });
    billed.collect::<Vec<_>>().join("\n")
}

/// The object or list that a text spells out, as most tools' texts do.
pub fn json_in(text: &str) -> Option<Value> {
    let may_be_json = text.trim_start().starts_with(['{', '[']);
    may_be_json.then(|| serde_json::from_str(text).ok())?
}

/// About how many bytes a value takes in memory. Counting stops soon after `enough`.
pub fn weight(value: &Value, enough: usize) -> usize {
    let mut total = size_of::<Value>() + value.as_str().map_or(0, str::len);
    let items = value.as_array().into_iter().flatten().map(|item| (0, item));
    let members = value
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, it)| (key.len(), it));
    for (key_bytes, inner) in items.chain(members) {
        if total >= enough {
            break;
        }
        total += key_bytes + weight(inner, enough - total);
    }
    total
}
