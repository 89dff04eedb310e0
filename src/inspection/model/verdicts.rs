//! Asks for costs and verdicts, and shows them together with their catalog.

use std::sync::Arc;

use super::Inspection;
use crate::inspection::messages::{AnalysisDepth, AnalysisJob, Development, Work};
use crate::judge::analysis::Analysis;
use crate::judge::cost::Costs;
use crate::judge::rules::Verdicts;
use crate::protocol::catalog::Catalog;
use crate::protocol::catalog::declarations::DEFAULT_CEILING;
use crate::system::config::Source;

#[derive(Debug, Default)]
pub(super) struct Judging {
    /// A command has all its evidence, and has asked for the verdicts.
    is_wanted: bool,
    jobs: u64,
    /// The job whose verdicts have yet to come.
    awaited: Option<u64>,
}

impl Judging {
    pub fn is_busy(&self) -> bool {
        self.awaited.is_some()
    }
}

impl Inspection {
    /// Has the evidence counted and judged again, on another thread.
    pub fn analyse(&mut self) {
        let Some(listed) = self.listed.filter(|_| self.plan.rules.is_some()) else {
            return;
        };
        let depth = match self.plan.stays_current || self.judging.is_wanted {
            _ if !listed.is_whole => AnalysisDepth::Count,
            true => AnalysisDepth::Judge,
            false => AnalysisDepth::Observe,
        };
        self.judging.jobs += 1;
        self.judging.awaited = (depth == AnalysisDepth::Judge).then_some(self.judging.jobs);
        self.request(Work::Analyse(Box::new(AnalysisJob {
            number: self.judging.jobs,
            evidence: self.evidence.clone(),
            depth,
            after_frame: listed.after_frame,
            is_live: matches!(self.source, Some(Source::Live(_))),
        })));
    }

    /// Asks for the verdicts, where the plan does not keep them current.
    pub fn judge(&mut self) {
        self.judging.is_wanted = true;
        self.analyse();
    }

    pub fn verdicts(&self) -> Option<&Verdicts> {
        self.analysis.as_ref().map(|analysis| &analysis.verdicts)
    }

    /// What the connection may cost, in tokens.
    pub fn ceiling(&self) -> usize {
        self.evidence.ceiling().global.unwrap_or(DEFAULT_CEILING)
    }

    /// Whether the catalog on show is the server's newest, counted and judged.
    pub fn is_settled(&self) -> bool {
        let judged = self.analysis.as_ref().map(|it| &it.evidence.catalog);
        !self.is_listing() && judged.is_some_and(|it| Arc::ptr_eq(it, &self.evidence.catalog))
    }

    pub(super) fn show(&mut self, catalog: Arc<Catalog>) {
        if !has_same_tools(&self.catalog, &catalog) {
            (self.costs, self.analysis) = (None, None);
        }
        let previous = std::mem::replace(&mut self.catalog, catalog);
        self.tell(Development::CatalogChanged(previous));
        self.read_project();
    }

    pub(super) fn take_costs(&mut self, catalog: &Catalog, costs: Arc<Costs>) {
        if has_same_tools(catalog, &self.catalog) {
            self.costs = Some(costs);
            self.tell(Development::Analysed(None));
            self.translate_for_reader();
        }
    }

    pub(super) fn take_analysis(&mut self, job: u64, analysis: Arc<Analysis>) {
        self.judging.awaited.take_if(|awaited| *awaited == job);
        let catalog = &analysis.evidence.catalog;
        let mut before = None;
        if !Arc::ptr_eq(catalog, &self.catalog) {
            if !Arc::ptr_eq(catalog, &self.evidence.catalog) {
                return;
            }
            before = self.analysis.take();
            self.show(Arc::clone(catalog));
        }
        self.costs = Some(Arc::clone(&analysis.costs));
        self.analysis = Some(analysis);
        self.tell(Development::Analysed(before));
        self.translate_for_reader();
    }
}

fn has_same_tools(one: &Catalog, other: &Catalog) -> bool {
    let (ours, theirs) = (&one.tools.entries, &other.tools.entries);
    Arc::ptr_eq(&one.server, &other.server)
        && ours.len() == theirs.len()
        && ours
            .iter()
            .zip(theirs)
            .all(|(ours, theirs)| Arc::ptr_eq(ours, theirs))
}
