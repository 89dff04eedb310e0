use serde_json::Value;

use crate::judge::rules::evidence::Project;
use crate::judge::rules::prelude::*;
use crate::pattern;

pub static RULE: Rule = Rule {
    id: "E-1",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[
        Clause::project(identifier).unless(scope::not_an_extension)
    ])],
};

fn identifier(_: &Evidence, project: &Project) -> Outcome {
    // The protocol's own identifiers add a name after a slash: `io.modelcontextprotocol/tasks`.
    let reverse_dns =
        pattern!(r"^[a-z]{2,}(?:\.[a-zA-Z0-9](?:[a-zA-Z0-9-]*[a-zA-Z0-9])?)+(?:/[\w.-]+)?$");
    project.judge_manifest(|manifest| {
        let at_identifier = |message| manifest.locate("/identifier").finding(message).into();
        let Some(identifier) = manifest.text("identifier") else {
            return at_identifier(msg!("rule-e-1-missing"));
        };
        if !reverse_dns.is_match(identifier) {
            return at_identifier(msg!("rule-e-1-not-reverse-dns", identifier = identifier));
        }
        let excludes_itself = |pointer: &&str| {
            let listed = manifest.value.pointer(pointer).and_then(Value::as_array);
            listed.is_some_and(|others| others.iter().any(|other| other == identifier))
        };
        let lists = ["/incompatibleWith", "/compatibility/incompatibleWith"].into_iter();
        Outcome::checked(lists.filter(excludes_itself).map(|pointer| {
            manifest
                .locate(pointer)
                .finding(msg!("rule-e-1-excludes-itself"))
        }))
    })
}
