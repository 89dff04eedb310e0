//! What a form sends for what is given at each pointer, beyond `cases.json`.

use mcp_inspect::protocol::form::{Control, FieldPlace, FieldState, Form};
use serde_json::{Value, json};

use crate::support::{english, french};

pub fn object(properties: Value, required: &[&str]) -> Value {
    json!({"type": "object", "properties": properties, "required": required})
}

pub fn filled(schema: &Value, typed: &[(&str, &str)]) -> Form {
    let mut form = Form::new(Some(schema));
    typed
        .iter()
        .for_each(|(path, text)| form.set(path, text).unwrap());
    form
}

/// The compact arguments, or the problems in English.
pub fn outcome(form: &Form) -> String {
    let problems = form
        .problems()
        .iter()
        .map(|it| english().say(&it.located()));
    match problems.collect::<Vec<_>>() {
        none if none.is_empty() => form.arguments().unwrap().to_string(),
        problems => problems.join("\n"),
    }
}

fn sends(schema: &Value, typed: &[(&str, &str)]) -> String {
    outcome(&filled(schema, typed))
}

fn field_sends(schema: Value, text: &str) -> String {
    sends(&object(json!({"x": schema}), &[]), &[("/x", text)])
}

#[test]
fn several_types_take_the_first_that_fits_and_a_string_last() {
    let mixed = json!({"type": ["string", "boolean", "integer", "array"]});
    for (text, sent) in [
        ("12", "12"),
        ("true", "true"),
        ("[1]", "[1]"),
        ("2.5", r#""2.5""#),
    ] {
        assert_eq!(
            field_sends(mixed.clone(), text),
            format!(r#"{{"x":{sent}}}"#)
        );
    }
    let bounded = json!({"anyOf": [{"type": "string"}, {"type": "integer", "minimum": 10}]});
    assert_eq!(field_sends(bounded, "5"), r#"{"x":"5"}"#);
}

#[test]
fn an_untyped_field_reads_json_or_else_text() {
    assert_eq!(field_sends(json!({}), "null"), r#"{"x":null}"#);
    assert_eq!(field_sends(json!({}), r#""7""#), r#"{"x":"7"}"#);
    assert_eq!(field_sends(json!({}), "{oops"), r#"{"x":"{oops"}"#);
}

#[test]
fn typed_null_is_null_where_no_string_is_allowed() {
    assert_eq!(
        field_sends(json!({"type": ["integer", "null"]}), "null"),
        r#"{"x":null}"#
    );
    let list = json!({"anyOf": [{"type": "array"}, {"type": "null"}]});
    assert_eq!(field_sends(list, "null"), r#"{"x":null}"#);
}

#[test]
fn a_number_is_what_json_calls_one() {
    assert_eq!(
        field_sends(json!({"type": "number"}), " -0.50 "),
        r#"{"x":-0.50}"#
    );
    for text in ["007", "NaN", "0x10", "."] {
        assert_eq!(
            field_sends(json!({"type": "number"}), text),
            "/x: must be of type number"
        );
    }
    assert!(field_sends(json!({"type": "number"}), "1,5").contains("a decimal point"));
}

#[test]
fn required_containers_go_empty_only_where_that_is_valid() {
    let schema = object(
        json!({"tags": {"type": "array"}, "extra": {"type": "object"}}),
        &["tags", "extra"],
    );
    assert_eq!(sends(&schema, &[]), r#"{"tags":[],"extra":{}}"#);
    let schema = object(json!({"tags": {"type": "array", "minItems": 1}}), &["tags"]);
    assert_eq!(sends(&schema, &[]), "/tags: must have at least 1 item");
    let schema = object(
        json!({"order": object(json!({"id": {"type": "string"}}), &["id"])}),
        &["order"],
    );
    assert_eq!(sends(&schema, &[]), "/order/id: is required");
}

#[test]
fn an_optional_object_goes_when_its_last_member_is_emptied() {
    let wrap = object(json!({"layers": {"type": "integer"}}), &["layers"]);
    let schema = object(json!({"wrap": wrap}), &[]);
    assert_eq!(
        sends(&schema, &[("/wrap/layers", "3"), ("/wrap/layers", "")]),
        "{}"
    );
}

#[test]
fn a_default_that_breaks_its_own_schema_is_not_sent() {
    let schema = object(json!({"n": {"type": "integer", "default": "ten"}}), &["n"]);
    assert_eq!(sends(&schema, &[]), "/n: is required");
}

#[test]
fn an_undeclared_name_is_refused_unless_others_are_taken() {
    let mut schema = object(json!({"query": {"type": "string"}}), &[]);
    let refusal = "/qeury: is not declared by the schema; did you mean query?";
    assert_eq!(sends(&schema, &[("/qeury", "a")]), refusal);
    assert_eq!(
        filled(&schema, &[("/qeury", "a")]).arguments(),
        Some(&json!({"qeury": "a"}))
    );
    schema["additionalProperties"] = json!(true);
    assert_eq!(sends(&schema, &[("/other", "4")]), r#"{"other":4}"#);
    let bare = json!({"type": "object"});
    assert_eq!(
        sends(&bare, &[("/x", "1")]),
        "/x: is not declared by the schema"
    );
    assert_eq!(
        sends(&object(json!({"x": bare}), &[]), &[("/x/y", "1")]),
        r#"{"x":{"y":1}}"#
    );
}

#[test]
fn patterned_members_take_their_own_type() {
    let schema = json!({
        "type": "object",
        "patternProperties": {"^n_": {"type": "integer"}, "^s_": {"type": "string"}},
        "additionalProperties": false,
    });
    assert_eq!(
        sends(&schema, &[("/n_a", "1"), ("/s_a", "1")]),
        r#"{"n_a":1,"s_a":"1"}"#
    );
    assert_eq!(sends(&schema, &[("/z", "1")]), "/z: is not allowed here");
}

#[test]
fn json_at_a_list_can_be_edited_further() {
    let line = object(
        json!({"part": {"type": "string"}, "qty": {"default": 1}}),
        &["part", "qty"],
    );
    let schema = object(json!({"lines": {"type": "array", "items": line}}), &[]);
    let typed = [
        ("/lines", r#"[{"part": "a"}]"#),
        ("/lines/-/part", "b"),
        ("/lines/0/qty", "3"),
    ];
    assert_eq!(
        sends(&schema, &typed),
        r#"{"lines":[{"part":"a","qty":3},{"part":"b","qty":1}]}"#
    );
}

#[test]
fn a_gap_in_a_list_is_refused_at_the_gap() {
    let schema = object(
        json!({"n": {"type": "array", "items": {"type": "integer"}}}),
        &[],
    );
    let refusal = "/n/0: needs a value: fill it in or remove it";
    assert_eq!(sends(&schema, &[("/n/1", "4")]), refusal);
    assert_eq!(
        sends(&schema, &[("/n/1", "4"), ("/n/0", "3")]),
        r#"{"n":[3,4]}"#
    );
    for path in ["/n/first", "/n/99999999999", "/n/0/x", "/n/-1"] {
        assert_eq!(
            Form::new(Some(&schema)).set(path, "1").unwrap_err().pointer,
            path
        );
    }
}

#[test]
fn a_draft_07_tuple_types_each_position_and_its_rest() {
    let mut schema = object(
        json!({"t": {
            "type": "array",
            "items": [{"type": "string"}, {"type": "integer"}],
            "additionalItems": {"type": "boolean"},
        }}),
        &[],
    );
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    assert_eq!(sends(&schema, &[("/t/0", "1")]), r#"{"t":["1"]}"#);
    let typed = [("/t/0", "1"), ("/t/1", "1"), ("/t/2", "true")];
    assert_eq!(sends(&schema, &typed), r#"{"t":["1",1,true]}"#);
}

pub fn postal() -> Value {
    json!({
        "type": "object",
        "properties": {"country": {"enum": ["FR", "US"]}},
        "required": ["country"],
        "if": {"properties": {"country": {"const": "US"}}, "required": ["country"]},
        "then": {"properties": {"zip": {"type": "string"}}, "required": ["zip"]},
        "else": {"properties": {"code": {"type": "integer"}}},
    })
}

#[test]
fn a_condition_brings_its_fields_in_any_order() {
    let sent = r#"{"country":"US","zip":"10001"}"#;
    assert_eq!(
        sends(&postal(), &[("/zip", "10001"), ("/country", "US")]),
        sent
    );
    assert_eq!(sends(&postal(), &[("/country", "US")]), "/zip: is required");
    let refusal = "/zip: belongs to another variant than the one in force";
    assert_eq!(
        sends(&postal(), &[("/zip", "10001"), ("/country", "FR")]),
        refusal
    );
}

#[test]
fn a_dependent_requirement_marks_its_field() {
    let mut schema = object(
        json!({"card": {"type": "string"}, "expiry": {"type": "string"}}),
        &[],
    );
    schema["dependentRequired"] = json!({"card": ["expiry"]});
    assert!(!filled(&schema, &[]).field("/expiry").unwrap().required);
    let form = filled(&schema, &[("/card", "4")]);
    assert!(form.field("/expiry").unwrap().required);
    assert_eq!(outcome(&form), "/expiry: is required when card is given");
}

#[test]
fn a_union_of_requirements_accepts_either() {
    let mut schema = object(
        json!({"id": {"type": "integer"}, "name": {"type": "string"}}),
        &[],
    );
    schema["oneOf"] = json!([{"required": ["id"]}, {"required": ["name"]}]);
    assert_eq!(sends(&schema, &[("/name", "7")]), r#"{"name":"7"}"#);
    let both = "top level: fits 2 alternatives, and must fit exactly one";
    assert_eq!(sends(&schema, &[("/name", "7"), ("/id", "7")]), both);
}

#[test]
fn branches_with_the_same_names_are_told_apart_by_their_values() {
    let branch = |kind| object(json!({"at": {"type": kind}}), &["at"]);
    let schema = object(
        json!({"x": {"anyOf": [branch("integer"), branch("boolean")]}}),
        &[],
    );
    assert_eq!(sends(&schema, &[("/x/at", "true")]), r#"{"x":{"at":true}}"#);
}

#[test]
fn names_that_need_escaping_or_look_like_keywords_are_fields() {
    let schema = object(
        json!({"a/b~c": {"type": "integer"}, "anyOf": {"type": "string"}, "": {}}),
        &[],
    );
    let typed = [("/a~1b~0c", "1"), ("/anyOf", "2"), ("/", "3")];
    assert_eq!(sends(&schema, &typed), r#"{"a/b~c":1,"anyOf":"2","":3}"#);
}

#[test]
fn only_what_is_free_form_gets_a_json_editor() {
    let schema = object(
        json!({
            "any": {},
            "free": {"type": "object", "additionalProperties": true},
            "lost": {"$ref": "other.json"},
            "map": {"type": "object", "additionalProperties": {"type": "string"}},
            "list": {"type": "array"},
            "either": {"anyOf": [{"type": "string"}, {"type": "array"}]},
        }),
        &[],
    );
    let form = Form::new(Some(&schema));
    let editors = form
        .fields()
        .iter()
        .filter(|it| it.control == Control::Json);
    assert_eq!(
        editors.map(|it| &it.name).collect::<Vec<_>>(),
        ["any", "free", "lost"]
    );
}

#[test]
fn a_broken_reference_is_a_caveat_and_not_a_refusal() {
    let form = filled(
        &object(json!({"x": {"$ref": "#/nowhere"}}), &[]),
        &[("/x", "[1]")],
    );
    assert_eq!(outcome(&form), r#"{"x":[1]}"#);
    let reason = english().say(form.unchecked().unwrap());
    assert_eq!(
        reason,
        "the schema refers to #/nowhere, which it does not contain"
    );
}

#[test]
fn a_missing_or_absurd_schema_still_sends_an_object() {
    for schema in [
        None,
        Some(json!(7)),
        Some(json!({})),
        Some(json!({"properties": 3})),
    ] {
        assert_eq!(outcome(&Form::new(schema.as_ref())), "{}");
    }
}

#[test]
fn a_field_tells_its_bounds_and_its_problem_in_french() {
    let count = json!({
        "type": "integer", "minimum": 1, "exclusiveMaximum": 10, "default": 2,
        "description": "How many",
    });
    let form = filled(&object(json!({"count": count}), &[]), &[("/count", "0")]);
    let field = form.field("/count").unwrap();
    let bounds: Vec<_> = field
        .about
        .bounds
        .iter()
        .map(|it| french().say(it))
        .collect();
    assert_eq!(bounds, ["≥ 1", "< 10"]);
    assert_eq!(field.about.description.as_deref(), Some("How many"));
    assert_eq!(
        french().say(&field.problem.as_ref().unwrap().message),
        "doit valoir au moins 1"
    );
    assert_eq!(
        (field.place, field.state),
        (FieldPlace::Member, FieldState::Set)
    );
}

#[test]
fn secrets_are_masked_by_mark_and_by_name() {
    let text = json!({"type": "string"});
    let schema = object(
        json!({
            "api_key": text,
            "max_tokens": {"type": "integer"},
            "word": {"anyOf": [{"type": "string", "format": "password"}, {"type": "null"}]},
            "who": {"type": "object", "pii": true, "properties": {"name": text}},
        }),
        &[],
    );
    let typed = [
        ("/api_key", "a"),
        ("/max_tokens", "5"),
        ("/word", "b"),
        ("/who/name", "c"),
    ];
    let form = filled(&schema, &typed);
    let masked = json!({"api_key": "••••••", "max_tokens": 5, "word": "••••••", "who": "••••••"});
    assert_eq!(form.masked_arguments(), Some(masked));
    assert!(form.field("/who/name").unwrap().secret);
}
