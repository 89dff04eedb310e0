//! Turns a clause's outcome into its verdict: levels, waivers, attestations and each tool's view.

use std::sync::Arc;

use foldhash::HashMap;

use super::restart::{EarlierFailure, Triggers};
use super::{DerivedEvidence, TrackedClause};
use crate::judge::rules::outcome::{Statement, Subject};
use crate::judge::rules::settings::{Attestation, Attested};
use crate::judge::rules::verdicts::gravest;
use crate::judge::rules::{
    ClauseVerdict, Evidence, EvidenceKind, Finding, Lead, Level, Outcome, PlacedFinding, RuleState,
    Standing,
};
use crate::msg;

/// Finds the first tool of a name.
pub struct ToolIndex(HashMap<Box<str>, usize>);

impl ToolIndex {
    pub fn new(evidence: &Evidence) -> Self {
        let mut indexes = HashMap::default();
        for (index, tool) in evidence.tools() {
            if let Some(name) = tool.name() {
                indexes.entry(name.into()).or_insert(index);
            }
        }
        Self(indexes)
    }
}

pub struct Assembly<'a> {
    evidence: &'a Evidence,
    known: &'a DerivedEvidence,
    tracked: &'a TrackedClause,
    lowest_level: Level,
    /// The reason of each waiver, by tool name. The key `None` waives the whole rule.
    waivers: HashMap<Option<&'a str>, Arc<String>>,
    is_settled: bool,
    /// The standings by tool index. `None` stands for the server, or for a tool that is no longer listed.
    standings: Vec<(Option<usize>, Standing)>,
    findings: Vec<PlacedFinding>,
    leads: Vec<(Option<usize>, Arc<Lead>)>,
}

impl<'a> Assembly<'a> {
    pub(super) fn new(
        evidence: &'a Evidence,
        known: &'a DerivedEvidence,
        tracked: &'a TrackedClause,
        lowest_level: Level,
    ) -> Self {
        let waivers = evidence.settings.waivers_of(tracked.rule.id);
        Self {
            evidence,
            known,
            tracked,
            lowest_level,
            waivers: waivers
                .map(|it| (it.tool.as_deref(), Arc::new(it.reason.clone())))
                .collect(),
            is_settled: false,
            standings: Vec::new(),
            findings: Vec::new(),
            leads: Vec::new(),
        }
    }

    /// Adds an outcome that was reached without running the check, and so applies to every tool alike.
    pub fn settle(&mut self, outcome: &Outcome) {
        self.is_settled = true;
        self.add(outcome);
    }

    pub fn add(&mut self, outcome: &Outcome) {
        for (subject, statement) in &outcome.0 {
            match subject {
                Subject::Server => self.record(None, None, statement),
                Subject::Tool(tool) => self.record(Some(*tool), self.name_of(*tool), statement),
                Subject::ToolNamed(name) => {
                    self.record(
                        self.known.index.0.get(name.as_ref()).copied(),
                        Some(name),
                        statement,
                    );
                }
            }
        }
    }

    pub fn add_for_tool(&mut self, tool: usize, outcome: &Outcome) {
        let name = if self.waivers.is_empty() {
            None
        } else {
            self.name_of(tool)
        };
        for (_, statement) in &outcome.0 {
            self.record(Some(tool), name, statement);
        }
    }

    /// Whether a failure from before a restart must still be shown, because nothing has checked it again.
    pub(super) fn still_stands(&self, failure: &EarlierFailure, triggers: &Triggers) -> bool {
        let tool = match &failure.tool {
            Some(name) => match self.known.index.0.get(name.as_str()) {
                Some(tool) => Some(*tool),
                None => return false,
            },
            None => None,
        };
        if let Some(trigger) = &failure.trigger {
            return !triggers.was_tried(trigger);
        }
        // One run of asks covers every tool, and so does a clause that no longer applies.
        let covers_all = self.is_settled || self.tracked.clause.source == EvidenceKind::Ask;
        !self.standings.iter().any(|(about, standing)| {
            standing.state != RuleState::CouldNotJudge
                && (covers_all || tool.is_none_or(|_| *about == tool))
        })
    }

    pub(super) fn add_earlier(&mut self, failure: &EarlierFailure) {
        let name = failure.tool.as_deref();
        let tool = name.and_then(|name| self.known.index.0.get(name).copied());
        self.record_finding(tool, name, &failure.finding);
    }

    pub fn finish(mut self) -> ClauseVerdict {
        let source = self.tracked.clause.source;
        if self.standings.is_empty() {
            self.standings
                .push((None, Standing::unjudged(source.missing())));
        }
        let attestation = (source == EvidenceKind::Review)
            .then(|| self.review())
            .flatten();
        self.standings.sort_by_key(|(tool, _)| *tool);
        self.findings.sort_by_key(|found| found.tool);
        let shown_once = self.fold_undeclared();
        let standings = || self.standings.iter().map(|(_, standing)| standing);
        let standing = Standing::worst(standings()).map(|it| self.within_called_tools(it));
        let own = self.findings.iter().filter(|found| !found.server_wide);
        ClauseVerdict {
            source,
            shown_count: shown_once.len() + own.count(),
            standing: standing.unwrap_or_else(|| Standing::unjudged(source.missing())),
            failing_level: gravest(&self.findings),
            has_unjudged: standings().any(|standing| standing.state == RuleState::CouldNotJudge),
            runs: self.runs(),
            findings: self.findings,
            shown_once,
            leads: self.leads,
            attestation,
        }
    }

    /// Limits a pass to the tools that were called, since their calls show nothing of the others.
    fn within_called_tools(&self, standing: &Standing) -> Standing {
        let clause = self.tracked.clause;
        let needs_calls = clause.source == EvidenceKind::Traffic && clause.concerns_tools;
        if standing.state != RuleState::Present || !needs_calls || self.is_settled {
            return standing.clone();
        }
        let by_tool = self.standings.chunk_by(|one, next| one.0 == next.0);
        let called = by_tool.filter(|group| group[0].0.is_some()).count();
        match self.evidence.catalog.tools.entries.len() {
            count if called < count => Standing::present_within(msg!(
                "verdict-holds-for-called",
                called = called,
                count = count
            )),
            _ => standing.clone(),
        }
    }

    fn name_of(&self, tool: usize) -> Option<&'a str> {
        self.evidence.catalog.tools.entries.get(tool)?.name()
    }

    fn record(&mut self, tool: Option<usize>, name: Option<&str>, statement: &Statement) {
        match statement {
            Statement::Stands(standing) => self.standings.push((tool, standing.clone())),
            Statement::Leads(lead) => self.leads.push((tool, Arc::clone(lead))),
            Statement::Finds(finding) => self.record_finding(tool, name, finding),
        }
    }

    fn record_finding(&mut self, tool: Option<usize>, name: Option<&str>, finding: &Arc<Finding>) {
        let part = self.tracked.part();
        let level = finding.level.unwrap_or(part.level);
        debug_assert!(
            level == part.level || Some(level) == part.other_level,
            "{finding:?}"
        );
        if level < self.lowest_level {
            self.standings.push((tool, Standing::PRESENT));
            return;
        }
        let waivers: &HashMap<Option<&str>, _> = &self.waivers;
        let waiver = waivers.get(&name).or_else(|| waivers.get(&None)).cloned();
        self.standings.push((tool, Standing::NON_CONFORMING));
        self.findings.push(PlacedFinding {
            rule: self.tracked.rule,
            tool,
            level,
            waiver,
            server_wide: false,
            sdk: self.known.sdk,
            finding: Arc::clone(finding),
        });
    }

    /// Settles the unjudged standings with the attestation for the server's version, if there is one.
    fn review(&mut self) -> Option<Attestation> {
        let (evidence, rule) = (self.evidence, self.tracked.rule);
        let is_open = |standing: &Standing| standing.state == RuleState::CouldNotJudge;
        if !self.standings.iter().any(|(_, standing)| is_open(standing)) {
            return None;
        }
        let leads = evidence
            .project
            .iter()
            .flat_map(|project| project.leads(rule.id));
        self.leads.extend(leads.map(|lead| (None, Arc::new(lead))));

        let version = evidence.server().version();
        let attestations = || evidence.settings.attestations_of(rule.id);
        let current = attestations().find(|it| Some(it.version.as_str()) == version);
        let replacement = match current {
            Some(attestation) => attested(attestation),
            None => lapsed(attestations().next()?, version),
        };
        for (_, standing) in self.standings.iter_mut().filter(|(_, it)| is_open(it)) {
            standing.clone_from(&replacement);
        }
        current.cloned()
    }

    /// Marks as server-wide each declaration that every judged tool lacks, and returns one finding for each.
    fn fold_undeclared(&mut self) -> Vec<PlacedFinding> {
        let is_judged =
            |it: &Standing| matches!(it.state, RuleState::Present | RuleState::NonConforming);
        let mut judged: Vec<_> = self
            .standings
            .iter()
            .filter(|(_, it)| is_judged(it))
            .filter_map(|(tool, _)| *tool)
            .collect();
        judged.dedup();
        let mut groups: Vec<(PlacedFinding, usize)> = Vec::new();
        for found in self
            .findings
            .iter()
            .filter(|found| found.undeclared && found.tool.is_some())
        {
            match groups
                .iter_mut()
                .find(|(first, _)| first.message.id == found.message.id)
            {
                Some((first, count)) => {
                    *count += 1;
                    first.waiver = first.waiver.take().filter(|_| found.waiver.is_some());
                }
                None => groups.push((found.clone(), 1)),
            }
        }
        // If only one tool of several was judged, such as the only listing, the finding stays that tool's own.
        let is_general = judged.len() > 1 || self.evidence.catalog.tools.entries.len() == 1;
        groups.retain(|(_, count)| is_general && *count == judged.len());
        for found in self.findings.iter_mut().filter(|found| found.undeclared) {
            found.server_wide = groups
                .iter()
                .any(|(first, _)| first.message.id == found.message.id);
        }
        let stand_in = |(first, _)| PlacedFinding {
            tool: None,
            server_wide: true,
            ..first
        };
        groups.into_iter().map(stand_in).collect()
    }

    fn runs(&self) -> Vec<(usize, Option<Standing>)> {
        let others = self.unnamed_tools();
        let mut runs = vec![(0, others.clone())];
        for group in self.standings.chunk_by(|one, next| one.0 == next.0) {
            let Some((Some(tool), _)) = group.first() else {
                continue;
            };
            let standing = Standing::worst(group.iter().map(|(_, standing)| standing));
            runs.pop_if(|(start, _)| start == tool);
            if runs
                .last()
                .is_none_or(|(_, last)| last.as_ref() != standing)
            {
                runs.push((*tool, standing.cloned()));
            }
            runs.push((tool + 1, others.clone()));
        }
        runs
    }

    /// The standing of the tools that the outcome does not name.
    fn unnamed_tools(&self) -> Option<Standing> {
        let clause = self.tracked.clause;
        if !clause.concerns_tools || (clause.check.is_per_tool() && !self.is_settled) {
            return None;
        }
        match clause.source {
            EvidenceKind::Traffic if !self.is_settled => {
                Some(Standing::unjudged(msg!("verdict-tool-not-called")))
            }
            EvidenceKind::Probe if !self.is_settled => {
                Some(Standing::unjudged(EvidenceKind::Probe.missing()))
            }
            _ => {
                let general = self.standings.iter().filter(|(tool, _)| tool.is_none());
                let general = general
                    .map(|(_, it)| it)
                    .filter(|it| it.state != RuleState::NonConforming);
                Standing::worst(general).cloned()
            }
        }
    }
}

fn attested(attestation: &Attestation) -> Standing {
    match attestation.verdict {
        Attested::Holds => Standing::PRESENT,
        Attested::DoesNotApply => {
            Standing::absent(msg!("verdict-attested-absent", by = &attestation.by))
        }
    }
}

fn lapsed(attestation: &Attestation, version: Option<&str>) -> Standing {
    let attested = &attestation.version;
    Standing::unjudged(match version {
        Some(version) => msg!(
            "verdict-attestation-lapsed",
            attested = attested,
            version = version
        ),
        None => msg!("verdict-attestation-no-version", attested = attested),
    })
}
