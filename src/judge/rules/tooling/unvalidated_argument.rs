use crate::judge::rules::evidence::{Probe, Probed, Probes, Trial};
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "T-5",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::probe(check)])],
};

fn check(evidence: &Evidence, probes: &Probes) -> Outcome {
    probes.judge(
        evidence,
        |_| Ok(()),
        |trial| {
            let outcomes = trial.calls.iter().map(|call| match &call.probe {
                Probe::Missing(argument) | Probe::Mistyped(argument) => {
                    refused(trial, call, argument)
                }
                // No other rule would report a tool that dies of its valid call.
                Probe::Valid => call.judge(|_| Outcome::skip()),
                _ => Outcome::skip(),
            });
            let outcome: Outcome = outcomes.collect();
            outcome.or(|| trial.if_it_was_called(|| Outcome::absent(msg!("rule-t-5-no-arguments"))))
        },
    )
}

fn refused(trial: &Trial, call: &Probed, argument: &str) -> Outcome {
    call.judge(|reply| match reply.failure_text() {
        _ if reply.success().is_some() => reply
            .finding(msg!("rule-t-5-succeeds", what = call.probe.what()))
            .into(),
        Some(text) if super::vague_refusal::names(&text, argument) => Outcome::holds(),
        _ => trial.if_it_works(Outcome::holds),
    })
}
