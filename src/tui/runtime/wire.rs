//! Masks large frames, and writes the log to a file.

use super::Runtime;
use crate::tui::screens::wire::{Effect, Event, Prepared};
use crate::wire::recording::Recorder;
use crate::{msg, tui};

pub fn execute(runtime: &mut Runtime, effect: Effect) {
    let log = runtime.wire.clone();
    runtime.compute(move || match effect {
        Effect::Prepare { frame, is_revealed } => {
            let prepared = Prepared::new(&frame, is_revealed, log.masker());
            tui::Event::Wire(Event::Prepared(prepared))
        }
        Effect::Record(path) => {
            let written = Recorder::start(&path, &log).and_then(Recorder::finish);
            tui::Event::Done(written.map(|()| msg!("toast-saved", path = &path)))
        }
    });
}
