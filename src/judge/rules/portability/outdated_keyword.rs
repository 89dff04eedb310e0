use serde_json::Value;

use crate::judge::rules::patterns::subschema;
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "X-5",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::input_schema(check)])],
};

fn check(_: &ToolCase, input: &ToolSchema) -> Outcome {
    let mut findings = Vec::new();
    for place in input.subschemas() {
        let name = || subschema::name(place, input.key);
        if place.get("items").is_some_and(Value::is_array) {
            let finding = Finding::new(msg!("rule-x-5-tuple", name = name()));
            findings.push(finding.at(input.keyword_pointer(place, "items")));
        }
        for keyword in ["exclusiveMinimum", "exclusiveMaximum"] {
            if place.get(keyword).is_some_and(Value::is_boolean) {
                let finding =
                    Finding::new(msg!("rule-x-5-boolean", name = name(), keyword = keyword));
                findings.push(finding.at(input.keyword_pointer(place, keyword)));
            }
        }
    }
    Outcome::checked(findings)
}
