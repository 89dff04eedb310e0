//! The order in which a person reads the verdicts, with findings that say the same thing together.

use std::collections::HashMap;

use super::Report;
use crate::base::i18n::Message;
use crate::judge::rules::{Level, PlacedFinding, RuleState, RuleVerdict};

/// The findings of one rule that belong under one heading.
pub struct OutlineEntry<'a> {
    pub verdict: &'a RuleVerdict,
    pub groups: Vec<Group<'a>>,
}

/// Findings of one sentence and one fix, whose variables and places may differ. Never empty.
pub struct Group<'a> {
    pub first: &'a PlacedFinding,
    pub others: Vec<&'a PlacedFinding>,
}

impl<'a> Report<'a> {
    pub(super) fn failing(&self, level: Level) -> Vec<OutlineEntry<'a>> {
        self.entries(|found| found.level == level && found.waiver.is_none())
    }

    pub(super) fn waived(&self) -> Vec<OutlineEntry<'a>> {
        self.entries(|found| found.waiver.is_some())
    }

    /// The rules that fail nothing and yet have an unjudged clause, waived ones included.
    pub(super) fn open_rules(&self) -> impl Iterator<Item = &'a RuleVerdict> {
        let rules = self.verdicts.rules.iter();
        rules.filter(|verdict| verdict.failing_level().is_none() && verdict.has_unjudged())
    }

    /// The ids of the unjudged rules, by what would let them be judged.
    pub(super) fn unjudged(&self) -> Vec<(&'a Message, Vec<&'static str>)> {
        let mut reasons: Vec<(&Message, Vec<_>)> = Vec::new();
        let rules = self.verdicts.rules.iter();
        for verdict in rules.filter(|verdict| verdict.state == RuleState::CouldNotJudge) {
            let Some(reason) = verdict.reason.as_deref() else {
                continue;
            };
            match reasons.iter_mut().find(|(known, _)| *known == reason) {
                Some((_, ids)) => ids.push(verdict.rule.id),
                None => reasons.push((reason, vec![verdict.rule.id])),
            }
        }
        reasons.sort_by_key(|(_, ids)| std::cmp::Reverse(ids.len()));
        reasons
    }

    fn entries(&self, belongs: impl Fn(&PlacedFinding) -> bool) -> Vec<OutlineEntry<'a>> {
        let entries = self.verdicts.rules.iter().map(|verdict| OutlineEntry {
            verdict,
            groups: grouped(verdict.shown_findings().filter(|found| belongs(found))),
        });
        entries.filter(|entry| !entry.groups.is_empty()).collect()
    }
}

fn grouped<'a>(findings: impl Iterator<Item = &'a PlacedFinding>) -> Vec<Group<'a>> {
    let (mut groups, mut positions) = (Vec::<Group>::new(), HashMap::new());
    for found in findings {
        // Findings about different whole files are not grouped, since what two files lack is seldom the same.
        let whole_file = found.file.as_ref().filter(|it| it.line.is_none());
        let key = (&found.message.id, found.fix().id, whole_file, &found.waiver);
        let position = *positions.entry(key).or_insert(groups.len());
        match groups.get_mut(position) {
            Some(group) => group.others.push(found),
            None => groups.push(Group {
                first: found,
                others: Vec::new(),
            }),
        }
    }
    groups
}

impl<'a> Group<'a> {
    pub fn count(&self) -> usize {
        self.others.len() + 1
    }

    pub fn findings(&self) -> impl Iterator<Item = &'a PlacedFinding> {
        std::iter::once(self.first).chain(self.others.iter().copied())
    }
}

impl<'a> OutlineEntry<'a> {
    /// How many findings there are past the first `groups`.
    pub fn count_after(&self, groups: usize) -> usize {
        self.groups.iter().skip(groups).map(Group::count).sum()
    }

    /// The first `groups` groups, in runs that share one fix.
    pub fn by_fix(&self, groups: usize) -> impl Iterator<Item = (&[Group<'a>], Message)> {
        let shown = &self.groups[..groups.min(self.groups.len())];
        let runs = shown.chunk_by(|one, next| one.first.fix() == next.first.fix());
        runs.map(|run| (run, run[0].first.fix()))
    }
}
