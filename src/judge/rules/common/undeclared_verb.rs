use serde_json::Value;

use crate::judge::rules::prelude::*;
use crate::protocol::catalog::declarations::Verb;

pub static RULE: Rule = Rule {
    id: "C-9",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[Clause::tool(check)])],
};

fn check(case: &ToolCase) -> Outcome {
    let Some(declared) = case.declared.get("verb") else {
        return Finding::new(msg!("rule-c-9-missing"))
            .at("/_meta")
            .undeclared()
            .into();
    };
    let finding = match case.declared.verb() {
        None => Finding::new(msg!("rule-c-9-unknown", value = declared.value.to_string())),
        Some(Verb::ExternalEffect) if !says_what_it_touches(case) => {
            Finding::new(msg!("rule-c-9-no-touches")).fix(msg!("rule-c-9-no-touches-fix"))
        }
        Some(_) => return Outcome::holds(),
    };
    finding.at_declaration(&declared).into()
}

fn says_what_it_touches(case: &ToolCase) -> bool {
    let is_named = |value: &Value| value.as_str().is_some_and(|text| !text.trim().is_empty());
    case.declared
        .get("touches")
        .is_some_and(|touches| match touches.value {
            Value::Array(names) => names.iter().any(is_named),
            name => is_named(name),
        })
}
