use crate::judge::rules::evidence::Asks;
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "S-16",
    kinds: &[RuleKind::Static, RuleKind::Dynamic],
    parts: &[RulePart::convention(&[
        Clause::ask(takes_token).unless(scope::not_local_http),
        Clause::review(),
    ])],
};

fn takes_token(_: &Evidence, asks: &Asks) -> Outcome {
    asks.judge_anonymous(|_, reply| {
        Outcome::checked(
            reply
                .result()
                .map(|_| reply.finding(msg!("rule-s-16-open"))),
        )
    })
}
