//! JSON as a tree of lines. It is read from its text, so that repeated keys, escapes and the
//! spelling of numbers are shown as they came.

use std::collections::{HashMap, HashSet};

use super::builder::DocumentBuilder;
use super::{Document, Ink, LineKind, Tone, packed};
use crate::base::i18n::Message;
use crate::base::text::inert_json;
use crate::protocol::json::{Json, JsonTokens, Node, pointer, unquote};

const INDENT: u16 = 2;
/// A longer string is broken after each of its `\n`.
const SHORT_STRING: usize = 60;

/// Messages about what is wrong, keyed by the pointer of the value that they go under.
pub type Faults = HashMap<String, Vec<Message>>;

struct Container<'a> {
    count: u32,
    /// The key of the member being written, as a JSON string.
    key: Option<&'a str>,
    /// The steps to the children that have or hold a fault, and are yet to be written.
    faulty: HashSet<String>,
}

impl Container<'_> {
    /// Whether the child `ahead` places after the next one has a fault, or contains one.
    fn is_faulty(&self, key: Option<&str>, ahead: u32) -> bool {
        !self.faulty.is_empty() && self.faulty.contains(&step(key, self.count + ahead))
    }
}

pub fn write(builder: &mut DocumentBuilder, json: Json, mut faults: Faults) {
    let is_packed = packed::prepare(builder, json);
    let mut path: Vec<Container> = Vec::new();
    let mut tokens = json.tokens();
    loop {
        if let Some(closing) = tokens.next_among(&['}', ']']) {
            builder.indent = builder.indent.saturating_sub(INDENT);
            builder.line(LineKind::Closing(path.pop().map_or(0, |it| it.count)), 0);
            builder.push(closing, Ink::Punctuation);
            builder.push(tokens.next_among(&[',']).unwrap_or(""), Ink::Punctuation);
            builder.close();
            continue;
        }
        if let Some(container) = path.last_mut().filter(|_| is_packed)
            && let Some(row) = packed::take(&mut tokens, |key, at| container.is_faulty(key, at))
        {
            builder.line(LineKind::Packed(container.count), INDENT.into());
            push_string(builder, &row.text, Ink::Punctuation);
            container.count += row.count;
            continue;
        }
        let Some(mut token) = tokens.next() else {
            return;
        };
        builder.line(
            LineKind::Value(path.last().map_or(0, |it| it.count)),
            INDENT.into(),
        );
        let mut is_faulty = !faults.is_empty();
        if let Some(container) = path.last_mut() {
            if tokens.next_among(&[':']).is_some() {
                container.key = Some(token);
                push_string(builder, token, Ink::Key);
                builder.push(": ", Ink::Punctuation);
                token = tokens.next().unwrap_or("");
            }
            is_faulty = !container.faulty.is_empty()
                && (container.faulty).remove(&step(container.key, container.count));
            container.count += 1;
        }
        let steps = path.iter().map(|it| step(it.key, it.count - 1));
        let place = is_faulty.then(|| steps.collect::<String>());
        let found = place.as_ref().and_then(|place| faults.remove(place));

        push_value(builder, token);
        let is_bracket = matches!(token, "{" | "[");
        let closing = is_bracket.then(|| tokens.next_among(&['}', ']'])).flatten();
        if is_bracket && closing.is_none() {
            builder.open();
            builder.indent += INDENT;
            path.push(Container {
                count: 0,
                key: None,
                faulty: (place.map(|place| steps_from(&place, &faults))).unwrap_or_default(),
            });
        } else {
            builder.push(closing.unwrap_or(""), Ink::Punctuation);
            builder.push(tokens.next_among(&[',']).unwrap_or(""), Ink::Punctuation);
        }
        for fault in found.into_iter().flatten() {
            builder.label(Tone::Fault, fault);
        }
    }
}

/// The first step from `place` towards each fault beneath it.
fn steps_from(place: &str, faults: &Faults) -> HashSet<String> {
    let beneath = faults
        .keys()
        .filter_map(|at| at.strip_prefix(place)?.strip_prefix('/'));
    let firsts = beneath.filter_map(|rest| rest.split('/').next());
    firsts.map(|first| format!("/{first}")).collect()
}

fn push_value(builder: &mut DocumentBuilder, token: &str) {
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
        _ => builder.push(token, Ink::of_token(token)),
    }
}

fn push_string(builder: &mut DocumentBuilder, text: &str, ink: Ink) {
    builder.push_escaped(text, ink, |hidden| {
        // The character is passed alone, where even a joiner or a selector counts as hidden and is escaped.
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

/// One step of a JSON pointer: the member's key where there is one, else the item's rank.
fn step(key: Option<&str>, rank: u32) -> String {
    match key {
        Some(key) => pointer::join("", &unquote(key)),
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
                LineKind::Value(rank) | LineKind::Packed(rank) => Some(step(self.key(line), rank)),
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
                LineKind::Continued => {}
                _ if index > self.last_inside(first) => break,
                LineKind::Label(_) => continue,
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
        Some(match Json::new(value) {
            Ok(json) => json.string().unwrap_or(value.into()).into_owned(),
            // A packed line holds several values, so it does not parse as one.
            Err(_) => copy.trim_end_matches(',').to_owned(),
        })
    }

    /// The first line of the value that `line` is a part of.
    fn value_at(&self, line: usize) -> Option<usize> {
        let mut above = self.lines.get(..=line)?.iter().zip(0..line + 1).rev();
        let (start, index) = above.find(|(it, _)| it.kind != LineKind::Continued)?;
        match start.kind {
            LineKind::Value(_) | LineKind::Packed(_) => Some(index),
            LineKind::Closing(_) => self.value_at(start.parent? as usize),
            _ => None,
        }
    }

    fn key(&self, line: usize) -> Option<&str> {
        let mut tokens = JsonTokens::new(&self.text[self.bytes(line)]);
        let key = tokens.next()?;
        (tokens.next()? == ":").then_some(key)
    }
}
