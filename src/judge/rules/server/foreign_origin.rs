use crate::judge::rules::evidence::{Ask, Asks, ObservedReply};
use crate::judge::rules::prelude::*;

/// Earlier revisions demand the check of `Origin`, but name no status for a refusal.
const FIRST_WITH_STATUS: &str = "2025-11-25";

pub static RULE: Rule = Rule {
    id: "S-22",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::warning(&[
        Clause::ask(origin).unless(scope::not_http),
        Clause::ask(interfaces).unless(scope::not_local_http),
    ])],
};

fn origin(evidence: &Evidence, asks: &Asks) -> Outcome {
    let takes_any_refusal = evidence.server().revision.as_str() < FIRST_WITH_STATUS;
    let is_refused = |reply: &ObservedReply| match reply.status() {
        Some(403) => true,
        Some(400..500) => takes_any_refusal,
        _ => false,
    };
    asks.expect(
        &Ask::ForeignOrigin,
        msg!("evidence-got-status", status = "403"),
        is_refused,
    )
    .fix(msg!("rule-s-22-fix-origin"))
}

fn interfaces(_: &Evidence, asks: &Asks) -> Outcome {
    match &asks.bound {
        Some(Ok(addresses)) => {
            let open = addresses.iter().find(|address| address.is_unspecified());
            Outcome::checked(open.map(|address| {
                Finding::new(msg!(
                    "rule-s-22-all-interfaces",
                    address = address.to_string()
                ))
            }))
        }
        Some(Err(reason)) => Outcome::unjudged(reason.clone()),
        None => Outcome::skip(),
    }
}
