use serde_json::Value;

use crate::judge::rules::patterns::subschema;
use crate::judge::rules::prelude::*;
use crate::judge::views::{Ground, Treatment};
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
            let message = match place.value {
                Value::Bool(_)
                    if let Some(clients) = losing_the_list(case, &schema.pointer(place)) =>
                {
                    msg!("rule-x-6-boolean", name = name, clients = clients)
                }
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

/// The clients that refuse the whole list over the boolean schema at this place, if any does.
fn losing_the_list(case: &ToolCase, at: &str) -> Option<Vec<String>> {
    let refusing = case.treatments().filter(|(_, treatment)| {
        matches!(treatment, Treatment::ListLost(it) if it.ground == Ground::BooleanSchema && it.pointer == at)
    });
    let clients: Vec<_> = refusing.map(|(client, _)| client.label()).collect();
    (!clients.is_empty()).then_some(clients)
}
