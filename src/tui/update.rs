//! The one way that the state changes. It does no I/O and reads no clock.

use super::features::{acceptance, evidence, login, questions, report, tap, watch};
use super::screens::{
    browser, call, clients, cost, history, picker, rules, server, setup, tools, trial, wire,
};
use super::widgets::form;
use super::{Effect, Event, Input, Notice, State, developments, keymap, mouse, toast};

const LISTENERS: &[fn(&mut State, &Notice)] = &[
    toast::notice,
    tools::notice,
    rules::notice,
    cost::notice,
    clients::notice,
    history::notice,
    wire::notice,
    browser::notice,
    server::notice,
    call::notice,
    picker::notice,
    setup::notice,
    acceptance::notice,
    questions::notice,
    login::notice,
    evidence::notice,
    watch::notice,
    trial::notice,
    tap::notice,
];

pub fn update(state: &mut State, event: Event) -> Vec<Effect> {
    take(state, event);
    state.settle();
    let shown = state.inspection.id;
    let address = |(id, effect)| match id == shown {
        true => effect,
        false => Effect::For(id, Box::new(effect)),
    };
    state.effects.drain(..).map(address).collect()
}

impl State {
    /// Lets every part hear what has changed, until nothing more does.
    pub(super) fn settle(&mut self) {
        self.inspection.read_in(self.locale.language());
        loop {
            if let Some(development) = self.inspection.next_development() {
                developments::follow(self, development);
            } else if let Some(notice) = self.notices.pop_front() {
                LISTENERS.iter().for_each(|listen| listen(self, &notice));
            } else {
                return self.request_work();
            }
        }
    }
}

fn take(state: &mut State, event: Event) {
    match event {
        Event::Input(input) => take_input(state, input),
        Event::Mouse(event) => mouse::update(state, event),
        Event::Tick => state.announce(Notice::Tick),
        Event::Redraw => {}
        Event::Frames => state.announce(Notice::Frames),
        Event::Edited(edited) => form::take_edited(state, &edited),
        Event::Done(Ok(message)) => state.tell(message),
        Event::Done(Err(message)) => state.warn(message),
        Event::WouldReplace(saving) => state.confirm_replacing(saving),
        Event::For(id, event) => match *event {
            // These events belong to the whole application, whichever server is on screen.
            Event::Picker(_) | Event::Setup(_) | Event::Done(_) | Event::WouldReplace(_) => {
                take(state, *event)
            }
            _ => state.behind_the_screen(id, |state| take(state, *event)),
        },
        Event::Inspection(news) => state.inspection.take(*news),
        Event::Rules(event) => rules::update(state, event),
        Event::Cost(event) => cost::update(state, event),
        Event::View(view) => clients::update(state, view),
        Event::PassedOn(result) => call::take_passed(state, result),
        Event::ProviderCounted(counted) => cost::take_provider_count(state, counted),
        Event::Trial(event) => trial::update(state, event),
        Event::History(event) => history::update(state, event),
        Event::Wire(event) => wire::update(state, event),
        Event::Browser(event) => browser::update(state, event),
        Event::Server(event) => server::update(state, event),
        Event::Call(event) => call::update(state, event),
        Event::Picker(event) => picker::update(state, event),
        Event::Setup(event) => setup::update(state, *event),
        Event::Acceptance(event) => acceptance::update(state, *event),
        Event::Report(event) => report::update(state, event),
        Event::Watch(event) => watch::update(state, event),
        Event::CopyFound(found) => tap::copy_found(state, *found),
    }
}

fn take_input(state: &mut State, input: Input) {
    state.toast = None;
    if let Input::Key(key) = input {
        let bound = keymap::active_bindings(state).find(|(_, keys)| keys.contains(&key));
        if let Some((binding, _)) = bound {
            return (binding.run)(state);
        }
    }
    state.focused_pane().input(state, input);
}
