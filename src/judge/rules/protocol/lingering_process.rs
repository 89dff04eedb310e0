use crate::judge::rules::evidence::{Asks, Parting};
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "P-15",
    kinds: &[Kind::Dynamic],
    parts: &[Part::warning(
        &[Clause::ask(check).unless(scope::not_stdio)],
    )],
};

fn check(_: &Evidence, asks: &Asks) -> Outcome {
    match &asks.shutdown {
        Some(Ok(Parting::Left)) => Outcome::holds(),
        Some(Ok(Parting::Stayed(wait))) => {
            Finding::new(msg!("rule-p-15-stayed", wait = *wait)).into()
        }
        Some(Err(reason)) => Outcome::unjudged(reason.clone()),
        None => Outcome::skip(),
    }
}
