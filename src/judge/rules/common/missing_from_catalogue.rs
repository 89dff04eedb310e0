use serde_json::Value;

use crate::judge::rules::evidence::Gate;
use crate::judge::rules::prelude::*;
use crate::judge::rules::project_files::{has_french_description, is_filled};

const FIELDS: [&str; 8] = [
    "name",
    "version",
    "description",
    "repo_url",
    "npm_url",
    "keywords",
    "auth_type",
    "transport",
];

pub static RULE: Rule = Rule {
    id: "C-14",
    kinds: &[RuleKind::Gate, RuleKind::Dynamic],
    parts: &[RulePart::convention(&[Clause::gate(entry)])],
};

fn entry(_: &Evidence, gate: &Gate) -> Outcome {
    match &gate.catalogue {
        None => Outcome::unjudged(msg!("rule-c-14-no-catalogue")),
        Some(Err(cause)) => Outcome::unjudged(cause.clone()),
        Some(Ok(None)) => Finding::new(msg!("rule-c-14-not-found")).into(),
        Some(Ok(Some(entry))) => {
            let missing = missing_fields(entry);
            let is_incomplete = !missing.is_empty();
            let finding = Finding::new(msg!("rule-c-14-incomplete", fields = missing));
            Outcome::checked(is_incomplete.then_some(finding))
        }
    }
}

fn missing_fields(entry: &Value) -> Vec<&'static str> {
    let has = |field: &str| match entry.get(field) {
        Some(Value::Array(items)) => !items.is_empty(),
        None if field == "description" => is_filled(entry.get("description_en")),
        member => is_filled(member),
    };
    let missing = FIELDS.into_iter().filter(|field| !has(field));
    missing
        .chain((!has_french_description(entry)).then_some("description_fr"))
        .chain((entry["bilingual"] != true).then_some("bilingual: true"))
        .collect()
}
