//! Reads and writes the definitions that the operator has accepted.

use super::Runtime;
use crate::tui;
use crate::tui::features::acceptance::{Effect, Event, Unaccepted};

pub fn execute(runtime: &mut Runtime, effect: Effect) {
    let masker = runtime.wire.masker().clone();
    runtime.store(move || {
        let event = match effect {
            Effect::Accept(file, masked) => Event::Accepted(file.write(&masked)),
            Effect::Compare {
                file,
                served,
                tokenizer,
                remembers,
            } => {
                let masked = masker.catalog(&served);
                match file.read().transpose() {
                    Some(accepted) => Event::Compared(
                        served,
                        Unaccepted::between(file, accepted, masked, tokenizer),
                    ),
                    // The definitions that a server first serves are stored as accepted.
                    None if remembers && let Err(problem) = file.write(&masked) => {
                        Event::Accepted(Err(problem))
                    }
                    None => Event::Compared(served, None),
                }
            }
        };
        tui::Event::Acceptance(Box::new(event))
    });
}
