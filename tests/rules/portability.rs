use mcp_inspect::judge::rules::{Level, RuleState};
use serde_json::json;

use crate::support::rules::{Case, tool};

#[test]
fn x1_counts_the_servers_name_too() {
    let named = |name: String| Case::tool(json!({"name": name}));
    named("books.get".into())
        .fails("X-1")
        .saying("renamed by Claude Code 2.1.358, Codex 0.177.3, opencode 1.19.5 (measured)");
    named("books/get".into())
        .fails("X-1")
        .saying("were reported to refuse");
    named("a".repeat(65)).fails("X-1").saying("65 characters");
    named("a".repeat(128))
        .fails("X-1")
        .saying("dropped by Claude Code 2.1.358");
    named("a".repeat(56)).fails("X-1").saying("Cursor");
    named("A-_".repeat(18) + "9").passes("X-1");
}

#[test]
fn x2_looks_only_at_the_top() {
    Case::arguments(json!({"ids[]": {"type": "string"}}))
        .fails("X-2")
        .at(&["/inputSchema/properties/ids[]"]);
    Case::arguments(
        json!({"a.b-c": {"type": "object", "properties": {"année": {"type": "string"}}}}),
    )
    .passes("X-2");
}

#[test]
fn x3_knows_a_keyword_from_a_property() {
    Case::schema(json!({"type": "object", "anyOf": [{"required": ["a"]}]}))
        .fails("X-3")
        .at(&["/inputSchema/anyOf"]);
    Case::schema(json!({"type": "object", "if": {}})).fails("X-3");
    Case::arguments(json!({"anyOf": {"anyOf": [{"type": "string"}]}, "not": {"type": "string"}}))
        .passes("X-3");
}

#[test]
fn x4_wants_items_and_properties() {
    Case::schema(json!({"type": "object"}))
        .fails("X-4")
        .at(&["/inputSchema"]);
    Case::arguments(json!({"tags": {"type": ["array", "null"]}})).fails("X-4");
    Case::arguments(json!({"pair": {"type": "array", "prefixItems": [{"type": "string"}]}}))
        .fails("X-4");
    Case::arguments(
        json!({"type": {"type": "array", "items": {}, "default": [{"type": "array"}]}}),
    )
    .passes("X-4");
}

#[test]
fn x5_finds_the_older_forms() {
    Case::arguments(json!({"pair": {"items": [{}]}}))
        .fails("X-5")
        .at(&["/inputSchema/properties/pair/items"]);
    Case::arguments(json!({"n": {"minimum": 0, "exclusiveMinimum": true}})).fails("X-5");
    // Claude Code does not check a schema of another dialect, and no client drops this one.
    Case::schema(json!({
        "$schema": "http://json-schema.org/draft-04/schema#",
        "type": "object",
        "properties": {"n": {"minimum": 0, "exclusiveMinimum": true}},
    }))
    .passes("X-5");
    Case::arguments(json!({"items": {"exclusiveMinimum": 0}, "exclusiveMinimum": true}))
        .passes("X-5");
}

#[test]
fn x6_leaves_additional_properties_alone() {
    Case::arguments(json!({"a": true, "b": {}}))
        .fails("X-6")
        .count(2);
    Case::tool(json!({"outputSchema": {"type": "object", "properties": {"a": true}}}))
        .fails("X-6")
        .saying("is listed by Gemini CLI 0.72.0");
    Case::arguments(json!({"a": true}))
        .fails("X-6")
        .saying("is listed by Gemini CLI 0.72.0, opencode 1.19.5");
    let nested = json!({"type": "object", "properties": {"a": {"properties": {"b": true}}}});
    Case::tool(json!({"outputSchema": nested})).passes("X-6");
    Case::schema(nested).fails("X-6").saying("was reported to");
    Case::arguments(json!({"a": {"type": "object", "additionalProperties": true}})).passes("X-6");
}

#[test]
fn x7_reads_escapes_and_classes() {
    let matching = |pattern: &str| Case::arguments(json!({"a": {"pattern": pattern}}));
    assert_eq!(matching(r"^(?!\.).+").fails("X-7").0[0].range, Some(1..4));
    matching(r"\\(?<=a)").fails("X-7");
    matching(r"(?:a)(?<year>\d+)\(?=[(?!]").passes("X-7");
}

#[test]
fn x8_is_a_precaution_about_the_output() {
    let draft_07 = json!({"$schema": "http://json-schema.org/draft-07/schema#", "type": "object"});
    Case::tool(json!({"outputSchema": draft_07}))
        .fails("X-8")
        .level(Level::Convention)
        .saying("calls work in Claude Code 2.1.358")
        .saying("Claude Desktop was reported to refuse them (2026-09)")
        .at(&["/outputSchema/$schema"]);
    Case::tool(json!({"inputSchema": draft_07, "outputSchema": {"type": "object"}})).passes("X-8");
    Case::schema(draft_07).is("X-8", RuleState::Absent);
}

#[test]
fn x9_allows_null() {
    Case::arguments(json!({"a": {"enum": [1, 2]}, "b": {"type": ["string", "number"]}}))
        .fails("X-9")
        .count(2);
    Case::arguments(json!({"enum": {"enum": ["a", null], "type": ["string", "null"]}}))
        .passes("X-9");
}

#[test]
fn x10_counts_characters_not_bytes() {
    let long = Case::tool(json!({"description": "é".repeat(4_097)}));
    assert_eq!(long.fails("X-10").0[0].range, Some(8_192..8_194));
    Case::tool(json!({}))
        .handshake(json!({"instructions": "a".repeat(4_097)}))
        .fails("X-10")
        .at(&["/instructions"]);
    Case::tool(json!({"description": "é".repeat(4_096)})).passes("X-10");
}

#[test]
fn x11_weighs_what_is_left_of_the_schema() {
    let of_bytes = |bytes: usize, keyword: &str| {
        let schema = |text: String| json!({"type": "object", "properties": {}, keyword: text});
        let around = schema(String::new()).to_string().len();
        Case::schema(schema("a".repeat(bytes - around)))
    };
    of_bytes(5_001, "description")
        .fails("X-11")
        .saying("Codex 0.177.3")
        .saying("5,001 bytes");
    of_bytes(5_000, "description").passes("X-11");
    of_bytes(5_001, "title").passes("X-11");
}

#[test]
fn x14_names_the_clients_that_drop_a_tool_or_the_list() {
    Case::arguments(json!({"a": {"type": "text"}}))
        .fails("X-14")
        .saying("dropped by Claude Code 2.1.358");
    Case::schema(json!({"type": "array"}))
        .fails("X-14")
        .saying("no tool of the server is listed by Gemini CLI 0.72.0, opencode 1.19.5");
    let named = |names: [&str; 2]| Case::tools(names.map(|name| tool(json!({"name": name}))));
    named(["a.b", "a_b"])
        .fails("X-14")
        .saying("goes to another tool");
    named(["a.b", "a_c"]).passes("X-14");
    named(["read_file", "write_file"])
        .fails("X-14")
        .saying("Gemini CLI 0.72.0 (measured). Run with -p");
    named(["read_file", "write_files"]).passes("X-14");

    let giving = |name, a| {
        tool(json!({"name": name, "outputSchema": {"type": "object", "properties": {"a": a}}}))
    };
    let invalid = giving("invalid", json!({"nullable": true}));
    let dangling = giving("dangling", json!({"$ref": "#/components/schemas/A"}));
    Case::tools([invalid.clone(), dangling.clone()])
        .fails("X-14")
        .saying("no tool of the server is listed by opencode")
        .at(&["/outputSchema/properties/a/nullable"]);
    Case::tools([dangling, invalid]).passes("X-14");
    Case::tool(json!({"_meta": {"ui": {"visibility": ["app"]}}})).passes("X-14");
}

#[test]
fn x15_looks_for_a_removed_limit_in_the_descriptions() {
    let limited = |limits: serde_json::Value, description: &str| {
        let mut schema = limits;
        schema["description"] = description.into();
        Case::arguments(json!({"n": schema}))
    };
    let bounds = || json!({"type": "integer", "minimum": 2, "maximum": 1000});
    limited(bounds(), "How many, 10000 at most")
        .fails("X-15")
        .count(1)
        .saying("never sees maximum, minimum in Codex 0.177.3")
        .at(&["/inputSchema/properties/n/maximum"]);
    limited(bounds(), "From 2 to 1,000.").passes("X-15");
    limited(bounds(), "De 2 à 1\u{202f}000").passes("X-15");

    let digits = || json!({"type": "string", "pattern": "^[0-9]{13}$"});
    limited(digits(), "The ISBN").fails("X-15");
    limited(digits(), "13 digits").passes("X-15");
    let day = || json!({"type": "string", "format": "date"});
    limited(day(), "The day").fails("X-15");
    limited(day(), "The day, as YYYY-MM-DD").passes("X-15");
    let any_integer = json!({"type": "integer", "maximum": 9_007_199_254_740_991_u64});
    limited(any_integer, "How many").passes("X-15");
}

#[test]
fn x12_counts_the_tools() {
    let many =
        |count: usize| Case::tools((0..count).map(|it| tool(json!({"name": format!("t{it}")}))));
    many(129).fails("X-12").count(1);
    many(128).passes("X-12");
}

#[test]
fn what_is_said_of_a_client_is_measured_on_a_version_or_dated() {
    let bundles = ["portability", "live"].map(|name| {
        let path = format!("{}/i18n/en/rules-{name}.ftl", env!("CARGO_MANIFEST_DIR"));
        std::fs::read_to_string(path).unwrap()
    });
    let pattern = |text| regex::Regex::new(text).unwrap();
    let client = pattern("Claude|Codex|Gemini (CLI|API)|opencode|OpenAI|Anthropic|Cursor|VS Code");
    let measured = pattern(r"[0-9]+\.[0-9]+\.[0-9]+.*measured");
    let dated = pattern(r"(reported|its source|its documentation).*20[0-9]{2}-[0-9]{2}");
    let lines = bundles.iter().flat_map(|bundle| bundle.lines());
    let claims: Vec<_> = lines
        .filter(|it| it.starts_with("rule-x-") && client.is_match(it))
        .collect();
    assert!(claims.len() > 10);
    for claim in claims {
        assert!(measured.is_match(claim) || dated.is_match(claim), "{claim}");
    }
}
