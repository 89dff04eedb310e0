//! Every rule that concerns one tool, over whatever screen is on show.

use super::browser::Browser;
use super::refresh;
use crate::judge::rules::Rule;
use crate::protocol::catalog::Catalog;
use crate::tui::State;

pub struct Overlay;

impl State {
    pub fn open_verdicts(&mut self, tool: usize) {
        open(self, tool, None);
    }
}

pub fn open(state: &mut State, tool: usize, rule: Option<&'static Rule>) {
    state.screens.rules.overlay = Browser::of_tool(tool, rule);
    state.open(&Overlay);
    refresh(state);
}

/// Moves to the next or the previous tool in served order, wrapping round at the ends.
pub fn turn(state: &mut State, is_forward: bool) {
    let tools = state.inspection.catalog.tools.entries.len();
    let step = if is_forward {
        1
    } else {
        tools.saturating_sub(1)
    };
    let overlay = &mut state.screens.rules.overlay;
    overlay.tool = overlay
        .tool
        .and_then(|tool| (tool + step).checked_rem(tools));
    overlay.detail = Default::default();
    refresh(state);
}

/// Keeps the overlay on its tool after a reload, which may move the tool or remove it.
pub fn follow_tool(state: &mut State, previous: &Catalog) {
    let Some(index) = state.screens.rules.overlay.tool else {
        return;
    };
    let name_at =
        |catalog: &Catalog| Some(catalog.tools.entries.get(index)?.name().map(str::to_owned));
    let name = name_at(previous);
    if name != name_at(&state.inspection.catalog) {
        let moved = name
            .flatten()
            .and_then(|name| Some(state.inspection.catalog.tool_named(&name)?.0));
        state.screens.rules.overlay.tool = moved;
        if moved.is_none() {
            state.close(&Overlay);
        }
    }
}
