//! JSON as a tree of lines. It is read from its text, so that repeated keys, escapes and the
//! spelling of numbers are shown as they came.

use std::collections::HashMap;

use serde::de::IgnoredAny;

use super::builder::Builder;
use super::{Document, Ink, Kind, Tone};
use crate::i18n::Message;
use crate::text::inert_json;

const INDENT: u16 = 2;
const DEEPEST: usize = 128;
/// A longer string is broken after each of its `\n`.
const SHORT_STRING: usize = 60;

/// What is wrong, by the pointer of the value under which to say it.
pub type Faults = HashMap<String, Vec<Message>>;

/// Whether `text` is an object or a list that [`write`] can show.
pub fn is_tree(text: &str) -> bool {
    let mut depth = 0_usize;
    let is_shallow = |token: &str| {
        match token {
            "{" | "[" => depth += 1,
            "}" | "]" => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth <= DEEPEST
    };
    text.trim_start().starts_with(['{', '['])
        && serde_json::from_str::<IgnoredAny>(text).is_ok()
        && tokens(text).all(is_shallow)
}

struct Container<'a> {
    count: u32,
    /// The key of the member being written, as a JSON string.
    key: Option<&'a str>,
}

/// `text` must be valid JSON.
pub fn write(builder: &mut Builder, text: &str, mut faults: Faults) {
    let mut path: Vec<Container> = Vec::new();
    let mut tokens = tokens(text).peekable();
    while let Some(mut token) = tokens.next() {
        if matches!(token, "}" | "]") {
            builder.indent = builder.indent.saturating_sub(INDENT);
            builder.line(Kind::Closing(path.pop().map_or(0, |it| it.count)), 0);
            builder.push(token, Ink::Punctuation);
            builder.push(tokens.next_if_eq(&",").unwrap_or(""), Ink::Punctuation);
            builder.close();
            continue;
        }
        builder.line(
            Kind::Value(path.last().map_or(0, |it| it.count)),
            INDENT.into(),
        );
        if let Some(container) = path.last_mut() {
            container.count += 1;
            if tokens.next_if_eq(&":").is_some() {
                container.key = Some(token);
                push_string(builder, token, Ink::Key);
                builder.push(": ", Ink::Punctuation);
                token = tokens.next().unwrap_or("");
            }
        }
        let found = (!faults.is_empty()).then(|| {
            let steps = path.iter().map(|it| step(it.key, it.count - 1));
            faults.remove(&steps.collect::<String>())
        });

        push_value(builder, token);
        let is_bracket = matches!(token, "{" | "[");
        let closing = tokens.next_if(|next| is_bracket && matches!(*next, "}" | "]"));
        if is_bracket && closing.is_none() {
            builder.open();
            builder.indent += INDENT;
            path.push(Container {
                count: 0,
                key: None,
            });
        } else {
            builder.push(closing.unwrap_or(""), Ink::Punctuation);
            builder.push(tokens.next_if_eq(&",").unwrap_or(""), Ink::Punctuation);
        }
        for fault in found.flatten().into_iter().flatten() {
            builder.label(Tone::Fault, fault);
        }
    }
}

fn push_value(builder: &mut Builder, token: &str) {
    match token.bytes().next() {
        Some(b'"') if token.len() > SHORT_STRING => {
            let mut start = 0;
            for end in line_ends(token).filter(|end| end + 1 < token.len()) {
                push_string(builder, &token[start..end], Ink::String);
                builder.continue_line();
                start = end;
            }
            push_string(builder, &token[start..], Ink::String);
        }
        Some(b'"') => push_string(builder, token, Ink::String),
        Some(b'{' | b'[') => builder.push(token, Ink::Punctuation),
        Some(b't' | b'f' | b'n') => builder.push(token, Ink::Literal),
        _ => builder.push(token, Ink::Number),
    }
}

fn push_string(builder: &mut Builder, text: &str, ink: Ink) {
    builder.push_escaped(text, ink, |hidden| {
        // Alone, a joiner or a selector is always hidden.
        inert_json(hidden.encode_utf8(&mut [0; 4])).into_owned()
    });
}

/// The offset after each `\n` of a JSON string.
fn line_ends(string: &str) -> impl Iterator<Item = usize> {
    let mut is_escaped = false;
    string.bytes().zip(1..).filter_map(move |(byte, end)| {
        let ends_line = is_escaped && byte == b'n';
        is_escaped = !is_escaped && byte == b'\\';
        ends_line.then_some(end)
    })
}

fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_ascii_start();
        let bytes = text.as_bytes();
        let length = match bytes.first()? {
            b'{' | b'}' | b'[' | b']' | b',' | b':' => 1,
            b'"' => {
                let mut at = 1;
                while at < bytes.len() && bytes[at] != b'"' {
                    at += if bytes[at] == b'\\' { 2 } else { 1 };
                }
                at + 1
            }
            _ => {
                let ends = |byte: &u8| matches!(byte, b',' | b'}' | b']' | ..=b' ');
                bytes.iter().position(ends).unwrap_or(bytes.len()).max(1)
            }
        };
        let (token, rest) = text.split_at_checked(length)?;
        text = rest;
        Some(token)
    })
}

/// One step of a JSON pointer: the member's key where there is one, else the item's rank.
fn step(key: Option<&str>, rank: u32) -> String {
    match key.map(serde_json::from_str::<String>) {
        Some(key) => crate::schema::pointer::join("", &key.unwrap_or_default()),
        None => format!("/{rank}"),
    }
}

impl Document {
    /// The pointer, within its tree, of the value on that line.
    pub fn pointer_at(&self, line: usize) -> Option<String> {
        let line = self.value_at(line)?;
        let ranks = std::iter::once(line).chain(self.ancestors(line));
        let mut steps: Vec<_> = ranks
            .map_while(|line| match self.lines[line].kind {
                Kind::Value(rank) => Some(step(self.key(line), rank)),
                _ => None,
            })
            .collect();
        steps.pop();
        Some(steps.into_iter().rev().collect())
    }

    /// The value on that line: a string as its text, anything else as indented JSON.
    pub fn copy_value(&self, line: usize) -> Option<String> {
        let first = self.value_at(line)?;
        let mut copy = String::new();
        for (index, line) in self.lines.iter().enumerate().skip(first) {
            match line.kind {
                Kind::Continued => {}
                _ if index > self.last_inside(first) => break,
                Kind::Label(_) => continue,
                _ if index == first => {}
                _ => {
                    let indent = line.indent.saturating_sub(self.lines[first].indent);
                    copy.push('\n');
                    copy.extend(std::iter::repeat_n(' ', indent.into()));
                }
            }
            copy.push_str(&self.text[self.bytes(index)]);
        }
        let value = &copy[self.key(first).map_or(0, str::len)..];
        let value = value.trim_start_matches(": ").trim_end_matches(',');
        Some(serde_json::from_str(value).unwrap_or_else(|_| value.to_owned()))
    }

    /// The line on which the value starts that this one shows a part of.
    fn value_at(&self, line: usize) -> Option<usize> {
        let mut above = self.lines.get(..=line)?.iter().zip(0..line + 1).rev();
        let (start, index) = above.find(|(it, _)| it.kind != Kind::Continued)?;
        match start.kind {
            Kind::Value(_) => Some(index),
            Kind::Closing(_) => self.value_at(start.parent? as usize),
            _ => None,
        }
    }

    fn key(&self, line: usize) -> Option<&str> {
        let mut tokens = tokens(&self.text[self.bytes(line)]);
        let key = tokens.next()?;
        (tokens.next()? == ":").then_some(key)
    }
}
