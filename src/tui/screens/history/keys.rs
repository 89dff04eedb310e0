use super::{actions, read, refresh, statistics};
use crate::tui::State;
use crate::tui::features::tap;
use crate::tui::keymap::{KeyGroup, bind};
use crate::tui::widgets::Side;

pub static KEYS: KeyGroup = KeyGroup {
    name: "history",
    bindings: &[
        bind("history-open", "enter", actions::edit)
            .when(|state| can_read(state) && tap::is_tapped(state))
            .footer(),
        bind("history-read", "enter right l", read).when(can_read),
        bind("history-list", "left h", |it| {
            it.screens.history.focus = Side::Left
        })
        .when(is_reading),
        bind("history-replay", "c", actions::replay)
            .when(has_call)
            .footer(),
        bind("history-edit", "e", actions::edit)
            .when(has_call)
            .footer(),
        bind("history-pin", "p", pin).when(is_live).footer(),
        bind("history-compare", "x", actions::compare)
            .when(has_call)
            .footer(),
        bind("history-command", "y", actions::copy_command)
            .when(has_server)
            .footer(),
        bind("history-statistics", "t", open_statistics)
            .when(has_made_calls)
            .footer(),
        bind("history-save", "s", actions::save)
            .when(has_server)
            .footer(),
        bind("history-eval", "v", actions::add_case)
            .when(has_server)
            .footer(),
        bind("history-arguments", "a", actions::view_arguments).when(has_call),
        bind("history-frame", "w", show_frame).when(|state| frame(state).is_some()),
        bind("history-forget", "delete", actions::forget).when(is_saved),
        bind("history-filter", "f", next_filter),
        bind("history-tests", "i", statistics::toggle_tests).when(statistics::has_tests),
    ],
};

fn pin(state: &mut State) {
    if let Some(call) = state.screens.history.selected().cloned() {
        state.toggle_pin(&call);
    }
}

fn next_filter(state: &mut State) {
    state.screens.history.filter = state.screens.history.filter.next();
    refresh(state);
}

fn has_call(state: &State) -> bool {
    state.screens.history.selected().is_some()
}

fn has_made_calls(state: &State) -> bool {
    state.screens.history.calls().next().is_some()
}

fn is_live(state: &State) -> bool {
    has_call(state) && super::is_live(state)
}

fn has_server(state: &State) -> bool {
    has_call(state) && (super::is_live(state) || tap::is_tapped(state))
}

fn frame(state: &State) -> Option<u64> {
    state.screens.history.selected()?.frame
}

fn show_frame(state: &mut State) {
    if let Some(number) = frame(state) {
        state.show_frame(number);
    }
}

fn open_statistics(state: &mut State) {
    match tap::is_tapped(state) {
        true => tap::open_summary(state),
        false => statistics::open(state),
    }
}

fn is_saved(state: &State) -> bool {
    state
        .screens
        .history
        .entry()
        .is_some_and(|entry| entry.name.is_some())
}

fn is_reading(state: &State) -> bool {
    state.screens.history.focus == Side::Right
}

fn can_read(state: &State) -> bool {
    has_call(state) && !is_reading(state)
}
