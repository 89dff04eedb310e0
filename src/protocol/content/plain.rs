//! A result as the commands print it.

use std::borrow::Cow;
use std::fmt;

use super::{Body, Part, parts, repeats, texts};
use crate::base::i18n::{Locale, Message};
use crate::base::text::{visible_json, visible_lines};
use crate::protocol::json::{Json, Node};
use crate::{msg, t};

/// The result as text that is safe to print, ending in a line feed unless it is empty. A lone text has no heading, so
/// that it can be piped. Structured content that a text repeats is printed once.
pub fn plain_text(result: Json, locale: &Locale) -> impl fmt::Display {
    let structured = result.get("structuredContent");
    let repeated = structured.filter(|it| texts(result).any(|text| repeats(&text, *it)));
    let is_shown =
        move |part: &Part<Json>| !matches!(part.body, Body::Structured(it) if repeated == Some(it));
    fmt::from_fn(move |formatter| {
        let mut parts = parts(result).filter(is_shown).peekable();
        let mut has_others = false;
        while let Some(part) = parts.next() {
            has_others |= parts.peek().is_some();
            if needs_heading(&part, has_others) {
                let heading = t!(locale, "content-heading", heading = part.heading());
                writeln!(formatter, "{heading}")?;
            }
            let text: Cow<str> = match part.body {
                Body::Text(text) => text,
                Body::Other(it) if it.is_string() => it.string().unwrap_or_default(),
                Body::Structured(it) | Body::Malformed(it) | Body::Other(it) => {
                    writeln!(formatter, "{}", it.indented(visible_json))?;
                    continue;
                }
                Body::Link(link) => link_words(link).into(),
                Body::Binary(binary) => match binary.decode() {
                    Ok(_) => continue,
                    Err(fault) => locale.say(&fault).into(),
                },
            };
            let text = visible_lines(&text);
            formatter.write_str(&text)?;
            if !text.is_empty() && !text.ends_with('\n') {
                writeln!(formatter)?;
            }
        }
        Ok(())
    })
}

/// A JSON-RPC error's code and message, or the error itself where it has neither.
pub fn error_summary(error: impl Node + fmt::Display) -> Message {
    match (error.get("code"), error.string_at("message")) {
        (Some(code), Some(text)) => {
            msg!(
                "content-protocol-error",
                code = code.to_string(),
                message = &*text
            )
        }
        _ => msg!("content-malformed-error", error = error.to_string()),
    }
}

fn needs_heading(part: &Part<Json>, has_others: bool) -> bool {
    match part.body {
        Body::Text(_) => part.role.is_some() || (part.uri.is_some() && has_others),
        Body::Structured(_) => has_others,
        _ => true,
    }
}

/// What a resource link says of itself, a line each.
pub fn link_words(link: Json) -> String {
    let words = ["name", "title", "description"].into_iter();
    let words: Vec<_> = words.filter_map(|key| link.string_at(key)).collect();
    words.join("\n")
}
