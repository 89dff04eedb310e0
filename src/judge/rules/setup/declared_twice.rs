use std::collections::{BTreeSet, HashSet};

use crate::base::i18n::Message;
use crate::judge::rules::evidence::{Launch, MemberEvidence, SetupEvidence};
use crate::judge::rules::{
    Clause, EvidenceKind, Rule, RuleKind, RulePart, SetupFinding, SetupOutcome,
};
use crate::msg;

pub static RULE: Rule = Rule {
    id: "W-5",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::setup(
        EvidenceKind::Config,
        check,
    )])],
};

fn check(evidence: &SetupEvidence) -> SetupOutcome {
    let mut findings = Vec::new();
    for (index, member) in evidence.members.iter().enumerate() {
        let namesakes =
            (evidence.shadowed.iter()).filter(|it| it.entry.as_ref() == Some(&member.entry));
        findings.extend(namesakes.filter_map(|unused| under_one_name(member, unused)));
        let mut earlier = evidence.members[..index].iter();
        findings.extend(earlier.find_map(|first| under_two_names(first, member)));
    }
    SetupOutcome::Checked(findings)
}

fn under_one_name(member: &MemberEvidence, unused: &Launch) -> Option<SetupFinding> {
    let used = member.launch.as_ref()?;
    let differences = Some(differences(used, unused)).filter(|it| !it.is_empty())?;
    let message = msg!(
        "rule-w-5-shadowed",
        server = &member.entry,
        used = used.written_in.as_ref()?.to_string(),
        unused = unused.written_in.as_ref()?.to_string(),
        differences = differences
    );
    Some(SetupFinding::new(message, [member]))
}

fn under_two_names(first: &MemberEvidence, second: &MemberEvidence) -> Option<SetupFinding> {
    let (one, other) = (
        &first.catalog.as_ref()?.server,
        &second.catalog.as_ref()?.server,
    );
    // Unrelated servers keep the name of their SDK's example, so the tools must agree too.
    if one.name()? != other.name()? || !share_most_tools(first, second) {
        return None;
    }
    let mut differences = differences(first.launch.as_ref()?, second.launch.as_ref()?);
    if let Some((one, other)) = one
        .version()
        .zip(other.version())
        .filter(|(one, other)| one != other)
    {
        differences.insert(0, msg!("rule-w-5-version", one = one, other = other));
    }
    if differences.is_empty() {
        differences.push(msg!("rule-w-5-name"));
    }
    let message = msg!(
        "rule-w-5-twice",
        first = &first.entry,
        second = &second.entry,
        differences = differences
    );
    Some(SetupFinding::new(message, [first, second]))
}

fn share_most_tools(first: &MemberEvidence, second: &MemberEvidence) -> bool {
    let [one, other] =
        [first, second].map(|it| it.tools().map(|tool| tool.name).collect::<HashSet<_>>());
    2 * one.intersection(&other).count() > one.len().max(other.len())
}

/// How two launches differ. No value is quoted, since any may be a credential.
fn differences(one: &Launch, other: &Launch) -> Vec<Message> {
    let (variables, headers) = (
        differing_names(&one.env, &other.env),
        differing_names(&one.headers, &other.headers),
    );
    let differences = [
        (one.command != other.command).then(|| msg!("rule-w-5-command")),
        (one.url != other.url).then(|| msg!("rule-w-5-address")),
        (!variables.is_empty()).then(|| msg!("rule-w-5-variables", names = variables)),
        (!headers.is_empty()).then(|| msg!("rule-w-5-headers", names = headers)),
    ];
    differences.into_iter().flatten().collect()
}

fn differing_names<'a>(
    one: &'a [(String, String)],
    other: &'a [(String, String)],
) -> Vec<&'a String> {
    let [one, other] = [one, other].map(BTreeSet::from_iter);
    let mut names: Vec<_> = one
        .symmetric_difference(&other)
        .map(|&(name, _)| name)
        .collect();
    names.dedup();
    names
}
