//! From a recording's lines back to its frames, and from those to what was served.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;

use super::Replay;
use super::line::Line;
use crate::catalog::snapshot::{FileKind, damage};
use crate::catalog::{
    Catalog, Era, List, Listing, ListingEnd, MODERN_REVISION, Pager, Server, Tool, Transport,
};
use crate::i18n::Message;
use crate::msg;
use crate::wire::{Direction, Frame, Kind, Origin, Pairing, WireLog};

pub(super) fn replay(text: &str) -> Result<Replay, Message> {
    let (log, mut served, mut cut_short) = (WireLog::new(), Served::default(), false);
    // Numbers move where the recorder missed frames, or someone took lines out.
    let mut numbers = HashMap::new();
    let lines = text.lines().enumerate();
    let mut lines = lines.filter(|(_, line)| !line.trim().is_empty()).peekable();
    let header = lines.next().map_or("", |(_, header)| header);
    serde_json::from_str::<Value>(header).map_err(|error| damage(&error, 0))?;
    while let Some((index, line)) = lines.next() {
        let is_last = lines.peek().is_none();
        // After a power cut, a file may end in zeros where its last bytes were to go.
        let mut line: Line = match serde_json::from_str(line.trim_end_matches('\0')) {
            Ok(line) => line,
            Err(error) if is_last && error.is_eof() => {
                cut_short = true;
                break;
            }
            Err(error) => return Err(damage(&error, index)),
        };
        line.answers = line.answers.and_then(|pairing| {
            let request = *numbers.get(&pairing.request)?;
            Some(Pairing { request, ..pairing })
        });
        let number = line.number;
        let damaged = || {
            msg!(
                "stored-damaged",
                line = (index + 1).to_string(),
                column = "1"
            )
        };
        let frame = log.push(line.into_frame().ok_or_else(damaged)?);
        numbers.insert(number, frame.number);
        served.observe(&frame);
    }
    Ok(Replay {
        kind: FileKind::Recording,
        catalog: served.finish(),
        log,
        cut_short,
    })
}

/// What the operator's own requests brought back, connection after connection.
#[derive(Default)]
struct Served {
    earlier: Option<Catalog>,
    current: Option<Connection>,
}

impl Served {
    fn observe(&mut self, frame: &Frame) {
        let method = frame.method.as_deref().unwrap_or_default();
        let list = List::ALL.into_iter().find(|list| list.method() == method);
        let is_handshake = matches!(method, "initialize" | "server/discover");
        if frame.origin != Origin::Operator || !(is_handshake || list.is_some()) {
            return;
        }
        if self
            .current
            .as_ref()
            .is_none_or(|it| it.number < frame.connection)
        {
            self.earlier = std::mem::take(self).finish();
            self.current = Some(Connection::new(frame.connection));
        }
        let Some(current) = self
            .current
            .as_mut()
            .filter(|it| it.number == frame.connection)
        else {
            return;
        };
        match (list, frame.direction, &frame.kind) {
            (Some(list), Direction::Sent, Kind::Request) => current.asked(list, frame),
            (Some(list), Direction::Received, Kind::Result | Kind::Error) => {
                current.listed(list, frame)
            }
            (None, Direction::Received, Kind::Result) => {
                current.server = Some(server(frame, member(frame, "result")));
            }
            _ => {}
        }
    }

    /// A restart that failed leaves the last good list, as it does on screen.
    fn finish(self) -> Option<Catalog> {
        let latest = self.current.and_then(Connection::finish);
        match (latest, self.earlier) {
            (Some(latest), Some(earlier)) if latest.tools.pages.is_empty() => Some(earlier),
            (latest, earlier) => latest.or(earlier),
        }
    }
}

struct Connection {
    number: u32,
    server: Option<Server>,
    tools: Pages<Tool>,
    others: HashMap<List, Pages<Value>>,
}

impl Connection {
    fn new(number: u32) -> Self {
        Self {
            number,
            server: None,
            tools: Pages::default(),
            others: HashMap::new(),
        }
    }

    fn asked(&mut self, list: List, request: &Frame) {
        if !member(request, "params")["cursor"].is_null() {
            return;
        }
        match list {
            List::Tools => self.tools.under_way = Some(Pager::new(list, Tool::new)),
            _ => self.others.entry(list).or_default().under_way = Some(Pager::new(list, |it| it)),
        }
    }

    fn listed(&mut self, list: List, reply: &Frame) {
        // Only a modern server can be listed with no handshake.
        self.server
            .get_or_insert_with(|| server(reply, Value::Null));
        match list {
            List::Tools => self.tools.take(reply),
            _ => self.others.entry(list).or_default().take(reply),
        }
    }

    fn finish(mut self) -> Option<Catalog> {
        let mut other = |list| self.others.remove(&list).unwrap_or_default().finish();
        let mut catalog = Catalog {
            resources: other(List::Resources),
            templates: other(List::Templates),
            prompts: other(List::Prompts),
            tools: self.tools.finish(),
            server: Arc::new(self.server?),
        };
        let is_declared = catalog
            .server
            .capability(List::Tools.capability())
            .is_some();
        if !is_declared && catalog.tools.end.is_unknown_method() {
            catalog.tools.end = ListingEnd::NotAsked;
        }
        Some(catalog)
    }
}

struct Pages<T> {
    ended: Option<Listing<T>>,
    under_way: Option<Pager<T>>,
}

// Deriving it would demand it of `T`.
impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self {
            ended: None,
            under_way: None,
        }
    }
}

impl<T: PartialEq> Pages<T> {
    fn take(&mut self, reply: &Frame) {
        let Some(mut pager) = self.under_way.take() else {
            return;
        };
        let end = match reply.kind {
            Kind::Error => Some(ListingEnd::Refused(member(reply, "error"))),
            _ => pager.take(member(reply, "result"), reply.bytes.len()),
        };
        match end {
            Some(end) => self.ended = Some(pager.finish(end)),
            None => self.under_way = Some(pager),
        }
    }

    fn finish(self) -> Listing<T> {
        let unfinished = ListingEnd::Failed(msg!("recording-list-unfinished"));
        let partial = self.under_way.map(|pager| pager.finish(unfinished));
        self.ended.or(partial).unwrap_or_default()
    }
}

fn server(reply: &Frame, handshake: Value) -> Server {
    let agreed = handshake["protocolVersion"].as_str();
    let is_legacy = reply.method.as_deref() == Some("initialize");
    let revision = if is_legacy {
        agreed.unwrap_or_default()
    } else {
        MODERN_REVISION
    };
    Server {
        era: if is_legacy && revision < MODERN_REVISION {
            Era::Legacy
        } else {
            Era::Modern
        },
        revision: revision.to_owned(),
        transport: match reply.http.as_deref() {
            None => Transport::Stdio,
            // HTTP+SSE answers on the stream that it was opened with.
            Some(http) if http.method == "GET" => Transport::Sse,
            Some(_) => Transport::Http,
        },
        address: reply.http.as_ref().and_then(|http| http.url.parse().ok()),
        handshake,
    }
}

fn member(frame: &Frame, name: &str) -> Value {
    let taken = frame
        .json()
        .and_then(|mut it| it.get_mut(name).map(Value::take));
    taken.unwrap_or_default()
}
