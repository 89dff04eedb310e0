//! The walk, references, labels, validation and examples.

use mcp_inspect::protocol::schema::{Schema, SubschemaRole, Validation};
use serde_json::{Value, json};

use crate::support::{english, french};

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn verdict(schema: &Value, value: &Value) -> String {
    match Schema::new(schema).validate(value) {
        Validation::Valid => "valid".to_owned(),
        Validation::Unchecked(reason) => english().say(&reason),
        Validation::Invalid(found) => english().say(&found[0].located()),
    }
}

#[test]
fn a_property_named_like_a_keyword_is_a_property() {
    let schema = json!({
        "properties": {"items": {"type": "string"}, "anyOf": {"items": true}, "$ref": {}},
        "default": {"properties": {"data": {}}},
    });
    let schema = Schema::new(&schema);
    let walked: Vec<_> = schema.walk().map(|it| (it.pointer(), it.role)).collect();
    let expected = [
        ("", SubschemaRole::Root),
        ("/properties/items", SubschemaRole::Property("items")),
        ("/properties/anyOf", SubschemaRole::Property("anyOf")),
        ("/properties/anyOf/items", SubschemaRole::Items),
        ("/properties/$ref", SubschemaRole::Property("$ref")),
    ];
    assert_eq!(
        walked,
        expected.map(|(pointer, role)| (pointer.to_owned(), role))
    );
    assert!(schema.faults().is_empty() && schema.broken_references().is_empty());
}

#[test]
fn references_resolve_by_pointer_anchor_and_id_and_never_outside() {
    let document = json!({
        "$id": "https://example.invalid/root.json",
        "$defs": {"a b/c": {"$anchor": "here", "title": "1"}, "t": {"$id": "T0", "title": "2"}},
    });
    let schema = Schema::new(&document);
    let title = |reference| {
        schema
            .resolve(reference)
            .map(|it| it["title"].as_str().unwrap())
    };
    assert_eq!(title("#/$defs/a%20b~1c"), Some("1"));
    assert_eq!(title("#here"), Some("1"));
    assert_eq!(title("T0"), Some("2"));
    assert_eq!(
        title("https://example.invalid/root.json#/$defs/t"),
        Some("2")
    );
    assert_eq!(title("https://example.invalid/other.json"), None);
    assert_eq!(title("#/$defs/none"), None);
}

#[test]
fn definitions_that_only_unused_ones_reach_are_unused() {
    let schema = json!({
        "properties": {"a": {"$ref": "#/$defs/used"}, "b": {"$ref": "#/$defs/part/properties/x"}},
        "$defs": {
            "used": {"items": {"$ref": "#/$defs/chained"}},
            "chained": {},
            "part": {"properties": {"x": {}}},
            "loop": {"$ref": "#/$defs/behind", "$defs": {"inner": {}}},
            "behind": {"$ref": "#/$defs/loop"},
        },
    });
    let schema = Schema::new(&schema);
    let unused: Vec<_> = schema
        .unused_definitions()
        .iter()
        .map(|it| it.pointer())
        .collect();
    assert_eq!(unused, ["/$defs/loop", "/$defs/behind"]);
    assert_eq!(schema.walk().count() - schema.walk_reachable().count(), 3);
}

#[test]
fn labels_are_short_and_in_the_operators_language() {
    let line = json!({"type": "object", "properties": {"isbn": {}, "quantity": {}}});
    let cases = [
        (
            json!({"type": "array", "items": line}),
            "list of {isbn, quantity}",
        ),
        (json!({"enum": ["north", "south"]}), "north | south"),
        (
            json!({"anyOf": [{"type": "integer"}, {"type": "null"}]}),
            "integer | null",
        ),
        (json!({"type": "string", "format": "uri"}), "text (uri)"),
        (
            json!({"type": "object", "additionalProperties": {"type": "number"}}),
            "map of number",
        ),
        (
            json!({"prefixItems": [{"type": "string"}, {"type": "boolean"}]}),
            "[text, boolean]",
        ),
        (
            json!({"type": "array", "items": {"$ref": "#"}}),
            "list of list of list",
        ),
        (
            json!({"items": {"type": ["string", "null"]}}),
            "list of (text | null)",
        ),
        (json!({}), "any"),
        (json!(false), "nothing"),
    ];
    for (schema, label) in &cases {
        assert_eq!(english().say(&Schema::new(schema).view().label()), *label);
    }
    assert_eq!(
        french().say(&Schema::new(&cases[2].0).view().label()),
        "entier | null"
    );
}

#[test]
fn a_member_is_required_only_if_every_branch_requires_it() {
    let schema = json!({"type": "object", "oneOf": [
        {"properties": {"kind": {"const": "a"}, "x": {}}, "required": ["kind", "x"]},
        {"properties": {"kind": {"const": "b"}}, "required": ["kind"]},
    ]});
    let members = Schema::new(&schema).view().members();
    let seen = members
        .iter()
        .map(|it| (it.name, it.required, english().say(&it.view().label())));
    assert_eq!(
        seen.collect::<Vec<_>>(),
        [("kind", true, "a | b".into()), ("x", false, "any".into())]
    );
}

#[test]
fn numbers_are_compared_exactly() {
    let cases = [
        (
            r#"{"maximum": 9007199254740992}"#,
            "9007199254740993",
            false,
        ),
        (r#"{"multipleOf": 0.01}"#, "19.99", true),
        (r#"{"multipleOf": 0.01}"#, "19.991", false),
        (r#"{"multipleOf": 8}"#, "1e999999999", true),
        (r#"{"multipleOf": 3}"#, "1e999999999", false),
        (r#"{"type": "integer", "minimum": 1e400}"#, "1.0e401", true),
        (r#"{"exclusiveMinimum": 0}"#, "-0.0", false),
        (r#"{"minimum": 0, "exclusiveMinimum": true}"#, "0", false),
        (r#"{"uniqueItems": true}"#, "[1, 1.0]", false),
    ];
    for (schema, value, valid) in cases {
        let found = Schema::new(&parse(schema)).validate(&parse(value));
        assert_eq!(found.violations().is_empty(), valid, "{schema} {value}");
        assert_eq!(found.is_valid(), valid, "{schema} {value}");
    }
}

#[test]
fn an_error_in_a_union_names_the_field_of_the_nearest_branch() {
    let branch =
        |kind, name: &str| json!({"properties": {"kind": {"const": kind}}, "required": [name]});
    let schema = json!({"anyOf": [{"type": "null"}, branch("a", "x"), branch("b", "y")]});
    assert_eq!(
        verdict(&schema, &json!({"kind": "b", "x": 1})),
        "/y: is required"
    );
    let schema = json!({"anyOf": [{"type": "null"}, {"type": "integer"}]});
    assert_eq!(
        verdict(&schema, &json!("a")),
        "top level: must be of type integer | null"
    );
}

#[test]
fn siblings_of_a_reference_count_from_2019_on() {
    let mut schema = json!({"$ref": "#/definitions/n", "minimum": 5, "definitions": {"n": {}}});
    assert_eq!(verdict(&schema, &json!(1)), "top level: must be at least 5");
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    assert_eq!(verdict(&schema, &json!(1)), "valid");
}

#[test]
fn what_cannot_be_checked_is_never_called_valid() {
    let broken = "the pattern ( is invalid or too slow to check";
    assert_eq!(verdict(&json!({"pattern": "("}), &json!("a")), broken);
    assert_eq!(
        verdict(&json!({"not": {"pattern": "("}}), &json!("a")),
        broken
    );
    assert_eq!(verdict(&json!({"pattern": "^(?!a)"}), &json!("b")), "valid");
}

#[test]
fn faults_depend_on_the_dialect() {
    let faults = |schema: &Value| {
        let faults = Schema::new(schema).faults();
        faults.into_iter().map(|it| it.pointer).collect::<Vec<_>>()
    };
    let mut schema =
        json!({"properties": {"t": {"items": [{}]}, "n": {"type": "int"}, "s": "string"}});
    assert_eq!(
        faults(&schema),
        ["/properties/t/items", "/properties/n/type", "/properties/s"]
    );
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    assert_eq!(faults(&schema), ["/properties/n/type", "/properties/s"]);
}

#[test]
fn examples_meet_their_constraints() {
    let cases = [
        (
            json!({"type": "string", "pattern": r"^[A-Z]{2}-\d{3}$"}),
            json!("AA-000"),
        ),
        (
            json!({"type": "string", "format": "date"}),
            json!("2025-01-11"),
        ),
        (
            json!({"type": "string", "maxLength": 2, "examples": ["long", "ok"]}),
            json!("ok"),
        ),
        (
            json!({"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1}),
            json!(0.5),
        ),
        (
            json!({"type": "integer", "minimum": 11, "multipleOf": 5}),
            json!(15),
        ),
        (
            json!({"items": {"type": "integer"}, "minItems": 2, "uniqueItems": true}),
            json!([1, 2]),
        ),
        (crate::model::postal(), json!({"country": "FR"})),
    ];
    for (schema, example) in cases {
        assert_eq!(Schema::new(&schema).example(), Some(example));
    }
    assert_eq!(
        Schema::new(&json!({"type": "integer", "minimum": 2, "maximum": 1})).example(),
        None
    );
}
