use std::time::Duration;

use serde_json::{Map, Value, json};

use crate::protocol::wire::Origin;

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub method: String,
    /// The request's parameters. A key in their `_meta` wins over the same key of the envelope.
    pub params: Map<String, Value>,
    pub origin: Origin,
    /// Replaces the connection's timeout for this request.
    pub timeout: Option<Duration>,
    /// HTTP headers that replace ours. `None` removes one.
    pub headers: Vec<(String, Option<String>)>,
    /// One exchange and no more: no further round, task, login or new session.
    pub once: bool,
    /// Whether to add the modern envelope and a progress token.
    pub envelope: bool,
    /// Whether to send the login and the operator's headers.
    pub credentials: bool,
}

/// The latest word on a running request.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub progress: f64,
    pub total: Option<f64>,
    pub message: Option<String>,
}

impl Request {
    /// `params` that are not an object count as none.
    pub fn new(method: impl Into<String>, params: Value) -> Self {
        Self {
            method: method.into(),
            params: match params {
                Value::Object(members) => members,
                _ => Map::new(),
            },
            origin: Origin::Operator,
            timeout: None,
            headers: Vec::new(),
            once: false,
            envelope: true,
            credentials: true,
        }
    }

    pub fn call(tool: &str, arguments: Value) -> Self {
        Self::new("tools/call", json!({"name": tool})).with("arguments", arguments)
    }

    pub fn read(uri: &str) -> Self {
        Self::new("resources/read", json!({"uri": uri}))
    }

    pub fn prompt(name: &str, arguments: Value) -> Self {
        Self::new("prompts/get", json!({"name": name})).with("arguments", arguments)
    }

    /// Completes `typed` for one argument. `reference` is `{"type": "ref/prompt", "name": …}` or
    /// `{"type": "ref/resource", "uri": …}`, and `others` holds the arguments already given.
    pub fn complete(reference: Value, argument: &str, typed: &str, others: Value) -> Self {
        let params = json!({
            "ref": reference,
            "argument": {"name": argument, "value": typed},
            "context": {"arguments": others},
        });
        Self::new("completion/complete", params)
    }

    /// A rule's extra request: tagged as such, and sent exactly once.
    pub fn ask(method: impl Into<String>, params: Value) -> Self {
        Self {
            origin: Origin::Ask,
            once: true,
            ..Self::new(method, params)
        }
    }

    #[must_use]
    pub fn with(mut self, param: &str, value: Value) -> Self {
        self.params.insert(param.to_owned(), value);
        self
    }

    #[must_use]
    pub fn with_meta(mut self, key: &str, value: Value) -> Self {
        if let Value::Object(meta) = self.params.entry("_meta").or_insert_with(|| json!({})) {
            meta.insert(key.to_owned(), value);
        }
        self
    }

    #[must_use]
    pub fn with_header(mut self, name: &str, value: Option<&str>) -> Self {
        self.headers
            .push((name.to_owned(), value.map(str::to_owned)));
        self
    }

    /// Another request with the same origin, timeout and use of credentials.
    pub(super) fn follow_up(&self, method: &str, params: Value) -> Self {
        Self {
            origin: self.origin,
            timeout: self.timeout,
            credentials: self.credentials,
            ..Self::new(method, params)
        }
    }

    /// Whether the request runs something, and so may ask questions or become a task.
    pub(super) fn runs(&self) -> bool {
        let method = self.method.as_str();
        ["tools/call", "prompts/get", "resources/read"].contains(&method)
            || method.starts_with("tasks/")
    }

    pub(super) fn subject(&self) -> Option<&str> {
        ["name", "uri"]
            .iter()
            .find_map(|key| self.params.get(*key)?.as_str())
    }
}
