use super::Runtime;
use crate::system::storage;
use crate::tui;
use crate::tui::screens::rules::{RulesEffect, RulesEvent};

pub fn execute(runtime: &mut Runtime, effect: RulesEffect) {
    runtime.store(move || {
        tui::Event::Rules(match effect {
            RulesEffect::Amend(file, amendment) => {
                RulesEvent::Amended(amendment.write_to(&file).map(|()| amendment))
            }
            RulesEffect::ReadSource(request) => RulesEvent::SourceRead(
                storage::read_text(&request.path).map(|text| request.shown(&text)),
            ),
        })
    });
}
