use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, Utc};
use serde_json::Value;

use super::reading::{self, Envelope, Flaw, Id, read_json};
use super::{Kind, Misframing, Note};
use crate::base::text::MASK;
use crate::protocol::json::{Json, Node, Served};

/// Longer methods and subjects are cut, so that a frame weighs little more than its bytes.
const LONGEST_LABEL: usize = 512;

/// One message, line or HTTP exchange, with what could be read from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// The frame's place in the log, from 1. The log assigns it.
    pub number: u64,
    pub time: DateTime<Utc>,
    /// The number of the connection, which rises with every process started or address connected to.
    pub connection: u32,
    pub origin: Origin,
    pub direction: Direction,
    pub kind: Kind,
    pub id: Option<Id>,
    /// A reply has the method of its request.
    pub method: Option<String>,
    /// The tool, prompt, resource or task concerned. A reply has that of its request.
    pub subject: Option<String>,
    /// The frame that this one answers. `None` on a reply whose id matches no request.
    pub answers: Option<Pairing>,
    /// The ways in which the frame falls short of JSON-RPC 2.0.
    pub flaws: Vec<Flaw>,
    /// The bytes as they crossed, without the line feed or the event stream's field names.
    pub bytes: Vec<u8>,
    pub http: Option<Arc<Http>>,
    /// Whether something in the frame was replaced by the mask.
    pub masked: bool,
}

/// On whose behalf a frame crossed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Origin {
    #[default]
    Operator,
    /// A rule's extra request, which runs no tool.
    Ask,
    /// A rule's call of a tool that the operator named.
    Probe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Sent,
    /// From the server. Its stderr and our notes count as received too.
    Received,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// The number of the frame answered.
    pub request: u64,
    pub after: Duration,
}

/// The head of an HTTP request or reply. The events of one stream share it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Http {
    pub purpose: Purpose,
    /// The request's HTTP method, which its reply carries too.
    pub method: String,
    pub url: String,
    /// `None` on a request.
    pub status: Option<u16>,
    /// Names are in lower case.
    pub headers: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Mcp,
    /// OAuth discovery, registration and tokens.
    Login,
    /// A plain GET beside the protocol, such as `/health`.
    Fetch,
}

impl Http {
    /// The first header of that name, in any case.
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.headers.iter();
        let found = headers.find(|(key, _)| key.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    pub fn is_event_stream(&self) -> bool {
        let kind = self.header("content-type").unwrap_or_default();
        kind.to_ascii_lowercase().starts_with("text/event-stream")
    }
}

impl Frame {
    /// A frame whose bytes are not read: stderr, or a plain HTTP body.
    pub fn new(direction: Direction, kind: Kind, bytes: Vec<u8>) -> Self {
        Self {
            number: 0,
            time: Utc::now(),
            connection: 0,
            origin: Origin::Operator,
            direction,
            kind,
            id: None,
            method: None,
            subject: None,
            answers: None,
            flaws: Vec::new(),
            bytes,
            http: None,
            masked: false,
        }
    }

    pub fn note(note: Note) -> Self {
        Self::new(Direction::Received, Kind::Note(note), Vec::new())
    }

    /// Bytes that ought to be an MCP message.
    pub fn message(direction: Direction, bytes: Vec<u8>) -> Self {
        Self::read(direction, bytes, |_| ()).0
    }

    /// As [`Frame::message`], with the JSON that was found, so that nobody checks it again.
    pub fn parse(direction: Direction, bytes: Vec<u8>) -> (Self, Option<Served>) {
        Self::read(direction, bytes, |message| message.into())
    }

    /// A message that we send.
    pub fn of(message: &Value) -> Self {
        let message = Served::from(message);
        let bytes = message.json().text().into();
        let mut frame = Self::new(Direction::Sent, Kind::Stray, bytes);
        frame.describe(message.json());
        frame
    }

    fn read<T>(direction: Direction, bytes: Vec<u8>, keep: fn(Json) -> T) -> (Self, Option<T>) {
        let mut frame = Self::new(direction, Kind::Stray, Vec::new());
        let text = text_of(&bytes);
        let (message, flaw) = read_json(&text, matches!(text, Cow::Borrowed(_)));
        frame.flaws.extend(flaw);
        message.inspect(|message| frame.describe(*message));
        let kept = message.map(keep);
        (Self { bytes, ..frame }, kept)
    }

    /// Pairs this frame with `request`, as HTTP does where no id says so.
    pub fn answer(&mut self, request: &Frame) {
        self.answers = Some(Pairing {
            request: request.number,
            after: (self.time - request.time).to_std().unwrap_or_default(),
        });
        self.origin = request.origin;
        self.method.clone_from(&request.method);
        self.subject.clone_from(&request.subject);
    }

    /// Runs `look` on the frame's JSON, which is read in place.
    pub fn look<T>(&self, look: impl FnOnce(Json) -> Option<T>) -> Option<T> {
        look(self.json_in(self.text().trim_start_matches('\u{feff}'))?)
    }

    /// Reads `text` as JSON. A flawless result skips validation: it passed on arrival, and may be megabytes long.
    fn json_in<'a>(&self, text: &'a str) -> Option<Json<'a>> {
        match self.kind == Kind::Result && self.flaws.is_empty() && !self.masked {
            true => Json::of_valid_object(text),
            false => Json::new(text).ok(),
        }
    }

    /// Parses the whole frame, which takes many times its size in memory. For a result, use [`Self::look`].
    pub fn json(&self) -> Option<Value> {
        self.look(|message| Some(message.to_value()))
    }

    /// One member of the message, such as `result`. Null where there is none.
    pub fn member(&self, name: &str) -> Served {
        let member = self.look(|message| message.get(name).map(Served::from));
        member.unwrap_or_default()
    }

    /// The `result` or `error` that ends a request. For `tasks/get` it is the task's; for plain HTTP, the whole body.
    pub fn conclusion(&self, member: &str) -> Option<Served> {
        let pointer = match (&self.kind, self.method.as_deref()) {
            (Kind::Http, _) => String::new(),
            (Kind::Result, Some("tasks/get")) => format!("/result/{member}"),
            _ => format!("/{member}"),
        };
        self.look(|message| message.pointer(&pointer).map(Served::from))
    }

    /// Where the entries of a reply to `tools/list` are in its bytes. Finding them builds nothing.
    pub fn listed_tools(&self) -> Option<Range<usize>> {
        if self.kind != Kind::Result || self.method.as_deref() != Some("tools/list") {
            return None;
        }
        let reply = self.json_in(str::from_utf8(&self.bytes).ok()?)?;
        let tools = reply.pointer("/result/tools")?.text();
        let start = tools
            .as_ptr()
            .addr()
            .checked_sub(self.bytes.as_ptr().addr())?;
        tools.starts_with('[').then(|| start..start + tools.len())
    }

    pub fn text(&self) -> Cow<'_, str> {
        text_of(&self.bytes)
    }

    pub fn is_reply(&self) -> bool {
        matches!(self.kind, Kind::Result | Kind::Error)
    }

    /// Whether masking changed the message itself, and not only a header.
    pub fn lost_a_value(&self) -> bool {
        self.masked && self.text().contains(MASK)
    }

    pub fn status(&self) -> Option<u16> {
        self.http.as_ref()?.status
    }

    pub fn misframings(&self) -> impl Iterator<Item = Misframing> {
        self.flaws.iter().filter_map(|flaw| match flaw {
            Flaw::Framing(misframing) => Some(*misframing),
            _ => None,
        })
    }

    /// Whether the message follows JSON-RPC, however it was wrapped.
    pub fn is_valid_json_rpc(&self) -> bool {
        self.flaws.len() == self.misframings().count()
    }

    pub fn add_misframing(&mut self, misframing: Option<Misframing>) {
        let flaw = misframing.map(Flaw::Framing);
        self.flaws
            .extend(flaw.filter(|flaw| !self.flaws.contains(flaw)));
    }

    fn describe(&mut self, message: Json) {
        let Some(envelope) = Envelope::of(message) else {
            match reading::is_batch(message) {
                true => self.kind = Kind::Batch,
                false => self.flaws.push(Flaw::NotMessage),
            }
            return;
        };
        self.kind = envelope.classify(&mut self.flaws);
        let label = |text: Json| Some(text.string()?.chars().take(LONGEST_LABEL).collect());
        self.id = envelope.id.and_then(|id| Id::of(&id.to_hollow_value()));
        self.method = envelope.method.and_then(label);
        self.subject = ["name", "uri", "taskId"]
            .iter()
            .find_map(|key| label(envelope.params?.get(key)?));
    }
}

/// Decodes UTF-8, replacing bad bytes. The strict check comes first because it is many times quicker.
fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}
