//! Searching as the query is typed.

use ratatui::layout::Rect;

use super::{focused, focused_mut};
use crate::report::document::{Document, Position, Search};
use crate::tui::keymap::{KeyGroup, bind};
use crate::tui::{Canvas, Input, Pane, State};

pub static KEYS: KeyGroup = KeyGroup {
    name: "viewer-search",
    bindings: &[
        bind("viewer-search-keep", "enter", keep).footer(),
        bind("viewer-search-next", "down", next).footer(),
        bind("viewer-search-previous", "up", previous).footer(),
    ],
};

/// A dialog that takes the keys of a search, so that no host has to. The viewer itself draws the query.
pub struct SearchBar;

impl Pane for SearchBar {
    fn draw(&self, _: &State, _: &mut Canvas, _: Rect) {}

    fn keys(&self, _: &State) -> Vec<&'static KeyGroup> {
        vec![&KEYS]
    }

    fn is_typing(&self, _: &State) -> bool {
        true
    }

    fn input(&self, state: &mut State, input: Input) {
        let Some(viewer) = focused_mut(state) else {
            return state.close(self);
        };
        if !viewer.query.get_or_insert_default().input(input) {
            return;
        }
        let typed = viewer.loaded().zip(viewer.query.as_ref());
        viewer.search = typed.and_then(|(it, query)| Search::new(&it.document, query.text()));
        find(state, Search::first_from);
    }

    fn back(&self, state: &mut State) {
        end(state);
        state.close(self);
    }

    fn covers(&self) -> bool {
        false
    }
}

pub fn is_active(state: &State) -> bool {
    focused(state).is_some_and(|viewer| viewer.search.is_some())
}

pub fn open(state: &mut State) {
    if let Some(viewer) = focused_mut(state) {
        (viewer.query, viewer.search) = (Some(Box::default()), None);
        state.open(&SearchBar);
    }
}

pub fn end(state: &mut State) {
    if let Some(viewer) = focused_mut(state) {
        (viewer.query, viewer.search) = (None, None);
    }
}

pub fn next(state: &mut State) {
    find(state, Search::after);
}

pub fn previous(state: &mut State) {
    find(state, Search::before);
}

fn keep(state: &mut State) {
    if !is_active(state) {
        end(state);
    }
    state.close(&SearchBar);
}

fn find(state: &mut State, find: fn(&Search, &Document, Position) -> Option<Position>) {
    let locale = state.locale.clone();
    let Some(viewer) = focused_mut(state) else {
        return;
    };
    if let Some(search) = viewer.search.clone() {
        viewer.go_to(&locale, |document, at| find(&search, document, at));
    }
}
