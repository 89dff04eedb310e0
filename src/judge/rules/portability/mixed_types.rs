use serde_json::Value;

use crate::judge::rules::patterns::subschema;
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "X-9",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::input_schema(check)])],
};

fn check(_: &ToolCase, input: &ToolSchema) -> Outcome {
    let mut findings = Vec::new();
    for place in input.subschemas() {
        let name = || subschema::name(place, input.key);
        let entries = |keyword| {
            place
                .get(keyword)
                .and_then(Value::as_array)
                .into_iter()
                .flatten()
        };
        if entries("enum").any(|value| !value.is_string() && !value.is_null()) {
            let finding = Finding::new(msg!("rule-x-9-enum", name = name()));
            findings.push(finding.at(input.keyword_pointer(place, "enum")));
        }
        if entries("type").filter(|name| *name != "null").count() > 1 {
            let finding = Finding::new(msg!("rule-x-9-types", name = name()));
            findings.push(finding.at(input.keyword_pointer(place, "type")));
        }
    }
    Outcome::checked(findings)
}
