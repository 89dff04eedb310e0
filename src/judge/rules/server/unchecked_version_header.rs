use crate::judge::rules::evidence::{Ask, Asks};
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-23",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::error(&[
        Clause::ask(check).unless(scope::no_version_header)
    ])],
};

fn check(_: &Evidence, asks: &Asks) -> Outcome {
    let ask = Ask::BadVersionHeader;
    asks.judge(&ask, |reply| {
        let due = msg!("evidence-got-status", status = "400");
        Outcome::checked((reply.status() != Some(400)).then(|| reply.instead_of(ask.what(), due)))
    })
}
