//! How a definition treats the model.

use mcp_inspect::judge::rules::{Level, RuleState};
use serde_json::json;

use crate::support::rules::Case;

#[test]
fn t1_wants_a_description_that_says_something() {
    for text in [
        json!(null),
        json!("  "),
        json!("Get book."),
        json!("The getBook tool"),
    ] {
        Case::tool(json!({"description": text}))
            .fails("T-1")
            .level(Level::Warning);
    }
    Case::tool(json!({"description": "Get book by ISBN."})).passes("T-1");
    Case::tool(json!({"description": 7})).is("T-1", RuleState::CouldNotJudge);
}

#[test]
fn t1_finds_an_arguments_description_behind_a_reference() {
    let bare = Case::arguments(json!({"isbn": {"type": "string"}}));
    bare.fails("T-1")
        .level(Level::Convention)
        .at(&["/inputSchema/properties/isbn"]);
    Case::schema(json!({
        "type": "object",
        "properties": {"isbn": {"$ref": "#/$defs/Isbn"}},
        "$defs": {"Isbn": {"type": "string", "description": "Thirteen digits."}},
    }))
    .passes("T-1");
}

#[test]
fn t2_follows_chains_from_the_root_only() {
    let with = |reference: &str| {
        Case::schema(json!({
            "type": "object",
            "properties": {"a": {"$ref": reference}, "definitions": {"type": "string"}},
            "$defs": {
                "Leaf": {"type": "string"},
                "Ping": {"type": "array", "items": {"$ref": "#/$defs/Pong"}},
                "Pong": {"anyOf": [{"$ref": "#/$defs/Ping"}, {"$ref": "#/$defs/Leaf"}]},
            },
        }))
    };
    with("#/$defs/Leaf")
        .fails("T-2")
        .at(&["/inputSchema/$defs"])
        .saying("tokens: Ping, Pong");
    with("#/$defs/Ping").passes("T-2");
}

#[test]
fn t3_takes_either_answer() {
    Case::arguments(json!({"additionalProperties": {"type": "string"}})).fails("T-3");
    for keyword in ["additionalProperties", "unevaluatedProperties"] {
        Case::schema(json!({"type": "object", keyword: false})).passes("T-3");
    }
    Case::schema(json!({"type": "object", "additionalProperties": true})).passes("T-3");
}

#[test]
fn t12_lets_the_owner_use_its_prefix() {
    let owned_by = |owner: &str| {
        Case::tool(json!({})).settings(&format!(
            "reserved_prefixes = [{{ prefix = 'get_', owner = '{owner}' }}]"
        ))
    };
    owned_by("library").fails("T-12").saying("library");
    owned_by("shop").passes("T-12");
    Case::tool(json!({})).is("T-12", RuleState::Absent);
}

#[test]
fn t13_knows_a_persons_data_from_a_machines() {
    for name in [
        "email",
        "customerEmail",
        "phone_number",
        "full_name",
        "shipping_address",
        "courriel",
    ] {
        Case::arguments(json!({name: {"type": "string"}})).fails("T-13");
        Case::arguments(json!({name: {"type": "string", "pii": true}})).passes("T-13");
    }
    Case::arguments(json!({"to": {"type": "string", "format": "email"}})).fails("T-13");
    for name in [
        "email_subject",
        "ip_address",
        "name",
        "file_name",
        "repo_full_name",
        "microphone",
    ] {
        Case::arguments(json!({name: {"type": "string"}})).passes("T-13");
    }
    Case::arguments(json!({"send_email": {"type": "boolean"}})).passes("T-13");
}

#[test]
fn s10_leads_to_the_tools_that_take_an_address() {
    let case = Case::arguments(json!({"imageUrl": {"type": "string"}, "curl": {"type": "string"}}));
    let verdict = case.verdict("S-10");
    assert_eq!(verdict.state, RuleState::CouldNotJudge);
    assert_eq!(
        verdict.leads().map(|(tool, _)| tool).collect::<Vec<_>>(),
        [Some(0)]
    );
}
