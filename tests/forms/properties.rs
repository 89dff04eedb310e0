//! Seeded properties. The `jsonschema` crate is the independent judge of validity.

use mcp_inspect::protocol::form::{Control, Form};
use mcp_inspect::protocol::schema::{Schema, Validation};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::generated::{arguments, doubtful_schema, input_schema, schema, value};
use crate::support::seeded;

fn judge(schema: &Value) -> jsonschema::Validator {
    jsonschema::options().offline().build(schema).unwrap()
}

type Step = (Index, u8, Index, &'static str);

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let texts = vec![
        "",
        "a",
        "1",
        "2.5",
        "true",
        "null",
        "[1]",
        r#"{"a": 1}"#,
        "{",
        "items",
    ];
    vec(
        (any::<Index>(), 0..16_u8, any::<Index>(), select(texts)),
        0..10,
    )
}

fn act(form: &mut Form, (row, action, choice, text): &Step) {
    if form.fields().is_empty() {
        return;
    }
    let field = row.get(form.fields()).clone();
    let path = field.pointer.as_str();
    let parent = path.rsplit_once('/').map_or(path, |(parent, _)| parent);
    match (action, &field.control) {
        (_, Control::AddItem) => drop(form.add_item(parent)),
        (_, Control::AddEntry) => drop(form.add_entry(parent, text)),
        (0, _) => form.unset(path),
        (1, _) => drop(form.set_empty(path)),
        (2, _) => form.remove(path),
        (3, _) => drop(form.move_item(path, true)),
        (4, _) => drop(form.undo()),
        (5, _) => drop(form.toggle_raw()),
        (6, _) => form.pick(
            path,
            field.variants.map(|it| choice.index(it.alternatives.len())),
        ),
        (_, Control::Choice(offers)) => form.choose(path, &choice.get(offers).value),
        (_, Control::Several(offers, _)) => form.tick(path, choice.index(offers.len())),
        (_, Control::Object { .. }) => form.toggle_fold(path),
        (_, Control::List { .. }) => drop(form.add_item(path)),
        (_, Control::Text(_) | Control::Json) => {
            form.type_text(path, text);
            form.settle(path);
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn validation_agrees_with_the_judge(schema in schema(), values in vec(value(), 12)) {
        let judge = judge(&schema);
        for value in &values {
            let ours = Schema::new(&schema).validate(value);
            prop_assert!(!matches!(ours, Validation::Unchecked(_)));
            prop_assert_eq!(ours.is_valid(), judge.is_valid(value), "{} {}", schema, value);
        }
    }

    #[test]
    fn faults_agree_with_the_meta_schemas(schemas in vec(doubtful_schema(), 5)) {
        for schema in schemas {
            let sound = |schema: &Value| Schema::new(schema).faults().is_empty();
            let judged = jsonschema::draft202012::meta::is_valid(&schema);
            prop_assert_eq!(sound(&schema), judged, "{}", schema);
            prop_assert!(judged || !Schema::new(&schema).is_plainly_valid(), "{}", schema);
            let older = json!({"$schema": "http://json-schema.org/draft-07/schema#", "not": schema});
            prop_assert_eq!(sound(&older), jsonschema::draft7::meta::is_valid(&older), "{}", older);
        }
    }

    #[test]
    fn an_example_is_valid(schema in schema()) {
        for example in [Schema::new(&schema).example(), Schema::new(&schema).full_example()] {
            let valid = example.as_ref().is_none_or(|it| judge(&schema).is_valid(it));
            prop_assert!(valid, "{} {:?}", schema, example);
        }
    }

    #[test]
    fn json_to_form_to_json_is_the_identity(
        schema in prop_oneof![input_schema(), schema(), doubtful_schema()],
        given in prop_oneof![9 => arguments(), 1 => value()],
    ) {
        let mut form = Form::new(Some(&schema));
        form.load(&given);
        prop_assert_eq!(form.arguments().map(Value::to_string), Some(given.to_string()), "{}", schema);
    }

    #[test]
    fn what_the_form_accepts_is_valid(schema in input_schema(), steps in steps()) {
        let (mut form, judge) = (Form::new(Some(&schema)), judge(&schema));
        for step in &steps {
            act(&mut form, step);
            if form.problems().is_empty() {
                prop_assert!(judge.is_valid(form.arguments().unwrap()), "{}", schema);
            }
        }
    }

    #[test]
    fn raw_json_holds_what_the_form_sends(
        schema in prop_oneof![input_schema(), doubtful_schema()],
        steps in steps(),
    ) {
        let mut form = Form::new(Some(&schema));
        steps.iter().for_each(|step| act(&mut form, step));
        let sent = form.arguments().cloned();
        for _ in 0..2 {
            prop_assert_eq!(form.toggle_raw().is_ok(), sent.is_some());
            prop_assert_eq!(form.arguments(), sent.as_ref());
        }
    }
}
