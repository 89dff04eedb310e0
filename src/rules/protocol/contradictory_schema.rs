use serde_json::Value;

use super::declared_names::DeclaredNames;
use crate::rules::patterns::subschema;
use crate::rules::prelude::*;
use crate::schema::{Role, Subschema, Validation, compare_numbers};

pub static RULE: Rule = Rule {
    id: "P-7",
    kinds: &[Kind::Dynamic],
    parts: &[Part::warning(&[Clause::input_schema(check)])],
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
        let mut declared = DeclaredNames::new(schema);
        for place in schema.subschemas() {
            let keywords = place.value.as_object().into_iter().flatten();
            outcomes.extend(
                keywords.filter_map(|(keyword, value)| match keyword.as_str() {
                    "required" => Some(required(schema, place, value.as_array()?, &mut declared)),
                    "default" if value.is_null() && is_optional(place) => None,
                    "default" => Some(sample(schema, place, "default", value)),
                    "examples" => Some(examples(schema, place, value.as_array()?)),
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

/// There, a null default is how Python's generators say that there is none.
fn is_optional(place: &Subschema) -> bool {
    let Role::Property(name) = place.role else {
        return false;
    };
    let required = place
        .parent()
        .and_then(|parent| parent.get("required")?.as_array());
    required.is_none_or(|names| names.iter().all(|required| required != name))
}

fn required<'a>(
    schema: &ToolSchema<'a>,
    place: &Subschema<'a>,
    names: &[Value],
    declared: &mut DeclaredNames<'_, 'a>,
) -> Outcome {
    // Under `not`, it forbids the member.
    if place.lineage().any(|it| it.role == Role::Not) {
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
            None => Some(Outcome::unjudged(msg!("rule-p-7-too-complex"))),
        }
    });
    outcomes.collect()
}

fn examples<'a>(schema: &ToolSchema<'a>, place: &Subschema<'a>, examples: &[Value]) -> Outcome {
    let numbered = examples.iter().enumerate();
    numbered
        .map(|(index, value)| sample(schema, place, &format!("examples/{index}"), value))
        .collect()
}

fn sample<'a>(
    schema: &ToolSchema<'a>,
    place: &Subschema<'a>,
    keyword: &str,
    value: &Value,
) -> Outcome {
    let violation = match schema.schema.validate_against(place.value, value) {
        Validation::Valid => return Outcome::skip(),
        Validation::Unchecked(cause) => return Outcome::unjudged(cause),
        Validation::Invalid(violations) => violations.into_iter().next(),
    };
    let Some(violation) = violation else {
        return Outcome::skip();
    };
    let name = subschema::name(place, schema.key);
    let fault = if violation.pointer.is_empty() {
        violation.message
    } else {
        violation.located()
    };
    let finding = Finding::new(match (keyword, value) {
        ("default", Value::Null) => msg!("rule-p-7-null-default", name = name),
        ("default", _) => msg!("rule-p-7-default", name = name, fault = fault),
        _ => msg!("rule-p-7-example", name = name, fault = fault),
    });
    finding.at(schema.keyword_pointer(place, keyword)).into()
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
