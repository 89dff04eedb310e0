//! Evidence and settings in, costs and verdicts out: for the screen and the reports alike.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::judge::cost::{CostCache, Costs};
use crate::judge::rules::evidence::Traffic;
use crate::judge::rules::{Evidence, Judge, Selection, Verdicts};
use crate::protocol::wire::Frame;

#[derive(Clone, Debug)]
pub struct Analysis {
    /// The evidence that was judged. Tools are named by their index in its catalog.
    pub evidence: Evidence,
    pub costs: Arc<Costs>,
    pub verdicts: Verdicts,
}

/// Counts and judges one server. Keep it between runs: it redoes only what has changed.
pub struct Analyser {
    selection: Selection,
    cache: CostCache,
    counted: Option<(Evidence, Arc<Costs>)>,
    traffic: Traffic,
    judge: Judge,
}

impl Analyser {
    pub fn new(selection: &Selection) -> Self {
        Self {
            selection: selection.clone(),
            cache: CostCache::default(),
            counted: None,
            traffic: Traffic::default(),
            judge: Judge::new(selection),
        }
    }

    /// The costs alone, which are ready before the verdicts.
    pub fn count(&mut self, evidence: &Evidence) -> Arc<Costs> {
        let is_current = |(counted, _): &&(Evidence, _)| {
            Arc::ptr_eq(&counted.catalog, &evidence.catalog)
                && counted.tokenizer == evidence.tokenizer
        };
        if let Some((_, costs)) = self.counted.as_ref().filter(is_current) {
            return Arc::clone(costs);
        }
        let costs = Arc::new(self.cache.costs(&evidence.catalog, evidence.tokenizer));
        self.counted = Some((evidence.clone(), Arc::clone(&costs)));
        costs
    }

    /// `frames` are those that no earlier run was given, in order.
    pub fn analyse(&mut self, mut evidence: Evidence, frames: &[Arc<Frame>]) -> Analysis {
        let costs = self.count(&evidence);
        evidence.costs = Some(Arc::clone(&costs));
        self.observe(&evidence, frames);
        Analysis {
            verdicts: self.judge.judge(&evidence),
            evidence,
            costs,
        }
    }

    /// Shows the rules these frames, and judges nothing yet.
    pub fn observe(&mut self, evidence: &Evidence, frames: &[Arc<Frame>]) {
        for frame in frames {
            self.judge.observe(evidence, &self.traffic.read(frame));
        }
    }

    /// Skips a frame that is not to be judged, so that its absence is not taken for a gap.
    pub fn pass_over(&mut self, frame: &Frame) {
        self.traffic.pass_over(frame);
    }

    /// The frames that the rules have found fault with so far.
    pub fn cited_frames(&self, evidence: &Evidence) -> BTreeSet<u64> {
        self.judge.cited_frames(evidence)
    }

    /// Forgets all the frames seen so far.
    pub fn forget(&mut self) {
        self.traffic = Traffic::default();
        self.judge = Judge::new(&self.selection);
    }

    /// Marks that the next frames come from a new process of the same server.
    pub fn restart(&mut self) {
        self.traffic = Traffic::default();
        self.judge.restart();
    }
}
