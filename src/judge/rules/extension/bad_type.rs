use crate::judge::rules::evidence::Project;
use crate::judge::rules::prelude::*;

const TYPES: [&str; 3] = ["middleware", "tool-extension", "transport"];

pub static RULE: Rule = Rule {
    id: "E-3",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[
        Clause::project(declared).unless(scope::not_an_extension)
    ])],
};

fn declared(_: &Evidence, project: &Project) -> Outcome {
    project.judge_manifest(|manifest| {
        let message = match manifest.value.get("type") {
            Some(found) if TYPES.iter().any(|known| found == known) => return Outcome::holds(),
            Some(found) => msg!("rule-e-3-unknown", found = found.to_string()),
            None => msg!("rule-e-3-missing"),
        };
        manifest.locate("/type").finding(message).into()
    })
}
