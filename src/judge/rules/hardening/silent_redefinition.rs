use crate::judge::diff::{Change, ChangeSubject};
use crate::judge::rules::changes;
use crate::judge::rules::prelude::*;
use crate::protocol::catalog::Catalog;

pub static RULE: Rule = Rule {
    id: "H-7",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::baseline(same_version)
        .unless(scope::unseen_handshake)
        .per_tool()])],
};

fn same_version(evidence: &Evidence, baseline: &Catalog) -> Outcome {
    if baseline.server.version() != evidence.server().version() {
        return Outcome::holds();
    }
    // Resources come and go with the data; tools and instructions are what a user approved.
    let was_approved = |change: &&Change| match change.subject {
        ChangeSubject::Tool(_) => true,
        ChangeSubject::Server => change.pointer == "/instructions",
        ChangeSubject::Resource(_) | ChangeSubject::Template(_) | ChangeSubject::Prompt(_) => false,
    };
    let diff = evidence.changes_since(baseline);
    let found = changes::findings(&diff, diff.changes.iter().filter(was_approved), |change| {
        Finding::new(msg!("rule-h-7-changed", change = change))
    });
    found.and(Outcome::holds())
}
