//! The counting that this screen needs, done away from the drawing thread.

use std::sync::Arc;

use super::outline::{CostOutline, CostSubject};
use crate::judge::cost::{Costs, Cut, Slim, Study, indentation_cost};
use crate::judge::counted_view::CountedView;
use crate::protocol::catalog::Catalog;
use crate::protocol::catalog::snapshot::Snapshot;
use crate::system::history::Call;
use crate::tui::State;

/// What a job was made from. The catalog and its costs are compared by address.
#[derive(Clone, Debug)]
pub struct CostBasis {
    catalog: Arc<Catalog>,
    /// The costs as served, or those of `seen` if a client is chosen.
    costs: Arc<Costs>,
    seen: Option<Arc<CountedView>>,
}

impl PartialEq for CostBasis {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.catalog, &other.catalog) && Arc::ptr_eq(&self.costs, &other.costs)
    }
}

#[derive(Debug)]
pub enum CostEffect {
    Study(CostBasis),
    Slim(CostBasis, Vec<Cut>),
    Outline(CostSubject),
    Weigh(Arc<Call>),
    Export(Box<Catalog>),
}

#[derive(Debug)]
pub enum CostEvent {
    Studied(CostBasis, Study),
    Slimmed(CostBasis, Vec<Cut>, Box<Slim>),
    Outlined(CostSubject, CostOutline),
    Weighed(Arc<Call>, usize),
    Exported(String),
}

impl CostEffect {
    /// Does the job's counting. It is slow, and does no I/O.
    pub fn compute(self) -> CostEvent {
        match self {
            Self::Study(basis) => {
                let study = match &basis.seen {
                    Some(counted) => {
                        let tools = counted.view.seen().map(|(_, seen)| seen.to_tool());
                        Study::of_shares(tools, &basis.costs)
                    }
                    None => Study::of(&basis.catalog, &basis.costs),
                };
                CostEvent::Studied(basis, study)
            }
            Self::Slim(basis, cuts) => {
                let slim = Slim::of(&basis.catalog, &cuts, basis.costs.tokenizer);
                CostEvent::Slimmed(basis, cuts, Box::new(slim))
            }
            Self::Outline(subject) => {
                let outline = CostOutline::of(&subject);
                CostEvent::Outlined(subject, outline)
            }
            Self::Weigh(call) => {
                let result = call.reply.as_ref().and_then(|reply| reply.served());
                let indentation =
                    result.map_or(0, |it| indentation_cost(it, call.tokens.tokenizer));
                CostEvent::Weighed(call, indentation)
            }
            Self::Export(catalog) => CostEvent::Exported(Snapshot::of(&catalog).text()),
        }
    }
}

/// The latest answer to one kind of job. One runs at a time, so that a held key queues none.
#[derive(Debug)]
struct JobSlot<K, V> {
    done: Option<(K, V)>,
    is_busy: bool,
}

impl<K, V> Default for JobSlot<K, V> {
    fn default() -> Self {
        Self {
            done: None,
            is_busy: false,
        }
    }
}

impl<K: PartialEq, V> JobSlot<K, V> {
    fn get(&self, key: &K) -> Option<&V> {
        self.done
            .as_ref()
            .filter(|(done, _)| done == key)
            .map(|(_, value)| value)
    }

    /// Whether the job for `key` is to be started now.
    fn claim(&mut self, key: &K) -> bool {
        let is_due = !self.is_busy && self.get(key).is_none();
        self.is_busy |= is_due;
        is_due
    }

    fn fill(&mut self, key: K, value: V) {
        (self.done, self.is_busy) = (Some((key, value)), false);
    }
}

#[derive(Debug, Default)]
pub(super) struct CostWork {
    study: JobSlot<CostBasis, Study>,
    slim: JobSlot<(CostBasis, Vec<Cut>), Slim>,
    outline: JobSlot<CostSubject, CostOutline>,
}

pub(super) fn basis(state: &State) -> Option<CostBasis> {
    Some(CostBasis {
        catalog: Arc::clone(&state.inspection.catalog),
        costs: Arc::clone(state.shown_costs()?),
        seen: state.seen().cloned(),
    })
}

pub(super) fn study(state: &State) -> Option<&Study> {
    state.screens.cost.work.study.get(&basis(state)?)
}

pub(super) fn slim(state: &State) -> Option<&Slim> {
    let key = (basis(state)?, state.screens.cost.cuts.clone());
    state.screens.cost.work.slim.get(&key)
}

/// The latest outline. It may still be of the tool selected a moment ago, which is calmer to look at than a blank.
pub(super) fn outline(state: &State) -> Option<(&CostSubject, &CostOutline)> {
    let (subject, outline) = state.screens.cost.work.outline.done.as_ref()?;
    let served = state.inspection.catalog.tools.entries.get(subject.index)?;
    let is_same_view = subject.seen.as_ref().map(Arc::as_ptr) == state.seen().map(Arc::as_ptr);
    (is_same_view && served.fingerprint() == subject.tool.fingerprint())
        .then_some((subject, outline))
}

fn subject(state: &State) -> Option<CostSubject> {
    let index = state.screens.cost.selected_tool()?;
    let slim = slim(state).filter(|_| state.screens.cost.shows_diff);
    Some(CostSubject {
        index,
        tool: state.inspection.catalog.tools.entries.get(index)?.clone(),
        seen: state.seen().cloned(),
        slim: slim.and_then(|slim| slim.catalog.tools.entries.get(index).cloned()),
        tokenizer: state.inspection.costs.as_ref()?.tokenizer,
    })
}

pub(super) fn start_what_is_due(state: &mut State) {
    let (Some(basis), subject) = (basis(state), subject(state)) else {
        return;
    };
    let (cuts, work) = (
        state.screens.cost.cuts.clone(),
        &mut state.screens.cost.work,
    );
    let due = [
        subject
            .filter(|it| work.outline.claim(it))
            .map(CostEffect::Outline),
        work.study
            .claim(&basis)
            .then(|| CostEffect::Study(basis.clone())),
        (basis.seen.is_none() && work.slim.claim(&(basis.clone(), cuts.clone())))
            .then_some(CostEffect::Slim(basis, cuts)),
    ];
    for effect in due.into_iter().flatten() {
        state.request(effect);
    }
}

pub(super) fn weigh(state: &mut State, call: &Arc<Call>) {
    if call.status.is_answered() {
        state.request(CostEffect::Weigh(Arc::clone(call)));
    }
}

pub(super) fn finish(state: &mut State, event: CostEvent) {
    let work = &mut state.screens.cost.work;
    match event {
        CostEvent::Studied(basis, study) => work.study.fill(basis, study),
        CostEvent::Slimmed(basis, cuts, slim) => work.slim.fill((basis, cuts), *slim),
        CostEvent::Outlined(subject, outline) => work.outline.fill(subject, outline),
        CostEvent::Weighed(call, indentation) => {
            state.screens.cost.spending.add(&call, indentation)
        }
        CostEvent::Exported(text) => {
            let text = state
                .inspection
                .wire
                .masker()
                .credentials(&text)
                .into_owned();
            state.save_as("slim.json", text.into_bytes());
        }
    }
}
