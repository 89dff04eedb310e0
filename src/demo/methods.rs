//! The protocol: handshakes, lists, and the shape of a reply in each era.

use std::thread;

use serde_json::{Value, json};

use super::exchange::{DemoExchange, INVALID_PARAMS, Interruption, META_PREFIX, Stop, send};
use super::{library, tools};

const MODERN: &str = "2026-07-28";
const LEGACY: [&str; 4] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
/// How long a client may keep what never changes.
const FRESH_FOR_MS: u32 = 300_000;

pub fn handle(mut exchange: DemoExchange) {
    let message = &exchange.message;
    if message.is_null() {
        return reply(&exchange, Err(exchange.refusal(-32700, "not-json")));
    }
    if message.get("method").is_none() {
        let call = exchange.id().as_str().unwrap_or_default();
        return interrupt(
            &exchange,
            call,
            Interruption::Answer(message["result"].clone()),
        );
    }
    if exchange.method() == "notifications/cancelled" {
        let id = &exchange.params()["requestId"];
        exchange.state().followers.retain(|follower| follower != id);
        return interrupt(&exchange, &id.to_string(), Interruption::Cancelled);
    }
    if message.get("id").is_none() {
        return;
    }
    if let Err(refusal) = check_envelope(&exchange) {
        return reply(&exchange, Err(refusal));
    }
    match exchange.method() {
        "subscriptions/listen" if exchange.is_modern() => library::listen(&exchange),
        "tools/call" => {
            exchange.begin_call();
            thread::spawn(move || {
                let outcome = tools::call(&exchange);
                exchange.state().running.remove(&exchange.id().to_string());
                reply(&exchange, outcome);
            });
        }
        _ => reply(&exchange, answer(&exchange)),
    }
}

fn interrupt(exchange: &DemoExchange, call: &str, interruption: Interruption) {
    if let Some(running) = exchange.state().running.get(call) {
        running.send(interruption).ok();
    }
}

fn check_envelope(exchange: &DemoExchange) -> Result<(), Stop> {
    let version = exchange.envelope("protocolVersion");
    if !exchange.is_modern() {
        Ok(())
    } else if version.is_null() || exchange.envelope("clientCapabilities").is_null() {
        Err(exchange.refusal(INVALID_PARAMS, "no-envelope"))
    } else if version != MODERN {
        Err(Stop::Refused(json!({
            "code": -32022,
            "message": exchange.data().text("no-version"),
            "data": {"supported": [MODERN], "requested": version},
        })))
    } else {
        Ok(())
    }
}

fn answer(exchange: &DemoExchange) -> Result<Value, Stop> {
    let (data, params) = (exchange.data(), exchange.params());
    let legacy = !exchange.is_modern();
    let whole_list = |key: &str, entries: Value| match params["cursor"] {
        Value::Null => Ok(json!({key: entries})),
        _ => Err(exchange.refusal(INVALID_PARAMS, "no-cursor")),
    };
    match exchange.method() {
        "server/discover" => {
            let mut result = data.handshake.clone();
            result["supportedVersions"] = json!([MODERN]);
            Ok(result)
        }
        "initialize" if legacy => {
            exchange.state().capabilities = params["capabilities"].clone();
            let agreed = LEGACY
                .into_iter()
                .find(|known| params["protocolVersion"] == *known);
            let mut result = data.handshake.clone();
            result["protocolVersion"] = json!(agreed.unwrap_or(LEGACY[0]));
            result["serverInfo"] = data.info.clone();
            Ok(result)
        }
        "ping" if legacy => Ok(json!({})),
        "logging/setLevel" if legacy => {
            exchange.state().log_level = params["level"].clone();
            Ok(json!({}))
        }
        "resources/subscribe" if legacy => Ok(library::follow(exchange, true)),
        "resources/unsubscribe" if legacy => Ok(library::follow(exchange, false)),
        "tools/list" => whole_list("tools", json!(data.tools)),
        "resources/list" => whole_list("resources", data.resources.clone()),
        "resources/templates/list" => {
            whole_list("resourceTemplates", data.resource_templates.clone())
        }
        "prompts/list" => whole_list("prompts", json!(data.prompts)),
        "resources/read" => library::read(exchange),
        "prompts/get" => library::prompt(exchange),
        "completion/complete" => library::complete(exchange),
        _ => Err(exchange.refusal(-32601, "no-method")),
    }
}

fn reply(exchange: &DemoExchange, outcome: Result<Value, Stop>) {
    let (key, body) = match outcome {
        Ok(result) | Err(Stop::Asking(result)) => ("result", for_its_era(exchange, result)),
        Err(Stop::Failed(kind, message)) => {
            let result = tools::failure_result(exchange, kind, &message);
            ("result", for_its_era(exchange, result))
        }
        Err(Stop::Refused(error)) => ("error", error),
        Err(Stop::Cancelled) => return,
    };
    send(&json!({"jsonrpc": "2.0", "id": exchange.id(), key: body}));
}

fn for_its_era(exchange: &DemoExchange, mut result: Value) -> Value {
    if !exchange.is_modern() {
        return result;
    }
    if result.get("resultType").is_none() {
        result["resultType"] = json!("complete");
    }
    let fresh_for = match exchange.method() {
        "resources/read" => Some(0),
        method => {
            (method == "server/discover" || method.ends_with("/list")).then_some(FRESH_FOR_MS)
        }
    };
    if let Some(milliseconds) = fresh_for {
        result["ttlMs"] = json!(milliseconds);
        result["cacheScope"] = json!("public");
    }
    result["_meta"][format!("{META_PREFIX}serverInfo")] = exchange.data().info.clone();
    result
}
