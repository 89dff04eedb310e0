//! Cutting a byte stream into lines or server-sent events, in bounded memory.

use std::mem;
use std::time::Duration;

use super::Misframing;
use super::salvage::is_whole_json;

/// How much of something too large is kept to be shown.
const KEPT_HEAD: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Whole(Vec<u8>),
    /// The first bytes of a line or an event that is too large, given as soon as it passes the limit.
    TooLarge(Vec<u8>),
}

/// Bytes that gather up to a limit, and are thrown away beyond it.
#[derive(Clone, Debug)]
pub struct Bounded {
    bytes: Vec<u8>,
    limit: usize,
    overflowed: bool,
}

impl Bounded {
    pub fn new(limit: usize) -> Self {
        Self {
            bytes: Vec::new(),
            limit,
            overflowed: false,
        }
    }

    /// Appends `more`. Returns the first bytes as `TooLarge` the first time that the limit is passed.
    pub fn extend(&mut self, more: &[u8]) -> Option<Piece> {
        if self.overflowed {
            return None;
        }
        if self.bytes.len() + more.len() <= self.limit {
            self.bytes.extend_from_slice(more);
            return None;
        }
        self.overflowed = true;
        let so_far = mem::take(&mut self.bytes);
        let head = so_far.iter().chain(more).take(KEPT_HEAD.min(self.limit));
        Some(Piece::TooLarge(head.copied().collect()))
    }

    pub fn so_far(&self) -> &[u8] {
        &self.bytes
    }

    /// Takes the bytes gathered, and starts anew. `None` if they passed the limit.
    pub fn take(&mut self) -> Option<Vec<u8>> {
        (!mem::take(&mut self.overflowed)).then(|| mem::take(&mut self.bytes))
    }
}

/// Lines that end in LF or CRLF.
#[derive(Clone, Debug)]
pub struct Lines(Bounded);

impl Lines {
    pub fn new(limit: usize) -> Self {
        Self(Bounded::new(limit))
    }

    pub fn feed(&mut self, mut chunk: &[u8]) -> Vec<Piece> {
        let mut pieces = Vec::new();
        while let Some(end) = memchr::memchr(b'\n', chunk) {
            pieces.extend(self.0.extend(&chunk[..end]));
            pieces.extend(self.0.take().map(|mut line| {
                line.pop_if(|last| *last == b'\r');
                Piece::Whole(line)
            }));
            chunk = &chunk[end + 1..];
        }
        pieces.extend(self.0.extend(chunk));
        pieces
    }

    /// The start of a line whose line feed has not come yet.
    pub fn unended(&self) -> &[u8] {
        self.0.so_far()
    }

    /// A last line that has no line feed.
    pub fn finish(mut self) -> Option<Piece> {
        self.0
            .take()
            .filter(|rest| !rest.is_empty())
            .map(Piece::Whole)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StreamEvent {
    /// Empty where the event has no name.
    pub name: String,
    pub data: Piece,
    pub misframing: Option<Misframing>,
}

/// A `text/event-stream` body.
#[derive(Clone, Debug)]
pub struct EventStream {
    lines: Lines,
    data: Bounded,
    has_data: bool,
    /// The data plus the lines of JSON that lack `data:`. `None` until there is such a line.
    with_bare_lines: Option<(Bounded, Misframing)>,
    name: String,
    /// The id of the event being read. It becomes `last_id` only once the event has ended.
    next_id: Option<String>,
    after_return: bool,
    /// The id to send as `Last-Event-ID` to resume the stream.
    pub last_id: Option<String>,
    /// How long the server wants us to wait before resuming.
    pub retry: Option<Duration>,
}

impl EventStream {
    pub fn new(limit: usize) -> Self {
        Self {
            lines: Lines::new(limit + "data: ".len()),
            data: Bounded::new(limit),
            has_data: false,
            with_bare_lines: None,
            name: String::new(),
            next_id: None,
            after_return: false,
            last_id: None,
            retry: None,
        }
    }

    /// Drops the half event that a broken connection left, and keeps what resumes the stream.
    pub fn restart(&mut self) {
        let (last_id, retry) = (self.last_id.take(), self.retry);
        *self = Self {
            last_id,
            retry,
            ..Self::new(self.data.limit)
        };
    }

    /// The event that a blank line would end now.
    pub fn open_event(&self) -> Option<StreamEvent> {
        let mut event = self.clone().feed(b"\n\n").pop()?;
        event.misframing.get_or_insert(Misframing::OpenEvent);
        Some(event)
    }

    /// The events that `chunk` completes. Those with no data are left out.
    pub fn feed(&mut self, chunk: &[u8]) -> Vec<StreamEvent> {
        // A lone CR ends a line too, and a CRLF may be cut between two chunks.
        let mut unified = Vec::with_capacity(chunk.len());
        for &byte in chunk {
            match (byte, mem::replace(&mut self.after_return, byte == b'\r')) {
                (b'\n', true) => {}
                (b'\r', _) => unified.push(b'\n'),
                _ => unified.push(byte),
            }
        }
        let lines = self.lines.feed(&unified);
        lines
            .into_iter()
            .filter_map(|line| self.read(line))
            .collect()
    }

    fn read(&mut self, line: Piece) -> Option<StreamEvent> {
        let data = match line {
            Piece::TooLarge(head) => Piece::TooLarge(field(&head).1.to_vec()),
            Piece::Whole(line) if line.is_empty() => return self.end_event(),
            Piece::Whole(line) => self.read_field(&line)?,
        };
        Some(StreamEvent {
            name: self.name.clone(),
            data,
            misframing: None,
        })
    }

    fn end_event(&mut self) -> Option<StreamEvent> {
        if let Some(id) = self.next_id.take() {
            self.last_id = Some(id).filter(|id| !id.is_empty());
        }
        self.has_data = false;
        let (name, data) = (mem::take(&mut self.name), self.data.take());
        // The standard ignores lines with no `data:`, so they count only where a message is lost without them.
        let mended = (self.with_bare_lines.take())
            .and_then(|(mut lines, misframing)| Some((lines.take()?, Some(misframing))))
            .filter(|(lines, _)| memchr::memmem::find(lines, b"jsonrpc").is_some())
            .filter(|_| !data.as_deref().is_some_and(is_whole_json));
        let (data, misframing) = mended.or(data.map(|data| (data, None)))?;
        (!data.is_empty()).then_some(StreamEvent {
            name,
            data: Piece::Whole(data),
            misframing,
        })
    }

    fn read_field(&mut self, line: &[u8]) -> Option<Piece> {
        let (name, value) = field(line);
        let text = || String::from_utf8_lossy(&value[..value.len().min(KEPT_HEAD)]).into_owned();
        match name {
            b"data" => {
                let joint: &[u8] = if self.has_data { b"\n" } else { b"" };
                self.has_data = true;
                return self.data.extend(joint).or_else(|| self.data.extend(value));
            }
            b"event" => self.name = text(),
            b"id" if !value.contains(&0) => self.next_id = Some(text()),
            b"retry" if value.iter().all(u8::is_ascii_digit) => {
                let asked = text().parse().ok().map(Duration::from_millis);
                self.retry = asked.or(self.retry);
            }
            [b' ' | b'\t' | b'"' | b'{' | b'}' | b'[' | b']', ..] => {
                return self.read_bare_line(line);
            }
            _ => {}
        }
        None
    }

    fn read_bare_line(&mut self, line: &[u8]) -> Option<Piece> {
        let misframing = match self.has_data {
            true => Misframing::LinesWithoutData,
            false => Misframing::JsonAsEvents,
        };
        let (lines, _) =
            (self.with_bare_lines).get_or_insert_with(|| (self.data.clone(), misframing));
        let joint: &[u8] = if lines.so_far().is_empty() {
            b""
        } else {
            b"\n"
        };
        lines.extend(joint).or_else(|| lines.extend(line))
    }
}

fn field(line: &[u8]) -> (&[u8], &[u8]) {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let Some(colon) = memchr::memchr(b':', line) else {
        return (line, b"");
    };
    let value = &line[colon + 1..];
    (&line[..colon], value.strip_prefix(b" ").unwrap_or(value))
}
