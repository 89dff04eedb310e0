//! Scripts the traffic, asks and probes of a rule's case.

use std::ops::Deref;
use std::sync::Arc;

use chrono::TimeDelta;
use mcp_inspect::judge::rules::evidence::{
    Ask, Asks, ObservedAnswer, ObservedReply, Probe, Probed, Traffic, Trial,
};
use mcp_inspect::protocol::wire::{Direction, Frame, Http, Kind, Purpose, WireLog};
use serde_json::{Value, json};

use crate::support::rules::Case;

pub const TOOL: &str = "get_book";
pub const LOCAL: &str = "http://127.0.0.1:3000/mcp";

pub struct Scene {
    pub case: Case,
    log: WireLog,
    traffic: Traffic,
    last_id: u64,
    delay: TimeDelta,
    /// Applied to every frame from now on.
    pub adjust: fn(&mut Frame),
}

impl Deref for Scene {
    type Target = Case;

    fn deref(&self) -> &Case {
        &self.case
    }
}

pub fn plain() -> Case {
    Case::tool(json!({}))
}

pub fn scene() -> Scene {
    Scene::of(plain())
}

pub fn text(text: &str) -> Value {
    json!({"content": [{"type": "text", "text": text}]})
}

pub fn failure(words: &str) -> Value {
    json!({"isError": true, "content": [{"type": "text", "text": words}]})
}

/// Structured content, repeated as text.
pub fn structured(value: Value) -> Value {
    json!({"content": [{"type": "text", "text": value.to_string()}], "structuredContent": value})
}

pub fn head(status: u16, headers: &[(&str, &str)]) -> Arc<Http> {
    let headers = headers
        .iter()
        .map(|(name, value)| (name.to_string(), value.to_string()));
    Arc::new(Http {
        status: Some(status),
        headers: headers.collect(),
        ..Http::default()
    })
}

impl Scene {
    pub fn of(case: Case) -> Self {
        Self {
            case,
            log: WireLog::new(),
            traffic: Traffic::default(),
            last_id: 0,
            delay: TimeDelta::zero(),
            adjust: |_| {},
        }
    }

    pub fn frame(mut self, mut frame: Frame) -> Self {
        frame.time += self.delay;
        (self.adjust)(&mut frame);
        self.case
            .traffic
            .push(self.traffic.read(&self.log.push(frame)));
        self
    }

    pub fn lose_a_frame(&mut self) {
        self.log
            .push(Frame::new(Direction::Received, Kind::Stderr, Vec::new()));
    }

    pub fn adjusting(mut self, adjust: fn(&mut Frame)) -> Self {
        self.adjust = adjust;
        self
    }

    pub fn wait(mut self, seconds: i64) -> Self {
        self.delay += TimeDelta::seconds(seconds);
        self
    }

    pub fn message(self, direction: Direction, mut message: Value) -> Self {
        message["jsonrpc"] = "2.0".into();
        self.frame(Frame::message(direction, message.to_string().into_bytes()))
    }

    /// Ids count from 1.
    pub fn send(mut self, method: &str, params: Value) -> Self {
        self.last_id += 1;
        let request = json!({"id": self.last_id, "method": method, "params": params});
        self.message(Direction::Sent, request)
    }

    pub fn start(self, arguments: Value) -> Self {
        self.send(
            "tools/call",
            json!({"name": TOOL, "arguments": arguments, "_meta": {"progressToken": 7}}),
        )
    }

    pub fn reply(self, result: Value) -> Self {
        let reply = json!({"id": self.last_id, "result": result});
        self.message(Direction::Received, reply)
    }

    pub fn refuse(self, code: i64, message: &str) -> Self {
        let reply = json!({"id": self.last_id, "error": {"code": code, "message": message}});
        self.message(Direction::Received, reply)
    }

    pub fn call(self, result: Value) -> Self {
        self.start(json!({})).reply(result)
    }

    pub fn notify(self, name: &str, params: Value) -> Self {
        self.message(
            Direction::Received,
            json!({"method": format!("notifications/{name}"), "params": params}),
        )
    }

    pub fn server_asks(self, method: &str, params: Value) -> Self {
        self.message(
            Direction::Received,
            json!({"id": "theirs", "method": method, "params": params}),
        )
    }

    pub fn stderr(self, line: &str) -> Self {
        self.frame(Frame::new(Direction::Received, Kind::Stderr, line.into()))
    }

    pub fn status(self, status: u16, headers: &[(&str, &str)]) -> Self {
        let frame = Frame::new(Direction::Received, Kind::Http, Vec::new());
        self.frame(Frame {
            http: Some(head(status, headers)),
            ..frame
        })
    }

    pub fn document(self, body: Value) -> Self {
        let frame = Frame::new(Direction::Received, Kind::Http, body.to_string().into());
        let http = Http {
            purpose: Purpose::Login,
            status: Some(200),
            ..Http::default()
        };
        self.frame(Frame {
            http: Some(Arc::new(http)),
            ..frame
        })
    }
}

pub fn result(result: Value) -> ObservedReply {
    ObservedAnswer::Result(result).into()
}

pub fn error(code: i64) -> ObservedReply {
    ObservedAnswer::Error(json!({"code": code, "message": "no"})).into()
}

pub fn status(status: u16, headers: &[(&str, &str)]) -> ObservedReply {
    ObservedReply {
        http: Some(head(status, headers)),
        ..ObservedAnswer::Status.into()
    }
}

pub fn with_status(status: u16, reply: ObservedReply) -> ObservedReply {
    ObservedReply {
        http: Some(head(status, &[])),
        ..reply
    }
}

/// As a recording gives it back once one of its values is masked.
pub fn masked(reply: ObservedReply) -> ObservedReply {
    ObservedReply {
        lost_a_value: true,
        ..reply
    }
}

pub fn died() -> ObservedReply {
    ObservedAnswer::Died(mcp_inspect::protocol::wire::ProcessExit::Code(3).message()).into()
}

pub fn silence() -> ObservedReply {
    ObservedAnswer::Silent(std::time::Duration::from_secs(5)).into()
}

pub trait Gathered: Sized {
    fn asks(self, change: impl FnOnce(&mut Asks)) -> Self;

    /// In place of any earlier reply to that ask.
    fn asked(self, ask: Ask, reply: ObservedReply) -> Self {
        self.asks(|asks| asks.replies.insert(0, (ask, reply)))
    }

    /// The trial of the first tool.
    fn probed(self, calls: impl IntoIterator<Item = (Probe, ObservedReply)>) -> Self;
}

impl Gathered for Case {
    fn asks(self, change: impl FnOnce(&mut Asks)) -> Self {
        self.with(|evidence| change(Arc::make_mut(evidence.asks.get_or_insert_default())))
    }

    fn probed(self, calls: impl IntoIterator<Item = (Probe, ObservedReply)>) -> Self {
        let calls = calls
            .into_iter()
            .map(|(probe, reply)| Probed { probe, reply });
        self.with(|evidence| {
            let tool = Arc::clone(&evidence.catalog.tools.entries[0]);
            let trial = Trial {
                tool,
                calls: calls.collect(),
            };
            Arc::make_mut(evidence.probes.get_or_insert_default()).insert(trial);
        })
    }
}
