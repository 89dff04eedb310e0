//! What Ajv, the validator of opencode, needs of a schema in order to compile it.

use std::collections::HashSet;
use std::ptr;

use serde_json::Value;

use super::javascript;
use super::message_shapes::MemberShape::{Flag, ListOf, MapOf, Such, Text};
use super::message_shapes::{MemberShape, NullMember};
use crate::protocol::json::Lookup;
use crate::protocol::schema::{Schema, Type};

const OWN_META_SCHEMA: &str = "http://json-schema.org/draft-07/schema";
const NEVER: MemberShape = Such(|_| false);
const NUMBER: MemberShape = Such(Value::is_number);
const SCHEMA: MemberShape = Such(is_schema);
/// In a list or a map of schemas, Ajv passes over any other value.
const NOT_NULL: MemberShape = Such(|it| !it.is_null());
/// In the order in which they are compiled, each with its subschemas before the next.
const KEYWORDS: &[(&str, MemberShape)] = &[
    ("$id", Such(|it| it.is_string() || it.is_null())),
    ("type", Such(is_type)),
    ("nullable", Flag),
    ("id", NEVER),
    ("$ref", Text),
    ("enum", Such(is_choice)),
    ("not", SCHEMA),
    ("anyOf", ListOf(&NOT_NULL)),
    ("oneOf", ListOf(&NOT_NULL)),
    ("allOf", ListOf(&NOT_NULL)),
    ("if", SCHEMA),
    ("then", SCHEMA),
    ("else", SCHEMA),
    ("maximum", NUMBER),
    ("minimum", NUMBER),
    ("exclusiveMaximum", NUMBER),
    ("exclusiveMinimum", NUMBER),
    ("multipleOf", NUMBER),
    ("format", Text),
    ("maxLength", NUMBER),
    ("minLength", NUMBER),
    ("pattern", Such(|it| it.as_str().is_some_and(is_pattern))),
    ("maxItems", NUMBER),
    ("minItems", NUMBER),
    ("additionalItems", SCHEMA),
    ("items", Such(is_items)),
    ("contains", SCHEMA),
    ("uniqueItems", Flag),
    ("maxProperties", NUMBER),
    ("minProperties", NUMBER),
    ("required", Such(Value::is_array)),
    ("propertyNames", SCHEMA),
    ("additionalProperties", SCHEMA),
    ("dependencies", MapOf(&NOT_NULL)),
    ("properties", MapOf(&NOT_NULL)),
    ("patternProperties", Such(is_pattern_map)),
];

pub(super) enum CompileFault {
    DanglingReference,
    /// The pointer of the value that is refused.
    Invalid(String),
}

/// The first thing that keeps the schema from compiling.
pub(super) fn compile_fault(root: &Value) -> Option<CompileFault> {
    let schema = Schema::new(root);
    let invalid = |holder: &Value, rest: String| {
        let place = schema.walk().find(|it| ptr::eq(it.value, holder));
        CompileFault::Invalid(place.map(|it| it.pointer() + &rest).unwrap_or_default())
    };
    // Anchors are read from every subschema before any is compiled.
    let is_bad = |anchor: &Value| anchor.as_str().is_some_and(|it| !is_anchor(it));
    if schema.uses_any(&["$anchor"])
        && let Some(holder) = schema
            .walk()
            .find(|it| it.get("$anchor").is_some_and(is_bad))
    {
        return Some(invalid(holder.value, "/$anchor".to_owned()));
    }
    // Each subschema waits here with the keywords that it has left.
    let (mut pending, mut followed) = (vec![(root, KEYWORDS)], HashSet::new());
    while let Some((holder, mut keywords)) = pending.pop() {
        while let Some(&(key, shape)) = keywords.split_off_first() {
            let Some(value) = holder.member(key) else {
                continue;
            };
            let is_untyped_nullable = key == "nullable" && holder.member("type").is_none();
            let misfit = shape.misfit(value, NullMember::Fault);
            if let Some(rest) = misfit.or_else(|| is_untyped_nullable.then(String::new)) {
                return Some(invalid(holder, format!("/{key}{rest}")));
            }
            let subschemas = match (key, value) {
                ("$ref", Value::String(reference)) => match schema.resolve(reference) {
                    Some(target) if followed.insert(ptr::from_ref(target)) => vec![target],
                    None if !reference.starts_with(OWN_META_SCHEMA) => {
                        return Some(CompileFault::DanglingReference);
                    }
                    _ => Vec::new(),
                },
                _ => compiled_subschemas(holder, key, value),
            };
            if !subschemas.is_empty() {
                pending.push((holder, keywords));
                let compiled = subschemas.into_iter().filter(|it| !allows_anything(it));
                pending.extend(compiled.rev().map(|it| (it, KEYWORDS)));
                break;
            }
        }
    }
    None
}

/// Ajv leaves out a subschema that cannot change the outcome.
fn compiled_subschemas<'a>(holder: &Value, key: &str, value: &'a Value) -> Vec<&'a Value> {
    let has = |key| holder.member(key).is_some_and(|it| !allows_anything(it));
    match (key, value) {
        ("anyOf", Value::Array(branches)) if branches.iter().any(allows_anything) => Vec::new(),
        ("anyOf" | "oneOf" | "allOf" | "items", Value::Array(list)) => list.iter().collect(),
        ("properties" | "patternProperties" | "dependencies", Value::Object(map)) => {
            map.values().collect()
        }
        ("if", _) if has("then") || has("else") => vec![value],
        ("then" | "else", _) if holder.member("if").is_some() => vec![value],
        ("additionalItems", _) if holder.at("items").is_array() => vec![value],
        ("not" | "items" | "contains" | "propertyNames" | "additionalProperties", _) => vec![value],
        _ => Vec::new(),
    }
}

fn allows_anything(schema: &Value) -> bool {
    let is_rule = |key: &str| match key {
        "$id" => false,
        "const" | "$comment" => true,
        _ => KEYWORDS.iter().any(|(it, _)| *it == key),
    };
    schema == true
        || schema
            .as_object()
            .is_some_and(|it| !it.keys().any(|key| is_rule(key)))
}

fn is_choice(value: &Value) -> bool {
    value.as_array().is_some_and(|it| !it.is_empty())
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
    let is_name = |it: &Value| it.as_str().and_then(Type::named).is_some();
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
    let fits = |(pattern, it): (&String, &Value)| {
        !it.is_null() && (allows_anything(it) || is_pattern(pattern))
    };
    value.as_object().is_some_and(|it| it.iter().all(fits))
}
