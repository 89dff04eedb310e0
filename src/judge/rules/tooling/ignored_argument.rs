use serde_json::Value;

use crate::judge::rules::evidence::{Probe, Probes, UNKNOWN_NAME};
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::Tool;
use crate::protocol::content;
use crate::protocol::schema::{Others, Schema};

pub static RULE: Rule = Rule {
    id: "T-4",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::probe(check)])],
};

fn check(evidence: &Evidence, probes: &Probes) -> Outcome {
    probes.judge(evidence, takes_no_others, |trial| {
        trial.if_it_works(|| match trial.get(&Probe::Undeclared) {
            Some(call) => call.judge(|reply| {
                let finding = || reply.finding(msg!("rule-t-4-ignored"));
                match reply.success() {
                    Some(result) => {
                        reply.unless_masked(|| Outcome::checked(is_silent(result).then(finding)))
                    }
                    None => Outcome::holds(),
                }
            }),
            None => Outcome::unjudged(EvidenceKind::Probe.missing()),
        })
    })
}

fn takes_no_others(tool: &Tool) -> Result<(), Outcome> {
    let is_open = tool.input_schema().is_some_and(|schema| {
        let view = Schema::new(schema).view();
        view.shapes()
            .iter()
            .any(|shape| shape.others() == Others::Taken)
    });
    match is_open {
        true => Err(Outcome::absent(msg!("rule-t-4-open"))),
        false => Ok(()),
    }
}

/// Whether the result gives no warning of the undeclared argument. A warning names it, but so does a mere echo of the
/// arguments, which is told apart by holding the value too.
fn is_silent(result: &Value) -> bool {
    let text = content::billed_text(result);
    !text.contains(UNKNOWN_NAME) || text.contains(Probe::UNDECLARED_VALUE)
}
