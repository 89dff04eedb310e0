//! Generators of schemas and values over a tiny vocabulary, so that the two often meet.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use serde_json::{Map, Value, json};

pub const NAMES: [&str; 3] = ["a", "b", "items"];

fn scalar() -> impl Strategy<Value = Value> {
    let scalars = json!([
        null, true, false, 0, 1, 2, -3, 2.5, 4.0, "", "a", "12", "null", "é\n"
    ]);
    select(scalars.as_array().unwrap().clone())
}

fn members(member: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    vec((select(&NAMES[..]), member), 0..4).prop_map(Value::from_iter)
}

pub fn value() -> impl Strategy<Value = Value> {
    scalar().prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(Value::from),
            members(inner)
        ]
    })
}

pub fn arguments() -> impl Strategy<Value = Value> {
    members(value())
}

fn keyword(
    name: &'static str,
    value: impl Strategy<Value = Value> + 'static,
) -> BoxedStrategy<(&'static str, Value)> {
    value.prop_map(move |value| (name, value)).boxed()
}

fn assertion() -> impl Strategy<Value = (&'static str, Value)> {
    let types = vec![
        "null", "boolean", "integer", "number", "string", "array", "object",
    ];
    let sizes = [
        "minLength",
        "maxLength",
        "minItems",
        "maxItems",
        "minProperties",
        "maxProperties",
    ];
    let bounds = [
        "minimum",
        "maximum",
        "exclusiveMinimum",
        "exclusiveMaximum",
        "multipleOf",
    ];
    let names = || subsequence(NAMES.to_vec(), 0..3).prop_map(Value::from);
    prop_oneof![
        4 => keyword("type", select(types.clone()).prop_map(Value::from)),
        2 => keyword("type", subsequence(types, 1..4).prop_map(Value::from)),
        1 => keyword("enum", vec(scalar(), 1..4).prop_map(Value::from)),
        1 => keyword("const", scalar()),
        1 => keyword("default", value()),
        2 => keyword("required", names()),
        1 => keyword("dependentRequired", members(names())),
        1 => Just(("uniqueItems", json!(true))),
        1 => Just(("pattern", json!("^[a-z]"))),
        1 => (select(sizes.to_vec()), (0..3).prop_map(Value::from)),
        1 => (select(bounds.to_vec()), select(vec![json!(0.5), json!(1), json!(2)])),
    ]
}

/// Valid in 2020-12. A reference to the root only stands where it has a smaller value to judge.
pub fn schema() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        1 => any::<bool>().prop_map(Value::from),
        9 => vec(assertion(), 0..3).prop_map(Value::from_iter),
    ];
    leaf.prop_recursive(3, 24, 3, |inner| {
        let child = prop_oneof![9 => inner.clone(), 1 => Just(json!({"$ref": "#"}))].boxed();
        let children = [
            "items",
            "additionalProperties",
            "contains",
            "unevaluatedProperties",
            "unevaluatedItems",
        ];
        let branches = vec(inner.clone(), 1..4).prop_map(Value::from);
        let applicator = prop_oneof![
            4 => keyword("properties", members(child.clone())),
            1 => keyword("prefixItems", vec(child.clone(), 1..3).prop_map(Value::from)),
            1 => keyword("patternProperties", child.clone().prop_map(|it| json!({"^[ab]": it}))),
            1 => keyword("dependentSchemas", members(inner.clone())),
            3 => (select(children.to_vec()), child),
            3 => (select(vec!["anyOf", "oneOf", "allOf"]), branches),
            2 => (select(vec!["not", "if", "then", "else", "propertyNames"]), inner),
        ];
        vec(prop_oneof![2 => applicator, 1 => assertion()], 1..4).prop_map(Value::from_iter)
    })
}

pub fn input_schema() -> impl Strategy<Value = Value> {
    let required = subsequence(NAMES.to_vec(), 0..2);
    ([schema(), schema(), schema()], required).prop_map(|(members, required)| {
        let properties: Map<_, _> = NAMES.map(str::to_owned).into_iter().zip(members).collect();
        json!({"type": "object", "properties": properties, "required": required})
    })
}

/// Any JSON under any keyword.
pub fn doubtful_schema() -> impl Strategy<Value = Value> {
    let keywords = "type enum required properties items prefixItems additionalItems anyOf not if \
        minimum exclusiveMinimum multipleOf minLength uniqueItems title examples $defs definitions \
        dependencies dependentRequired additionalProperties contains minContains deprecated";
    let keywords: Vec<_> = keywords.split_whitespace().collect();
    let leaf = prop_oneof![3 => value(), 1 => Just(json!("string")), 2 => Just(json!({}))];
    leaf.prop_recursive(3, 8, 2, move |inner| {
        let argument = prop_oneof![
            3 => inner.clone(),
            1 => vec(inner.clone(), 0..3).prop_map(Value::from),
            1 => members(inner),
        ];
        vec((select(keywords.clone()), argument), 0..3).prop_map(Value::from_iter)
    })
}
