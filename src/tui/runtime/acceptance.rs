//! Reads and writes the definitions that the operator has accepted.

use super::Runtime;
use crate::tui;
use crate::tui::features::acceptance::{AcceptanceEffect, AcceptanceEvent, Unaccepted};

pub fn execute(runtime: &mut Runtime, effect: AcceptanceEffect) {
    let masker = runtime.wire.masker().clone();
    runtime.store(move || {
        let event = match effect {
            AcceptanceEffect::Accept(file, masked) => {
                AcceptanceEvent::Accepted(file.write(&masked))
            }
            AcceptanceEffect::Compare {
                file,
                served,
                tokenizer,
                remembers,
            } => {
                let masked = masker.catalog(&served);
                match file.read().transpose() {
                    Some(accepted) => AcceptanceEvent::Compared(
                        served,
                        Unaccepted::between(file, accepted, masked, tokenizer),
                    ),
                    // The definitions that a server first serves are stored as accepted.
                    None if remembers && let Err(problem) = file.write(&masked) => {
                        AcceptanceEvent::Accepted(Err(problem))
                    }
                    None => AcceptanceEvent::Compared(served, None),
                }
            }
        };
        tui::Event::Acceptance(Box::new(event))
    });
}
