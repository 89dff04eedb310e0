use crate::judge::rules::TrafficCheck;
use crate::judge::rules::evidence::Observed;
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::{Era, MODERN_REVISION};
use crate::protocol::wire::Direction;

pub static RULE: Rule = Rule {
    id: "S-4",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::error(&[
        Clause::list(answered).unless(scope::not_modern),
        Clause::watch(|| Box::<DiscoverAttempt>::default()).unless(no_promise_to_keep),
    ])],
};

fn answered(evidence: &Evidence) -> Outcome {
    if let Some(outcome) = scope::unseen_handshake(evidence) {
        return outcome;
    }
    let is_broken = evidence.server().handshake.is_null();
    Outcome::checked(is_broken.then(|| Finding::new(msg!("rule-s-4-broken"))))
}

/// The modern revision that the manifest of a legacy server asks for.
fn promise(evidence: &Evidence) -> Option<&str> {
    let manifest = evidence.project.as_ref()?.mcp_json()?;
    let floor = manifest.get("minProtocolVersion")?.as_str()?;
    let is_modern = floor.starts_with("20") && floor >= MODERN_REVISION;
    (is_modern && evidence.server().era == Era::Legacy).then_some(floor)
}

fn no_promise_to_keep(evidence: &Evidence) -> Option<Outcome> {
    promise(evidence)
        .is_none()
        .then(|| Outcome::absent(msg!("rule-s-4-no-promise")))
}

/// Watches for a `server/discover` request. Without one, a legacy connection may only be the operator's choice.
#[derive(Default)]
struct DiscoverAttempt {
    was_made: bool,
}

impl TrafficCheck for DiscoverAttempt {
    fn see(&mut self, _: &Evidence, observed: &Observed) {
        let frame = &observed.frame;
        self.was_made |= frame.direction == Direction::Sent
            && !observed.is_provoked
            && frame.method.as_deref() == Some("server/discover");
    }

    fn outcome(&self, evidence: &Evidence) -> Outcome {
        let Some(floor) = promise(evidence).filter(|_| self.was_made) else {
            return Outcome::unjudged(msg!("rule-s-4-pinned"));
        };
        Finding::new(msg!("rule-s-4-promised", floor = floor))
            .in_file("mcp.json", None)
            .into()
    }
}
