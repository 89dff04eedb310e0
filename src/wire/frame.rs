use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::reading::{self, Flaw, Id};
use super::{MASK, Note, read_json};

/// Longer methods and subjects are cut, so that a frame weighs little more than its bytes.
const LONGEST_LABEL: usize = 512;

/// One message, line or HTTP exchange, with what could be read from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// Its place in the log, from 1. The log gives it.
    pub number: u64,
    pub time: DateTime<Utc>,
    /// Rises with every process started or address connected to.
    pub connection: u32,
    pub origin: Origin,
    pub direction: Direction,
    pub kind: Kind,
    pub id: Option<Id>,
    /// A reply has the method of its request.
    pub method: Option<String>,
    /// The tool, prompt, resource or task concerned. A reply has that of its request.
    pub subject: Option<String>,
    /// The frame that this one answers. A reply without it has an unknown id.
    pub answers: Option<Pairing>,
    /// How it falls short of JSON-RPC 2.0.
    pub flaws: Vec<Flaw>,
    /// Without the line feed or the event stream's field names.
    pub bytes: Vec<u8>,
    pub http: Option<Arc<Http>>,
    /// Whether something in it was replaced by the mask.
    pub masked: bool,
}

/// On whose behalf a frame crossed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    #[default]
    Operator,
    /// A rule's extra request, which runs no tool.
    Ask,
    /// A rule's call of a tool that the operator named.
    Probe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Sent,
    /// Also the server's stderr, and notes.
    Received,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Request,
    Notification,
    Result,
    Error,
    /// A JSON array of messages.
    Batch,
    /// Where a message belongs, something that is none.
    Stray,
    Stderr,
    /// An HTTP request or reply that holds no MCP message: a 202, a 401, a login.
    Http,
    /// Not the server's bytes: something that happened to the connection.
    Note(Note),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pairing {
    /// The number of the frame answered.
    pub request: u64,
    pub after: Duration,
}

/// The head of an HTTP request or reply. The events of one stream share it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Http {
    pub purpose: Purpose,
    /// Of the request, on its reply too.
    pub method: String,
    pub url: String,
    /// `None` on a request.
    pub status: Option<u16>,
    /// Names are in lower case.
    pub headers: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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
        Self::parse(direction, bytes).0
    }

    /// As [`Frame::message`], with the JSON that was read, so that nobody parses it again.
    pub fn parse(direction: Direction, bytes: Vec<u8>) -> (Self, Option<Value>) {
        let mut frame = Self::new(direction, Kind::Stray, bytes);
        let (message, flaw) = read_json(&frame.bytes);
        frame.flaws.extend(flaw);
        if let Some(message) = &message {
            frame.describe(message);
        }
        (frame, message)
    }

    /// A message that we send.
    pub fn of(message: &Value) -> Self {
        let bytes = message.to_string().into_bytes();
        let mut frame = Self::new(Direction::Sent, Kind::Stray, bytes);
        frame.describe(message);
        frame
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

    /// Parses the bytes anew. Frames keep no JSON, which weighs many times its text.
    pub fn json(&self) -> Option<Value> {
        read_json(&self.bytes).0
    }

    /// One member of the message, such as `result`. Null where there is none.
    pub fn member(&self, name: &str) -> Value {
        let taken = self
            .json()
            .and_then(|mut it| it.get_mut(name).map(Value::take));
        taken.unwrap_or_default()
    }

    /// The `result` or the `error` that this reply ends a request with, be it a task's or a
    /// fetched document.
    pub fn conclusion(&self, member: &str) -> Option<Value> {
        let pointer = match (&self.kind, self.method.as_deref()) {
            (Kind::Http, _) => String::new(),
            (Kind::Result, Some("tasks/get")) => format!("/result/{member}"),
            _ => format!("/{member}"),
        };
        self.json()?.pointer_mut(&pointer).map(Value::take)
    }

    /// Where the entries of a reply to `tools/list` are in its bytes. Finding them builds nothing.
    pub fn listed_tools(&self) -> Option<Range<usize>> {
        #[derive(Deserialize)]
        struct Reply<'a> {
            #[serde(borrow)]
            result: Page<'a>,
        }
        #[derive(Deserialize)]
        struct Page<'a> {
            #[serde(borrow)]
            tools: &'a RawValue,
        }
        if self.kind != Kind::Result || self.method.as_deref() != Some("tools/list") {
            return None;
        }
        let tools = serde_json::from_slice::<Reply>(&self.bytes)
            .ok()?
            .result
            .tools
            .get();
        let start = tools
            .as_ptr()
            .addr()
            .checked_sub(self.bytes.as_ptr().addr())?;
        tools.starts_with('[').then(|| start..start + tools.len())
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    pub fn is_reply(&self) -> bool {
        matches!(self.kind, Kind::Result | Kind::Error)
    }

    /// A masked credential in a header takes nothing from the message.
    pub fn lost_a_value(&self) -> bool {
        self.masked && self.text().contains(MASK)
    }

    pub fn status(&self) -> Option<u16> {
        self.http.as_ref()?.status
    }

    fn describe(&mut self, message: &Value) {
        self.kind = reading::classify(message, &mut self.flaws);
        if matches!(self.kind, Kind::Stray | Kind::Batch) {
            return;
        }
        let label = |text: &Value| Some(text.as_str()?.chars().take(LONGEST_LABEL).collect());
        self.id = message.get("id").and_then(Id::of);
        self.method = message.get("method").and_then(label);
        self.subject = ["name", "uri", "taskId"]
            .iter()
            .find_map(|key| label(message.get("params")?.get(key)?));
    }
}
