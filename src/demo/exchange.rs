//! The connection to the client, and one message from it.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::data::DemoData;
use super::shop::Shop;

pub const INVALID_PARAMS: i32 = -32602;
pub const META_PREFIX: &str = "io.modelcontextprotocol/";
const QUESTION_KEY: &str = "question";

pub struct DemoConnection {
    pub data: DemoData,
    state: Mutex<DemoState>,
}

pub struct DemoState {
    pub shop: Shop,
    /// What a legacy client said in `initialize` and `logging/setLevel`.
    pub capabilities: Value,
    pub log_level: Value,
    /// The subscribers to the stock: the id of each modern subscription, or null for a legacy client.
    pub followers: Vec<Value>,
    /// The calls under way, by id.
    pub running: HashMap<String, Sender<Interruption>>,
    /// When each tool was called in the last minute.
    pub recent_calls: HashMap<String, Vec<Instant>>,
}

pub enum Interruption {
    Cancelled,
    Answer(Value),
}

/// Why a request has no ordinary result.
pub enum Stop {
    /// A JSON-RPC error object.
    Refused(Value),
    /// A result that asks for input.
    Asking(Value),
    /// A tool's own failure: its kind, and a sentence for the model.
    Failed(&'static str, String),
    Cancelled,
}

pub struct DemoExchange {
    connection: Arc<DemoConnection>,
    /// The client's message, or null if its line was not JSON.
    pub message: Value,
    interruptions: Option<Receiver<Interruption>>,
}

impl DemoConnection {
    pub fn new() -> serde_json::Result<Self> {
        let state = DemoState {
            shop: Shop::open()?,
            capabilities: Value::Null,
            log_level: Value::Null,
            followers: Vec::new(),
            running: HashMap::new(),
            recent_calls: HashMap::new(),
        };
        Ok(Self {
            data: DemoData::load()?,
            state: Mutex::new(state),
        })
    }
}

impl DemoExchange {
    pub fn new(connection: &Arc<DemoConnection>, line: &[u8]) -> Self {
        Self {
            connection: connection.clone(),
            message: serde_json::from_slice(line).unwrap_or_default(),
            interruptions: None,
        }
    }

    pub fn data(&self) -> &DemoData {
        &self.connection.data
    }

    pub fn state(&self) -> MutexGuard<'_, DemoState> {
        let state = self.connection.state.lock();
        state.unwrap_or_else(PoisonError::into_inner)
    }

    pub fn id(&self) -> &Value {
        &self.message["id"]
    }

    pub fn method(&self) -> &str {
        self.message["method"].as_str().unwrap_or_default()
    }

    pub fn params(&self) -> &Value {
        &self.message["params"]
    }

    pub fn envelope(&self, key: &str) -> &Value {
        &self.params()["_meta"][format!("{META_PREFIX}{key}")]
    }

    pub fn is_modern(&self) -> bool {
        !self.envelope("protocolVersion").is_null() || self.method() == "server/discover"
    }

    pub fn refusal(&self, code: i32, text_key: &str) -> Stop {
        Stop::Refused(json!({"code": code, "message": self.data().text(text_key)}))
    }

    pub fn failure(&self, kind: &'static str, text_key: &str, values: &Value) -> Stop {
        Stop::Failed(kind, self.data().filled(text_key, values))
    }

    /// From here on, the client can cancel this request or answer its question.
    pub fn begin_call(&mut self) {
        let (sender, receiver) = mpsc::channel();
        self.state().running.insert(self.id().to_string(), sender);
        self.interruptions = Some(receiver);
    }

    pub fn pause(&self, duration: Duration) -> Result<(), Stop> {
        match self
            .interruptions
            .as_ref()
            .map(|from| from.recv_timeout(duration))
        {
            Some(Err(RecvTimeoutError::Timeout)) => Ok(()),
            _ => Err(Stop::Cancelled),
        }
    }

    pub fn report_progress(&self, done: usize, total: usize, message: &str) {
        if let Some(token) = self.params()["_meta"].get("progressToken") {
            let params = json!({
                "progressToken": token,
                "progress": done,
                "total": total,
                "message": message,
            });
            notify("notifications/progress", params);
        }
    }

    /// The client's answer to a form, or null if it shows none.
    pub fn elicit(&self, params: &Value) -> Result<Value, Stop> {
        let offer = match self.is_modern() {
            true => self.envelope("clientCapabilities")["elicitation"].clone(),
            false => self.state().capabilities["elicitation"].clone(),
        };
        let modes = offer.as_object();
        if !modes.is_some_and(|modes| modes.is_empty() || modes.contains_key("form")) {
            return Ok(Value::Null);
        }
        let method = "elicitation/create";
        if self.is_modern() {
            let answer = self.params()["inputResponses"].get(QUESTION_KEY);
            return answer.cloned().ok_or(Stop::Asking(json!({
                "resultType": "input_required",
                "inputRequests": {QUESTION_KEY: {"method": method, "params": params}},
            })));
        }
        // The question's id is the call's id as a string, which is how the answer finds its call.
        let id = self.id().to_string();
        send(&json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}));
        match self.interruptions.as_ref().map(Receiver::recv) {
            Some(Ok(Interruption::Answer(answer))) => Ok(answer),
            _ => {
                notify("notifications/cancelled", json!({"requestId": id}));
                Err(Stop::Cancelled)
            }
        }
    }

    /// One JSON line on stderr, and the same to a client that asked for logs.
    pub fn log(&self, line: Value) {
        writeln!(io::stderr(), "{line}").ok();
        let wanted = match self.is_modern() {
            true => self.envelope("logLevel").clone(),
            false => self.state().log_level.clone(),
        };
        if wanted == "debug" || wanted == "info" {
            notify(
                "notifications/message",
                json!({"level": "info", "data": line}),
            );
        }
    }
}

pub fn notify(method: &str, params: Value) {
    send(&json!({"jsonrpc": "2.0", "method": method, "params": params}));
}

/// A failed write means that the client has gone, and the end of stdin follows.
pub fn send(message: &Value) {
    io::stdout()
        .write_all(format!("{message}\n").as_bytes())
        .ok();
}
