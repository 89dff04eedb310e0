//! The layout of large JSON: a short value stays on one line, and the shortest share a line.
//!
//! A line and its inks take some fifty bytes, and `0,` takes two. Packed lines are few, and their
//! inks are worked out only when they are drawn.

use std::ops::Range;

use super::builder::DocumentBuilder;
use super::{Document, Ink, LineKind};
use crate::protocol::json::{Json, JsonTokens};

/// In a document of up to this many lines, each value has its own line.
const MOST_UNPACKED: usize = 50_000;
/// Values join a line until it has this many bytes.
const SHORTEST_LINE: usize = 64;
/// A value of more bytes than this is spread over lines, and can be folded.
const LONGEST_VALUE: usize = 1024;

/// Some neighbouring values, with their keys.
pub struct PackedRow {
    pub text: String,
    pub count: u32,
}

/// Whether `json` needs the packed layout. If so, room is reserved in `builder`.
pub fn prepare(builder: &mut DocumentBuilder, json: Json) -> bool {
    let is_needed = builder.line_count() + json.count_values(MOST_UNPACKED) >= MOST_UNPACKED;
    if is_needed {
        let bytes = json.text().len() / 3 * 5;
        builder.reserve(bytes, bytes / SHORTEST_LINE);
    }
    is_needed
}

/// Takes the next values of a list or an object, unless the first is long. `stays_apart` is given
/// each one's key and its rank in the row.
pub fn take(
    tokens: &mut JsonTokens,
    stays_apart: impl Fn(Option<&str>, u32) -> bool,
) -> Option<PackedRow> {
    let (mut text, mut count) = (String::new(), 0);
    while text.len() < SHORTEST_LINE {
        let (start, mut ahead) = (text.len(), tokens.clone());
        match push_child(&mut text, &mut ahead) {
            Some(key) if !stays_apart(key, count) => (*tokens, count) = (ahead, count + 1),
            _ => {
                text.truncate(start);
                break;
            }
        }
    }
    text.truncate(text.trim_ascii_end().len());
    (count > 0).then_some(PackedRow { text, count })
}

/// Appends one value with its key and its comma, and gives the key. `None` if it is too long, or
/// if there is no more.
fn push_child<'a>(text: &mut String, tokens: &mut JsonTokens<'a>) -> Option<Option<&'a str>> {
    let limit = text.len() + LONGEST_VALUE;
    let (mut depth, mut key) = (0_usize, None);
    loop {
        let token = tokens.next().filter(|it| text.len() + it.len() <= limit)?;
        text.push_str(token);
        match token.as_bytes() {
            [b'{' | b'['] => depth += 1,
            [b'}' | b']'] => depth = depth.checked_sub(1)?,
            [b',' | b':'] => text.push(' '),
            [b'"', ..] if depth == 0 && tokens.next_among(&[':']).is_some() => {
                key = Some(token);
                text.push_str(": ");
                continue;
            }
            _ => {}
        }
        if depth == 0 {
            text.extend(tokens.next_among(&[',']).map(|_| ", "));
            return Some(key);
        }
    }
}

impl Document {
    /// Splits a range of a line's bytes wherever the ink changes.
    pub(super) fn inked(&self, line: usize, bytes: Range<usize>) -> Vec<(Range<usize>, Ink)> {
        if !matches!(self.lines[line].kind, LineKind::Packed(_)) {
            return self.runs(bytes).collect();
        }
        let whole = self.bytes(line);
        let mut tokens = JsonTokens::new(&self.text[whole.clone()]);
        let (mut inked, mut start) = (Vec::new(), whole.start);
        while let Some(token) = tokens.next() {
            let is_key = tokens.rest().starts_with(':');
            let own = if is_key {
                Ink::Key
            } else {
                Ink::of_token(token)
            };
            let end = whole.end - tokens.rest().len();
            // Hidden characters have an ink of their own already.
            let runs = self.runs(start.max(bytes.start)..end.min(bytes.end));
            inked.extend(
                runs.map(|(run, ink)| (run, if ink == Ink::Punctuation { own } else { ink })),
            );
            start = end;
        }
        inked
    }
}
