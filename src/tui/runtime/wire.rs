//! Masks large frames.

use super::Runtime;
use crate::tui;
use crate::tui::screens::wire::{Effect, Event, PreparedFrame};

pub fn execute(runtime: &mut Runtime, effect: Effect) {
    let log = runtime.wire.clone();
    runtime.compute(move || match effect {
        Effect::Prepare { frame, is_revealed } => {
            let prepared = PreparedFrame::new(&frame, is_revealed, log.masker());
            tui::Event::Wire(Event::Prepared(prepared))
        }
    });
}
