//! The edits that the screen makes.

use mcp_inspect::protocol::form::{Control, FieldPlace, FieldState, Form};
use serde_json::{Value, json};

use crate::model::{filled, object, outcome, postal};
use crate::support::english;

fn rows(form: &Form) -> Vec<&str> {
    form.fields().iter().map(|it| it.pointer.as_str()).collect()
}

fn shapes() -> Value {
    let branch = |kind, size: &str| {
        object(
            json!({"kind": {"const": kind}, size: {"type": "number"}}),
            &["kind", size],
        )
    };
    object(
        json!({"shape": {"oneOf": [branch("disc", "radius"), branch("tile", "side")]}}),
        &["shape"],
    )
}

#[test]
fn a_value_follows_a_field_that_the_server_renamed() {
    let taking = |name: &str| object(json!({name: {"type": "string"}}), &[name]);
    let mut form = Form::new(Some(&taking("q")));
    form.type_text("/q", "sea");
    form.set_schema(Some(&taking("query")));
    assert!(form.field("/q").unwrap().is_renamable());
    assert!(!form.field("/query").unwrap().is_renamable());
    assert_eq!(form.rename("/q", "query").unwrap(), "/query");
    assert_eq!(outcome(&form), r#"{"query":"sea"}"#);
    assert_eq!(rows(&form), ["/query"]);
}

#[test]
fn unset_null_and_empty_are_three_states() {
    let mut form = Form::new(Some(&object(
        json!({"a": {"type": ["string", "null"]}}),
        &[],
    )));
    let seen = |form: &Form| (form.field("/a").unwrap().state, outcome(form));
    form.choose("/a", &Value::Null);
    assert_eq!(seen(&form), (FieldState::Null, r#"{"a":null}"#.into()));
    assert!(form.set_empty("/a"));
    assert_eq!(seen(&form), (FieldState::Set, r#"{"a":""}"#.into()));
    form.unset("/a");
    assert_eq!(seen(&form), (FieldState::Unset, "{}".into()));
    form.type_text("/a", "x");
    form.type_text("/a", "");
    assert_eq!(seen(&form), (FieldState::Unset, "{}".into()));
}

#[test]
fn a_required_default_can_be_withheld_and_restored() {
    let mut form = Form::new(Some(&object(
        json!({"n": {"type": "integer", "default": 2}}),
        &["n"],
    )));
    assert_eq!(form.field("/n").unwrap().state, FieldState::Defaulted);
    form.unset("/n");
    assert_eq!(outcome(&form), "/n: is required");
    form.unset("/n");
    assert_eq!(outcome(&form), r#"{"n":2}"#);
}

#[test]
fn unfolding_an_optional_object_sets_nothing() {
    let mut schema = object(
        json!({"name": {"type": "string"}, "next": {"$ref": "#"}}),
        &["name"],
    );
    schema["properties"]["name"]["default"] = json!("a");
    let mut form = Form::new(Some(&schema));
    assert_eq!(rows(&form), ["/name", "/next"]);
    form.toggle_fold("/next");
    assert_eq!(rows(&form), ["/name", "/next", "/next/name", "/next/next"]);
    assert_eq!(outcome(&form), r#"{"name":"a"}"#);
    assert!(form.set_empty("/next"));
    assert_eq!(outcome(&form), r#"{"name":"a","next":{"name":"a"}}"#);
}

#[test]
fn items_are_added_moved_and_removed() {
    let list = json!({"type": "array", "items": {"type": "integer"}, "maxItems": 3});
    let mut form = Form::new(Some(&object(json!({"n": list}), &[])));
    for text in ["1", "2", "3"] {
        let item = form.add_item("/n").unwrap();
        assert_eq!(form.problems()[0].pointer, item);
        form.type_text(&item, text);
    }
    assert_eq!(rows(&form), ["/n", "/n/0", "/n/1", "/n/2"]);
    assert_eq!(form.move_item("/n/2", true).as_deref(), Some("/n/1"));
    assert_eq!(form.move_item("/n/2", false), None);
    form.remove("/n/0");
    assert_eq!(outcome(&form), r#"{"n":[3,2]}"#);
    assert_eq!(rows(&form), ["/n", "/n/0", "/n/1", "/n/-"]);
    form.remove("/n/0");
    form.remove("/n/0");
    assert_eq!(outcome(&form), "{}");
}

#[test]
fn adding_to_a_required_default_keeps_the_default() {
    let list = json!({"type": "array", "items": {"type": "integer"}, "default": [1]});
    let mut form = Form::new(Some(&object(json!({"n": list}), &["n"])));
    let item = form.add_item("/n").unwrap();
    form.type_text(&item, "2");
    assert_eq!(outcome(&form), r#"{"n":[1,2]}"#);
}

#[test]
fn a_list_of_choices_is_ticked_in_order() {
    let list = json!({"type": "array", "items": {"enum": ["a", "b", "c"]}});
    let mut form = Form::new(Some(&object(json!({"x": list}), &[])));
    [2, 0, 1, 0]
        .into_iter()
        .for_each(|offer| form.tick("/x", offer));
    assert_eq!(outcome(&form), r#"{"x":["c","b"]}"#);
    assert_eq!(rows(&form), ["/x"]);
    [1, 2].into_iter().for_each(|offer| form.tick("/x", offer));
    assert_eq!(outcome(&form), "{}");
    form.load(&json!({"x": ["a", "a"]}));
    assert_eq!(rows(&form), ["/x", "/x/0", "/x/1", "/x/-"]);
}

#[test]
fn changing_branch_puts_its_fields_aside_and_brings_them_back() {
    let mut form = Form::new(Some(&shapes()));
    assert_eq!(outcome(&form), "/shape: is required");
    form.type_text("/shape/radius", "2");
    form.pick("/shape", Some(1));
    assert_eq!(rows(&form), ["/shape", "/shape/kind", "/shape/side"]);
    assert_eq!(outcome(&form), "/shape/side: is required");
    assert_eq!(
        form.field("/shape/kind").unwrap().place,
        FieldPlace::Discriminator
    );
    form.choose("/shape/kind", &json!("disc"));
    assert_eq!(
        form.arguments(),
        Some(&json!({"shape": {"kind": "disc", "radius": 2}}))
    );
    let variants = form.field("/shape").unwrap().variants.clone().unwrap();
    let labels = variants
        .alternatives
        .iter()
        .map(|it| english().say(&it.label));
    assert_eq!(labels.collect::<Vec<_>>(), ["disc", "tile"]);
}

#[test]
fn an_unknown_discriminator_is_told_every_branch() {
    let form = filled(&shapes(), &[("/shape/kind", "star"), ("/shape/side", "1")]);
    assert_eq!(outcome(&form), "/shape/kind: must be one of disc | tile");
}

#[test]
fn a_choice_that_turns_a_condition_swaps_its_fields() {
    let mut form = filled(&postal(), &[("/country", "US"), ("/zip", "1")]);
    form.choose("/country", &json!("FR"));
    assert_eq!(rows(&form), ["/country", "/code"]);
    form.choose("/country", &json!("US"));
    assert_eq!(outcome(&form), r#"{"country":"US","zip":"1"}"#);
}

#[test]
fn a_type_picked_by_hand_rereads_the_text() {
    let mut form = filled(
        &object(json!({"x": {"type": ["integer", "string"]}}), &[]),
        &[("/x", "12")],
    );
    form.pick("/x", Some(1));
    assert_eq!(outcome(&form), r#"{"x":"12"}"#);
    form.pick("/x", None);
    assert_eq!(outcome(&form), r#"{"x":12}"#);
}

#[test]
fn a_look_at_the_raw_json_loses_nothing() {
    let mut form = Form::new(Some(&shapes()));
    form.type_text("/shape/radius", "2");
    form.pick("/shape", Some(1));
    form.type_text("/shape/side", "wide");
    form.toggle_raw().unwrap();
    assert_eq!(form.fields()[0].control, Control::Json);
    assert_eq!(outcome(&form), "/shape/side: must be of type number");
    form.toggle_raw().unwrap();
    form.pick("/shape", Some(0));
    assert_eq!(form.field("/shape/radius").unwrap().text, "2");
}

#[test]
fn raw_json_that_does_not_parse_stays_and_sends_nothing() {
    let mut form = Form::new(Some(&shapes()));
    form.toggle_raw().unwrap();
    form.type_text("", r#"{"shape": }"#);
    let refusal = english().say(&form.toggle_raw().unwrap_err());
    assert_eq!(refusal, "is not valid JSON at line 1, column 11");
    assert_eq!((form.is_raw(), form.arguments()), (true, None));
    form.type_text("", r#"{"shape": {"side": 1.50, "kind": "tile"}}"#);
    form.toggle_raw().unwrap();
    assert_eq!(outcome(&form), r#"{"shape":{"side":1.50,"kind":"tile"}}"#);
}

#[test]
fn undo_takes_back_a_word_at_a_time() {
    let mut form = Form::new(Some(&object(json!({"a": {"type": "string"}}), &[])));
    let text = "one two";
    (1..=text.len()).for_each(|end| form.type_text("/a", &text[..end]));
    assert_eq!(form.undo().as_deref(), Some("/a"));
    assert_eq!(outcome(&form), r#"{"a":"one "}"#);
    form.undo();
    assert_eq!((outcome(&form), form.undo()), ("{}".into(), None));
    form.redo();
    form.redo();
    assert_eq!(outcome(&form), r#"{"a":"one two"}"#);
}

#[test]
fn a_draft_survives_a_new_schema() {
    let text = json!({"type": "string"});
    let mut form = filled(
        &object(json!({"a": text, "b": text}), &[]),
        &[("/a", "1"), ("/b", "2")],
    );
    form.set_schema(Some(&object(json!({"a": {"type": "integer"}}), &[])));
    assert_eq!(outcome(&form), "/b: is not declared by the schema");
    form.remove("/b");
    assert_eq!(outcome(&form), r#"{"a":1}"#);
}

#[test]
fn an_example_is_valid_and_can_be_undone() {
    let mut form = Form::new(Some(&shapes()));
    assert!(form.fill_example());
    assert_eq!(outcome(&form), r#"{"shape":{"kind":"disc","radius":1}}"#);
    form.undo();
    assert_eq!(form.arguments(), Some(&json!({})));
    assert!(!Form::new(Some(&object(json!({"a": false}), &["a"]))).fill_example());
}
