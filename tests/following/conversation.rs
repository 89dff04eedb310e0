//! Scripts what a client and a server say, and writes it as a tap would.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use chrono::{DateTime, TimeDelta, Utc};
use serde_json::{Value, json};

use crate::support::binary::{Ran, Sandbox};

pub const NAME: &str = "shop";
pub const MODERN: &str = "2026-07-28";

#[derive(Clone)]
pub struct Conversation {
    pub server: Value,
    lines: Vec<Value>,
    started: DateTime<Utc>,
    time: DateTime<Utc>,
    last_id: u64,
    /// The line of each open request, by its connection, its direction and its id.
    open: HashMap<(u32, &'static str, String), Value>,
    pub connection: u32,
    /// The status of the replies that follow, over HTTP.
    pub status: Option<u16>,
}

pub fn tool(name: &str) -> Value {
    let properties = json!({"id": {"type": "integer"}, "key": {"type": "string", "minLength": 20}});
    json!({
        "name": name,
        "description": "Gives the record of one book.",
        "inputSchema": {"type": "object", "properties": properties},
    })
}

pub fn text(text: &str) -> Value {
    json!({"content": [{"type": "text", "text": text}]})
}

/// The parameters of a request that needs no handshake.
pub fn stateless(mut params: Value) -> Value {
    params["_meta"] = json!({
        "io.modelcontextprotocol/protocolVersion": MODERN,
        "io.modelcontextprotocol/clientInfo": {"name": "agent", "version": "2.0"},
    });
    params
}

impl Conversation {
    /// A process has started, and nothing was said yet.
    pub fn new() -> Self {
        Self::over_http()
            .note(json!({"started": {"pid": 7}}))
            .answering(None)
    }

    pub fn over_http() -> Self {
        let command = json!({"words": ["shop-server"], "folder": null, "secret_variables": []});
        let started = Utc::now();
        Self {
            server: json!({"command": command}),
            lines: Vec::new(),
            started,
            time: started,
            last_id: 0,
            open: HashMap::new(),
            connection: 1,
            status: Some(200),
        }
    }

    /// The handshake is made, and `get_book` and `burn_book` are listed.
    pub fn listed() -> Self {
        let greeted = Self::new().greet(json!({"tools": {}}));
        greeted.list([tool("get_book"), tool("burn_book")])
    }

    pub fn answering(self, status: Option<u16>) -> Self {
        Self { status, ..self }
    }

    pub fn on_connection(self, connection: u32) -> Self {
        Self {
            connection,
            last_id: 0,
            ..self
        }
    }

    pub fn greet(self, capabilities: Value) -> Self {
        let client = json!({"name": "agent", "version": "2.0"});
        let params =
            json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client});
        self.ask("initialize", params).reply(json!({
            "protocolVersion": "2025-11-25",
            "capabilities": capabilities,
            "serverInfo": {"name": "bookstall", "version": "1.0.0"},
        }))
    }

    pub fn list(self, tools: impl IntoIterator<Item = Value>) -> Self {
        let tools: Vec<_> = tools.into_iter().collect();
        self.ask("tools/list", json!({}))
            .reply(json!({"tools": tools}))
    }

    pub fn begin(self, tool: &str, arguments: Value) -> Self {
        self.ask("tools/call", json!({"name": tool, "arguments": arguments}))
    }

    pub fn call(self, result: Value) -> Self {
        self.begin("get_book", json!({"id": 1})).reply(result)
    }

    pub fn cancel(self) -> Self {
        let params = json!({"requestId": self.last_id});
        self.send(json!({"method": "notifications/cancelled", "params": params}))
    }

    pub fn ask(mut self, method: &str, params: Value) -> Self {
        self.last_id += 1;
        let request = json!({"id": self.last_id, "method": method, "params": params});
        self.send(request)
    }

    pub fn reply(self, result: Value) -> Self {
        let reply = json!({"id": self.last_id, "result": result});
        self.receive(reply)
    }

    pub fn refuse(self, code: i64, message: &str) -> Self {
        let reply = json!({"id": self.last_id, "error": {"code": code, "message": message}});
        self.receive(reply)
    }

    pub fn send(self, message: Value) -> Self {
        self.message("sent", message)
    }

    pub fn receive(self, message: Value) -> Self {
        self.message("received", message)
    }

    pub fn note(self, note: Value) -> Self {
        self.line(json!({"direction": "received", "kind": {"note": note}}))
    }

    pub fn gap(self) -> Self {
        self.note(json!({"gap": {"cause": "overflow"}}))
    }

    pub fn wait(mut self, milliseconds: i64) -> Self {
        self.time += TimeDelta::milliseconds(milliseconds);
        self
    }

    /// Adds these members to the last line.
    pub fn with(mut self, members: Value) -> Self {
        let last = self.lines.last_mut().unwrap().as_object_mut().unwrap();
        last.extend(members.as_object().unwrap().clone());
        self
    }

    pub fn line(mut self, mut line: Value) -> Self {
        line["number"] = json!(self.lines.len() + 1);
        line["time"] = json!(self.time);
        line["connection"] = json!(self.connection);
        line["origin"] = json!("operator");
        self.lines.push(line);
        self
    }

    fn message(mut self, direction: &'static str, mut message: Value) -> Self {
        message["jsonrpc"] = json!("2.0");
        let has = |member| message.get(member).is_some();
        let kind = match (has("method"), has("id"), has("error")) {
            (true, true, _) => "request",
            (true, false, _) => "notification",
            (false, _, true) => "error",
            (false, _, false) => "result",
        };
        let mut line = json!({
            "direction": direction,
            "kind": kind,
            "method": message["method"],
            "subject": message["params"]["name"],
            "text": message.to_string(),
            "masked": message.to_string().contains('•'),
        });
        let id = message["id"].to_string().replace('"', "");
        let asked = if direction == "sent" {
            "received"
        } else {
            "sent"
        };
        if kind == "request" {
            line["number"] = json!(self.lines.len() + 1);
            self.open
                .insert((self.connection, direction, id), line.clone());
        } else if let Some(request) = self.open.remove(&(self.connection, asked, id)) {
            line["answers"] =
                json!({"request": request["number"], "after": {"secs": 0, "nanos": 0}});
            line["method"] = request["method"].clone();
            line["subject"] = request["subject"].clone();
        }
        if let Some(status) = self.status {
            line["http"] = json!({
                "purpose": "mcp",
                "method": "POST",
                "url": "http://127.0.0.1:3000/mcp",
                "status": (direction == "received").then_some(status),
                "headers": [["content-type", "application/json"]],
            });
        }
        self.line(line)
    }

    /// The recording of a tap.
    pub fn recording(&self) -> String {
        let tap = json!({"name": NAME, "started": self.started, "pid": 7, "part": 0, "server": self.server});
        self.under(json!({"format": 1, "kind": "recording", "tap": tap}))
    }

    /// The same frames, as `--record` would have saved them.
    pub fn own_recording(&self) -> String {
        self.under(json!({"format": 1, "kind": "recording"}))
    }

    fn under(&self, header: Value) -> String {
        let lines = [&header].into_iter().chain(&self.lines);
        lines.map(|line| format!("{line}\n")).collect()
    }

    pub fn path_in(&self, home: &Path) -> PathBuf {
        let nanoseconds = self.started.timestamp_nanos_opt().unwrap();
        home.join(format!("taps/{nanoseconds}-7-1.jsonl"))
    }

    /// Writes what the store does not have yet, so a reader sees the file grow.
    pub fn store(&self, home: &Path) {
        let path = self.path_in(home);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let mut file = fs::File::options()
            .append(true)
            .create(true)
            .open(&path)
            .unwrap();
        let written = usize::try_from(file.metadata().unwrap().len()).unwrap();
        std::io::Write::write_all(&mut file, &self.recording().as_bytes()[written..]).unwrap();
    }

    /// Runs a command on the tap, once it has ended.
    pub fn run(&self, words: &str) -> Ran {
        let sandbox = Sandbox::new();
        self.store(&sandbox.home());
        sandbox.run(words.split(' ').chain(["--tap", NAME]))
    }

    pub fn summary(&self) -> Value {
        self.run("tools --format json").json()["tap"].take()
    }

    /// The state of each rule, by its id.
    pub fn states(&self) -> HashMap<String, String> {
        let report = self.run("check --format json").json();
        let word = |value: &Value| value.as_str().unwrap().to_owned();
        let rules = report["rules"].as_array().unwrap().iter();
        rules
            .map(|it| (word(&it["id"]), word(&it["state"])))
            .collect()
    }

    #[track_caller]
    pub fn is(&self, rule: &str, state: &str) -> &Self {
        let report = self
            .run(&format!("check --format json --select {rule}"))
            .json();
        assert_eq!(
            report["rules"][0]["state"], state,
            "{:#}",
            report["rules"][0]
        );
        self
    }
}
