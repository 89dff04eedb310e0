//! Asks for costs and verdicts, and puts them on screen together with their catalog.

use std::sync::Arc;

use super::{Effect, Notice, State};
use crate::judge::analysis::Analysis;
use crate::judge::cost::Costs;
use crate::judge::rules::{Evidence, Verdicts};
use crate::protocol::catalog::Catalog;
use crate::protocol::catalog::declarations::DEFAULT_CEILING;
use crate::protocol::wire::WireLog;

/// Only the newest job matters. The analyst keeps at it as frames arrive.
#[derive(Clone, Debug)]
pub struct Job {
    pub evidence: Evidence,
    /// Until the other lists are in, the tools can be counted but nothing can be judged.
    pub is_whole: bool,
    pub wire: WireLog,
    /// The frames up to this one belong to earlier connections.
    pub after_frame: u64,
    /// Changes when another server is chosen, or a file is opened, and not at a restart.
    pub server: u64,
}

#[derive(Debug)]
pub enum Event {
    Counted(Arc<Catalog>, Arc<Costs>),
    Judged(Arc<Analysis>),
}

impl State {
    /// Recounts and rejudges from [`State::evidence`], off the drawing thread.
    pub fn analyse(&mut self) {
        if let Some(listed) = self.inspection.listed {
            self.request(Effect::Analyse(Box::new(Job {
                evidence: self.inspection.evidence.clone(),
                is_whole: listed.is_whole,
                wire: self.inspection.wire.clone(),
                after_frame: listed.after_frame,
                server: self.inspection.servers_opened,
            })));
        }
    }

    pub fn verdicts(&self) -> Option<&Verdicts> {
        self.inspection
            .analysis
            .as_ref()
            .map(|analysis| &analysis.verdicts)
    }

    /// What the connection may cost, in tokens.
    pub fn ceiling(&self) -> usize {
        self.inspection
            .evidence
            .ceiling()
            .global
            .unwrap_or(DEFAULT_CEILING)
    }

    pub(super) fn put_on_screen(&mut self, catalog: Arc<Catalog>) {
        if !has_same_tools(&self.inspection.catalog, &catalog) {
            (self.inspection.costs, self.inspection.analysis) = (None, None);
        }
        let previous = std::mem::replace(&mut self.inspection.catalog, catalog);
        self.announce(Notice::CatalogChanged(previous));
    }
}

pub fn update(state: &mut State, event: Event) {
    match event {
        Event::Counted(catalog, costs) if has_same_tools(&catalog, &state.inspection.catalog) => {
            state.inspection.costs = Some(costs);
            state.announce(Notice::Analysed(None));
        }
        Event::Judged(analysis) => {
            let catalog = &analysis.evidence.catalog;
            let mut before = None;
            if !Arc::ptr_eq(catalog, &state.inspection.catalog) {
                if !Arc::ptr_eq(catalog, &state.inspection.evidence.catalog) {
                    return;
                }
                before = state.inspection.analysis.take();
                state.put_on_screen(Arc::clone(catalog));
            }
            state.inspection.costs = Some(Arc::clone(&analysis.costs));
            state.inspection.analysis = Some(analysis);
            state.announce(Notice::Analysed(before));
        }
        Event::Counted(..) => {}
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
