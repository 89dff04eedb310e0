//! Every rule that concerns one tool, over whatever screen is on show.

use ratatui::layout::{Margin, Rect};
use ratatui::widgets::Clear;

use super::browser::{self, Browser};
use super::{filter, headline, keys, refresh};
use crate::judge::rules::Rule;
use crate::protocol::catalog::Catalog;
use crate::t;
use crate::tui::keymap::{KeyGroup, MOVE};
use crate::tui::widgets::{Motion, Panel};
use crate::tui::{Canvas, Input, Pane, State};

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

impl Pane for Overlay {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let is_large = area.width >= 124 && area.height >= 30 && !state.zoomed;
        let place = if is_large {
            area.inner(Margin::new(3, 1))
        } else {
            area
        };
        canvas.paint(area, state.theme.border);
        canvas.render(Clear, place);
        canvas.paint(place, state.theme.surface);
        match state.inspection.verdicts() {
            Some(verdicts) => {
                let browser = &state.screens.rules.overlay;
                let rest = headline::draw_tiles(state, verdicts, browser.tool, canvas, place);
                browser.draw(state, verdicts, canvas, rest);
            }
            None => {
                let inside = canvas.panel(place, Panel::default().focused(true));
                canvas.empty(inside, &t!(state.locale, "rules-waiting"));
            }
        }
    }

    fn keys(&self, state: &State) -> Vec<&'static KeyGroup> {
        if self.is_typing(state) {
            return vec![&keys::SEARCH, &MOVE];
        }
        vec![
            &keys::RULE,
            &keys::OVERLAY,
            &keys::FILTERS,
            &keys::EVIDENCE,
            &MOVE,
        ]
    }

    fn is_typing(&self, state: &State) -> bool {
        state.screens.rules.overlay.is_searching
    }

    fn input(&self, state: &mut State, input: Input) {
        filter::type_query(state, input);
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        browser::moved(state, motion);
    }

    fn back(&self, state: &mut State) {
        if !state.screens.rules.overlay.can_go_back() {
            return state.close(&Overlay);
        }
        state.screens.rules.overlay.back();
        refresh(state);
    }
}
