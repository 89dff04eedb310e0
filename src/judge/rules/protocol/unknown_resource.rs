use crate::judge::rules::evidence::{Ask, Asks};
use crate::judge::rules::patterns::codes::{INVALID_PARAMS, RESOURCE_NOT_FOUND};
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::Era;

pub static RULE: Rule = Rule {
    id: "P-12",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[
        Clause::ask(check).unless(|evidence| scope::undeclared(evidence, "resources"))
    ])],
};

fn check(evidence: &Evidence, asks: &Asks) -> Outcome {
    if evidence.server().era == Era::Modern {
        return asks.expect_code(&Ask::UnknownResource, INVALID_PARAMS);
    }
    // Both official SDKs send the newer code in every revision, so clients know it.
    let due = msg!("evidence-got-error", code = RESOURCE_NOT_FOUND.to_string());
    asks.expect(&Ask::UnknownResource, due, |reply| {
        matches!(reply.code(), Some(RESOURCE_NOT_FOUND | INVALID_PARAMS))
    })
}
