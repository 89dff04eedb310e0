use mcp_inspect::judge::diff::{ChangeKind, ChangeSubject, Diff, PieceKind, abridged, wrapped};
use mcp_inspect::protocol::catalog::{List, Listing, ListingEnd};
use proptest::prelude::*;
use serde_json::{Map, Value, json};

use crate::fixtures::{catalog, catalog_with_instructions, schema_like};
use crate::support::{english, french, seeded};

fn between(member: &str, old: &Value, new: &Value) -> Diff {
    let [old, new] = [old, new].map(|schema| catalog([json!({"name": "t", member: schema})]));
    Diff::between(&old, &new)
}

/// Each change as `! what` if it breaks, or else `what`.
fn told(diff: &Diff) -> Vec<String> {
    let (english, french) = (english(), french());
    let line = |change: &mcp_inspect::judge::diff::Change| {
        assert!(french.try_say(&change.message()).is_some());
        let mark = if change.breaking { "! " } else { "" };
        format!("{mark}{}", english.say(&change.message()))
    };
    diff.changes.iter().map(line).collect()
}

fn holding(field: &Value) -> Value {
    json!({"type": "object", "properties": {"x": field}})
}

/// Whether going from `old` to `new` breaks an input, and whether it breaks an output.
fn breaks(old: &Value, new: &Value) -> [bool; 2] {
    ["inputSchema", "outputSchema"].map(|member| {
        let diff = between(member, &holding(old), &holding(new));
        assert!(!diff.changes.is_empty(), "{old} -> {new}");
        diff.breaking().next().is_some()
    })
}

fn tagged(kind: &str, field: &str) -> Value {
    json!({
        "type": "object",
        "properties": {"kind": {"const": kind}, field: {"type": "number"}},
        "required": ["kind", field],
    })
}

#[test]
fn narrowing_breaks_inputs_and_widening_breaks_outputs() {
    let (circle, square) = (tagged("circle", "radius"), tagged("square", "side"));
    let short = json!({"type": "string", "maxLength": 3});
    let lower = json!({"type": "string", "pattern": "^[a-z]+$"});
    let wide_then_narrow = json!([
        [{"type": "number"}, {"type": "integer"}],
        [{"type": ["string", "null"]}, {"type": "string"}],
        [{"anyOf": [{"type": "string"}, {"type": "null"}]}, {"type": "string"}],
        [{}, {"type": "string"}],
        [true, {"type": "boolean"}],
        [{"enum": ["a", "b"]}, {"enum": ["a"]}],
        [{"enum": ["a", "b"]}, {"const": "b"}],
        [{"type": "string"}, {"enum": ["a", "b"]}],
        [{"type": "string", "pattern": "^[ab]$"}, {"enum": ["a", "b"]}],
        [{"enum": ["a", "long"]}, {"enum": ["a", "long"], "maxLength": 2}],
        [{"enum": ["a", "b"]}, {"enum": ["a", "b"], "not": {"const": "b"}}],
        [{"anyOf": [short, lower]}, {"oneOf": [short, lower]}],
        [{"type": "boolean"}, {"const": true}],
        [{"oneOf": [{"const": 1}, {"const": 2}]}, {"enum": [2]}],
        [{"type": "string"}, {"type": "string", "maxLength": 9}],
        [{"type": "string"}, {"type": "string", "format": "date"}],
        [{"minimum": 0}, {"exclusiveMinimum": 0}],
        [{"maximum": 9007199254740993_u64}, {"maximum": 9007199254740992_u64}],
        [{"multipleOf": 2}, {"multipleOf": 6}],
        [{"type": "array"}, {"type": "array", "items": {"type": "string"}}],
        [{"type": "array"}, {"type": "array", "uniqueItems": true}],
        [{"prefixItems": [{"type": "number"}]}, {"items": [{"type": "integer"}]}],
        [{"additionalProperties": {}}, {"additionalProperties": {"type": "string"}}],
        [{"properties": {"a": {}}}, {"properties": {"a": {}}, "required": ["a"]}],
        [{"type": "string"}, {"allOf": [{"type": "string"}, {"minLength": 1}]}],
        [{"type": "string"}, {"type": "string", "not": {"const": ""}}],
        [{"oneOf": [circle, square]}, {"oneOf": [square]}],
        [{"oneOf": [circle, square]}, circle],
    ]);
    for pair in wide_then_narrow.as_array().unwrap() {
        assert_eq!(breaks(&pair[0], &pair[1]), [true, false], "{pair}");
        assert_eq!(breaks(&pair[1], &pair[0]), [false, true], "back: {pair}");
    }
}

#[test]
fn some_changes_break_both_ways() {
    let pairs = json!([
        [{"type": "string"}, {"type": "integer"}],
        [{"enum": ["a", "b"]}, {"enum": ["a", "c"]}],
        [{"pattern": "^a"}, {"pattern": "^b"}],
        [{"properties": {"a": {}}}, {"properties": {"b": {}}}],
        [{"$ref": "https://example.com/a"}, {"$ref": "https://example.com/b"}],
        [{"enum": ["long"]}, {"type": "string", "maxLength": 2}],
    ]);
    for pair in pairs.as_array().unwrap() {
        assert_eq!(breaks(&pair[0], &pair[1]), [true, true], "{pair}");
        assert_eq!(breaks(&pair[1], &pair[0]), [true, true], "back: {pair}");
    }
}

#[test]
fn another_spelling_of_one_meaning_breaks_nothing() {
    let (circle, square) = (tagged("circle", "radius"), tagged("square", "side"));
    let pairs = json!([
        [{"type": ["string", "null"]}, {"anyOf": [{"type": "null"}, {"type": "string"}]}],
        [{"enum": ["a", "b"]}, {"oneOf": [{"const": "b"}, {"const": "a"}]}],
        [{"enum": [1, 2]}, {"type": "integer", "enum": [2.0, 1]}],
        [{"type": "integer", "exclusiveMinimum": 0}, {"type": "integer", "minimum": 1}],
        [{"minimum": 0, "exclusiveMinimum": true}, {"exclusiveMinimum": 0}],
        [{"type": "string"}, {"type": "string", "minLength": 0}],
        [{"type": "boolean"}, {"enum": [false, true]}],
        [{"oneOf": [circle, square]}, {"anyOf": [square, circle]}],
        [{"required": ["a", "b"]}, {"allOf": [{"required": ["b"]}, {"required": ["a"]}]}],
    ]);
    for pair in pairs.as_array().unwrap() {
        let diff = between("inputSchema", &holding(&pair[0]), &holding(&pair[1]));
        let expected = ["arguments: written differently, with the same meaning"];
        assert_eq!(told(&diff), expected, "{pair}");
        assert_eq!(breaks(&pair[1], &pair[0]), [false, false], "back: {pair}");
    }
}

#[test]
fn arguments_and_output_fields_come_and_go() {
    let old = json!({"properties": {"a": {}, "b": {}, "gone": {}}});
    let new = json!({
        "properties": {"a": {}, "b": {}, "must": {}, "may": {}},
        "required": ["a", "b", "must"],
    });
    let input = between("inputSchema", &old, &new);
    let expected = [
        "! argument a: now required",
        "! argument b: now required",
        "! argument must: added, and required",
        "argument may: added, optional",
        "! argument gone: removed",
    ];
    assert_eq!(told(&input), expected);
    assert_eq!(input.changes[0].pointer, "/inputSchema/required");
    assert_eq!(input.changes[4].pointer, "/inputSchema/properties/gone");
    assert_eq!(input.changes[4].kind, ChangeKind::Removed);

    let output = between("outputSchema", &old, &new);
    let breaking: Vec<_> = output.breaking().map(|it| it.pointer.as_str()).collect();
    assert_eq!(breaking, ["/outputSchema/properties/gone"]);
}

#[test]
fn a_change_behind_a_cyclic_reference_is_told_once() {
    let tree = |label: &str| {
        json!({
            "properties": {"nodes": {"type": "array", "items": {"$ref": "#/$defs/Node"}}},
            "$defs": {"Node": {"type": "object", "properties": {
                "parent": {"anyOf": [{"$ref": "#/$defs/Node"}, {"type": "null"}]},
                "label": {"type": label},
            }}},
        })
    };
    let diff = between("inputSchema", &tree("number"), &tree("integer"));
    assert_eq!(diff.changes.len(), 1);
    assert!(diff.changes[0].breaking);
    let expected = "/inputSchema/$defs/Node/properties/label/type";
    assert_eq!(diff.changes[0].pointer, expected);
    assert!(told(&diff)[0].starts_with("! argument nodes[].label: type narrowed"));
}

#[test]
fn moving_a_schema_into_a_definition_breaks_nothing() {
    let inline = holding(&tagged("circle", "radius"));
    let mut moved = holding(&json!({"$ref": "#/$defs/Circle"}));
    moved["$defs"] = json!({"Circle": tagged("circle", "radius")});
    assert_eq!(
        between("inputSchema", &inline, &moved).breaking().count(),
        0
    );
}

#[test]
fn a_condition_is_followed_through_its_reference() {
    let banning = |word: &str| json!({"not": {"$ref": "#/$defs/Banned"}, "$defs": {"Banned": {"required": [word]}}});
    let diff = between("inputSchema", &banning("a"), &banning("b"));
    assert_eq!(told(&diff), ["! arguments: not changed"]);
}

#[test]
fn rewording_inside_a_condition_breaks_nothing() {
    let conditional = |field: &str, text: &str| json!({"if": {"required": ["a"]}, "then": {"properties": {field: {"description": text}}}});
    let breaking = |old, new| between("inputSchema", &old, &new).breaking().count();
    assert_eq!(
        breaking(conditional("b", "Old"), conditional("b", "New")),
        0
    );
    assert_eq!(
        breaking(conditional("title", "Old"), conditional("default", "Old")),
        1
    );
}

#[test]
fn a_new_branch_of_a_one_of_breaks_inputs_where_it_may_overlap() {
    let (circle, square) = (tagged("circle", "radius"), tagged("square", "side"));
    let needing = |name: &str| json!({"type": "object", "required": [name]});
    let closed = |name: &str| {
        let mut schema = needing(name);
        schema["properties"] = json!({name: {}});
        schema["additionalProperties"] = false.into();
        schema
    };
    let breaks_inputs = |pair: &Value| {
        let (old, new) = (json!({"oneOf": [pair[0]]}), json!({"oneOf": pair}));
        breaks(&old, &new)[0]
    };
    let overlapping = json!([
        [{"type": "integer"}, {"type": "number"}],
        [{"type": "string"}, {"type": "string", "maxLength": 3}],
        [{"type": "string"}, {"const": "a"}],
        [{"enum": ["a", "b"]}, {"enum": ["b", "c"]}],
        [{"type": "string"}, {}],
        [{"type": "string"}, true],
        [{"type": ["string", "null"]}, {"type": ["integer", "null"]}],
        [{"type": "number", "maximum": 5}, {"type": "number", "minimum": 5}],
        [needing("a"), needing("b")],
        [circle, tagged("circle", "diameter")],
    ]);
    for pair in overlapping.as_array().unwrap() {
        assert!(breaks_inputs(pair), "{pair}");
    }
    let apart = json!([
        [{"type": "integer"}, {"type": "string"}],
        [{"type": "string", "minLength": 4}, {"type": "string", "maxLength": 3}],
        [{"type": "string", "minLength": 2}, {"const": "a"}],
        [{"enum": ["a", "b"]}, {"const": "c"}],
        [{"type": "number", "maximum": 5}, {"type": "number", "exclusiveMinimum": 5}],
        [closed("a"), closed("b")],
        [circle, square],
    ]);
    for pair in apart.as_array().unwrap() {
        assert!(!breaks_inputs(pair), "{pair}");
    }
}

#[test]
fn a_branch_that_widens_into_another_breaks_inputs() {
    let up_to = |most| json!({"oneOf": [{"maximum": most, "type": "integer"}, {"const": 9}]});
    assert!(breaks(&up_to(5), &up_to(9))[0]);
    assert!(!breaks(&up_to(5), &up_to(8))[0]);
}

#[test]
fn variants_are_named_by_their_discriminator() {
    let (circle, square) = (tagged("circle", "radius"), tagged("square", "side"));
    let old = holding(&json!({"oneOf": [circle, square]}));
    let new = holding(&json!({"oneOf": [square]}));
    let expected = ["! argument x: variant kind = \"circle\" removed"];
    assert_eq!(told(&between("inputSchema", &old, &new)), expected);
}

fn doubling(levels: usize, step: impl Fn(Value) -> Value, leaf: &str) -> Value {
    let level = |at: usize| {
        (
            format!("d{at}"),
            step(json!({"$ref": format!("#/$defs/d{}", at + 1)})),
        )
    };
    let mut definitions: Map<_, _> = (0..levels).map(level).collect();
    definitions.insert(format!("d{levels}"), json!({"type": leaf}));
    json!({"properties": {"x": {"$ref": "#/$defs/d0"}}, "$defs": definitions})
}

#[test]
fn an_exponential_schema_is_compared_or_counted_as_breaking() {
    let fields = |next: Value| json!({"type": "object", "properties": {"a": next, "b": next}});
    let [old, new] = ["integer", "number"].map(|leaf| doubling(40, fields, leaf));
    let diff = between("inputSchema", &old, &new);
    assert_eq!((diff.changes.len(), diff.breaking().count()), (1, 0));

    let unions = |next: Value| json!({"anyOf": [next, next]});
    let [old, new] = ["integer", "number"].map(|leaf| doubling(25, unions, leaf));
    let expected = "! arguments: changed, and too tangled to compare, so counted as breaking";
    assert_eq!(told(&between("inputSchema", &old, &new)), [expected]);
}

#[test]
fn tools_are_paired_by_name_whatever_their_order() {
    let old = catalog([json!({"name": "a"}), json!({"name": "b"}), json!(null)]);
    let new = catalog([json!({"name": "c"}), json!({"name": "a"})]);
    let diff = Diff::between(&old, &new);
    let summary: Vec<_> = diff
        .changes
        .iter()
        .map(|it| (it.tool(), it.kind, it.breaking))
        .collect();
    let expected = [
        (Some("c"), ChangeKind::Added, false),
        (Some("b"), ChangeKind::Removed, true),
        (None, ChangeKind::Removed, false),
    ];
    assert_eq!(summary, expected);
}

#[test]
fn the_rest_of_a_tool_is_compared_member_by_member() {
    let old =
        catalog([json!({"name": "t", "outputSchema": {}, "annotations": {"readOnlyHint": true}})]);
    let new = catalog([json!({
        "name": "t",
        "annotations": {"readOnlyHint": false},
        "execution": {"taskSupport": "required"},
    })]);
    let expected = [
        "annotations.readOnlyHint true → false",
        "! execution.taskSupport added: \"required\"",
        "! output schema removed",
    ];
    assert_eq!(told(&Diff::between(&old, &new)), expected);
}

#[test]
fn a_list_that_broke_off_proves_no_removal() {
    let old = catalog([json!({"name": "a"}), json!({"name": "b"})]);
    let mut new = catalog([json!({"name": "a"})]);
    new.tools.end = ListingEnd::RepeatedCursor("2".to_owned());
    let diff = Diff::between(&old, &new);
    assert_eq!((diff.changes, diff.unfinished), (vec![], vec![List::Tools]));
}

#[test]
fn resources_prompts_and_instructions_are_compared() {
    let mut old = catalog_with_instructions([], Some("Search first."));
    old.resources = Listing::complete([json!({"uri": "shop://a"})]);
    old.prompts = Listing::complete([json!({"name": "p", "arguments": [{"name": "topic"}]})]);
    let mut new = catalog_with_instructions([], Some("Search twice."));
    new.templates = Listing::complete([json!({"uriTemplate": "shop://{id}"})]);
    let topic = json!({"name": "topic", "required": true});
    new.prompts = Listing::complete([json!({"name": "p", "arguments": [topic]})]);

    let diff = Diff::between(&old, &new);
    let expected = [
        "instructions reworded",
        "! removed",
        "added",
        "! argument topic: now required",
    ];
    assert_eq!(told(&diff), expected);
    let subject = ChangeSubject::Resource(Some("shop://a".to_owned()));
    assert_eq!(diff.changes[1].subject, subject);
}

#[test]
fn a_rewording_is_shown_word_by_word_in_its_context() {
    let filler = "word ".repeat(30);
    let (before, after) = (
        format!("{filler}finds one book"),
        format!("{filler}lists every book"),
    );
    let pieces = abridged(&before, &after);
    let shown: Vec<_> = pieces.iter().map(|it| (it.kind, it.text.clone())).collect();
    let expected = [
        (PieceKind::Kept, format!("… {}", "word ".repeat(8))),
        (PieceKind::Removed, "finds one".to_owned()),
        (PieceKind::Added, "lists every".to_owned()),
        (PieceKind::Kept, " book".to_owned()),
    ];
    assert_eq!(shown, expected);

    let last = wrapped(&pieces, 20).pop().unwrap();
    let last: Vec<_> = last.iter().map(|it| (it.kind, it.text.as_str())).collect();
    assert_eq!(
        last,
        [(PieceKind::Added, "every"), (PieceKind::Kept, " book")]
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_two_schemas_differ_exactly_when_they_are_unequal(a in schema_like(), b in schema_like()) {
        for member in ["inputSchema", "outputSchema"] {
            prop_assert_eq!(told(&between(member, &a, &b)).is_empty(), a == b);
        }
    }

    #[test]
    fn a_description_alone_never_breaks(schema in schema_like()) {
        let old = json!({"properties": {"x": schema}});
        let new = json!({"properties": {"x": schema}, "description": "new"});
        for member in ["inputSchema", "outputSchema"] {
            prop_assert_eq!(between(member, &old, &new).breaking().count(), 0);
        }
    }
}
