//! Reads the keywords of one subschema, as written.

use serde_json::Value;

/// Whether this very subschema is marked `pii` or `writeOnly`, or is a password.
pub fn is_marked_private(schema: &Value) -> bool {
    let marks = ["pii", "x-pii", "writeOnly"];
    marks.iter().any(|mark| schema[mark] == true) || schema["format"] == "password"
}

pub(super) fn count(limit: &Value) -> Option<usize> {
    limit.as_f64().map(|it| it as usize)
}

/// The schemas of the leading items and of the rest, in either way of writing a tuple.
pub(super) fn item_schemas(subschema: &Value) -> (&[Value], Option<&Value>) {
    match (subschema.get("prefixItems"), subschema.get("items")) {
        (_, Some(Value::Array(positions))) => (positions, subschema.get("additionalItems")),
        (Some(Value::Array(positions)), rest) => (positions, rest),
        (_, rest) => (&[], rest),
    }
}
