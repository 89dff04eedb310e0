//! The one way that the state changes. It does no I/O and reads no clock.

use super::features::{evidence, login, project, questions, report, watch};
use super::screens::{
    browser, call, cost, history, picker, presentation, rules, server, tools, wire,
};
use super::widgets::form;
use super::{Effect, Event, Input, Notice, State, connection, findings, keymap, mouse, toast};

const LISTENERS: &[fn(&mut State, &Notice)] = &[
    connection::notice,
    toast::notice,
    tools::notice,
    presentation::notice,
    rules::notice,
    cost::notice,
    history::notice,
    wire::notice,
    browser::notice,
    server::notice,
    call::notice,
    picker::notice,
    questions::notice,
    login::notice,
    evidence::notice,
    project::notice,
    watch::notice,
];

pub fn update(state: &mut State, event: Event) -> Vec<Effect> {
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
        Event::Connection(event) => connection::update(state, *event),
        Event::Findings(event) => findings::update(state, event),
        Event::Rules(event) => rules::update(state, event),
        Event::Cost(event) => cost::update(state, event),
        Event::History(event) => history::update(state, event),
        Event::Wire(event) => wire::update(state, event),
        Event::Browser(event) => browser::update(state, event),
        Event::Server(event) => server::update(state, event),
        Event::Call(event) => call::update(state, event),
        Event::Picker(event) => picker::update(state, event),
        Event::Evidence(event) => evidence::update(state, event),
        Event::Project(event) => project::update(state, event),
        Event::Report(event) => report::update(state, event),
        Event::Watch(event) => watch::update(state, event),
    }
    while let Some(notice) = state.notices.pop_front() {
        LISTENERS.iter().for_each(|listen| listen(state, &notice));
    }
    std::mem::take(&mut state.effects)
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
