//! Where the operator is in a rule's detail.

use crate::tui::Motion;
use std::cell::Cell;

/// The arrows go from place to place, and past the last one they scroll the rest of the text.
#[derive(Debug, Default)]
pub struct DetailCursor {
    pub place: usize,
    pub scrolled: usize,
    /// How far the text can scroll, as the latest drawing found.
    pub most_scrolled: Cell<usize>,
    pub places_shown: Cell<usize>,
    pub height: Cell<usize>,
}

impl DetailCursor {
    pub fn selected(&self, places: usize) -> usize {
        self.place.min(places.saturating_sub(1))
    }

    pub fn moved(&mut self, motion: Motion, places: usize) {
        let last = places.saturating_sub(1);
        let is_downward = matches!(motion, Motion::Down(_) | Motion::PageDown);
        let scrolls = self.scrolled > 0 || (is_downward && self.place >= last);
        if scrolls && motion != Motion::First {
            self.scrolled =
                motion.applied(self.scrolled, self.most_scrolled.get(), self.height.get());
        } else {
            self.place = motion.applied(self.place, last, self.places_shown.get() + 1);
            self.scrolled = 0;
        }
    }
}
