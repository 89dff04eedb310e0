//! The screen and the overlay as panes: how each lays out its browser, and which keys it takes.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::widgets::Clear;

use super::browser::Browser;
use super::overlay::Overlay;
use super::{browser, browser_mut, detail, headline, keys, list, matrix, refresh, waiting};
use crate::judge::rules::Verdicts;
use crate::t;
use crate::tui::keymap::{KeyGroup, MOVE};
use crate::tui::widgets::{Panel, Side};
use crate::tui::{Canvas, Input, Motion, Pane, State};

/// Under this width a title and a detail cannot share a row, so the detail goes beneath.
const NARROWEST_BESIDE: u16 = 112;

pub struct RulesScreen;

impl Pane for RulesScreen {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let Some(verdicts) = state.inspection.verdicts() else {
            let inside = canvas.panel(area, Default::default());
            return canvas.empty(inside, &t!(state.locale, "rules-waiting"));
        };
        let rest = headline::draw(state, verdicts, canvas, area);
        match &state.screens.rules.matrix {
            Some(model) => matrix::draw(state, verdicts, model, canvas, rest),
            None => draw_browser(state, verdicts, &state.screens.rules.screen, canvas, rest),
        }
    }

    fn keys(&self, state: &State) -> Vec<&'static KeyGroup> {
        match state.screens.rules.matrix {
            _ if self.is_typing(state) => vec![&keys::SEARCH, &MOVE],
            Some(_) => vec![
                &keys::MATRIX,
                &keys::SCREEN,
                &keys::FILTERS,
                &keys::EVIDENCE,
                &MOVE,
            ],
            None => vec![
                &keys::RULE,
                &keys::SCREEN,
                &keys::FILTERS,
                &keys::EVIDENCE,
                &MOVE,
            ],
        }
    }

    fn is_typing(&self, state: &State) -> bool {
        state.screens.rules.screen.is_searching
    }

    fn input(&self, state: &mut State, input: Input) {
        type_query(state, input);
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        let tools = state.inspection.catalog.tools.entries.len();
        match &mut state.screens.rules.matrix {
            Some(model) => model.cursor.moved(motion, tools),
            None => moved(state, motion),
        }
    }

    fn can_go_back(&self, state: &State) -> bool {
        state.screens.rules.matrix.is_some() || state.screens.rules.screen.can_go_back()
    }

    fn back(&self, state: &mut State) {
        if state.screens.rules.screen.is_searching || state.screens.rules.matrix.take().is_none() {
            state.screens.rules.screen.back();
            refresh(state);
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
                draw_browser(state, verdicts, browser, canvas, rest);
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
        type_query(state, input);
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        moved(state, motion);
    }

    fn back(&self, state: &mut State) {
        if !state.screens.rules.overlay.can_go_back() {
            return state.close(&Overlay);
        }
        state.screens.rules.overlay.back();
        refresh(state);
    }
}

fn draw_browser(
    state: &State,
    verdicts: &Verdicts,
    browser: &Browser,
    canvas: &mut Canvas,
    area: Rect,
) {
    let [rules, selected] = match browser.focus {
        _ if area.width >= NARROWEST_BESIDE => {
            canvas.split(state, area, (area.width / 20 * 11).min(84), browser.focus)
        }
        Side::Right => [Rect::ZERO, area],
        Side::Left if state.zoomed || area.height < 14 => [area, Rect::ZERO],
        Side::Left => Layout::vertical([Constraint::Fill(11), Constraint::Fill(9)]).areas(area),
    };
    if !rules.is_empty() {
        list::draw(state, verdicts, browser, canvas, rules);
    }
    match browser.selected_supply() {
        _ if selected.is_empty() => {}
        Some(supply) => waiting::draw_detail(state, supply, canvas, selected),
        None => detail::draw(state, browser, canvas, selected),
    }
}

fn moved(state: &mut State, motion: Motion) {
    match browser(state).focus {
        Side::Left => browser_mut(state).move_in_list(motion),
        Side::Right => detail::moved(state, motion),
    }
}

fn type_query(state: &mut State, input: Input) {
    if browser(state).is_searching && browser_mut(state).filter.query.input(input) {
        refresh(state);
    }
}
