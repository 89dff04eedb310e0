use std::cmp::Reverse;

use crate::judge::rules::evidence::SetupEvidence;
use crate::judge::rules::{
    Clause, EvidenceKind, Rule, RuleKind, RulePart, SetupFinding, SetupOutcome,
};
use crate::judge::views::RealClient;
use crate::msg;

pub static RULE: Rule = Rule {
    id: "W-4",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::setup(
        EvidenceKind::List,
        check,
    )])],
};

fn check(evidence: &SetupEvidence) -> SetupOutcome {
    let limits = evidence
        .clients()
        .into_iter()
        .filter_map(RealClient::tool_limit);
    let limits: Vec<_> = limits.collect();
    if let (Some(client), []) = (evidence.client, &limits[..]) {
        return SetupOutcome::Absent(msg!("rule-w-4-no-limit", client = client.name()));
    }
    let count = evidence.tools().count();
    let passed = limits.into_iter().filter(|limit| count > limit.most);
    let passed: Vec<_> = passed.map(|limit| limit.reason).collect();
    if passed.is_empty() {
        return SetupOutcome::Checked(Vec::new());
    }
    let mut members: Vec<_> = evidence.members.iter().collect();
    members.retain(|member| member.tools().next().is_some());
    members.sort_by_cached_key(|member| Reverse(member.tools().count()));
    let message = msg!("rule-w-4-many", count = count, limits = passed);
    SetupOutcome::Checked(vec![SetupFinding::new(message, members)])
}
