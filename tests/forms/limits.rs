//! Cyclic, huge and exponential schemas. Without their bounds, these tests would never end.

use std::sync::Arc;

use mcp_inspect::protocol::form::{Control, Form};
use mcp_inspect::protocol::schema::{Schema, Validation};
use serde_json::{Map, Value, json};

use crate::model::object;
use crate::support::english;

/// Sixty definitions, each made of two references to the next.
fn doubling(level: impl Fn(Value) -> Value) -> Value {
    let reference = |index: usize| json!({"$ref": format!("#/$defs/d{index}")});
    let levels = (0..60).map(|index| (format!("d{index}"), level(reference(index + 1))));
    let mut definitions: Map<_, _> = levels.collect();
    definitions.insert("d60".into(), json!({"type": "integer"}));
    let mut schema = object(json!({"x": reference(0)}), &["x"]);
    schema["$defs"] = definitions.into();
    schema
}

fn exercise(document: &Value) -> Form {
    let schema = Schema::new(document);
    schema.unused_definitions();
    schema.faults();
    for member in schema.view().members().iter().take(3) {
        assert!(english().say(&member.view().label()).len() < 10_000);
    }
    let mut form = Form::new(Some(document));
    form.fill_example();
    assert!(form.fields().len() < 50_000);
    form.reset();
    form
}

#[test]
fn exponential_schemas_give_a_form_that_checks() {
    for keyword in ["anyOf", "allOf"] {
        let mut form = exercise(&doubling(|next| json!({keyword: [next, next]})));
        form.set("/x", "7").unwrap();
        assert_eq!((form.problems(), form.unchecked()), (&[][..], None));
        form.set("/x", "seven").unwrap();
        assert_eq!(form.problems()[0].pointer, "/x");
    }
    let form = exercise(&doubling(|next| {
        object(json!({"a": next, "b": next}), &["a", "b"])
    }));
    assert!(!form.problems().is_empty());
    exercise(&doubling(
        |next| json!({"type": "array", "minItems": 2, "prefixItems": [next, next]}),
    ));
}

#[test]
fn a_schema_that_is_only_a_cycle_is_too_complex_to_check() {
    let cycles = [
        json!({"$ref": "#/properties/x"}),
        json!({"allOf": [{"$ref": "#/properties/x"}]}),
    ];
    for cycle in cycles {
        let mut form = exercise(&object(json!({"x": cycle}), &[]));
        form.set("/x", "1").unwrap();
        assert_eq!(
            english().say(form.unchecked().unwrap()),
            "the schema is too complex to check"
        );
    }
}

#[test]
fn a_schema_that_requires_itself_unfolds_a_few_levels() {
    let form = exercise(&object(json!({"next": {"$ref": "#"}}), &["next"]));
    assert_eq!(form.fields().len(), 9);
    assert_eq!(form.problems().len(), 1);
}

#[test]
fn a_deep_value_in_a_recursive_union_is_checked() {
    let branch = |extra: &str| object(json!({"x": {"$ref": "#"}, extra: {}}), &[]);
    let conditional = json!({"if": {"required": ["x"]}, "then": {"required": ["x"]}});
    let schema = json!({"anyOf": [branch("a"), branch("b"), branch("c")], "allOf": [conditional]});
    let nested = |depth| (0..depth).fold(json!(7), |inner, _| json!({"x": inner}));
    let mut form = exercise(&schema);
    form.load(&nested(50));
    assert_eq!(form.problems()[0].pointer, "/x".repeat(50));
    form.load(&nested(127));
    assert_eq!(form.arguments(), Some(&nested(127)));
    assert!(form.unchecked().is_some());
}

#[test]
fn a_product_of_unions_and_a_very_wide_object_are_bounded() {
    let union =
        |index| json!({"anyOf": [{"required": [format!("a{index}")]}, {"maxProperties": 9}]});
    let product = json!({"type": "object", "allOf": (0..40).map(union).collect::<Vec<_>>()});
    assert!(exercise(&product).problems().is_empty());
    let members: Map<_, _> = (0..20_000)
        .map(|it| (format!("m{it}"), json!({"type": "integer"})))
        .collect();
    assert_eq!(
        exercise(&object(members.into(), &[])).fields().len(),
        20_000
    );
}

#[test]
fn absurd_sizes_give_no_example() {
    let sizes = [
        ("string", "minLength"),
        ("array", "minItems"),
        ("object", "minProperties"),
    ];
    for (kind, keyword) in sizes {
        assert_eq!(
            Schema::new(&json!({"type": kind, keyword: 1e18})).example(),
            None
        );
    }
    let nested = json!({"type": "string", "pattern": "^((a{999}){999}){999}$"});
    let example = Schema::new(&nested).example().unwrap();
    assert!(example.to_string().len() < 20_000);
}

#[test]
fn a_pattern_that_backtracks_is_given_up() {
    let schema = json!({"pattern": r"^(a+)+(?=b)\1$"});
    let found = Schema::new(&schema).validate(&json!("a".repeat(60) + "c"));
    assert!(matches!(
        found,
        Validation::Unchecked(_) | Validation::Invalid(_)
    ));
}

#[test]
fn a_long_loaded_list_is_one_json_row_and_still_checked() {
    let schema = object(
        json!({"n": {"type": "array", "items": {"type": "integer"}}}),
        &[],
    );
    let mut items = vec![json!(1); 5_000];
    items[4_000] = json!("x");
    let mut form = Form::new(Some(&schema));
    form.load(&json!({"n": items}));
    assert_eq!(form.fields().len(), 1);
    assert_eq!(
        form.fields()[0].problem.as_ref().unwrap().pointer,
        "/n/4000"
    );
}

/// So many properties, each with a description of its own, that refer to `definition`.
fn sharing(definition: Value, count: usize) -> Value {
    let property = |index| {
        let optional = json!([{"$ref": "#/$defs/shared"}, {"type": "null"}]);
        let schema = json!({"anyOf": optional, "description": format!("Field {index}")});
        (format!("p{index}"), schema)
    };
    let mut schema = object(Map::from_iter((0..count).map(property)).into(), &[]);
    schema["$defs"] = json!({"shared": definition});
    schema
}

#[test]
fn properties_that_share_a_list_share_its_offers() {
    let values = || (0..2_000).map(|index| format!("v{index}"));
    let constants = Vec::from_iter(values().map(|it| json!({"const": it})));
    let listed = json!({"enum": Vec::from_iter(values())});
    let suggested = json!({"anyOf": [listed, {"type": "integer"}]});
    for definition in [listed, json!({"oneOf": constants}), suggested] {
        let mut form = Form::new(Some(&sharing(definition, 2_000)));
        form.set("/p7", "v1999").unwrap();
        assert_eq!(form.arguments(), Some(&json!({"p7": "v1999"})));
        assert_eq!(form.problems(), []);
        let [first, last] = ["/p0", "/p1999"].map(|it| match &form.field(it).unwrap().control {
            Control::Choice(offers) | Control::Text(offers) => offers,
            other => panic!("{other:?}"),
        });
        assert_eq!(first.len(), 2_000);
        assert!(Arc::ptr_eq(first, last));
    }
}

#[test]
fn properties_that_share_a_default_and_a_title_share_their_copies() {
    let definition = json!({"type": "string", "title": "Shared", "default": "text"});
    let form = Form::new(Some(&sharing(definition, 2)));
    let [first, last] = ["/p0", "/p1"].map(|it| form.field(it).unwrap().about.clone());
    assert_eq!(last.description.as_deref(), Some("Field 1"));
    assert!(Arc::ptr_eq(&first.title.unwrap(), &last.title.unwrap()));
    assert!(Arc::ptr_eq(&first.default.unwrap(), &last.default.unwrap()));
}

#[test]
fn a_property_keeps_its_own_notes_beside_a_shared_union() {
    let branch = |index| object(json!({"kind": {"const": index}}), &["kind"]);
    let document = sharing(json!({"oneOf": Vec::from_iter((0..40).map(branch))}), 3);
    let schema = Schema::new(&document);
    let [first, last] = ["p0", "p2"].map(|name| schema.view().child(name));
    assert!(std::ptr::eq(first.shapes(), last.shapes()));
    assert_eq!((last.shapes().len(), last.is_nullable()), (40, true));
    assert_eq!(last.text("description"), Some("Field 2"));
    assert!(last.parts().any(|part| part["description"] == "Field 2"));
    assert!(!last.parts().any(|part| part["description"] == "Field 0"));

    let mut form = Form::new(Some(&document));
    form.set("/p2/kind", "39").unwrap();
    assert_eq!(form.problems(), []);
    form.set("/p2/kind", "40").unwrap();
    assert_eq!(form.problems()[0].pointer, "/p2/kind");
}
