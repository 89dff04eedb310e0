use crate::judge::rules::prelude::*;
use crate::judge::rules::traffic_patterns::list_changes::{ListChanges, promises_announcements};

pub static RULE: Rule = Rule {
    id: "S-26",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::warning(&[
        Clause::watch(|| ListChanges::watch("resources")).unless(|it| unpromised(it, "resources")),
        Clause::watch(|| ListChanges::watch("prompts")).unless(|it| unpromised(it, "prompts")),
    ])],
};

fn unpromised(evidence: &Evidence, list: &str) -> Option<Outcome> {
    let is_promised = promises_announcements(evidence, list);
    let absent = || (!is_promised).then(|| Outcome::absent(msg!("rule-s-26-unpromised")));
    scope::unseen_handshake(evidence).or_else(absent)
}
