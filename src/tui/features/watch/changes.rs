//! What moved since the last reload, and since the baseline.

use std::collections::HashMap;
use std::sync::Arc;

use chrono::{DateTime, Utc};

use super::WatchEffect;
use super::verdicts::Turns;
use crate::base::i18n::Message;
use crate::judge::analysis::{Analyser, Analysis};
use crate::judge::cost::{CostComparison, Costs};
use crate::judge::diff::{ChangeKind, ChangeSubject};
use crate::judge::rules::{Evidence, Selection};
use crate::msg;
use crate::tui::State;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Since {
    #[default]
    Reload,
    Baseline,
}

/// The gravest change to a tool that is still served.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ChangeMark {
    Changed,
    Broken,
    Added,
}

#[derive(Debug)]
pub struct ChangesReport {
    pub(super) since: Since,
    /// When the reload began.
    pub(super) time: DateTime<Utc>,
    pub(super) comparison: CostComparison,
    pub(super) turns: Turns,
    pub(super) marks: HashMap<ChangeSubject, ChangeMark>,
    job: ChangesJob,
}

impl ChangesReport {
    pub(super) fn is_empty(&self) -> bool {
        let CostComparison { diff, total, .. } = &self.comparison;
        diff.changes.is_empty() && total.before == total.after && self.turns.is_empty()
    }
}

#[derive(Clone, Debug)]
pub struct ChangesJob {
    /// The analysis to compare with. `None` stands for the baseline in the evidence of `after`.
    before: Option<Arc<Analysis>>,
    after: Arc<Analysis>,
    time: DateTime<Utc>,
    /// Set after a save, when even "no change" is news. Otherwise a listing with no change keeps the last report.
    is_asked_for: bool,
    generation: u64,
}

impl ChangesJob {
    /// Compares the two analyses. It is slow, and does no I/O.
    pub fn compute(self) -> ChangesReport {
        let after = &self.after;
        let before = self
            .before
            .clone()
            .unwrap_or_else(|| Arc::new(analysed_baseline(&after.evidence)));
        let (old, new) = (&before.evidence.catalog, &after.evidence.catalog);
        let recounted = (before.costs.tokenizer != after.costs.tokenizer)
            .then(|| Costs::of(old, after.costs.tokenizer));
        let comparison = CostComparison::between(
            old,
            recounted.as_ref().unwrap_or(&before.costs),
            new,
            &after.costs,
        );
        let mut marks = HashMap::new();
        for change in &comparison.diff.changes {
            let mark = match change.kind {
                ChangeKind::Added if change.is_whole() => ChangeMark::Added,
                _ if change.breaking => ChangeMark::Broken,
                _ => ChangeMark::Changed,
            };
            let worst = marks.entry(change.subject.clone()).or_insert(mark);
            *worst = mark.max(*worst);
        }
        ChangesReport {
            since: if self.before.is_some() {
                Since::Reload
            } else {
                Since::Baseline
            },
            time: self.time,
            turns: Turns::between(&before, after),
            comparison,
            marks,
            job: self,
        }
    }

    /// Whether this job already covers `analysis`. Frames bring new analyses all the time, with nothing new to compare.
    fn is_of(&self, analysis: &Analysis) -> bool {
        let (own, other) = (&self.after.evidence, &analysis.evidence);
        let project = |evidence: &Evidence| evidence.project.as_ref().map(Arc::as_ptr);
        Arc::ptr_eq(&own.catalog, &other.catalog)
            && Arc::ptr_eq(&own.listed, &other.listed)
            && own.tokenizer == other.tokenizer
            && project(own) == project(other)
    }
}

fn analysed_baseline(present: &Evidence) -> Analysis {
    let evidence = Evidence {
        catalog: present.baseline.clone().unwrap_or_default(),
        baseline: present.baseline.clone(),
        settings: Arc::clone(&present.settings),
        tokenizer: present.tokenizer,
        listed: Arc::clone(&present.listed),
        project: present.project.clone(),
        ..Evidence::default()
    };
    Analyser::new(&Selection::default()).analyse(evidence, &[])
}

#[derive(Debug)]
struct ReferenceAnalysis {
    analysis: Arc<Analysis>,
    time: DateTime<Utc>,
    is_asked_for: bool,
}

#[derive(Debug, Default)]
pub(super) struct Changes {
    /// Which of the two reports the operator chose to see.
    pub chosen: Option<Since>,
    reference: Option<ReferenceAnalysis>,
    since_reload: Option<ChangesReport>,
    since_baseline: Option<ChangesReport>,
    /// The latest job since the reload, whose report may not have been worth keeping.
    compared: Option<ChangesJob>,
    is_busy: bool,
    /// Rises each time `reference` is replaced, so that a report made against an older one is dropped.
    generation: u64,
}

impl Changes {
    pub fn report(&self, since: Since) -> Option<&ChangesReport> {
        match since {
            Since::Reload => self.since_reload.as_ref(),
            Since::Baseline => self.since_baseline.as_ref(),
        }
    }

    /// Called on a save: whatever is listed next is compared with `analysis`.
    pub fn start_from(&mut self, analysis: Option<Arc<Analysis>>, time: DateTime<Utc>) {
        self.refer_to(analysis.map(|analysis| ReferenceAnalysis {
            analysis,
            time,
            is_asked_for: true,
        }));
    }

    pub fn has_reference(&self) -> bool {
        self.reference.is_some()
    }

    fn refer_to(&mut self, reference: Option<ReferenceAnalysis>) {
        (self.reference, self.compared) = (reference, None);
        self.generation += 1;
    }
}

pub(super) fn since(state: &State) -> Since {
    match (
        &state.inspection.evidence.baseline,
        state.screens.watch.changes.chosen,
    ) {
        (None, _) => Since::Reload,
        (Some(_), chosen) => chosen.unwrap_or(Since::Baseline),
    }
}

pub(super) fn shown(state: &State) -> Option<&ChangesReport> {
    state.screens.watch.changes.report(since(state))
}

pub(super) fn analysed(state: &mut State, before: Option<&Arc<Analysis>>) {
    if let Some(before) = before.filter(|_| state.screens.watch.is_idle()) {
        state
            .screens
            .watch
            .changes
            .refer_to(Some(ReferenceAnalysis {
                analysis: Arc::clone(before),
                time: state.date,
                is_asked_for: false,
            }));
    }
    compare_what_is_due(state);
}

fn compare_what_is_due(state: &mut State) {
    let changes = &state.screens.watch.changes;
    let Some(after) = state
        .inspection
        .analysis
        .as_ref()
        .filter(|_| state.inspection.is_settled() && !changes.is_busy)
    else {
        return;
    };
    let job = |reference: Option<&ReferenceAnalysis>| ChangesJob {
        before: reference.map(|it| Arc::clone(&it.analysis)),
        after: Arc::clone(after),
        time: reference.map_or(state.date, |it| it.time),
        is_asked_for: reference.is_none_or(|it| it.is_asked_for),
        generation: changes.generation,
    };
    let is_stale = |done: Option<&ChangesJob>| done.is_none_or(|job| !job.is_of(after));
    let has_moved = |it: &&ReferenceAnalysis| {
        !Arc::ptr_eq(&it.analysis.evidence.catalog, &after.evidence.catalog)
    };
    let reload = changes
        .reference
        .as_ref()
        .filter(has_moved)
        .filter(|_| is_stale(changes.compared.as_ref()));
    let baseline = after.evidence.baseline.is_some()
        && is_stale(changes.since_baseline.as_ref().map(|it| &it.job));
    if reload.is_some() || baseline {
        let job = Box::new(job(reload));
        state.screens.watch.changes.is_busy = true;
        state.request(WatchEffect::Compare(job));
    }
}

pub(super) fn compared(state: &mut State, report: ChangesReport) {
    let changes = &mut state.screens.watch.changes;
    changes.is_busy = false;
    match report.since {
        _ if report.job.generation != changes.generation => {}
        Since::Baseline => changes.since_baseline = Some(report),
        Since::Reload => {
            changes.compared = Some(report.job.clone());
            if report.job.is_asked_for || !report.is_empty() {
                changes.since_reload = Some(report);
            }
        }
    }
    compare_what_is_due(state);
}

pub(super) fn when(report: &ChangesReport) -> Message {
    match report.since {
        Since::Baseline => msg!("watch-strip-baseline"),
        Since::Reload => Message::verbatim(
            report
                .time
                .with_timezone(&chrono::Local)
                .format("%T")
                .to_string(),
        ),
    }
}
