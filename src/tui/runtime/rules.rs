use super::Runtime;
use crate::system::storage;
use crate::tui;
use crate::tui::screens::rules::{Effect, Event};

pub fn execute(runtime: &mut Runtime, effect: Effect) {
    runtime.store(move || {
        tui::Event::Rules(match effect {
            Effect::Amend(file, amendment) => {
                Event::Amended(amendment.write_to(&file).map(|()| amendment))
            }
            Effect::ReadSource(request) => Event::SourceRead(
                storage::read_text(&request.path).map(|text| request.shown(&text)),
            ),
        })
    });
}
