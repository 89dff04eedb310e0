//! What a correct server answers, in each era.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::exchange::Exchange;
use crate::script::{Era, List, Sessions, Transport};
use crate::server::{Listener, Server, locked, notification};

pub const MODERN: &str = "2026-07-28";
pub const LEGACY: [&str; 4] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];

/// A result, or a JSON-RPC error object.
type Outcome = Result<Value, Value>;

pub fn error(code: i64, message: &str) -> Value {
    json!({"code": code, "message": message})
}

pub fn text(text: &str) -> Value {
    json!({"content": [{"type": "text", "text": text}]})
}

pub fn echo(exchange: &Exchange) -> Value {
    fn member<'a>(object: &'a str, key: &str) -> Option<&'a str> {
        let members: HashMap<String, &RawValue> = serde_json::from_str(object).ok()?;
        members.get(key).map(|raw| raw.get())
    }
    let params = member(&exchange.received.text, "params");
    let arguments = params.and_then(|params| member(params, "arguments"));
    text(&format!("GOT {}", arguments.unwrap_or("null")))
}

pub fn usual(exchange: &Exchange) -> Outcome {
    let (server, params) = (&*exchange.server, exchange.params());
    let modern = exchange.is_modern();
    if modern {
        check_envelope(exchange)?;
    }
    let offered = capabilities(server);
    let offers = |capability| offered.get(capability).is_some();
    let uri = params["uri"].as_str().unwrap_or_default();
    match exchange.method() {
        "server/discover" if modern => Ok(handshake(server, "supportedVersions", json!([MODERN]))),
        "initialize" if !modern => Ok(initialize(exchange)),
        "ping" | "logging/setLevel" if !modern => Ok(json!({})),
        "tools/list" => page(server, List::Tools, "tools", params),
        "tools/call" => call(exchange),
        "resources/list" if offers("resources") => {
            page(server, List::Resources, "resources", params)
        }
        "resources/templates/list" if offers("resources") => {
            page(server, List::ResourceTemplates, "resourceTemplates", params)
        }
        "resources/read" if offers("resources") => read(server, uri)
            .ok_or_else(|| error(if modern { -32602 } else { -32002 }, "No such resource")),
        "resources/subscribe" if !modern => {
            locked(&server.subscribed).insert(uri.to_owned());
            Ok(json!({}))
        }
        "resources/unsubscribe" if !modern => {
            locked(&server.subscribed).remove(uri);
            Ok(json!({}))
        }
        "prompts/list" if offers("prompts") => page(server, List::Prompts, "prompts", params),
        "prompts/get" if offers("prompts") => prompt(exchange),
        "completion/complete" if offers("completions") => complete(server, params),
        _ => Err(error(-32601, "No such method")),
    }
}

/// Adds what the era requires of a result, then applies the script's patches.
pub fn completed(exchange: &Exchange, mut result: Value, patch: Option<&Value>) -> Value {
    let method = exchange.method();
    if exchange.is_modern()
        && let Some(members) = result.as_object_mut()
    {
        let complete = members.entry("resultType").or_insert(json!("complete")) == "complete";
        let cached =
            method.ends_with("/list") || ["server/discover", "resources/read"].contains(&method);
        if complete && cached {
            members.entry("ttlMs").or_insert(json!(0));
            members.entry("cacheScope").or_insert(json!("private"));
        }
        if let Some(meta) = members.entry("_meta").or_insert(json!({})).as_object_mut() {
            meta.entry("io.modelcontextprotocol/serverInfo")
                .or_insert(server_info(&exchange.server));
        }
    }
    let is_handshake = ["initialize", "server/discover"].contains(&method);
    let handshake = exchange.server.script.handshake.as_ref();
    for patch in handshake.filter(|_| is_handshake).into_iter().chain(patch) {
        merge(&mut result, patch);
    }
    result
}

/// Acknowledges a `subscriptions/listen` and keeps it open; false if it is to be refused.
pub fn listen(exchange: &Exchange) -> bool {
    if !exchange.is_modern() || check_envelope(exchange).is_err() {
        return false;
    }
    let (id, filter) = (&exchange.message["id"], &exchange.params()["notifications"]);
    let params = json!({
        "notifications": filter,
        "_meta": {"io.modelcontextprotocol/subscriptionId": id},
    });
    let mut listeners = locked(&exchange.server.listeners);
    let acknowledgement = notification("notifications/subscriptions/acknowledged", params);
    exchange.channel.send(&acknowledgement);
    listeners.push(Listener {
        channel: exchange.channel.clone(),
        subscription: Some((id.clone(), filter.clone())),
    });
    true
}

/// RFC 7386.
fn merge(target: &mut Value, patch: &Value) {
    let (Some(members), Some(changes)) = (target.as_object_mut(), patch.as_object()) else {
        return target.clone_from(patch);
    };
    for (key, change) in changes {
        if change.is_null() {
            members.shift_remove(key);
        } else {
            merge(members.entry(key).or_insert(Value::Null), change);
        }
    }
}

fn check_envelope(exchange: &Exchange) -> Result<(), Value> {
    let version = exchange.envelope("protocolVersion");
    let unsupported = |requested: &Value| {
        let mut refusal = error(-32022, "This protocol version is not supported");
        refusal["data"] = json!({"supported": [MODERN], "requested": requested});
        refusal
    };
    if exchange.method() == "initialize" && exchange.server.script.era == Era::Modern {
        return Err(unsupported(&exchange.params()["protocolVersion"]));
    }
    if version.is_null() || exchange.envelope("clientCapabilities").is_null() {
        exchange.channel.status(400);
        return Err(error(-32602, "The envelope is missing from _meta"));
    }
    let header = |name| exchange.received.header(name);
    if exchange.server.script.transport == Transport::Http
        && (header("mcp-protocol-version") != version.as_str()
            || header("mcp-method") != Some(exchange.method()))
    {
        return Err(error(-32020, "The headers do not match the body"));
    }
    match version == MODERN {
        true => Ok(()),
        false => Err(unsupported(version)),
    }
}

fn server_info(server: &Server) -> Value {
    let given = server.script.server_info.clone();
    given.unwrap_or_else(|| json!({"name": "mock", "version": "1.0.0"}))
}

fn capabilities(server: &Server) -> Value {
    let script = &server.script;
    let mut offered = json!({"tools": {"listChanged": true}, "logging": {}});
    if !script.resources.is_empty() || !script.resource_templates.is_empty() {
        offered["resources"] = json!({"listChanged": true, "subscribe": true});
    }
    if !script.prompts.is_empty() {
        offered["prompts"] = json!({"listChanged": true});
    }
    if !script.completions.is_empty() {
        offered["completions"] = json!({});
    }
    offered
}

fn handshake(server: &Server, version_key: &str, version: Value) -> Value {
    let mut result = json!({version_key: version, "capabilities": capabilities(server)});
    if let Some(instructions) = &server.script.instructions {
        result["instructions"] = json!(instructions);
    }
    result
}

fn initialize(exchange: &Exchange) -> Value {
    let server = &exchange.server;
    if server.script.transport != Transport::Http {
        locked(&server.listeners).push(Listener {
            channel: exchange.channel.clone(),
            subscription: None,
        });
    } else if server.script.sessions != Sessions::None {
        let serial = server.next_serial();
        let random = || RandomState::new().hash_one(serial);
        let id = match server.script.sessions {
            Sessions::Sequential => serial.to_string(),
            _ => format!("{:016x}{:016x}", random(), random()),
        };
        exchange.channel.header("Mcp-Session-Id", &id);
        locked(&server.sessions).insert(id);
    }
    let asked = &exchange.params()["protocolVersion"];
    let agreed = LEGACY.into_iter().find(|known| asked == known);
    let mut result = handshake(
        server,
        "protocolVersion",
        json!(agreed.unwrap_or(LEGACY[0])),
    );
    result["serverInfo"] = server_info(server);
    result
}

fn page(server: &Server, list: List, key: &str, params: &Value) -> Outcome {
    server.with_list(list, |entries| {
        let start = match &params["cursor"] {
            Value::Null => Some(0),
            cursor => cursor
                .as_str()
                .and_then(|text| text.strip_prefix("from-")?.parse().ok()),
        };
        let rest = start.and_then(|start| entries.get(start..));
        let rest = rest.ok_or_else(|| error(-32602, "No such cursor"))?;
        let size = server
            .script
            .page_size
            .unwrap_or(usize::MAX)
            .min(rest.len());
        let mut page = rest[..size].to_vec();
        for entry in page.iter_mut().filter_map(Value::as_object_mut) {
            if list == List::Resources {
                entry.shift_remove("contents");
            }
        }
        let mut result = json!({});
        result[key] = Value::Array(page);
        if size < rest.len() {
            result["nextCursor"] = json!(format!("from-{}", entries.len() - rest.len() + size));
        }
        Ok(result)
    })
}

fn find(server: &Server, list: List, key: &str, wanted: &Value) -> Option<Value> {
    server.with_list(list, |entries| {
        let found = entries.iter().find(|entry| entry.get(key) == Some(wanted));
        found.cloned()
    })
}

fn call(exchange: &Exchange) -> Outcome {
    find(
        &exchange.server,
        List::Tools,
        "name",
        &exchange.params()["name"],
    )
    .ok_or_else(|| error(-32602, "No such tool"))?;
    Ok(match exchange.answers.is_empty() {
        true => echo(exchange),
        false => text(&format!("ANSWERS {}", json!(exchange.answers))),
    })
}

fn read(server: &Server, uri: &str) -> Option<Value> {
    let fits = |template: &Value| {
        let pattern = template["uriTemplate"].as_str().unwrap_or_default();
        pattern
            .split_once('{')
            .is_some_and(|(start, _)| uri.starts_with(start))
    };
    let entry = find(server, List::Resources, "uri", &json!(uri)).or_else(|| {
        server.with_list(List::ResourceTemplates, |all| {
            all.iter().find(|one| fits(one)).cloned()
        })
    })?;
    let plain = json!([{"uri": uri, "mimeType": "text/plain", "text": format!("READ {uri}")}]);
    Some(json!({"contents": entry.get("contents").unwrap_or(&plain)}))
}

fn prompt(exchange: &Exchange) -> Outcome {
    find(
        &exchange.server,
        List::Prompts,
        "name",
        &exchange.params()["name"],
    )
    .ok_or_else(|| error(-32602, "No such prompt"))?;
    Ok(json!({"messages": [{"role": "user", "content": echo(exchange)["content"][0]}]}))
}

fn complete(server: &Server, params: &Value) -> Outcome {
    let reference = &params["ref"];
    find(server, List::Prompts, "name", &reference["name"])
        .or_else(|| {
            find(
                server,
                List::ResourceTemplates,
                "uriTemplate",
                &reference["uri"],
            )
        })
        .ok_or_else(|| error(-32602, "No such reference"))?;
    let typed = params["argument"]["value"].as_str().unwrap_or_default();
    let all = server.script.completions.iter();
    let values: Vec<_> = all
        .filter(|value| value.starts_with(typed))
        .take(100)
        .collect();
    Ok(json!({"completion": {"values": values}}))
}
