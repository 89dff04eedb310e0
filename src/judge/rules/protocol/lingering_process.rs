use crate::judge::rules::evidence::{Asks, Shutdown};
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "P-15",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[
        Clause::ask(check).unless(scope::not_stdio)
    ])],
};

fn check(_: &Evidence, asks: &Asks) -> Outcome {
    match &asks.shutdown {
        Some(Ok(Shutdown::Left)) => Outcome::holds(),
        Some(Ok(Shutdown::Stayed(wait))) => {
            Finding::new(msg!("rule-p-15-stayed", wait = *wait)).into()
        }
        Some(Err(reason)) => Outcome::unjudged(reason.clone()),
        None => Outcome::skip(),
    }
}
