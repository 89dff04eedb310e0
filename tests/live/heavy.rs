//! What the traffic rules say of a repeated member, and of a result too heavy to parse.

use mcp_inspect::judge::rules::{Level, RuleState};
use mcp_inspect::protocol::json::MOST_PARSED;
use mcp_inspect::protocol::wire::{Direction, Frame};
use serde_json::{Value, json};

use crate::scene::{Scene, scene, text};
use crate::support::rules::Case;

fn answered(structured: &str) -> Scene {
    let result = format!(r#"{{"content":[],"structuredContent":{structured}}}"#);
    let reply = format!(r#"{{"jsonrpc":"2.0","id":1,"result":{result}}}"#);
    let reply = Frame::message(Direction::Received, reply.into());
    scene().start(json!({})).frame(reply)
}

fn zeros() -> Value {
    vec![0; MOST_PARSED].into()
}

#[test]
fn a_repeated_member_is_a_finding() {
    let findings = answered(r#"{"x":1,"x":2}"#).fails("P-2");
    findings
        .at(&["/result/structuredContent/x"])
        .level(Level::Warning);
    answered(r#"{"x":{"x":2}}"#).passes("P-2").passes("P-16");
}

#[test]
fn a_heavy_result_is_judged_only_by_the_rules_that_can_read_it() {
    let scene = answered(&json!({"rows": zeros()}).to_string());
    for id in ["T-7", "T-11"] {
        scene.is(id, RuleState::CouldNotJudge);
    }
    scene.passes("P-2").passes("P-16");
    scene.fails("T-9");
    scene.fails("X-13");
}

#[test]
fn heavy_content_is_never_taken_for_none() {
    let blocks = scene().call(json!({"content": zeros()}));
    blocks.is("P-16", RuleState::CouldNotJudge);
    let spelled = scene().call(text(&zeros().to_string()));
    spelled.is("T-11", RuleState::CouldNotJudge).passes("P-16");
}

#[test]
fn a_heavy_result_is_still_held_to_its_schema() {
    let rows = json!({"items": {"type": "integer"}});
    let tool = json!({"outputSchema": {"type": "object", "properties": {"rows": rows}}});
    let mut structured = json!({"rows": zeros()});
    structured["rows"][90_000] = "x".into();
    let scene =
        Scene::of(Case::tool(tool)).call(json!({"content": [], "structuredContent": structured}));
    scene
        .fails("S-11")
        .at(&["/result/structuredContent/rows/90000"]);
}
