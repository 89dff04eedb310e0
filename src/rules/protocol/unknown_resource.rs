use crate::catalog::Era;
use crate::rules::evidence::{Ask, Asks};
use crate::rules::patterns::codes::{INVALID_PARAMS, RESOURCE_NOT_FOUND};
use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "P-12",
    kinds: &[Kind::Dynamic],
    parts: &[Part::warning(&[
        Clause::ask(check).unless(|evidence| scope::undeclared(evidence, "resources"))
    ])],
};

fn check(evidence: &Evidence, asks: &Asks) -> Outcome {
    let code = match evidence.server().era {
        Era::Modern => INVALID_PARAMS,
        Era::Legacy => RESOURCE_NOT_FOUND,
    };
    asks.expect_code(&Ask::UnknownResource, code)
}
