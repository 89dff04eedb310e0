use crate::judge::rules::prelude::*;
use crate::protocol::catalog::Transport;

pub static RULE: Rule = Rule {
    id: "H-5",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[
        Clause::list(check).unless(scope::not_http)
    ])],
};

fn check(evidence: &Evidence) -> Outcome {
    let is_sse = evidence.server().transport == Transport::Sse;
    Outcome::checked(is_sse.then(|| Finding::new(msg!("rule-h-5-sse"))))
}
