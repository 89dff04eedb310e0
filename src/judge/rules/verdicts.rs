//! The verdicts, for the server and as each tool sees them.

use std::ops::Deref;
use std::sync::Arc;

use serde::Serialize;

use super::sdk::{OfferedExample, Sdk};
use super::settings::Attestation;
use super::{EvidenceKind, Finding, Lead, Level, Rule, RulePart, RuleState, Standing, fixes};
use crate::base::i18n::Message;
use crate::msg;

#[derive(Clone, Debug, Default)]
pub struct Verdicts {
    /// Every selected rule, in the registry's order.
    pub rules: Vec<RuleVerdict>,
}

#[derive(Clone, Debug)]
pub struct RuleVerdict {
    pub rule: &'static Rule,
    pub state: RuleState,
    /// Why the rule is absent or could not be judged, or how far a pass was checked.
    pub reason: Option<Arc<Message>>,
    /// The verdicts of the selected parts.
    pub parts: Vec<PartVerdict>,
    pub(super) sdk: Option<Sdk>,
}

#[derive(Clone, Debug)]
pub struct PartVerdict {
    pub(super) rule: &'static Rule,
    pub(super) index: usize,
    pub standing: Standing,
    pub(super) clauses: Vec<Arc<ClauseVerdict>>,
}

#[derive(Debug)]
pub struct ClauseVerdict {
    pub source: EvidenceKind,
    pub standing: Standing,
    /// The findings sorted by tool, with those about the server first.
    pub findings: Vec<PlacedFinding>,
    /// For each declaration that no tool makes, one finding to show in place of every tool's.
    pub shown_once: Vec<PlacedFinding>,
    pub shown_count: usize,
    pub leads: Vec<(Option<usize>, Arc<Lead>)>,
    pub attestation: Option<Attestation>,
    pub failing_level: Option<Level>,
    /// Whether something could not be judged. It is kept even beside a finding, since that finding may be waived.
    pub has_unjudged: bool,
    /// Runs of neighbouring tools with the same standing, each with the index where it starts.
    pub(super) runs: Vec<(usize, Option<Standing>)>,
}

/// A finding in its context.
#[derive(Clone, Debug)]
pub struct PlacedFinding {
    pub rule: &'static Rule,
    /// The index of the tool in the catalog.
    pub tool: Option<usize>,
    pub level: Level,
    /// The reason given for waiving the finding, if it is waived.
    pub waiver: Option<Arc<String>>,
    /// No tool makes this declaration, so it is shown once, for the server.
    pub server_wide: bool,
    pub(super) sdk: Option<Sdk>,
    pub(super) finding: Arc<Finding>,
}

/// Findings by level, waived ones aside, and the rules that could not be judged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Badge {
    pub errors: usize,
    pub warnings: usize,
    pub conventions: usize,
    pub unjudged: usize,
}

/// Counts of rules. The four states add up to all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Summary {
    pub present: usize,
    pub absent: usize,
    pub non_conforming: usize,
    pub could_not_judge: usize,
    /// The rules with a part that rests on an attestation.
    pub attested: usize,
    /// The non-conforming rules whose findings are all waived.
    pub waived: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    /// At least one finding is not waived.
    Failed,
    /// Nothing failed, but something could not be judged.
    Unjudged,
    Clean,
}

impl Verdicts {
    pub fn rule(&self, id: &str) -> Option<&RuleVerdict> {
        self.rules.iter().find(|verdict| verdict.rule.id == id)
    }

    pub fn summary(&self) -> Summary {
        let count =
            |test: &dyn Fn(&RuleVerdict) -> bool| self.rules.iter().filter(|it| test(it)).count();
        let in_state = |state| count(&|verdict| verdict.state == state);
        Summary {
            present: in_state(RuleState::Present),
            absent: in_state(RuleState::Absent),
            non_conforming: in_state(RuleState::NonConforming),
            could_not_judge: in_state(RuleState::CouldNotJudge),
            attested: count(&|verdict| verdict.attestation().is_some()),
            waived: count(&RuleVerdict::is_waived),
        }
    }

    /// How many rules fail with this as their gravest level.
    pub fn failing_at(&self, level: Level) -> usize {
        self.rules
            .iter()
            .filter(|verdict| verdict.failing_level() == Some(level))
            .count()
    }

    /// The gravest level among all the findings that are not waived.
    pub fn failing_level(&self) -> Option<Level> {
        self.rules
            .iter()
            .filter_map(RuleVerdict::failing_level)
            .max()
    }

    pub fn conclusion(&self) -> Conclusion {
        let mut clauses = self.rules.iter().flat_map(RuleVerdict::clauses);
        if self.failing_level().is_some() {
            Conclusion::Failed
        } else if clauses.any(|clause| clause.has_unjudged) {
            Conclusion::Unjudged
        } else {
            Conclusion::Clean
        }
    }

    /// A tool's own findings: those shown once for the server are left out.
    pub fn findings_of(&self, tool: usize) -> impl Iterator<Item = &PlacedFinding> {
        let findings = self
            .rules
            .iter()
            .flat_map(move |verdict| verdict.findings_of(tool));
        findings.filter(|found| !found.server_wide)
    }

    pub fn badge(&self, tool: usize) -> Badge {
        let mut badge = Badge::default();
        for found in self
            .findings_of(tool)
            .filter(|found| found.waiver.is_none())
        {
            match found.level {
                Level::Error => badge.errors += 1,
                Level::Warning => badge.warnings += 1,
                Level::Convention => badge.conventions += 1,
            }
        }
        let standings = self
            .rules
            .iter()
            .filter_map(|verdict| verdict.standing_of(tool));
        badge.unjudged = standings
            .filter(|it| it.state == RuleState::CouldNotJudge)
            .count();
        badge
    }
}

impl RuleVerdict {
    /// Every finding, one for each tool concerned.
    pub fn findings(&self) -> impl Iterator<Item = &PlacedFinding> {
        self.clauses().flat_map(|clause| &clause.findings)
    }

    /// The findings for a person: a declaration that no tool makes comes once, with no tool.
    pub fn shown_findings(&self) -> impl Iterator<Item = &PlacedFinding> {
        self.clauses().flat_map(|clause| {
            let own = clause.findings.iter().filter(|found| !found.server_wide);
            clause.shown_once.iter().chain(own)
        })
    }

    pub fn shown_count(&self) -> usize {
        self.clauses().map(|clause| clause.shown_count).sum()
    }

    /// Whether any tool has a standing of its own.
    pub fn concerns_tools(&self) -> bool {
        self.clauses().any(ClauseVerdict::concerns_tools)
    }

    /// The kind of evidence that the rule's first unjudged clause needs, for the server or for one tool.
    pub fn awaited(&self, tool: Option<usize>) -> Option<EvidenceKind> {
        let is_open = |clause: &&ClauseVerdict| {
            let standing = tool.map_or(Some(&clause.standing), |tool| clause.standing_of(tool));
            standing.is_some_and(|standing| standing.state == RuleState::CouldNotJudge)
        };
        self.clauses().find(is_open).map(|clause| clause.source)
    }

    /// Whether an attestation would settle a part of the rule.
    pub fn awaits_review(&self) -> bool {
        self.clauses()
            .any(|clause| clause.source == EvidenceKind::Review && clause.has_unjudged)
    }

    pub fn findings_of(&self, tool: usize) -> impl Iterator<Item = &PlacedFinding> {
        self.clauses()
            .flat_map(move |clause| clause.findings_of(tool))
    }

    /// The worst of the parts that concern this tool; `None` where none does.
    pub fn standing_of(&self, tool: usize) -> Option<&Standing> {
        Standing::worst(self.parts.iter().filter_map(|part| part.standing_of(tool)))
    }

    /// The gravest level among its findings that are not waived.
    pub fn failing_level(&self) -> Option<Level> {
        self.clauses()
            .filter_map(|clause| clause.failing_level)
            .max()
    }

    /// Whether something could not be judged, even where a waived finding gives the rule its state.
    pub fn has_unjudged(&self) -> bool {
        self.clauses().any(|clause| clause.has_unjudged)
    }

    pub fn is_waived(&self) -> bool {
        self.state == RuleState::NonConforming && self.failing_level().is_none()
    }

    /// Where a reviewer should look, each with the tool it concerns.
    pub fn leads(&self) -> impl Iterator<Item = (Option<usize>, &Lead)> {
        let leads = self.clauses().flat_map(|clause| &clause.leads);
        leads.map(|(tool, lead)| (*tool, lead.as_ref()))
    }

    /// The lines that carry out the rule's general fix, for where there is no finding to mend.
    pub fn example(&self) -> Option<OfferedExample> {
        OfferedExample::find(&self.rule.fix().id, self.sdk)
    }

    /// The attestation that a part's state rests on.
    pub fn attestation(&self) -> Option<&Attestation> {
        self.parts.iter().find_map(PartVerdict::attestation)
    }

    pub fn clauses(&self) -> impl Iterator<Item = &ClauseVerdict> {
        self.parts
            .iter()
            .flat_map(|part| &part.clauses)
            .map(Arc::as_ref)
    }
}

impl PartVerdict {
    pub fn part(&self) -> &'static RulePart {
        &self.rule.parts[self.index]
    }

    pub fn title(&self) -> Message {
        self.rule.part_title(self.index)
    }

    pub fn standing_of(&self, tool: usize) -> Option<&Standing> {
        Standing::worst(
            self.clauses
                .iter()
                .filter_map(|clause| clause.standing_of(tool)),
        )
    }

    /// The gravest level among its findings that are not waived, for the server or for one tool.
    pub fn failing_level(&self, tool: Option<usize>) -> Option<Level> {
        let level = |clause: &Arc<ClauseVerdict>| match tool {
            None => clause.failing_level,
            Some(tool) => gravest(clause.findings_of(tool)),
        };
        self.clauses.iter().filter_map(level).max()
    }

    pub fn clause_states(&self) -> impl Iterator<Item = RuleState> {
        self.clauses.iter().map(|clause| clause.standing.state)
    }

    pub fn attestation(&self) -> Option<&Attestation> {
        self.clauses
            .iter()
            .find_map(|clause| clause.attestation.as_ref())
    }
}

pub(super) fn gravest<'a>(findings: impl IntoIterator<Item = &'a PlacedFinding>) -> Option<Level> {
    let unwaived = findings.into_iter().filter(|found| found.waiver.is_none());
    unwaived.map(|found| found.level).max()
}

impl ClauseVerdict {
    pub fn concerns_tools(&self) -> bool {
        self.runs.iter().any(|(_, standing)| standing.is_some())
    }

    pub fn standing_of(&self, tool: usize) -> Option<&Standing> {
        let after = self.runs.partition_point(|(start, _)| *start <= tool);
        self.runs.get(after.checked_sub(1)?)?.1.as_ref()
    }

    pub fn findings_of(&self, tool: usize) -> impl Iterator<Item = &PlacedFinding> {
        let start = self
            .findings
            .partition_point(|found| found.tool < Some(tool));
        self.findings[start..]
            .iter()
            .take_while(move |found| found.tool == Some(tool))
    }
}

impl PlacedFinding {
    pub fn fix(&self) -> Message {
        let named = self.finding.fix.as_deref().cloned();
        let own = named.or_else(|| fixes::of(&self.message));
        own.unwrap_or_else(|| self.rule.fix())
    }

    /// The example code that carries out the finding's fix, in the server's SDK.
    pub fn example(&self) -> Option<OfferedExample> {
        OfferedExample::find(&self.fix().id, self.sdk)
    }

    /// The server's SDK, if that SDK's defaults cause the finding.
    pub fn caused_by(&self) -> Option<Sdk> {
        self.sdk.filter(|sdk| sdk.causes(&self.fix().id))
    }

    /// The finding's message, which also names the SDK if that is the cause.
    pub fn description(&self) -> Message {
        match self.caused_by() {
            Some(sdk) => msg!(
                "rules-sdk-default",
                finding = &self.message,
                sdk = sdk.name()
            ),
            None => self.message.clone(),
        }
    }

    /// The description, which says so if the finding stands for every tool.
    pub fn statement(&self) -> Message {
        if self.server_wide && self.tool.is_none() {
            msg!("verdict-every-tool", finding = self.description())
        } else {
            self.description()
        }
    }
}

impl Deref for PlacedFinding {
    type Target = Finding;

    fn deref(&self) -> &Finding {
        &self.finding
    }
}
