//! Masks large frames.

use super::Runtime;
use crate::tui;
use crate::tui::screens::wire::{PreparedFrame, WireEffect, WireEvent};

pub fn execute(runtime: &mut Runtime, effect: WireEffect) {
    let log = runtime.wire.clone();
    runtime.compute(move || match effect {
        WireEffect::Prepare { frame, is_revealed } => {
            let prepared = PreparedFrame::new(&frame, is_revealed, log.masker());
            tui::Event::Wire(WireEvent::Prepared(prepared))
        }
    });
}
