//! The rules that only a person can judge.

use crate::base::text::words;
use crate::judge::rules::Lead;
use crate::judge::rules::prelude::*;
use crate::protocol::json::Lookup;

pub static FOREIGN_TOKEN: Rule = Rule {
    id: "S-8",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[Clause::review()])],
};

pub static CONFUSED_PROXY: Rule = Rule {
    id: "S-9",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[Clause::review()])],
};

pub static UNCHECKED_FETCH: Rule = Rule {
    id: "S-10",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[Clause::review_with(
        address_arguments,
    )])],
};

pub static MIXED_ISSUERS: Rule = Rule {
    id: "S-17",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[Clause::review()])],
};

pub static UNSANDBOXED_PROXY: Rule = Rule {
    id: "S-21",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[Clause::review()])],
};

pub static GLOBAL_EFFECTS: Rule = Rule {
    id: "E-5",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[
        Clause::review().unless(scope::not_an_extension)
    ])],
};

pub static BLOCKING_HOOK: Rule = Rule {
    id: "E-6",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::convention(&[
        Clause::review().unless(scope::not_an_extension)
    ])],
};

pub static INACCESSIBLE_UI: Rule = Rule {
    id: "A-4",
    kinds: &[RuleKind::Static, RuleKind::Gate],
    parts: &[RulePart::convention(&[
        Clause::review().unless(scope::not_an_app)
    ])],
};

pub static UNCONFIRMED_ACTION: Rule = Rule {
    id: "A-7",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[
        Clause::review().unless(scope::not_an_app)
    ])],
};

/// Points the reviewer to the tools that take an address, since those are likely to fetch from outside.
fn address_arguments(evidence: &Evidence) -> Outcome {
    const ADDRESSES: [&str; 7] = [
        "url", "urls", "uri", "href", "endpoint", "webhook", "callback",
    ];
    let leads = evidence.tools().flat_map(|(index, tool)| {
        let arguments = tool
            .input_schema()
            .and_then(|it| it.member("properties")?.as_object());
        let addresses = arguments.into_iter().flatten().filter(|(name, schema)| {
            matches!(schema.at("format").as_str(), Some("uri" | "url" | "iri"))
                || words(name)
                    .last()
                    .is_some_and(|word| ADDRESSES.contains(&word.as_str()))
        });
        addresses.map(move |(name, _)| {
            let message = msg!("rule-s-10-argument", name = name);
            Outcome::from(Lead {
                message,
                file: None,
            })
            .for_tool(index)
        })
    });
    Outcome::needs_review().and(leads.collect::<Outcome>())
}
