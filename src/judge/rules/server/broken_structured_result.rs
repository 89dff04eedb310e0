use std::ops::RangeInclusive;

use crate::judge::rules::evidence::{Ask, Asks, Observed};
use crate::judge::rules::patterns::codes;
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::Tool;
use crate::protocol::content;
use crate::protocol::content::STRUCTURED;
use crate::protocol::json::Node;
use crate::protocol::schema::{Schema, Validation};

const FIRST_WITH_STRUCTURE: &str = "2025-06-18";
/// The codes that are reserved for the protocol, but to which it has given no meaning.
const UNDEFINED_CODES: RangeInclusive<i64> = -32099..=codes::UNSUPPORTED_VERSION - 1;

pub static RULE: Rule = Rule {
    id: "S-11",
    kinds: &[RuleKind::Static, RuleKind::Dynamic],
    parts: &[
        RulePart::error(&[
            Clause::traffic(structure).per_tool(),
            Clause::traffic(error_code).unless(scope::not_modern),
        ]),
        RulePart::warning(&[
            Clause::traffic(text_fallback).per_tool(),
            Clause::ask(unknown_tool).unless(scope::no_tools),
        ])
        .also(Level::Convention),
    ],
};

fn structure(evidence: &Evidence, observed: &Observed) -> Outcome {
    observed.judge_any_call(|call| {
        let revision = &evidence.server().revision;
        let unknown_revision = || scope::unseen_handshake(evidence).filter(|_| revision.is_empty());
        if let Some(outcome) = call.without_definition(evidence).or_else(unknown_revision) {
            return outcome;
        }
        if revision.as_str() < FIRST_WITH_STRUCTURE {
            return Outcome::absent(msg!("verdict-not-modern", revision = revision));
        }
        let schema = call.definition(evidence).and_then(Tool::output_schema);
        let Some(schema) = schema.filter(|it| it.is_object()) else {
            return Outcome::absent(msg!("rule-s-11-no-schema"));
        };
        if call.success().is_none() {
            return Outcome::skip();
        }
        let validation = observed.look_at_result(|result| {
            Some(Schema::new(schema).validate_served(result.get("structuredContent")?))
        });
        let Some(validation) = validation else {
            return observed.finding_at("", msg!("rule-s-11-missing")).into();
        };
        observed.unless_masked(|| match validation {
            Validation::Unchecked(reason) => Outcome::unjudged(reason),
            validation => Outcome::checked(validation.violations().first().map(|first| {
                let message = msg!("rule-s-11-breaks", problem = first.located());
                observed.finding_at(&format!("{STRUCTURED}{}", first.pointer), message)
            })),
        })
    })
}

fn error_code(_: &Evidence, observed: &Observed) -> Outcome {
    let code = observed
        .concludes()
        .and_then(|_| observed.error()?["code"].as_i64());
    match code.filter(|code| UNDEFINED_CODES.contains(code)) {
        Some(code) => {
            let finding = observed.finding(msg!("rule-s-11-code", code = code.to_string()));
            observed.attribute(finding.at("/error/code").into())
        }
        None => observed.judge_any_call(|_| Outcome::holds()),
    }
}

fn text_fallback(_: &Evidence, observed: &Observed) -> Outcome {
    observed.judge_success(|_, result| {
        // A result with no `content` at all is left for P-16 to report.
        if result.get("structuredContent").is_none() || !result["content"].is_array() {
            return Outcome::absent(msg!("rule-s-11-unstructured"));
        }
        // An SDK that writes one text for each item of a list has none to write for an empty one.
        let is_empty = result["structuredContent"]
            .as_object()
            .is_some_and(|members| {
                members
                    .values()
                    .all(|it| it.is_null() || it.as_array().is_some_and(Vec::is_empty))
            });
        let has_text = is_empty || observed.texts().any(|it| !it.text.trim().is_empty());
        Outcome::checked(
            (!has_text).then(|| observed.finding_at("/content", msg!("rule-s-11-no-text"))),
        )
    })
}

fn unknown_tool(_: &Evidence, asks: &Asks) -> Outcome {
    // Only a convention: most SDKs refuse an unknown tool with `isError`, and the model is told all the same.
    let reply = asks.get(&Ask::UnknownTool);
    if let Some(reply) = reply.filter(|it| it.result().is_some_and(content::is_error)) {
        let finding = reply.finding(msg!("rule-s-11-tool-error"));
        return finding.level(Level::Convention).into();
    }
    let due = msg!("rule-s-11-protocol-error");
    asks.expect(&Ask::UnknownTool, due, |reply| reply.error().is_some())
        .fix(msg!("rule-s-11-fix-unknown-tool"))
}
