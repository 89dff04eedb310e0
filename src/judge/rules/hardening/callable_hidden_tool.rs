use crate::judge::rules::evidence::{Probe, Probed, Probes, Trial, UNKNOWN_NAME};
use crate::judge::rules::prelude::*;
use crate::judge::rules::traffic_patterns::login;

pub static RULE: Rule = Rule {
    id: "H-8",
    kinds: &[RuleKind::Dynamic],
    parts: &[
        RulePart::error(&[Clause::probe(check).unless(login::not_protected)]).also(Level::Warning),
    ],
};

fn check(evidence: &Evidence, probes: &Probes) -> Outcome {
    probes.judge(
        evidence,
        |_| Ok(()),
        |trial| match (
            trial.get(&Probe::Anonymous),
            trial.get(&Probe::AnonymousUnknown),
        ) {
            (Some(hidden), Some(unknown)) => compare(trial, hidden, unknown),
            _ => trial.if_it_was_called(|| Outcome::absent(msg!("rule-h-8-not-hidden"))),
        },
    )
}

fn compare(trial: &Trial, hidden: &Probed, unknown: &Probed) -> Outcome {
    let refusal = |call: &Probed, name: &str| {
        let reply = &call.reply;
        // Both names are removed from both texts, since a refusal may list the tools that exist.
        let text = reply
            .failure_text()
            .map(|it| it.replace(UNKNOWN_NAME, "").replace(name, ""));
        (reply.status(), reply.code(), text)
    };
    let name = trial.tool.name().unwrap_or_default();
    hidden.judge(|reply| {
        if reply.success().is_some() {
            return reply.finding(msg!("rule-h-8-callable")).into();
        }
        let compare = || {
            let differs = refusal(hidden, name) != refusal(unknown, name);
            let finding = || reply.finding(msg!("rule-h-8-differs"));
            Outcome::checked(differs.then(|| finding().level(Level::Warning)))
        };
        unknown.judge_if_alive(|other| reply.unless_masked(|| other.unless_masked(compare)))
    })
}
