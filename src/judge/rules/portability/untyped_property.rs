use serde_json::Value;

use crate::judge::rules::patterns::subschema;
use crate::judge::rules::prelude::*;
use crate::protocol::schema::SubschemaRole;

pub static RULE: Rule = Rule {
    id: "X-6",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::input_schema(check)])],
};

fn check(case: &ToolCase, input: &ToolSchema) -> Outcome {
    Outcome::checked(case.schemas().flat_map(|schema| {
        schema.subschemas().iter().filter_map(|place| {
            let SubschemaRole::Property(name) = place.role else {
                return None;
            };
            // An empty schema harms only arguments, which the client must convert.
            let is_argument = || schema.key == input.key && !subschema::is_condition(place);
            // Clients that choke on `true` look no deeper than the root's own properties.
            let is_at_root = || {
                place
                    .parent()
                    .is_some_and(|it| it.role == SubschemaRole::Root)
            };
            let message = match place.value {
                Value::Bool(true) if is_at_root() && is_argument() => {
                    msg!("rule-x-6-true", name = name)
                }
                Value::Bool(true) if is_at_root() => msg!("rule-x-6-true-output", name = name),
                Value::Bool(true) if is_argument() => msg!("rule-x-6-empty", name = name),
                Value::Object(keywords) if keywords.is_empty() && is_argument() => {
                    msg!("rule-x-6-empty", name = name)
                }
                _ => return None,
            };
            Some(Finding::new(message).at(schema.pointer(place)))
        })
    }))
}
