//! A result as the commands print it.

use serde_json::Value;

use super::{Body, Part, json_in, parts};
use crate::i18n::{Locale, Message};
use crate::text::visible_lines;
use crate::{msg, t};

/// Safe to print, and ends with a line feed unless it is empty. A lone text comes with no heading,
/// so that it can be piped; structured content that a text repeats is printed once.
pub fn plain_text(result: &Value, locale: &Locale) -> String {
    let mut parts = parts(result);
    if result.get("structuredContent").is_some() {
        let spelled: Vec<_> = super::texts(result).filter_map(json_in).collect();
        parts.retain(|part| !matches!(part.body, Body::Structured(it) if spelled.contains(it)));
    }
    let mut printed = String::new();
    for part in &parts {
        if needs_heading(part, parts.len()) {
            printed += &t!(locale, "content-heading", heading = part.heading());
            printed.push('\n');
        }
        printed += &visible_lines(&match part.body {
            Body::Text(text) => text.to_owned(),
            Body::Other(Value::String(text)) => text.clone(),
            Body::Structured(it) | Body::Malformed(it) | Body::Other(it) => format!("{it:#}"),
            Body::Link(link) => link_words(link),
            Body::Binary(binary) => binary
                .decode()
                .err()
                .map(|it| locale.say(&it))
                .unwrap_or_default(),
        });
        if !printed.is_empty() && !printed.ends_with('\n') {
            printed.push('\n');
        }
    }
    printed
}

/// A JSON-RPC error's code and message, or the error as served where it has neither.
pub fn error_summary(error: &Value) -> Message {
    match (
        error.get("code"),
        error.get("message").and_then(Value::as_str),
    ) {
        (Some(code), Some(text)) => {
            msg!(
                "content-protocol-error",
                code = code.to_string(),
                message = text
            )
        }
        _ => msg!("content-malformed-error", error = error.to_string()),
    }
}

fn needs_heading(part: &Part, part_count: usize) -> bool {
    match part.body {
        Body::Text(_) => part.role.is_some() || (part.uri.is_some() && part_count > 1),
        Body::Structured(_) => part_count > 1,
        _ => true,
    }
}

/// What a resource link says of itself, a line each.
pub fn link_words(link: &Value) -> String {
    let words = ["name", "title", "description"].into_iter();
    let words: Vec<_> = words.filter_map(|key| link.get(key)?.as_str()).collect();
    words.join("\n")
}
