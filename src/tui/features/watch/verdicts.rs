//! Which verdicts an edit fixed, which it broke, and which were not checked again.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use crate::judge::analysis::Analysis;
use crate::judge::rules::{
    ClauseVerdict, EvidenceKind, Level, PlacedFinding, Rule, RuleState, RuleVerdict,
};
use crate::protocol::catalog::Tool;

/// One rule, and the tools for which it went the same way.
#[derive(Debug)]
pub(super) struct VerdictChange {
    pub rule: &'static Rule,
    pub level: Level,
    /// The names of the tools. `None` stands for the server itself.
    pub subjects: Vec<Option<String>>,
}

#[derive(Debug)]
pub(super) struct Turns {
    pub fixed: Vec<VerdictChange>,
    pub broken: Vec<VerdictChange>,
    /// Failures of new tools, on rules that other tools already failed.
    pub on_new_tools: Vec<VerdictChange>,
}

/// How a failure stood in the other analysis.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Elsewhere {
    Held,
    /// The other analysis lacks the failing tool, and none of its tools fails the rule.
    NoTool,
    NoToolButOthersFail,
    FailedOrUnjudged,
}

impl Turns {
    pub fn between(before: &Analysis, after: &Analysis) -> Self {
        let (mended, broken) = (
            FailureComparer::new(before, after),
            FailureComparer::new(after, before),
        );
        Self {
            // A failure that disappeared with its tool does not count as fixed.
            fixed: mended.turns(|there, _| there == Elsewhere::Held),
            broken: broken.turns(|there, _| matches!(there, Elsewhere::Held | Elsewhere::NoTool)),
            // A convention that the other tools already miss is no news on a new one.
            on_new_tools: broken.turns(|there, level| {
                there == Elsewhere::NoToolButOthersFail && level > Level::Convention
            }),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.fixed.is_empty() && self.broken.is_empty() && self.on_new_tools.is_empty()
    }
}

/// The failures from before a restart that still wait for their ask, probe or call.
pub(super) fn unconfirmed(analysis: &Analysis) -> Vec<VerdictChange> {
    gravest_first(analysis.verdicts.rules.iter().filter_map(|verdict| {
        let live = verdict.clauses().filter(|it| !is_static(it));
        let waiting = live.flat_map(failures).filter(|it| it.is_unconfirmed);
        turn(analysis, verdict.rule, waiting)
    }))
}

/// Looks for the failures of one analysis in another.
struct FailureComparer<'a> {
    failing: &'a Analysis,
    other: &'a Analysis,
    /// For each tool of `failing`, its index in `other`.
    counterparts: Vec<Option<usize>>,
}

impl<'a> FailureComparer<'a> {
    fn new(failing: &'a Analysis, other: &'a Analysis) -> Self {
        let ours: HashSet<_> = failing.evidence.tools().map(|(_, it)| it.name()).collect();
        let (mut by_name, mut by_content) = (HashMap::new(), HashMap::new());
        for (index, tool) in other.evidence.tools() {
            by_name.entry(tool.name()).or_insert(index);
            if !ours.contains(&tool.name()) {
                by_content.entry(content(tool)).or_insert(index);
            }
        }
        // A renamed tool keeps its faults, so it is matched by everything but its name.
        let counterpart = |(_, tool): (usize, &'a Tool)| {
            let renamed = || by_content.get(&content(tool));
            by_name.get(&tool.name()).or_else(renamed).copied()
        };
        Self {
            counterparts: failing.evidence.tools().map(counterpart).collect(),
            failing,
            other,
        }
    }

    /// Compares only the clauses that read the lists and the files, since a restart sends no call or ask again.
    fn turns(&self, is_wanted: impl Fn(Elsewhere, Level) -> bool) -> Vec<VerdictChange> {
        gravest_first(self.failing.verdicts.rules.iter().filter_map(|verdict| {
            let other = self.other.verdicts.rule(verdict.rule.id)?;
            let failing_there = failing_subjects(other);
            let mut turned = Vec::new();
            for (ours, theirs) in verdict.clauses().zip(other.clauses()) {
                let there = |found| self.elsewhere(found, theirs, &failing_there);
                let compared = failures(ours).filter(|_| is_static(ours));
                turned.extend(compared.filter(|found| is_wanted(there(*found), found.level)));
            }
            turn(self.failing, verdict.rule, turned.into_iter())
        }))
    }

    fn elsewhere(
        &self,
        found: &PlacedFinding,
        clause: &ClauseVerdict,
        failing_there: &HashSet<Option<usize>>,
    ) -> Elsewhere {
        let tool = match found
            .tool
            .map(|it| self.counterparts.get(it).copied().flatten())
        {
            Some(None) if !failing_there.is_empty() => return Elsewhere::NoToolButOthersFail,
            Some(None) => return Elsewhere::NoTool,
            tool => tool.flatten(),
        };
        let own = tool.and_then(|tool| clause.standing_of(tool));
        let was_judged = own.unwrap_or(&clause.standing).state != RuleState::CouldNotJudge;
        let was_failing = match tool {
            Some(_) => failing_there.contains(&tool) || failing_there.contains(&None),
            None => !failing_there.is_empty(),
        };
        match was_judged && !was_failing {
            true => Elsewhere::Held,
            false => Elsewhere::FailedOrUnjudged,
        }
    }
}

fn content(tool: &Tool) -> (Option<&str>, Option<&serde_json::Value>) {
    (tool.description(), tool.input_schema())
}

fn is_static(clause: &ClauseVerdict) -> bool {
    !matches!(
        clause.source,
        EvidenceKind::Traffic | EvidenceKind::Ask | EvidenceKind::Probe
    )
}

fn failures(clause: &ClauseVerdict) -> impl Iterator<Item = &PlacedFinding> {
    clause.findings.iter().filter(|it| it.waiver.is_none())
}

fn failing_subjects(verdict: &RuleVerdict) -> HashSet<Option<usize>> {
    let failures = verdict.clauses().flat_map(failures);
    failures.map(|found| found.tool).collect()
}

fn turn<'a>(
    analysis: &Analysis,
    rule: &'static Rule,
    findings: impl Iterator<Item = &'a PlacedFinding>,
) -> Option<VerdictChange> {
    let tools = &analysis.evidence.catalog.tools.entries;
    let (mut level, mut subjects, mut seen) = (None, Vec::new(), HashSet::new());
    for found in findings {
        level = level.max(Some(found.level));
        let name = found.tool.and_then(|index| tools.get(index)?.name());
        subjects.extend(seen.insert(name).then(|| name.map(str::to_owned)));
    }
    Some(VerdictChange {
        rule,
        level: level?,
        subjects,
    })
}

fn gravest_first(turns: impl Iterator<Item = VerdictChange>) -> Vec<VerdictChange> {
    let mut turns = Vec::from_iter(turns);
    turns.sort_by_key(|turn| Reverse(turn.level));
    turns
}
