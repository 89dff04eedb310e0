//! The keywords that judge a value by themselves, with no subschema.

use std::cmp::Ordering;
use std::collections::HashSet;

use serde_json::{Number, Value};

use super::decimal::{ByValue, is_multiple};
use super::lexical::{matches_format, matches_pattern};
use super::wording::{literal, literals, types_label};
use super::{Breach, Types, compare_numbers, same_value};
use crate::base::i18n::Message;
use crate::msg;

/// Whether `format` is checked. JSON Schema makes it a mere annotation, but most servers enforce it on arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formats {
    Ignored,
    Asserted,
}

pub(super) enum Assertion {
    Holds,
    Fails(Breach, Message),
    Unknown(Message),
}

/// Applies one `keyword` of `schema`, whose value is `argument`, to `value`.
pub(super) fn assert(
    schema: &Value,
    (keyword, argument): (&str, &Value),
    value: &Value,
    formats: Formats,
) -> Assertion {
    let failure = match (keyword, argument, value) {
        ("type", ..) if !Types::declared(argument).accepts(value) => {
            let expected = types_label(Types::declared(argument));
            return Assertion::Fails(Breach::Type, msg!("schema-type", expected = expected));
        }
        ("const", ..) if !same_value(argument, value) => {
            let message = msg!("schema-const", expected = literal(argument));
            return Assertion::Fails(Breach::Choice, message);
        }
        ("enum", Value::Array(options), _) if !options.iter().any(|it| same_value(it, value)) => {
            return Assertion::Fails(Breach::Choice, outside(options.iter()));
        }
        ("pattern", Value::String(pattern), Value::String(text)) => {
            let Some(matches) = matches_pattern(pattern, text) else {
                return Assertion::Unknown(msg!("schema-bad-pattern", pattern = literal(argument)));
            };
            (!matches).then(|| msg!("schema-pattern", pattern = literal(argument)))
        }
        ("format", Value::String(format), Value::String(text)) if formats == Formats::Asserted => {
            (!matches_format(format, text)).then(|| msg!("schema-format", format = format))
        }
        ("multipleOf", Value::Number(step), Value::Number(number)) => {
            let Some(divides) = is_multiple(number, step) else {
                return Assertion::Unknown(msg!("schema-too-complex"));
            };
            (!divides).then(|| msg!("schema-multiple", step = step.as_str()))
        }
        ("uniqueItems", Value::Bool(true), Value::Array(items)) => {
            let mut seen = HashSet::new();
            let repeated = items.iter().position(|item| !seen.insert(ByValue(item)));
            repeated.map(|index| msg!("schema-unique", index = index.to_string()))
        }
        (_, Value::Number(limit), Value::Number(number)) => bound(schema, keyword, limit, number),
        (_, Value::Number(limit), _) => size(keyword, limit, value),
        _ => None,
    };
    failure.map_or(Assertion::Holds, |it| {
        Assertion::Fails(Breach::Constraint, it)
    })
}

pub(super) fn outside<'a>(options: impl ExactSizeIterator<Item = &'a Value>) -> Message {
    match options.len() {
        0 => msg!("schema-never"),
        _ => msg!("schema-enum", options = literals(options)),
    }
}

fn bound(schema: &Value, keyword: &str, limit: &Number, number: &Number) -> Option<Message> {
    // Draft-04 makes a bound exclusive with a flag beside it.
    let flagged = |flag| schema.get(flag) == Some(&Value::Bool(true));
    let keyword = match keyword {
        "minimum" if flagged("exclusiveMinimum") => "exclusiveMinimum",
        "maximum" if flagged("exclusiveMaximum") => "exclusiveMaximum",
        other => other,
    };
    let order = compare_numbers(number, limit);
    let message = match keyword {
        "minimum" if order.is_lt() => msg!("schema-minimum", limit = limit.as_str()),
        "maximum" if order.is_gt() => msg!("schema-maximum", limit = limit.as_str()),
        "exclusiveMinimum" if order.is_le() => msg!("schema-above", limit = limit.as_str()),
        "exclusiveMaximum" if order.is_ge() => msg!("schema-below", limit = limit.as_str()),
        _ => return None,
    };
    Some(message)
}

fn size(keyword: &str, limit: &Number, value: &Value) -> Option<Message> {
    let size = match (keyword, value) {
        ("minLength" | "maxLength", Value::String(text)) => text.chars().count(),
        ("minItems" | "maxItems", Value::Array(items)) => items.len(),
        ("minProperties" | "maxProperties", Value::Object(members)) => members.len(),
        _ => return None,
    };
    size_fault(keyword, limit, size)
}

pub(super) fn size_fault(keyword: &str, limit: &Number, size: usize) -> Option<Message> {
    let count = limit.as_f64().map_or(u64::MAX, |it| it as u64);
    Some(match (keyword, compare_numbers(&size.into(), limit)) {
        ("minLength", Ordering::Less) => msg!("schema-min-length", count = count),
        ("maxLength", Ordering::Greater) => msg!("schema-max-length", count = count),
        ("minItems", Ordering::Less) => msg!("schema-min-items", count = count),
        ("maxItems", Ordering::Greater) => msg!("schema-max-items", count = count),
        ("minProperties", Ordering::Less) => msg!("schema-min-members", count = count),
        ("maxProperties", Ordering::Greater) => msg!("schema-max-members", count = count),
        _ => return None,
    })
}
