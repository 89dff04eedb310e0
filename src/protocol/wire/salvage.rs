//! Making sense of output that is not one message: the messages inside it, or the reply that it
//! was meant to be.

use std::ops::Range;

use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::{Direction, Flaw, Frame, Id, Kind, Misframing, sniff_id};
use crate::pattern;

/// Each failed attempt to read JSON may scan to the end, so their number is bounded.
const MOST_FALSE_STARTS: usize = 16;
/// How much of each end of an unreadable reply is searched for its id.
const SEARCHED_END: usize = 2048;
/// The requests that a server may send. Any other in its output is one of ours, which it has logged.
const SERVER_REQUESTS: [&str; 3] = ["elicitation/create", "sampling/createMessage", "roots/list"];
const CLIENT_NOTIFICATIONS: [&str; 2] = ["notifications/initialized", "notifications/cancelled"];

/// What came after the bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boundary {
    LineEnd,
    /// Nothing yet, so the last message may still be arriving.
    Silence,
    /// The end of an HTTP body or of an event, inside which line ends are allowed.
    Enclosure,
}

#[derive(Debug, Default)]
pub struct Found {
    /// The messages and the text around them, in order. Empty if there is no message.
    pub frames: Vec<Frame>,
    /// How many of the bytes the frames account for.
    pub length: usize,
}

/// A reply that cannot be read as JSON.
#[derive(Debug, PartialEq, Eq)]
pub struct UnreadableReply {
    /// Why it cannot be read. `NotMessage` means JSON that lacks `jsonrpc`, which could just as well be a log line.
    pub flaw: Flaw,
    /// The candidates for the reply's id. Empty if the id was cut off.
    pub ids: Vec<Id>,
}

/// Counts brackets, to tell whether JSON goes on after a line end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Nesting {
    depth: usize,
    in_string: bool,
    escaped: bool,
}

impl Nesting {
    pub fn feed(&mut self, bytes: &[u8]) {
        for byte in bytes {
            match byte {
                0 => {}
                _ if self.escaped => self.escaped = false,
                b'\\' if self.in_string => self.escaped = true,
                b'"' if self.is_open() => self.in_string = !self.in_string,
                b'{' if !self.in_string => self.depth += 1,
                b'}' if !self.in_string => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
        }
    }

    pub fn is_open(self) -> bool {
        self.depth > 0
    }
}

/// Whether the bytes are one or more JSON values, with none left unfinished.
pub fn is_whole_json(bytes: &[u8]) -> bool {
    let mut values = Deserializer::from_slice(bytes).into_iter::<IgnoredAny>();
    bytes
        .trim_ascii_end()
        .last()
        .is_some_and(|last| b"}]".contains(last))
        && values.all(|value| value.is_ok())
}

pub fn find_messages(bytes: &[u8], boundary: Boundary) -> Found {
    let (messages, unfinished) = locate_messages(bytes);
    if messages.is_empty() {
        return Found::default();
    }
    let length = unfinished
        .filter(|_| boundary == Boundary::Silence)
        .unwrap_or(bytes.len());
    let mut frames = Vec::new();
    let mut messages = messages.into_iter().peekable();
    let mut before = messages.peek().map(|(first, _)| &bytes[..first.start]);
    while let Some((range, mut frame)) = messages.next() {
        let next = messages.peek().map(|(next, _)| next.start);
        let after = &bytes[range.end..next.unwrap_or(length)];
        let before = before.take().unwrap_or_default();
        let is_line = boundary != Boundary::Enclosure;
        let is_spread = is_line && frame.bytes.contains(&b'\n');
        frame.add_misframing(is_spread.then_some(Misframing::SeveralLines));
        frame.add_misframing(match next {
            _ if before.contains(&0) || after.contains(&0) => Some(Misframing::Nul),
            _ if is_line && after.starts_with(b"\r") => Some(Misframing::CarriageReturn),
            _ if !is_separator(after) => None,
            Some(_) => Some(Misframing::RunTogether),
            None => (boundary == Boundary::Silence).then_some(Misframing::NoLineEnd),
        });
        frames.extend(text_frame(before, Misframing::TextBefore));
        frames.push(frame);
        frames.extend(text_frame(after, Misframing::TextAfter));
    }
    Found { frames, length }
}

/// Finds the messages meant for a client, and the offset of any JSON that the bytes leave unfinished.
fn locate_messages(bytes: &[u8]) -> (Vec<(Range<usize>, Frame)>, Option<usize>) {
    let (mut messages, mut at, mut false_starts) = (Vec::new(), 0, 0);
    while let Some(offset) = memchr::memchr2(b'{', b'[', &bytes[at..]) {
        let start = at + offset;
        at = start + 1;
        let rest = bytes[at..].trim_ascii_start();
        if bytes[start] == b'[' && !rest.starts_with(b"{") {
            continue;
        }
        let mut values = Deserializer::from_slice(&bytes[start..]).into_iter::<IgnoredAny>();
        match values.next() {
            Some(Ok(_)) => {
                at = start + values.byte_offset();
                let frame = Frame::message(Direction::Received, bytes[start..at].to_vec());
                if is_for_a_client(&frame) {
                    messages.push((start..at, frame));
                }
            }
            Some(Err(error)) if error.is_eof() => return (messages, Some(start)),
            _ if false_starts == MOST_FALSE_STARTS => break,
            _ => false_starts += 1,
        }
    }
    (messages, None)
}

fn is_for_a_client(frame: &Frame) -> bool {
    let method = frame.method.as_deref().unwrap_or_default();
    match frame.kind {
        // Data inside a broken message may have an "id" and a "result" too.
        _ if frame.flaws.contains(&Flaw::NoVersion) => false,
        Kind::Request => SERVER_REQUESTS.contains(&method),
        Kind::Notification => !CLIENT_NOTIFICATIONS.contains(&method),
        _ => frame.kind != Kind::Stray,
    }
}

fn is_separator(bytes: &[u8]) -> bool {
    (bytes.iter()).all(|byte| *byte == 0 || byte.is_ascii_whitespace())
}

fn text_frame(text: &[u8], misframing: Misframing) -> Option<Frame> {
    (!is_separator(text)).then(|| stray_frame(text.to_vec(), Flaw::Framing(misframing)))
}

pub fn stray_frame(bytes: Vec<u8>, flaw: Flaw) -> Frame {
    let mut frame = Frame::new(Direction::Received, Kind::Stray, bytes);
    frame.flaws.push(flaw);
    frame
}

/// `None` for bytes that do not look like a JSON-RPC reply in any notation.
pub fn unreadable_reply(bytes: &[u8]) -> Option<UnreadableReply> {
    let text = searched_text(bytes);
    let Some(version) = pattern!(r"\bjsonrpc\W{1,8}2\.0").find(&text) else {
        return reply_without_version(bytes, &text);
    };
    let version = version.start();
    let text = &text[text.find(['{', '[']).unwrap_or(version).min(version)..];
    let misframing = diagnose(bytes);
    let member = pattern!(r#"\b(method|result|error)\\?["']?\s*[:=]"#).find(text);
    let is_reply = match member {
        Some(member) => !member.as_str().starts_with("method"),
        None => misframing == Some(Misframing::Truncated),
    };
    let spelled_ids = pattern!(r#"\bid\\?["']?\s*(?::|=>?)\s*\\?["']?([\w.-]+)"#)
        .captures_iter(text)
        .filter_map(|found| Id::of(&found[1].into()));
    is_reply.then(|| UnreadableReply {
        flaw: misframing.map_or(Flaw::NotJson, Flaw::Framing),
        ids: sniff_id(bytes).map_or_else(|| spelled_ids.collect(), |id| vec![id]),
    })
}

/// Whether the bytes are a method's result with no JSON-RPC message around it.
pub fn is_bare_result(bytes: &[u8]) -> bool {
    let list = pattern!(r#"^\s*\{\s*"(content|contents|tools|resources|prompts)"\s*:\s*\["#);
    let member = pattern!(r#"^\s*\{\s*"(structuredContent|protocolVersion|resultType)"\s*:"#);
    let text = searched_text(bytes);
    (list.is_match(&text) || member.is_match(&text)) && is_whole_json(bytes)
}

fn reply_without_version(bytes: &[u8], text: &str) -> Option<UnreadableReply> {
    let id = sniff_id(bytes);
    let flaw = if id.is_some() && !is_whole_json(bytes) {
        diagnose(bytes).map_or(Flaw::NotJson, Flaw::Framing)
    } else if id.is_some()
        || pattern!(r#"^\s*\{\s*"(result|error)"\s*:\s*\{"#).is_match(text)
        || is_bare_result(bytes)
    {
        Flaw::NotMessage
    } else {
        return None;
    };
    let ids = Vec::from_iter(id);
    Some(UnreadableReply { flaw, ids })
}

/// Why bytes that should be a message are not one, where that can be told.
pub fn diagnose(bytes: &[u8]) -> Option<Misframing> {
    if is_gzip(bytes) {
        return Some(Misframing::WrongEncoding);
    }
    let json = memchr::memchr(b'{', bytes).map(|start| bytes[start..].trim_ascii_end());
    let error = json.and_then(|json| serde_json::from_slice::<IgnoredAny>(json).err());
    if error.is_some_and(|error| error.is_eof()) {
        return Some(Misframing::Truncated);
    }
    let text = searched_text(bytes);
    if is_wide(bytes) && text.contains("jsonrpc") {
        return Some(Misframing::Utf16);
    }
    if pattern!(r#"^\s*"\{"#).is_match(&text) {
        return Some(Misframing::EncodedTwice);
    }
    let is_printed = pattern!(r#"'jsonrpc'|\bjsonrpc\s*[:=]|"jsonrpc"\s*=>"#).is_match(&text);
    is_printed.then_some(Misframing::Printed)
}

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x1f\x8b")
}

/// Whether the bytes look like UTF-16, where every other byte of ASCII text is NUL.
fn is_wide(bytes: &[u8]) -> bool {
    bytes.iter().take(32).filter(|byte| **byte == 0).count() >= 12
}

/// Both ends of the bytes, without the NULs of UTF-16.
fn searched_text(bytes: &[u8]) -> String {
    let (head, rest) = bytes.split_at(bytes.len().min(SEARCHED_END));
    let tail = &rest[rest.len().saturating_sub(SEARCHED_END)..];
    let narrow = head.iter().chain(tail).filter(|byte| **byte != 0);
    String::from_utf8_lossy(&narrow.copied().collect::<Vec<_>>()).into_owned()
}

impl Frame {
    /// Whether the frame was meant as a reply, but could not be paired with any request.
    pub fn is_lost_reply(&self) -> bool {
        match self.kind {
            _ if self.direction == Direction::Sent => false,
            Kind::Stray => {
                self.misframings().next().is_some() || unreadable_reply(&self.bytes).is_some()
            }
            _ => self.is_reply() && self.answers.is_none(),
        }
    }
}
