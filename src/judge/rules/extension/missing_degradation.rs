use crate::judge::rules::evidence::{Ask, Asks, Project};
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "E-2",
    kinds: &[RuleKind::Static, RuleKind::Dynamic],
    parts: &[RulePart::convention(&[
        Clause::project(declared).unless(scope::not_an_extension),
        Clause::ask(serves_plain_client).unless(scope::not_an_extension),
    ])],
};

fn declared(_: &Evidence, project: &Project) -> Outcome {
    project.judge_manifest(|manifest| {
        let is_missing = manifest.value["graceful_degradation"] != true;
        let at = manifest.locate("/graceful_degradation");
        Outcome::checked(is_missing.then(|| at.finding(msg!("rule-e-2-undeclared"))))
    })
}

/// Checks that the server works for a client with no extension, as the asks' connection declares none.
fn serves_plain_client(evidence: &Evidence, asks: &Asks) -> Outcome {
    let ask = match asks.get(&Ask::ListElsewhere) {
        Some(_) => Ask::ListElsewhere,
        None => Ask::Handshake(evidence.server().revision.clone()),
    };
    asks.judge(&ask, |reply| {
        let finding = || reply.finding(msg!("rule-e-2-refuses", got = reply.summary()));
        Outcome::checked(reply.is_refusal().then(finding))
    })
}
