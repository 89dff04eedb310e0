//! `"default": null` on an optional member is no contradiction: it only says that the member may be left out.

use serde_json::Value;

use super::declared_names::DeclaredNames;
use super::samples::Samples;
use crate::judge::rules::patterns::subschema;
use crate::judge::rules::prelude::*;
use crate::protocol::schema::{Subschema, SubschemaRole, compare_numbers};

pub static RULE: Rule = Rule {
    id: "P-7",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::input_schema(check)])],
};

const BOUNDS: [(&str, &str); 7] = [
    ("minimum", "maximum"),
    ("minimum", "exclusiveMaximum"),
    ("exclusiveMinimum", "maximum"),
    ("exclusiveMinimum", "exclusiveMaximum"),
    ("minLength", "maxLength"),
    ("minItems", "maxItems"),
    ("minProperties", "maxProperties"),
];

fn check(case: &ToolCase, _: &ToolSchema) -> Outcome {
    let mut outcomes = Vec::new();
    for schema in case.schemas() {
        let (mut declared, mut samples) = (DeclaredNames::new(schema), Samples::new(schema));
        for place in schema.subschemas() {
            let keywords = place.value.as_object().into_iter().flatten();
            outcomes.extend(
                keywords.filter_map(|(keyword, value)| match keyword.as_str() {
                    "required" => Some(required(schema, place, value.as_array()?, &mut declared)),
                    "default" => Some(samples.default(place, value)),
                    "examples" => Some(samples.examples(place, value.as_array()?)),
                    "enum" if value.as_array()?.is_empty() => {
                        Some(empty_enum(schema, place).into())
                    }
                    _ if value.is_number() => {
                        crossed_bounds(schema, place, keyword).map(Outcome::from)
                    }
                    _ => None,
                }),
            );
        }
    }
    outcomes.into_iter().collect::<Outcome>().or(Outcome::holds)
}

fn required<'a>(
    schema: &ToolSchema<'a>,
    place: &Subschema<'a>,
    names: &[Value],
    declared: &mut DeclaredNames<'_, 'a>,
) -> Outcome {
    // Under `not`, `required` forbids the member.
    if place.lineage().any(|it| it.role == SubschemaRole::Not) {
        return Outcome::skip();
    }
    let outcomes = names.iter().enumerate().filter_map(|(index, name)| {
        let name = name.as_str()?;
        let pointer = || schema.keyword_pointer(place, &format!("required/{index}"));
        match declared.includes(place, name) {
            Some(true) => None,
            Some(false) => Some(
                Finding::new(msg!("rule-p-7-required", name = name))
                    .at(pointer())
                    .into(),
            ),
            None => Some(Outcome::unjudged(msg!("verdict-schema-tangled"))),
        }
    });
    outcomes.collect()
}

fn empty_enum(schema: &ToolSchema, place: &Subschema) -> Finding {
    let message = msg!(
        "rule-p-7-empty-enum",
        name = subschema::name(place, schema.key)
    );
    Finding::new(message).at(schema.keyword_pointer(place, "enum"))
}

fn crossed_bounds(schema: &ToolSchema, place: &Subschema, keyword: &str) -> Option<Finding> {
    let number = |keyword| place.get(keyword)?.as_number();
    let (low, high) = BOUNDS.into_iter().find(|(low, high)| {
        let bounds = (*low == keyword)
            .then(|| number(low).zip(number(high)))
            .flatten();
        bounds.is_some_and(|(low, high)| compare_numbers(low, high).is_gt())
    })?;
    let message = msg!(
        "rule-p-7-bounds",
        name = subschema::name(place, schema.key),
        low = low,
        high = high
    );
    Some(Finding::new(message).at(schema.keyword_pointer(place, low)))
}
