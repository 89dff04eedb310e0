//! A bare client that writes and reads lines, to test servers without the inspector's session.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

pub struct Peer {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    modern: bool,
    last_id: u64,
    /// What came before the replies.
    pub others: Vec<Value>,
}

impl Peer {
    pub fn start(command: &[String], modern: bool) -> Self {
        let mut child = Command::new(&command[0])
            .args(&command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut peer = Self {
            child,
            lines,
            modern,
            last_id: 0,
            others: Vec::new(),
        };
        if !modern {
            let params =
                json!({"protocolVersion": "2025-11-25", "capabilities": {"elicitation": {}}});
            assert_eq!(
                peer.result("initialize", params)["protocolVersion"],
                "2025-11-25"
            );
        }
        peer
    }

    pub fn write(&mut self, message: &Value) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{message}").unwrap();
    }

    pub fn read(&mut self) -> Value {
        serde_json::from_str(&self.lines.next().unwrap().unwrap()).unwrap()
    }

    /// Sends a request and returns its id.
    pub fn send(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.write(&request(self.last_id, method, params, self.modern));
        self.last_id
    }

    pub fn reply_to(&mut self, id: u64) -> Value {
        loop {
            match self.read() {
                reply if reply["id"] == id && reply.get("method").is_none() => return reply,
                other => self.others.push(other),
            }
        }
    }

    pub fn result(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        let reply = self.reply_to(id);
        assert!(reply.get("result").is_some(), "{reply}");
        reply["result"].clone()
    }

    pub fn error_code(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        self.reply_to(id)["error"]["code"].clone()
    }

    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        self.result("tools/call", json!({"name": tool, "arguments": arguments}))
    }
}

pub fn request(id: u64, method: &str, mut params: Value, modern: bool) -> Value {
    if modern {
        let meta = &mut params["_meta"];
        meta["io.modelcontextprotocol/protocolVersion"] = json!("2026-07-28");
        meta["io.modelcontextprotocol/clientCapabilities"] = json!({"elicitation": {}});
    }
    json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params})
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
