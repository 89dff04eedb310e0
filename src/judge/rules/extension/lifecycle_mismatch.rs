use serde_json::Value;

use crate::judge::rules::evidence::{LIFECYCLE, Project};
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "E-4",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[
        Clause::project(hooks).unless(scope::not_an_extension)
    ])],
};

fn hooks(_: &Evidence, project: &Project) -> Outcome {
    project.judge_manifest(|manifest| {
        let declared = declared_hooks(&manifest.value["lifecycle"]);
        let in_manifest = |message| manifest.locate("/lifecycle").finding(message);
        let unexported = declared
            .iter()
            .filter(|hook| !project.hooks.contains_key(**hook));
        let unexported = unexported.map(|hook| match &project.unread_source {
            _ if !LIFECYCLE.contains(hook) => {
                in_manifest(msg!("rule-e-4-unknown", hook = *hook)).into()
            }
            Some(cause) => Outcome::unjudged(cause.clone()),
            None => project.lacks(in_manifest(msg!("rule-e-4-not-exported", hook = *hook))),
        });
        let undeclared = project
            .hooks
            .iter()
            .filter(|(hook, _)| !declared.contains(hook));
        let undeclared = undeclared.map(|(hook, at)| {
            at.clone()
                .finding(msg!("rule-e-4-not-declared", hook = *hook))
        });
        unexported
            .collect::<Outcome>()
            .and(Outcome::checked(undeclared))
    })
}

/// The hooks that `lifecycle` names, either in a list or as the members of an object that are not false or null.
fn declared_hooks(lifecycle: &Value) -> Vec<&str> {
    match lifecycle {
        Value::Array(names) => names.iter().filter_map(Value::as_str).collect(),
        Value::Object(members) => members
            .iter()
            .filter(|(_, on)| !matches!(on, Value::Null | Value::Bool(false)))
            .map(|(name, _)| name.as_str())
            .collect(),
        _ => Vec::new(),
    }
}
