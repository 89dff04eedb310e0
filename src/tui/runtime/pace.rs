//! When to draw. Connecting, listing and judging take a dozen steps, and a frame for each would delay the next.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use crate::judge::analysis::Analysis;
use crate::protocol::catalog::Catalog;
use crate::tui::State;

/// Finished work that comes this soon after a frame waits for the next one. The wait is too short to be seen.
const BETWEEN_FRAMES: Duration = Duration::from_millis(12);

pub struct Pace {
    next_frame: Instant,
    /// The catalog that was last drawn. A weak reference keeps its address from being taken by a newer one.
    catalog: Weak<Catalog>,
    analysis: Weak<Analysis>,
    /// Whether the state has changed since the last frame was drawn.
    is_stale: bool,
}

impl Pace {
    pub fn new() -> Self {
        Self {
            next_frame: Instant::now(),
            catalog: Weak::new(),
            analysis: Weak::new(),
            is_stale: false,
        }
    }

    /// The operator's input, a new list and new verdicts are drawn at once.
    pub fn allows_a_frame(&mut self, state: &State, follows_input: bool) -> bool {
        let (inspection, now) = (&state.inspection, Instant::now());
        let catalog = Arc::downgrade(&inspection.catalog);
        let analysis = inspection
            .analysis
            .as_ref()
            .map_or_else(Weak::new, Arc::downgrade);
        let is_same = catalog.ptr_eq(&self.catalog) && analysis.ptr_eq(&self.analysis);
        self.is_stale = !follows_input && is_same && now < self.next_frame;
        if !self.is_stale {
            (self.catalog, self.analysis) = (catalog, analysis);
            self.next_frame = now + BETWEEN_FRAMES;
        }
        !self.is_stale
    }

    /// When the frame that was held back is due.
    pub fn owed(&self) -> Option<Instant> {
        self.is_stale.then_some(self.next_frame)
    }
}
