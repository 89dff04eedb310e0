//! The protocol, as the handshake and the lists show it.

use mcp_inspect::judge::rules::{Level, RuleState};
use mcp_inspect::msg;
use mcp_inspect::protocol::catalog::{ListPage, Listing, ListingEnd};
use serde_json::{Value, json};

use crate::support::rules::{Case, tool};

/// A page for each tool, with these members beside it.
fn paged(tools: impl IntoIterator<Item = Value>, rest: &Value) -> Case {
    Case::tools(tools).catalog(|catalog| {
        let page = ListPage {
            cursor: None,
            entry_count: 1,
            rest: rest.as_object().unwrap().clone(),
        };
        catalog.tools.pages = vec![page; catalog.tools.entries.len()];
    })
}

#[test]
fn p3_reads_each_eras_handshake() {
    let legacy = |members| Case::tools([]).handshake(members);
    legacy(json!({"serverInfo": null}))
        .fails("P-3")
        .at(&["/serverInfo"]);
    legacy(json!({"serverInfo": {"name": "shop", "version": 1}}))
        .fails("P-3")
        .at(&["/serverInfo/version"]);
    legacy(json!({"capabilities": {"tools": true}}))
        .fails("P-3")
        .at(&["/capabilities/tools"]);
    legacy(json!({"capabilities": {"custom": 1}, "extra": true})).passes("P-3");
    let modern = |members| Case::tools([]).modern().handshake(members);
    modern(json!({"ttlMs": null, "supportedVersions": "2026-07-28"}))
        .fails("P-3")
        .count(2);
    modern(json!({"_meta": null})).passes("P-3");
}

#[test]
fn p4_compares_capabilities_with_lists() {
    let prompts = |end| {
        let case =
            Case::tool(json!({})).handshake(json!({"capabilities": {"tools": {}, "prompts": {}}}));
        case.catalog(|catalog| catalog.prompts.end = end)
    };
    let not_found = || ListingEnd::Refused(json!({"code": -32601, "message": "Method not found"}));
    prompts(not_found())
        .fails("P-4")
        .at(&["/capabilities/prompts"])
        .saying("-32601");
    prompts(ListingEnd::Complete).passes("P-4");
    prompts(ListingEnd::Failed(msg!("io-timed-out"))).is("P-4", RuleState::CouldNotJudge);
    Case::tool(json!({}))
        .handshake(json!({"capabilities": {}}))
        .fails("P-4")
        .saying("not declared");
    let no_templates = Case::tools([])
        .handshake(json!({"capabilities": {"resources": {}}}))
        .catalog(|catalog| {
            catalog.resources = Listing::complete([Value::Null; 0]);
            catalog.templates.end = not_found();
        });
    no_templates.is("P-4", RuleState::Present);
}

#[test]
fn p5_places_each_fault() {
    Case::tools([json!("echo")])
        .fails("P-5")
        .saying("not an object");
    for (members, pointer) in [
        (json!({"name": null}), "/name"),
        (json!({"name": ""}), "/name"),
        (json!({"description": 7}), "/description"),
        (json!({"inputSchema": null}), "/inputSchema"),
        (json!({"inputSchema": "object"}), "/inputSchema"),
        (
            json!({"inputSchema": {"type": "objet"}}),
            "/inputSchema/type",
        ),
        (
            json!({"annotations": {"readOnlyHint": "true"}}),
            "/annotations/readOnlyHint",
        ),
    ] {
        Case::tool(members)
            .fails("P-5")
            .at(&[pointer])
            .level(Level::Error);
    }
    Case::arguments(json!({"a": {"type": "text"}}))
        .fails("P-5")
        .at(&["/inputSchema/properties/a/type"]);
    Case::arguments(json!({"a": {"$ref": "https://example.com/a"}}))
        .fails("P-5")
        .saying("leads nowhere");
    Case::arguments(json!({"type": {"$ref": "#"}, "$ref": {"type": "string", "x-own": 1}}))
        .passes("P-5");
}

#[test]
fn p5_judges_by_the_revision_in_use() {
    let listed = || Case::tool(json!({"outputSchema": {"type": "array"}}));
    listed().fails("P-5").at(&["/outputSchema/type"]);
    listed().modern().passes("P-5");
    let tuple =
        || Case::arguments(json!({"pair": {"type": "array", "items": [{"type": "string"}]}}));
    tuple().fails("P-5").saying("prefixItems");
    tuple()
        .server(|server| server.revision = "2025-06-18".into())
        .passes("P-5");
}

#[test]
fn a_malformed_tool_gives_one_finding_and_leaves_the_rest_unjudged() {
    let case = Case::tool(json!({"inputSchema": "object"}));
    for id in ["C-4", "P-7", "T-2", "T-3", "X-3", "X-4", "X-11"] {
        case.is(id, RuleState::CouldNotJudge);
    }
}

#[test]
fn p6_blames_the_later_namesake() {
    let namesakes = Case::tools([tool(json!({})), tool(json!({"title": "Again"}))]);
    assert_eq!(namesakes.fails("P-6").count(1).0[0].tool, Some(1));
    Case::tools([
        tool(json!({})),
        tool(json!({"name": "get_Book"})),
        json!({}),
        json!({}),
    ])
    .passes("P-6");
}

#[test]
fn p7_finds_contradictions() {
    for (schema, keyword) in [
        (json!({"type": "integer", "default": "3"}), "default"),
        (
            json!({"properties": {"b": {"type": "string", "default": null}}, "required": ["b"]}),
            "properties/b/default",
        ),
        (json!({"enum": ["a"], "examples": ["a", "b"]}), "examples/1"),
        (json!({"enum": []}), "enum"),
        (json!({"minimum": 2, "maximum": 1}), "minimum"),
        (json!({"minLength": 2, "maxLength": 1}), "minLength"),
        (
            json!({"properties": {"b": {}}, "required": ["b", "c"]}),
            "required/1",
        ),
    ] {
        Case::arguments(json!({"a": schema}))
            .fails("P-7")
            .at(&[&format!("/inputSchema/properties/a/{keyword}")]);
    }
    Case::arguments(json!({
        "default": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null},
        "optional": {"type": "string", "default": null},
        "enum": {"minimum": 1, "maximum": 1, "default": 1.0},
        "required": {"type": "string", "format": "uri", "default": ""},
    }))
    .passes("P-7");
}

#[test]
fn p7_looks_for_a_required_member_in_every_schema_of_the_object() {
    Case::schema(json!({
        "type": "object",
        "properties": {"own": {}, "map": {"additionalProperties": {"type": "string"}, "required": ["en"]}},
        "allOf": [{"$ref": "#/$defs/Base"}, {"$ref": "#/$defs/Strict"}],
        "anyOf": [{"required": ["own"]}, {"required": ["based"]}],
        "not": {"required": ["forbidden"]},
        "required": ["based"],
        "$defs": {"Base": {"properties": {"based": {}}}, "Strict": {"required": ["own"]}},
    }))
    .is("P-7", RuleState::Present);
    Case::schema(
        json!({"properties": {"a": {"properties": {"inner": {}}}}, "required": ["inner"]}),
    )
    .fails("P-7");
}

#[test]
fn p8_applies_to_the_modern_era() {
    let header = |name: &str, header: &str| {
        Case::arguments(json!({name: {"type": "string", "x-mcp-header": header}}))
    };
    header("region", "Bad Name")
        .modern()
        .fails("P-8")
        .level(Level::Error);
    header("api_key", "Key")
        .modern()
        .fails("P-8")
        .level(Level::Warning);
    header("region", "Region").modern().passes("P-8");
    header("region", "Bad Name").is("P-8", RuleState::Absent);
}

#[test]
fn s2_and_s3_read_the_pages_of_a_modern_server() {
    let listed = |rest| paged([tool(json!({}))], &rest).modern();
    let sound = listed(json!({"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}));
    sound.passes("S-2").passes("S-3");
    let unsound = listed(json!({"resultType": "done", "ttlMs": -1}));
    unsound.fails("S-2").saying("\"done\"");
    unsound.fails("S-3").saying("ttlMs, cacheScope");
    paged([tool(json!({}))], &json!({}))
        .is("S-2", RuleState::Absent)
        .is("S-3", RuleState::Absent);
}

#[test]
fn s4_is_the_one_finding_of_a_broken_discover() {
    let broken = Case::tool(json!({}))
        .modern()
        .server(|server| server.handshake = Value::Null.into());
    broken.fails("S-4");
    broken
        .is("P-3", RuleState::CouldNotJudge)
        .is("P-4", RuleState::CouldNotJudge);
    Case::tools([]).modern().passes("S-4");
    Case::tools([]).is("S-4", RuleState::Absent);
}

#[test]
fn s12_tells_an_overlap_from_a_namesake() {
    let overlapping = paged([tool(json!({})), tool(json!({}))], &json!({}));
    overlapping
        .fails("S-12")
        .saying("page 1 and again on page 2");
    overlapping.is("P-6", RuleState::CouldNotJudge);
    let namesakes = paged(
        [tool(json!({})), tool(json!({"title": "Other"}))],
        &json!({}),
    );
    namesakes.passes("S-12").fails("P-6");
    namesakes
        .catalog(|it| it.tools.end = ListingEnd::RepeatedCursor("a".into()))
        .fails("S-12")
        .saying("same cursor");
}

#[test]
fn a_schema_that_cannot_be_followed_is_unjudged_and_never_a_pass() {
    let doubling = (0..40).map(|depth| {
        let next = json!({"$ref": format!("#/$defs/d{}", depth + 1)});
        (
            format!("d{depth}"),
            json!({"anyOf": [next, {"allOf": [next, {"minProperties": depth}]}]}),
        )
    });
    let mut definitions: serde_json::Map<_, _> = doubling.collect();
    definitions.insert(
        "d40".into(),
        json!({"type": "object", "additionalProperties": false}),
    );
    for reference in ["#/$defs/d0", "#/$defs/missing"] {
        let argument = |index| {
            (
                format!("p{index}"),
                json!({"$ref": reference, "default": 3}),
            )
        };
        let properties: serde_json::Map<_, _> = (0..1_000).map(argument).collect();
        let case = Case::tool(json!({
            "inputSchema": {"type": "object", "properties": properties, "$defs": definitions},
            "outputSchema": {"type": "object", "additionalProperties": false},
        }));
        for id in ["C-4", "P-7", "T-1"] {
            case.is(id, RuleState::CouldNotJudge);
        }
    }
}
