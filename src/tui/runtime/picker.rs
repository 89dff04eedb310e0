//! Reads client configs and recent servers.

use super::Runtime;
use crate::system::config::known::{KnownServer, KnownServers};
use crate::system::config::recent;
use crate::system::taps::TapStore;
use crate::tui;
use crate::tui::screens::picker::{PickerEffect, PickerEvent};

pub fn execute(runtime: &mut Runtime, effect: PickerEffect) {
    let masker = runtime.wire.masker().clone();
    match effect {
        PickerEffect::Look {
            only,
            surroundings,
            home,
            forget,
        } => runtime.store(move || {
            let forgotten = home.as_ref().zip(forget.as_ref());
            let failure = forgotten.and_then(|(home, recent)| recent::forget(home, recent).err());
            let mut known = KnownServers::find(only.as_deref(), &surroundings, home.as_ref());
            known.problems.extend(failure);
            tui::Event::Picker(PickerEvent::Found(known))
        }),
        PickerEffect::Resolve(server, surroundings, answers) => runtime.compute(move || {
            if let KnownServer::Recent(recent) = &*server {
                let withheld = recent.withheld();
                let values = withheld.iter().filter_map(|input| answers.get(&input.id));
                values.for_each(|value| masker.remember_withheld(value));
            }
            let resolved = server.resolve(&surroundings, &answers).map(|resolved| {
                resolved
                    .secrets
                    .iter()
                    .for_each(|secret| masker.remember(secret));
                Box::new((*server, resolved))
            });
            tui::Event::Picker(PickerEvent::Resolved(resolved))
        }),
        PickerEffect::LookForTaps(home) => runtime.compute(move || {
            let taps = TapStore::of(&home).by_name().into_iter();
            tui::Event::Picker(PickerEvent::TapsFound(taps.map(|(tap, _)| tap).collect()))
        }),
        // A failure is ignored: a read-only home is not worth an interruption, and the picker
        // reports a file that it cannot read.
        PickerEffect::Remember(home, server) => runtime.store(move || {
            let _ = recent::remember(&home, server);
            tui::Event::Redraw
        }),
    }
}
