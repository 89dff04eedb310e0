//! MCP over lines of JSON, for 2026-07-28 and for the revisions that open with `initialize`.

use std::io;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::tools::{Refusal, Tools};

const MODERN: &str = "2026-07-28";
/// Newest first.
const LEGACY: [&str; 2] = ["2025-11-25", "2025-06-18"];
const PREFIX: &str = "io.modelcontextprotocol/";
const CALLS_A_MINUTE: usize = 600;
const INVALID_PARAMS: i64 = -32602;

/// A result, or a JSON-RPC error object.
type Reply = Result<Value, Value>;

pub struct Server {
    manifest: Value,
    tools: Tools,
    recent_calls: Vec<Instant>,
}

impl Server {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            manifest: serde_json::from_str(include_str!("../mcp.json"))?,
            tools: Tools::load()?,
            recent_calls: Vec::new(),
        })
    }

    /// `None` for a notification.
    pub fn answer(&mut self, line: &str) -> Option<Value> {
        let (id, reply) = match serde_json::from_str::<Value>(line) {
            Ok(request) => (request.get("id")?.clone(), self.reply(&request)),
            Err(_) => (Value::Null, Err(error(-32700, "Not JSON"))),
        };
        Some(match reply {
            Ok(result) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
            Err(error) => json!({"jsonrpc": "2.0", "id": id, "error": error}),
        })
    }

    fn reply(&mut self, request: &Value) -> Reply {
        let params = &request["params"];
        let revision = envelope(params, "protocolVersion");
        if let Some(other) = revision.filter(|revision| *revision != MODERN) {
            let mut refusal = error(-32022, "Unsupported protocol version");
            refusal["data"] = json!({"supported": [MODERN], "requested": other});
            return Err(refusal);
        }
        let method = request["method"].as_str().unwrap_or_default();
        let mut result = match (method, revision) {
            ("server/discover", Some(_)) => self.handshake("supportedVersions", json!([MODERN])),
            ("initialize", None) => self.initialize(params),
            ("ping", None) => json!({}),
            ("tools/list", _) => self.list(params)?,
            ("tools/call", _) => self.call(params, &request["id"])?,
            _ => return Err(error(-32601, "Method not found")),
        };
        if revision.is_some() {
            result["resultType"] = "complete".into();
            result["_meta"][format!("{PREFIX}serverInfo")] = self.identity();
            if method != "tools/call" {
                result["ttlMs"] = 60_000.into();
                result["cacheScope"] = "public".into();
            }
        }
        Ok(result)
    }

    fn identity(&self) -> Value {
        json!({"name": self.manifest["name"], "version": self.manifest["version"]})
    }

    fn handshake(&self, key: &str, revisions: Value) -> Value {
        json!({
            key: revisions,
            "capabilities": self.manifest["capabilities"],
            "_meta": {"contextCeiling": self.manifest["contextCeiling"]},
        })
    }

    fn initialize(&self, params: &Value) -> Value {
        let asked = LEGACY
            .into_iter()
            .find(|it| params["protocolVersion"] == *it);
        let mut result = self.handshake("protocolVersion", asked.unwrap_or(LEGACY[0]).into());
        result["serverInfo"] = self.identity();
        result
    }

    fn list(&self, params: &Value) -> Reply {
        if !params["cursor"].is_null() {
            return Err(error(
                INVALID_PARAMS,
                "The tools fit in one page, which has no cursor",
            ));
        }
        let locale = self
            .tools
            .translations
            .choose(envelope(params, "acceptLanguage"));
        let meta = json!({format!("{PREFIX}contentLanguage"): locale});
        Ok(json!({"tools": self.tools.list(locale), "_meta": meta}))
    }

    fn call(&mut self, params: &Value, id: &Value) -> Reply {
        let (start, name) = (Instant::now(), params["name"].as_str().unwrap_or_default());
        let arguments = params["arguments"].as_object().cloned().unwrap_or_default();
        let outcome = self
            .admit(start)
            .and_then(|()| self.tools.call(name, &arguments));
        let line = json!({
            "level": if outcome.is_ok() { "info" } else { "warn" },
            "tool": name,
            "duration_ms": start.elapsed().as_millis(),
            "request_id": id,
        });
        eprintln!("{line}");
        let text = |value: &Value| json!([{"type": "text", "text": value.to_string()}]);
        match outcome {
            Ok(value) => Ok(json!({"content": text(&value), "structuredContent": value})),
            Err(Refusal::UnknownTool) => Err(error(INVALID_PARAMS, "Unknown tool")),
            Err(Refusal::BadCursor) => Err(error(INVALID_PARAMS, "Unknown cursor")),
            Err(Refusal::Failed { kind, message }) => {
                let body = json!({"tool": name, "kind": kind, "message": message});
                Ok(json!({"content": text(&body), "isError": true}))
            }
        }
    }

    fn admit(&mut self, now: Instant) -> Result<(), Refusal> {
        self.recent_calls
            .retain(|call| now - *call < Duration::from_secs(60));
        if self.recent_calls.len() >= CALLS_A_MINUTE {
            let message = "Too many calls. Try again in a minute.".to_owned();
            return Err(Refusal::Failed {
                kind: "rate_limit",
                message,
            });
        }
        self.recent_calls.push(now);
        Ok(())
    }
}

fn envelope<'a>(params: &'a Value, key: &str) -> Option<&'a str> {
    params["_meta"][format!("{PREFIX}{key}")].as_str()
}

fn error(code: i64, message: &str) -> Value {
    json!({"code": code, "message": message})
}
