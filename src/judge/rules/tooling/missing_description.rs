use serde_json::Value;

use crate::base::text::words;
use crate::judge::rules::patterns::placeholder::is_unwritten;
use crate::judge::rules::prelude::*;
use crate::protocol::json::Lookup;

pub static RULE: Rule = Rule {
    id: "T-1",
    kinds: &[RuleKind::Dynamic],
    parts: &[
        RulePart::warning(&[Clause::tool(tool), Clause::input_schema(arguments)])
            .also(Level::Convention),
    ],
};

/// Words that add nothing to a name, as in "The get_book tool".
const FILLERS: [&str; 5] = ["a", "an", "the", "tool", "function"];

fn tool(case: &ToolCase) -> Outcome {
    let message = match case.tool.definition().member("description") {
        Some(Value::String(text)) if text.trim().is_empty() => msg!("rule-t-1-missing"),
        Some(Value::String(text)) if repeats(text, case.tool.name().unwrap_or_default()) => {
            msg!("rule-t-1-repeats")
        }
        Some(Value::String(text)) if is_unwritten(text) => msg!("rule-t-1-placeholder"),
        Some(Value::String(_)) => return Outcome::holds(),
        Some(_) => return case.malformed(),
        None => msg!("rule-t-1-missing"),
    };
    Finding::new(message).at("/description").into()
}

fn repeats(description: &str, name: &str) -> bool {
    let telling = |text| {
        let mut words = words(text);
        words.retain(|word| !FILLERS.contains(&word.as_str()));
        words.concat()
    };
    let longest_filling = FILLERS.concat().len() * 2;
    description.len() <= name.len() + longest_filling && telling(description) == telling(name)
}

fn arguments(case: &ToolCase, input: &ToolSchema) -> Outcome {
    let is_text = |text: Option<&str>| text.is_some_and(|text| !is_unwritten(text));
    let mut findings = Vec::new();
    for (place, member) in input.members() {
        if is_text(place.get("description").and_then(Value::as_str)) {
            continue;
        }
        let view = member.view();
        if !view.is_whole() {
            return Outcome::checked(findings).and(case.tangled());
        }
        if !is_text(view.text("description")) {
            let finding = Finding::new(msg!("rule-t-1-argument", name = member.name));
            let finding = finding.at(input.pointer(place)).level(Level::Convention);
            findings.push(finding.fix(msg!("rule-t-1-argument-fix")));
        }
    }
    Outcome::checked(findings)
}
