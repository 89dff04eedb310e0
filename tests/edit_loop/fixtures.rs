use std::sync::Arc;

use mcp_inspect::protocol::catalog::{Catalog, Listing, Server, Tool};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::mock::Mock;

pub fn catalog(tools: impl IntoIterator<Item = Value>) -> Catalog {
    catalog_with_instructions(tools, None)
}

pub fn catalog_with_instructions(
    tools: impl IntoIterator<Item = Value>,
    instructions: Option<&str>,
) -> Catalog {
    let mut handshake = json!({
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "shop", "version": "1.0.0"},
    });
    if let Some(instructions) = instructions {
        handshake["instructions"] = instructions.into();
    }
    Catalog {
        server: Arc::new(Server {
            handshake: handshake.into(),
            revision: "2025-11-25".to_owned(),
            ..Server::default()
        }),
        tools: Listing::complete(tools.into_iter().map(Tool::new)),
        ..Catalog::default()
    }
}

/// Any JSON, with keys that make it look like a schema more often than not.
pub fn schema_like() -> impl Strategy<Value = Value> {
    let key = "properties|items|anyOf|oneOf|allOf|\\$defs|\\$ref|type|required|enum|title\
        |description|additionalProperties|minimum|a|b|a/b~|é";
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        (-3..30).prop_map(Value::from),
        "string|object|array|integer|#|#/\\$defs/a|a|\\PC{0,12}".prop_map(Value::from),
    ];
    leaf.prop_recursive(5, 48, 5, move |inner| {
        prop_oneof![
            1 => prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            3 => prop::collection::vec((key, inner), 0..5).prop_map(Value::from_iter),
        ]
    })
}

/// A tool that is mostly definitions which nothing refers to.
pub fn wasteful(name: &str) -> Value {
    let unused = |what: &str| {
        json!({"type": "object", "description": format!("A {what}, as the back office has it"),
            "properties": {"id": {"type": "string", "format": "uuid"}, "name": {"type": "string"}}})
    };
    json!({
        "name": name,
        "description": "Reads one order.",
        "inputSchema": {
            "type": "object",
            "properties": {"id": {"type": "integer"}},
            "$defs": {"Invoice": unused("bill"), "Customer": unused("buyer")},
        },
    })
}

pub fn search(description: &str, required: &[&str]) -> Value {
    json!({
        "name": "search",
        "description": description,
        "inputSchema": {
            "type": "object",
            "properties": {"query": {"type": "string"}, "shelf": {"type": "string"}},
            "required": required,
        },
    })
}

/// `words`, then the mock as the target.
pub fn against(mock: &Mock, words: &str) -> Vec<String> {
    let words = words.split(' ').chain(["--"]).map(str::to_owned);
    words.chain(mock.command()).collect()
}

pub fn sample(name: &str) -> String {
    format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))
}
