use crate::judge::rules::prelude::*;
use crate::judge::views::RealClient;

pub static RULE: Rule = Rule {
    id: "X-12",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::list(check)])],
};

fn check(evidence: &Evidence) -> Outcome {
    let count = evidence.catalog.tools.entries.len();
    let limits = RealClient::ALL
        .into_iter()
        .filter_map(RealClient::tool_limit);
    let passed: Vec<_> = limits
        .filter(|it| count > it.most)
        .map(|it| it.reason)
        .collect();
    if !passed.is_empty() {
        return Finding::new(msg!("rule-x-12-many", count = count, limits = passed)).into();
    }
    scope::unlisted_tools(evidence).or(Outcome::holds)
}
