//! Reads a set-up's configs and taps, resolves its entries, and judges it.

use super::Runtime;
use crate::inspection::tap_usage;
use crate::system::config::clients::DeclaredSetup;
use crate::system::taps::TapStore;
use crate::tui;
use crate::tui::screens::setup::{SetupEffect, SetupEvent};

pub fn execute(runtime: &mut Runtime, effect: SetupEffect) {
    runtime.compute(move || tui::Event::Setup(Box::new(answer(effect))));
}

fn answer(effect: SetupEffect) -> SetupEvent {
    match effect {
        SetupEffect::Find(scope, surroundings) => {
            SetupEvent::Found(DeclaredSetup::find(&scope, &surroundings))
        }
        SetupEffect::Resolve {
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
            SetupEvent::Resolved(id, resolved)
        }
        SetupEffect::ReadTap {
            id,
            home,
            name,
            tokenizer,
        } => SetupEvent::TapRead(id, tap_usage(&TapStore::of(&home), &name, tokenizer)),
        SetupEffect::Judge(job) => SetupEvent::Judged(job.compute()),
    }
}
