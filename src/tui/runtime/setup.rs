//! Reads a set-up's configs and taps, resolves its entries, and judges it.

use super::Runtime;
use crate::inspection::tap_usage;
use crate::system::config::clients::DeclaredSetup;
use crate::system::taps::TapStore;
use crate::tui;
use crate::tui::screens::setup::{Effect, Event};

pub fn execute(runtime: &mut Runtime, effect: Effect) {
    runtime.compute(move || tui::Event::Setup(Box::new(answer(effect))));
}

fn answer(effect: Effect) -> Event {
    match effect {
        Effect::Find(scope, surroundings) => {
            Event::Found(DeclaredSetup::find(&scope, &surroundings))
        }
        Effect::Resolve {
            id,
            entry,
            surroundings,
            answers,
            flags,
        } => {
            let resolved = entry
                .resolve(&surroundings, &answers)
                .and_then(|mut resolved| {
                    flags.map_or(Ok(()), |flags| flags.apply(&mut resolved.target))?;
                    Ok(resolved)
                });
            Event::Resolved(id, resolved)
        }
        Effect::ReadTap {
            id,
            home,
            name,
            tokenizer,
        } => Event::TapRead(id, tap_usage(&TapStore::of(&home), &name, tokenizer)),
        Effect::Judge(job) => Event::Judged(job.compute()),
    }
}
