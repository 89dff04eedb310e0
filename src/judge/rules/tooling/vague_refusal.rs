use crate::judge::rules::evidence::{Probe, Probed, Probes, Trial, UNKNOWN_NAME};
use crate::judge::rules::prelude::*;
use crate::protocol::schema::Schema;

pub static RULE: Rule = Rule {
    id: "T-6",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::probe(check)]).also(Level::Convention)],
};

fn check(evidence: &Evidence, probes: &Probes) -> Outcome {
    probes.judge(
        evidence,
        |_| Ok(()),
        |trial| {
            let outcomes = trial.calls.iter().map(|call| match &call.probe {
                Probe::Missing(argument) | Probe::Mistyped(argument) => {
                    refusal(trial, call, argument)
                }
                Probe::Undeclared => refusal(trial, call, UNKNOWN_NAME),
                _ => Outcome::skip(),
            });
            let outcome: Outcome = outcomes.collect();
            outcome.or(|| trial.if_it_was_called(|| Outcome::absent(msg!("rule-t-6-no-refusal"))))
        },
    )
}

fn refusal(trial: &Trial, call: &Probed, argument: &str) -> Outcome {
    call.judge_if_alive(|reply| {
        if !reply.is_refusal() {
            return Outcome::skip();
        }
        let text = reply.failure_text().unwrap_or_default();
        if !names(&text, argument) {
            // This counts only if the valid call worked: otherwise both may have been refused for the same reason.
            let message = msg!("rule-t-6-vague", what = call.probe.what());
            return reply.unless_masked(|| trial.if_it_works(|| reply.finding(message).into()));
        }
        if call.probe != Probe::Undeclared || offers_valid_names(trial, &text) {
            return Outcome::holds();
        }
        let finding = reply.finding(msg!("rule-t-6-no-valid-names"));
        reply.unless_masked(|| finding.level(Level::Convention).into())
    })
}

fn offers_valid_names(trial: &Trial, text: &str) -> bool {
    let schema = trial.tool.input_schema().map(Schema::new);
    let members = schema
        .map(|schema| schema.view().members())
        .unwrap_or_default();
    members.is_empty() || members.iter().any(|member| names(text, member.name))
}

/// Whether the text has the argument's name as a whole word: "invalid" does not name `id`.
pub fn names(text: &str, argument: &str) -> bool {
    let is_in_word = |it: char| it.is_alphanumeric() || it == '_';
    let (text, argument) = (
        text.to_lowercase().replace("\\n", " "),
        argument.to_lowercase(),
    );
    text.match_indices(&argument).any(|(at, found)| {
        !text[..at].ends_with(is_in_word) && !text[at + found.len()..].starts_with(is_in_word)
    })
}
