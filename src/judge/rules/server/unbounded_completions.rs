use crate::judge::rules::evidence::{Ask, Asks, ObservedReply};
use crate::judge::rules::prelude::*;

const MOST_VALUES: usize = 100;

pub static RULE: Rule = Rule {
    id: "S-15",
    kinds: &[RuleKind::Dynamic],
    parts: &[
        RulePart::warning(&[Clause::ask(check).unless(undeclared)]),
        RulePart::convention(&[Clause::review().unless(undeclared)]),
    ],
};

fn undeclared(evidence: &Evidence) -> Option<Outcome> {
    scope::undeclared(evidence, "completions")
}

fn check(_: &Evidence, asks: &Asks) -> Outcome {
    let due = msg!("rule-s-11-protocol-error");
    let refusal = asks
        .expect(&Ask::UnknownCompletion, due, |reply| {
            reply.error().is_some()
        })
        .fix(msg!("rule-s-15-fix-reference"));
    let completions = asks
        .replies
        .iter()
        .filter(|(ask, _)| matches!(ask, Ask::Complete(_)));
    let sizes = completions.map(|(ask, reply)| reply.judge(ask.what(), |it| size(ask, it)));
    refusal.and(sizes.collect::<Outcome>())
}

fn size(ask: &Ask, reply: &ObservedReply) -> Outcome {
    let values = reply
        .result()
        .and_then(|it| it["completion"]["values"].as_array());
    let count = values.map(Vec::len).filter(|count| *count > MOST_VALUES);
    Outcome::checked(count.map(|count| {
        let message = msg!("rule-s-15-too-many", what = ask.what(), count = count);
        reply.finding(message).at("/result/completion/values")
    }))
}
