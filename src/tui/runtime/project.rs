use std::sync::Arc;

use super::Runtime;
use crate::sources::{gate, project};
use crate::tui;
use crate::tui::features::project::{Effect, Event};

pub fn execute(runtime: &mut Runtime, effect: Effect) {
    match effect {
        Effect::Read(root) => runtime
            .compute(move || tui::Event::Project(Event::Read(project::read(&root).map(Arc::new)))),
        Effect::LookUp(project, settings, timeout) => {
            runtime.spawn(async move {
                let gate = gate::look_up(&project, &settings, timeout).await;
                tui::Event::Project(Event::LookedUp(project, Arc::new(gate)))
            });
        }
    }
}
