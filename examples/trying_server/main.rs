//! A server for the sandbox's tests. Each tool does the `deed` that it is given to a `target`, and
//! answers with what came of it. The tools differ only in their hints. A deed and a target on the
//! command line are done at start-up, and end the server if they fail.

#[cfg(target_os = "linux")]
mod deeds;

#[cfg(not(target_os = "linux"))]
mod deeds {
    pub fn carry_out(_: &str, _: &str) -> std::io::Result<String> {
        Err(std::io::ErrorKind::Unsupported.into())
    }
}

use std::{env, io};

use serde_json::{Value, json};

fn main() -> io::Result<()> {
    if let [_, deed, target] = &env::args().collect::<Vec<_>>()[..] {
        deeds::carry_out(deed, target)?;
    }
    for line in io::stdin().lines() {
        let request: Value = serde_json::from_str(&line?)?;
        let Some(id) = request.get("id") else {
            continue;
        };
        let reply = match result(&request) {
            Some(result) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
            None => {
                let error = json!({"code": -32601, "message": "Method not found"});
                json!({"jsonrpc": "2.0", "id": id, "error": error})
            }
        };
        println!("{reply}");
    }
    Ok(())
}

fn result(request: &Value) -> Option<Value> {
    let argument = |name| request["params"]["arguments"][name].as_str();
    Some(match request["method"].as_str()? {
        "initialize" => json!({
            "protocolVersion": "2025-11-25",
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "trying", "version": "1.0.0"}
        }),
        "ping" => json!({}),
        "tools/list" => json!({"tools": [tool("act", false), tool("look", true)]}),
        "tools/call" => {
            let done = deeds::carry_out(
                argument("deed").unwrap_or_default(),
                argument("target").unwrap_or_default(),
            );
            let is_error = done.is_err();
            let text = done.unwrap_or_else(|error| error.to_string());
            json!({"content": [{"type": "text", "text": text}], "isError": is_error})
        }
        _ => return None,
    })
}

fn tool(name: &str, is_harmless: bool) -> Value {
    let text = json!({"type": "string"});
    json!({
        "name": name,
        "description": "Does the deed to the target.",
        "inputSchema": {"type": "object", "properties": {"deed": text, "target": text}},
        "annotations": {
            "readOnlyHint": is_harmless,
            "destructiveHint": false,
            "idempotentHint": is_harmless,
            "openWorldHint": !is_harmless
        }
    })
}
