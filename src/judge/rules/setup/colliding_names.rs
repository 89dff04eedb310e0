use std::collections::BTreeMap;

use crate::judge::rules::evidence::{MemberTool, SetupEvidence};
use crate::judge::rules::{
    Clause, EvidenceKind, Rule, RuleKind, RulePart, SetupFinding, SetupOutcome,
};
use crate::msg;

pub static RULE: Rule = Rule {
    id: "W-1",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::setup(
        EvidenceKind::List,
        check,
    )])],
};

fn check(evidence: &SetupEvidence) -> SetupOutcome {
    let tools: Vec<_> = evidence.tools().collect();
    // The same tools often collide in several clients, which makes one finding.
    let mut collisions: BTreeMap<Vec<usize>, Vec<String>> = BTreeMap::new();
    for client in evidence
        .clients()
        .into_iter()
        .filter(|it| !it.keeps_names_distinct())
    {
        let mut holders: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, tool) in tools.iter().enumerate() {
            let name = client.tool_name(&tool.member.entry, tool.name);
            holders.entry(name).or_default().push(index);
        }
        for (name, holders) in holders {
            // A collision within one server is that server's own finding, not the set-up's.
            if holders
                .iter()
                .any(|it| !tools[*it].is_beside(&tools[holders[0]]))
            {
                let name = format!("{name} ({})", client.name());
                collisions.entry(holders).or_default().push(name);
            }
        }
    }
    let findings = collisions.into_iter().map(|(holders, names)| {
        let holders: Vec<_> = holders.into_iter().map(|index| tools[index]).collect();
        let labels: Vec<_> = holders.iter().map(MemberTool::label).collect();
        SetupFinding::about_tools(
            msg!("rule-w-1-same", tools = labels, names = names),
            &holders,
        )
    });
    SetupOutcome::Checked(findings.collect())
}
