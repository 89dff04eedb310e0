//! Hands each effect to the code that executes it.

use std::time::Instant;

use super::{
    Runtime, acceptance, browser, console, cost, editor, history, model, picker, report, rules,
    saving, server, setup, viewer, watch, wire,
};
use crate::msg;
use crate::sources::session;
use crate::system::config::ServerCopy;
use crate::tui::features::tap::CopyEvent;
use crate::tui::screens::call;
use crate::tui::{Effect, Event, State};

impl Runtime {
    pub fn execute(&mut self, state: &State, effect: Effect) {
        self.turn_to(&state.inspection);
        self.execute_for_current(state, effect);
    }

    fn execute_for_current(&mut self, state: &State, effect: Effect) {
        match effect {
            Effect::Quit => self.is_quitting = true,
            Effect::Suspend => self.with_terminal(console::suspend),
            Effect::CaptureMouse(captured) => {
                self.with_console(move |console| console.capture_mouse(captured))
            }
            Effect::Copy(text) => self.with_console(move |console| console.copy(&text)),
            Effect::Wake(wait) => {
                let wanted = Instant::now() + wait;
                self.wake = Some(self.wake.map_or(wanted, |earlier| earlier.min(wanted)));
            }
            Effect::Save(saving) => saving::execute(self, saving),
            Effect::Edit(field) => editor::execute(self, field),
            Effect::EditSource { path, line } => editor::open_source(self, &path, line),
            Effect::OpenInBrowser(address) => self.compute(move || {
                Event::Done(session::open_address(address.as_str()).map(|()| msg!("toast-opened")))
            }),
            Effect::For(id, effect) => {
                if let Some(inspection) = state.inspection_of(id) {
                    self.turn_to(inspection);
                    self.execute_for_current(state, *effect);
                }
            }
            Effect::Inspection(work) => self.drive(work),
            Effect::Rules(effect) => rules::execute(self, effect),
            Effect::Cost(effect) => cost::execute(self, effect),
            Effect::View(job) => self.compute(move || Event::View(job.compute())),
            Effect::PassOn(job) => self.compute(move || Event::PassedOn(job.compute())),
            Effect::AskProvider(source) => model::count(self, state, source),
            Effect::Trial(effect) => model::execute(self, state, effect),
            Effect::History(effect) => history::execute(self, effect),
            Effect::Wire(effect) => wire::execute(self, effect),
            Effect::Browser(effect) => browser::execute(self, effect),
            Effect::Server(effect) => server::execute(self, effect),
            Effect::Call(call::CallEffect::Count(text, tokenizer)) => {
                self.compute(move || Event::Call(call::CallEvent::Counted(tokenizer.count(&text))));
            }
            Effect::Picker(effect) => picker::execute(self, effect),
            Effect::Setup(effect) => setup::execute(self, *effect),
            Effect::Acceptance(effect) => acceptance::execute(self, effect),
            Effect::Viewer(effect) => viewer::execute(self, effect),
            Effect::Report(effect) => report::execute(self, effect),
            Effect::Watch(effect) => watch::execute(self, effect),
            Effect::FindCopy(wanted) => self.compute(move || {
                let found = ServerCopy::find(&wanted.name, &wanted.server, &wanted.surroundings);
                Event::CopyFound(Box::new(CopyEvent(wanted.server, found)))
            }),
        }
    }
}
