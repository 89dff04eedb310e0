//! Runs the selected clauses on the evidence, and keeps what need not be judged again.

mod clause_verdict;
mod restart;
mod tally;
mod tool_cache;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use clause_verdict::{Assembly, ToolIndex};
use restart::{EarlierFailure, Triggers};
use tally::Tally;
use tool_cache::{ToolCache, ToolOutcomes};

use super::evidence::Observed;
use super::rule::Check;
use super::sdk::Sdk;
use super::{
    Clause, ClauseVerdict, Evidence, Level, Outcome, PartVerdict, Rule, RulePart, RuleState,
    RuleVerdict, Selection, Standing, TrafficCheck, Verdicts, scope,
};
use crate::msg;
use crate::protocol::catalog::in_turns;
use crate::protocol::wire::{Kind, Note};

/// Runs the rules. Keep one for a connection: new traffic then rejudges no list, and a reload only what changed.
pub struct Judge {
    level: Level,
    /// In the registry's order, so a rule's and a part's clauses are neighbours.
    tracked_clauses: Vec<TrackedClause>,
    tools: ToolCache,
    last: Option<DerivedEvidence>,
    triggers: Triggers,
    /// Whether a note in the log said that some frames are missing.
    has_gap: bool,
}

/// The evidence and the results derived from it, which stay valid while only the traffic changes.
struct DerivedEvidence {
    evidence: Evidence,
    index: ToolIndex,
    sdk: Option<Sdk>,
    /// Each condition's result, by its function's address. Many clauses share one, and some read every tool.
    conditions: HashMap<usize, Option<Outcome>>,
}

/// A selected clause and what is remembered of it.
struct TrackedClause {
    rule: &'static Rule,
    part_index: usize,
    clause: &'static Clause,
    watcher: Option<Box<dyn TrafficCheck>>,
    verdict: Option<Arc<ClauseVerdict>>,
    earlier: Vec<EarlierFailure>,
}

/// The inputs that all the clauses share in one run of the judge.
struct Round<'a> {
    evidence: &'a Evidence,
    known: &'a DerivedEvidence,
    rows: &'a [ToolOutcomes],
    triggers: &'a Triggers,
    level: Level,
    has_gap: bool,
}

impl Judge {
    pub fn new(selection: &Selection) -> Self {
        let mut tracked_clauses = Vec::new();
        for rule in selection.rules() {
            let parts = rule.parts.iter().enumerate();
            for (part_index, part) in
                parts.filter(|(_, part)| part.gravest_level() >= selection.level)
            {
                tracked_clauses.extend(part.clauses.iter().map(|clause| TrackedClause {
                    rule,
                    part_index,
                    clause,
                    watcher: watcher_of(clause),
                    verdict: None,
                    earlier: Vec::new(),
                }));
            }
        }
        Self {
            level: selection.level,
            tools: ToolCache::new(tracked_clauses.iter().map(|tracked| tracked.clause.check)),
            tracked_clauses,
            last: None,
            triggers: Triggers::default(),
            has_gap: false,
        }
    }

    /// Shows a frame to the traffic clauses. Show each once, in order, after the first listing.
    pub fn observe(&mut self, evidence: &Evidence, observed: &Observed) {
        self.has_gap |= matches!(observed.frame.kind, Kind::Note(Note::Gap { .. }));
        if self.triggers.is_full() {
            self.triggers.keep_only(&self.cited_frames(evidence));
        }
        self.triggers.see(&observed.frame);
        for watcher in self
            .tracked_clauses
            .iter_mut()
            .filter_map(|tracked| tracked.watcher.as_mut())
        {
            watcher.see(evidence, observed);
        }
    }

    /// The frames that the traffic clauses have found fault with so far.
    pub fn cited_frames(&self, evidence: &Evidence) -> BTreeSet<u64> {
        let mut frames = BTreeSet::new();
        let clauses = self.tracked_clauses.iter();
        for watcher in clauses.filter_map(|tracked| tracked.watcher.as_ref()) {
            frames.extend(watcher.outcome(evidence).cited_frames());
        }
        frames
    }

    /// Starts afresh for a new process. The old one's passes prove nothing now, but its failures stand until they have
    /// been checked again.
    pub fn restart(&mut self) {
        let (last, triggers) = (self.last.take(), std::mem::take(&mut self.triggers));
        self.has_gap = false;
        for tracked in &mut self.tracked_clauses {
            tracked.watcher = watcher_of(tracked.clause);
            if let Some((verdict, last)) = tracked.verdict.take().zip(last.as_ref()) {
                let fresh = verdict.findings.iter().filter(|it| !it.is_unconfirmed);
                let kept = |it| EarlierFailure::of(it, verdict.source, &last.evidence, &triggers);
                tracked.earlier.extend(fresh.filter_map(kept));
            }
        }
    }

    pub fn judge(&mut self, evidence: &Evidence) -> Verdicts {
        let kept = self
            .last
            .take()
            .filter(|last| last.evidence.is_same(evidence));
        let is_new = kept.is_none();
        let mut known = kept.unwrap_or_else(|| DerivedEvidence {
            evidence: evidence.clone(),
            index: ToolIndex::new(evidence),
            sdk: Sdk::of(&evidence.catalog),
            conditions: HashMap::new(),
        });
        let rows = match is_new {
            true => self.tools.refresh(evidence),
            false => Vec::new(),
        };
        let conditions = self
            .tracked_clauses
            .iter()
            .filter_map(|it| it.clause.settled);
        for condition in conditions {
            let answer = known.conditions.entry(condition as usize);
            answer.or_insert_with(|| condition(evidence));
        }
        let round = Round {
            evidence,
            known: &known,
            rows: &rows,
            triggers: &self.triggers,
            level: self.level,
            has_gap: self.has_gap,
        };
        let mut columns = 0..;
        let placed = self.tracked_clauses.iter_mut().map(|tracked| {
            let is_per_tool = tracked.clause.check.is_per_tool();
            (tracked, is_per_tool.then(|| columns.next()).flatten())
        });
        let due = placed.filter(|(tracked, _)| is_new || tracked.watcher.is_some());
        in_turns(due, rows.len(), |(tracked, column)| {
            round.judge(tracked, column)
        });
        let sdk = known.sdk;
        self.last = Some(known);
        let by_rule = self
            .tracked_clauses
            .chunk_by(|one, next| one.rule == next.rule);
        Verdicts {
            rules: by_rule
                .filter_map(|tracked_clauses| rule_verdict(tracked_clauses, self.level, sdk))
                .collect(),
        }
    }
}

impl Round<'_> {
    /// `column` is the place of a per-tool clause in each tool's row.
    fn judge(&self, tracked: &mut TrackedClause, column: Option<usize>) {
        let (evidence, conditions) = (self.evidence, &self.known.conditions);
        let settled =
            (tracked.clause.settled).and_then(|it| conditions.get(&(it as usize))?.as_ref());
        let mut assembly = Assembly::new(evidence, self.known, tracked, self.level);
        match (settled, column) {
            (Some(outcome), _) => assembly.settle(outcome),
            (None, Some(column)) => {
                for (tool, row) in self.rows.iter().enumerate() {
                    assembly.add_for_tool(tool, &row[column]);
                }
                assembly.add(&scope::unlisted_tools(evidence));
            }
            (None, None) => match tracked.run(evidence) {
                Some(outcome) => {
                    let watcher = tracked.watcher.as_ref();
                    let is_partial =
                        self.has_gap && watcher.is_some_and(|it| it.needs_every_frame());
                    assembly.add(&outcome.doubted(is_partial.then(|| msg!("verdict-gap"))));
                }
                None => assembly.settle(&tracked.without_evidence()),
            },
        }
        let stands: Vec<_> = (tracked.earlier.iter())
            .map(|failure| assembly.still_stands(failure, self.triggers))
            .collect();
        for (failure, _) in tracked.earlier.iter().zip(&stands).filter(|(_, it)| **it) {
            assembly.add_earlier(failure);
        }
        tracked.verdict = Some(Arc::new(assembly.finish()));
        let mut stands = stands.into_iter();
        tracked.earlier.retain(|_| stands.next() == Some(true));
    }
}

impl TrackedClause {
    fn part(&self) -> &'static RulePart {
        &self.rule.parts[self.part_index]
    }

    /// Runs the clause's check. `None` where its evidence was not gathered.
    fn run(&self, evidence: &Evidence) -> Option<Outcome> {
        Some(match self.clause.check {
            Check::List(check) => check(evidence),
            Check::Baseline(check) => check(evidence, evidence.baseline.as_ref()?),
            Check::Frame(_) | Check::Watch(_) => self.watcher.as_ref()?.outcome(evidence),
            Check::Ask(check) => check(evidence, evidence.asks_for(self.rule.id)?),
            Check::Probe(check) => check(evidence, evidence.probes.as_ref()?),
            Check::Project(check) => check(evidence, evidence.project.as_ref()?),
            Check::Gate(check) => check(evidence, evidence.gate.as_ref()?),
            Check::Config(check) => check(evidence, evidence.launch.as_ref()?),
            Check::Review => Outcome::needs_review(),
            Check::Tool(_) | Check::Entry(_) | Check::InputSchema(_) | Check::Setup(_) => {
                return None;
            }
        })
    }

    fn without_evidence(&self) -> Outcome {
        match self.clause.check {
            Check::Baseline(_) => Outcome::absent(msg!("verdict-no-baseline")),
            _ => Outcome::unjudged(self.clause.source.missing()),
        }
    }
}

impl Check {
    fn is_per_tool(self) -> bool {
        matches!(self, Self::Tool(_) | Self::Entry(_) | Self::InputSchema(_))
    }
}

fn watcher_of(clause: &Clause) -> Option<Box<dyn TrafficCheck>> {
    match clause.check {
        Check::Frame(check) => Some(Box::new(Tally::new(check))),
        Check::Watch(start) => Some(start()),
        _ => None,
    }
}

fn rule_verdict(
    tracked_clauses: &[TrackedClause],
    level: Level,
    sdk: Option<Sdk>,
) -> Option<RuleVerdict> {
    let by_part = tracked_clauses.chunk_by(|one, next| one.part_index == next.part_index);
    let parts: Vec<_> = by_part.filter_map(part_verdict).collect();
    let rule = tracked_clauses.first()?.rule;
    let mut standing = Standing::worst(parts.iter().map(|part| &part.standing))?.clone();
    if standing.state == RuleState::Present
        && rule.parts.iter().any(|it| it.mildest_level() < level)
    {
        standing =
            Standing::present_within(msg!("verdict-holds-from-level", level = level.label()));
    }
    let Standing { state, reason } = standing;
    Some(RuleVerdict {
        rule,
        sdk,
        state,
        reason,
        parts,
    })
}

fn part_verdict(tracked_clauses: &[TrackedClause]) -> Option<PartVerdict> {
    let clauses: Vec<_> = tracked_clauses
        .iter()
        .filter_map(|tracked| tracked.verdict.clone())
        .collect();
    let first = tracked_clauses.first()?;
    Some(PartVerdict {
        rule: first.rule,
        index: first.part_index,
        standing: Standing::worst(clauses.iter().map(|clause| &clause.standing))?.clone(),
        clauses,
    })
}
