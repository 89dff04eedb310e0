//! When to draw. Connecting, listing and judging take a dozen steps, and a frame for each would delay the next.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::tui::State;

/// Finished work that comes this soon after a frame waits for the next one. No display shows frames closer together.
const BETWEEN_FRAMES: Duration = Duration::from_millis(12);

pub struct Pace {
    next_frame: Instant,
    /// The addresses of the catalog and of the verdicts that were last drawn.
    drawn: (usize, Option<usize>),
    /// Whether the state has changed since.
    is_stale: bool,
}

impl Pace {
    pub fn new() -> Self {
        Self {
            next_frame: Instant::now(),
            drawn: (0, None),
            is_stale: false,
        }
    }

    /// The operator's input, a new list and new verdicts are drawn at once.
    pub fn allows_a_frame(&mut self, state: &State, follows_input: bool) -> bool {
        let (inspection, now) = (&state.inspection, Instant::now());
        let verdicts = inspection.analysis.as_ref();
        let shown = (
            Arc::as_ptr(&inspection.catalog).addr(),
            verdicts.map(|it| Arc::as_ptr(it).addr()),
        );
        self.is_stale = !follows_input && shown == self.drawn && now < self.next_frame;
        if !self.is_stale {
            (self.drawn, self.next_frame) = (shown, now + BETWEEN_FRAMES);
        }
        !self.is_stale
    }

    /// When the frame that was held back is due.
    pub fn owed(&self) -> Option<Instant> {
        self.is_stale.then_some(self.next_frame)
    }
}
