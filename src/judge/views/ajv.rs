//! What Ajv, the validator of opencode, needs of a schema in order to compile it.

use serde_json::Value;

use super::javascript;
use super::message_shapes::MemberShape::{Flag, ListOf, MapOf, Record, Such, Text};
use super::message_shapes::{MemberShape, NullMember};
use crate::protocol::schema::Schema;

const NEVER: MemberShape = Such(|_| false);
const NUMBER: MemberShape = Such(Value::is_number);
const SCHEMA: MemberShape = Such(is_schema);
/// In a list or a map of schemas, Ajv passes over any other value.
const NOT_NULL: MemberShape = Such(|it| !it.is_null());
const COMPILABLE: MemberShape = Record(
    &[],
    &[
        ("type", Such(is_type)),
        ("id", NEVER),
        ("$id", Such(|it| it.is_string() || it.is_null())),
        ("$anchor", Such(|it| it.as_str().is_none_or(is_anchor))),
        ("$ref", Text),
        (
            "enum",
            Such(|it| it.as_array().is_some_and(|it| !it.is_empty())),
        ),
        ("pattern", Such(|it| it.as_str().is_some_and(is_pattern))),
        ("format", Text),
        ("nullable", Flag),
        ("properties", MapOf(&NOT_NULL)),
        ("patternProperties", Such(is_pattern_map)),
        ("dependencies", MapOf(&NOT_NULL)),
        ("required", Such(Value::is_array)),
        ("items", Such(is_items)),
        ("uniqueItems", Flag),
        ("anyOf", ListOf(&NOT_NULL)),
        ("oneOf", ListOf(&NOT_NULL)),
        ("allOf", ListOf(&NOT_NULL)),
        ("not", SCHEMA),
        ("if", SCHEMA),
        ("then", SCHEMA),
        ("else", SCHEMA),
        ("contains", SCHEMA),
        ("additionalItems", SCHEMA),
        ("additionalProperties", SCHEMA),
        ("propertyNames", SCHEMA),
        ("minimum", NUMBER),
        ("maximum", NUMBER),
        ("exclusiveMinimum", NUMBER),
        ("exclusiveMaximum", NUMBER),
        ("multipleOf", NUMBER),
        ("minLength", NUMBER),
        ("maxLength", NUMBER),
        ("minItems", NUMBER),
        ("maxItems", NUMBER),
        ("minProperties", NUMBER),
        ("maxProperties", NUMBER),
    ],
);

/// The pointer of the first value that keeps the schema from compiling.
pub(super) fn uncompilable_place(schema: &Value) -> Option<String> {
    let schema = Schema::new(schema);
    let mut places = schema
        .walk_reachable()
        .filter(|place| place.value.is_object());
    places.find_map(|place| {
        let is_untyped_nullable = place.get("nullable").is_some() && place.get("type").is_none();
        let misfit = COMPILABLE.misfit(place.value, NullMember::Fault);
        let keyword = misfit.or_else(|| is_untyped_nullable.then(|| "/nullable".to_owned()))?;
        Some(place.pointer() + &keyword)
    })
}

fn is_schema(value: &Value) -> bool {
    value.is_object() || value.is_boolean()
}

fn is_items(value: &Value) -> bool {
    is_schema(value)
        || value
            .as_array()
            .is_some_and(|it| !it.contains(&Value::Null))
}

fn is_type(value: &Value) -> bool {
    const TYPES: [&str; 7] = [
        "string", "number", "integer", "boolean", "object", "array", "null",
    ];
    let is_name = |it: &Value| it.as_str().is_some_and(|name| TYPES.contains(&name));
    is_name(value) || value.as_array().is_some_and(|it| it.iter().all(is_name))
}

fn is_anchor(name: &str) -> bool {
    name.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_')
        && name
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || "-._".contains(it))
}

fn is_pattern(pattern: &str) -> bool {
    !javascript::is_refused_pattern(pattern)
}

/// The pattern of a schema that allows anything is never compiled.
fn is_pattern_map(value: &Value) -> bool {
    let allows_anything = |it: &Value| it == true || it.as_object().is_some_and(|it| it.is_empty());
    let fits = |(pattern, it): (&String, &Value)| {
        !it.is_null() && (allows_anything(it) || is_pattern(pattern))
    };
    value.as_object().is_some_and(|it| it.iter().all(fits))
}
