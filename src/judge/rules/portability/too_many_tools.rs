use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "X-12",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::list(check)])],
};

const MOST_TOOLS: usize = 128;

fn check(evidence: &Evidence) -> Outcome {
    let count = evidence.catalog.tools.entries.len();
    if count > MOST_TOOLS {
        return Finding::new(msg!("rule-x-12-many", count = count, limit = MOST_TOOLS)).into();
    }
    scope::unlisted_tools(evidence).or(Outcome::holds)
}
