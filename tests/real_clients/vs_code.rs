//! VS Code cannot be run here, so its view is held to what its source says.

use mcp_inspect::judge::views::RealClient::VsCode;
use mcp_inspect::judge::views::ResultView;
use mcp_inspect::protocol::json::Json;
use serde_json::json;

use crate::changes::{losses, view_of};
use crate::support::rules::Case;

#[test]
fn names_are_prefixed_with_the_start_of_the_servers_and_cut() {
    assert_eq!(
        VsCode.tool_name("My  Book.Shop Online", "a.b"),
        "mcp_my_book_shop__a_b"
    );
    assert_eq!(
        VsCode.tool_name("s", &"a".repeat(99)),
        format!("mcp_s_{}", "a".repeat(58))
    );
}

#[test]
fn the_root_loses_its_combinators_and_its_undeclared_requirements() {
    let case = Case::schema(json!({"type": "object", "required": ["a"], "anyOf": [{}], "if": {}}));
    let view = view_of(VsCode, &case);
    let schema = view.tools[0]
        .seen
        .as_ref()
        .unwrap()
        .input_schema()
        .to_value();
    assert_eq!(
        schema,
        json!({"type": "object", "required": [], "properties": {}})
    );
    let expected = [
        "replaced /inputSchema/required",
        "removed /inputSchema/anyOf",
        "removed /inputSchema/if",
    ];
    assert_eq!(losses(VsCode, &case), expected);
}

#[test]
fn an_invalid_schema_costs_the_tool_and_a_list_with_no_items_every_request() {
    let invalid = Case::arguments(json!({"a": {"exclusiveMinimum": true}}));
    assert_eq!(
        losses(VsCode, &invalid),
        ["dropped /inputSchema/properties/a/exclusiveMinimum"]
    );
    assert!(view_of(VsCode, &invalid).lost.is_none());
    assert!(
        view_of(VsCode, &Case::arguments(json!({"a": {"type": "array"}})))
            .lost
            .is_some()
    );
    let defined = Case::schema(json!({"type": "object", "$defs": {"A": {"type": "array"}}}));
    assert!(view_of(VsCode, &defined).lost.is_none());
}

#[test]
fn what_is_for_the_user_alone_is_not_passed_on() {
    let result = json!({"content": [
        {"type": "text", "text": "a", "annotations": {"audience": ["user"]}},
        {"type": "text", "text": "b"},
    ]});
    assert_eq!(
        ResultView::of(VsCode, "s", None, Json::new(&result.to_string()).unwrap()).text(),
        "b"
    );
}
