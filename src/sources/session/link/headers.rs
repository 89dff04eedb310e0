//! The HTTP headers that repeat what a message says, for the proxies in between.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::header_parameters::HeaderParameters;
use crate::protocol::catalog::{Era, Tool};
use crate::protocol::wire::META;
use crate::sources::session::options::era_of;

const WRAPPER: (&str, &str) = ("=?base64?", "?=");

/// The version in a message's own envelope wins over the `agreed` one.
pub(super) fn standard_headers(
    message: &Value,
    agreed: Option<String>,
) -> Vec<(&'static str, String)> {
    let params = &message["params"];
    let own = params["_meta"][format!("{META}protocolVersion")].as_str();
    let is_modern = own.is_some() || agreed.as_deref().map(era_of) == Some(Era::Modern);
    let revision = own.map(str::to_owned).or(agreed);
    let mut headers = Vec::from_iter(revision.map(|it| ("mcp-protocol-version", it)));
    if let Some(method) = message["method"].as_str().filter(|_| is_modern) {
        let name = match method {
            "tools/call" | "prompts/get" => &params["name"],
            "resources/read" => &params["uri"],
            _ if method.starts_with("tasks/") => &params["taskId"],
            _ => &Value::Null,
        };
        headers.push(("mcp-method", method.to_owned()));
        headers.extend(name.as_str().map(|name| ("mcp-name", encode(name))));
    }
    headers
}

/// The `Mcp-Param-*` headers of a call. A tool with an invalid annotation must not be called.
pub(in crate::sources::session) fn parameter_headers(
    tool: &Tool,
    arguments: &Value,
) -> Result<Vec<(String, String)>, Message> {
    let parameters = HeaderParameters::of(tool);
    if let Some(fault) = parameters.faults.first() {
        return Err(msg!(
            "session-bad-header-parameter",
            pointer = &fault.pointer,
            cause = &fault.message
        ));
    }
    let headers = parameters.valid.iter().filter_map(|parameter| {
        let value = parameter
            .path
            .iter()
            .try_fold(arguments, |value, name| value.get(name))?;
        let text = match value {
            Value::String(text) => encode(text),
            Value::Number(_) | Value::Bool(_) => value.to_string(),
            _ => return None,
        };
        Some((format!("mcp-param-{}", parameter.header), text))
    });
    Ok(headers.collect())
}

fn encode(value: &str) -> String {
    let is_plain = value.bytes().all(|byte| (b' '..=b'~').contains(&byte))
        && value.trim() == value
        && !(value.starts_with(WRAPPER.0) && value.ends_with(WRAPPER.1));
    match is_plain {
        true => value.to_owned(),
        false => format!(
            "{}{}{}",
            WRAPPER.0,
            BASE64_STANDARD.encode(value),
            WRAPPER.1
        ),
    }
}
