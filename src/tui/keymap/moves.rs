//! The keys that move through any list or page.

use super::{KeyGroup, bind};
use crate::tui::{Motion, State};

/// For a pane that implements [`Pane::moved`](crate::tui::Pane::moved).
pub static MOVE: KeyGroup = KeyGroup {
    name: "move",
    bindings: &[
        bind("up", "up k", |state| travel(state, Motion::Up(1))),
        bind("down", "down j", |state| travel(state, Motion::Down(1))),
        bind("page-up", "pageup", |state| travel(state, Motion::PageUp)),
        bind("page-down", "pagedown", |state| {
            travel(state, Motion::PageDown)
        }),
        bind("first", "home g", |state| travel(state, Motion::First)),
        bind("last", "end G", |state| travel(state, Motion::Last)),
    ],
};

fn travel(state: &mut State, motion: Motion) {
    state.focused_pane().moved(state, motion);
}
