//! What would be sent, and to which tools.

use mcp_inspect::inspection::live::{
    ArgumentSource, Examples, ProbePlan, choose, may_ask, sockets,
};
use mcp_inspect::judge::rules::evidence::Probe;
use mcp_inspect::system::target::Target;
use serde_json::{Value, json};

use crate::support::rules::{Case, tool};

fn chosen(patterns: &[&str]) -> Option<(Vec<usize>, Vec<String>)> {
    let case = Case::tools([
        tool(json!({"name": "get_book", "annotations": {"readOnlyHint": true}})),
        tool(
            json!({"name": "get_rid", "annotations": {"readOnlyHint": true, "destructiveHint": true}}),
        ),
        tool(json!({"name": "purge", "_meta": {"verb": "delete"}})),
        tool(json!({"name": "twin"})),
        tool(json!({"name": "twin", "annotations": {"destructiveHint": true}})),
    ]);
    let patterns: Vec<_> = patterns.iter().map(|it| it.to_string()).collect();
    choose(&case.evidence, &patterns)
        .ok()
        .map(|it| (it.tools, it.left_out))
}

#[test]
fn a_destructive_tool_needs_its_exact_name() {
    assert_eq!(chosen(&[]), Some((vec![], vec![])));
    assert_eq!(
        chosen(&["*"]),
        Some((
            vec![0],
            vec!["get_rid".into(), "purge".into(), "twin".into()]
        ))
    );
    assert_eq!(chosen(&["get_*", "get_rid"]), Some((vec![0, 1], vec![])));
    assert_eq!(chosen(&["purg?"]), Some((vec![], vec!["purge".into()])));
    assert_eq!(chosen(&["get_book", "nothing*"]), None);
    assert_eq!(chosen(&["[a"]), None);
}

fn plan(schema: Value, saved: Vec<Value>) -> ProbePlan {
    let evidence = Case::schema(schema).evidence;
    let examples = Examples::new(
        saved
            .into_iter()
            .map(|it| ("get_book".to_owned(), it))
            .collect(),
    );
    ProbePlan::new(&evidence, &evidence.catalog.tools.entries[0], &examples)
}

#[test]
fn each_probe_changes_one_thing_in_a_valid_call() {
    let schema = json!({"type": "object", "properties": {"note": {}, "id": {"type": "integer"}}, "required": ["id"]});
    let plan = plan(
        schema,
        vec![
            json!({"id": "saved to see it fail"}),
            json!({"id": 7, "note": 1}),
        ],
    );
    assert_eq!(plan.source, Some(ArgumentSource::SavedCall));
    let expected = [
        (Probe::Valid, json!({"id": 7, "note": 1})),
        (
            Probe::Undeclared,
            json!({"id": 7, "note": 1, "mcp_inspect_unknown": "mcp-inspect-probe"}),
        ),
        (Probe::Missing("id".into()), json!({"note": 1})),
        (
            Probe::Mistyped("id".into()),
            json!({"id": "not-this-type", "note": 1}),
        ),
    ];
    assert_eq!(plan.calls, expected);
}

#[test]
fn a_tool_with_no_valid_arguments_is_not_called() {
    let impossible = json!({"type": "object", "properties": {"a": false}, "required": ["a"]});
    for schema in [impossible, json!("object")] {
        assert_eq!(plan(schema, Vec::new()).calls, []);
    }
}

#[test]
#[cfg(target_endian = "little")]
fn the_socket_table_gives_the_listeners_of_one_port() {
    let table = "sl local_address rem_address st
        0: 0100007F:0BB8 00000000:0000 0A
        1: 00000000:0BB9 00000000:0000 0A
        2: 0200007F:0BB8 0100007F:9C40 01
        3: 00000000000000000000000000000000:0BB8 00000000000000000000000000000000:0000 0A
        4: 01é:0BB8 0 0A";
    let found: Vec<_> = sockets::listeners(table, 3000)
        .map(|it| it.to_string())
        .collect();
    assert_eq!(found, ["127.0.0.1", "::"]);
}

#[test]
fn a_remote_server_is_asked_only_when_the_operator_says_so() {
    let at = |address: &str| Target::url(address.parse().unwrap());
    for local in [
        Target::command(["server"]),
        at("http://localhost:1"),
        at("http://[::1]:1"),
    ] {
        assert!(may_ask(&local, None) && !may_ask(&local, Some(false)));
    }
    for remote in [
        at("https://shop.example"),
        at("http://10.0.0.1"),
        at("http://localhost.example"),
    ] {
        assert!(!may_ask(&remote, None) && may_ask(&remote, Some(true)));
    }
}
