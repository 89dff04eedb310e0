use crate::judge::rules::evidence::{Observed, too_heavy};
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "T-9",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::traffic(check).per_tool()])],
};

fn check(evidence: &Evidence, observed: &Observed) -> Outcome {
    let limits = evidence.settings.limits;
    observed.judge_any_call(|call| {
        if call.success().is_none() && !observed.has_whole_content() {
            return Outcome::unjudged(too_heavy());
        }
        let message = match call.failure_text() {
            Some(text) => excess(&text, limits.error_characters).map(|count| {
                msg!(
                    "rule-t-9-error",
                    count = count,
                    limit = limits.error_characters
                )
            }),
            None => {
                let count = call.success().map_or(0, |_| call.billed_characters());
                (count > limits.result_characters).then(|| {
                    msg!(
                        "rule-t-9-result",
                        count = count,
                        limit = limits.result_characters
                    )
                })
            }
        };
        Outcome::checked(message.map(|message| observed.finding(message)))
    })
}

fn excess(text: &str, limit: usize) -> Option<usize> {
    Some(text.chars().count()).filter(|count| *count > limit)
}
