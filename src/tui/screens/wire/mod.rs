//! Every frame, in order, with stderr and stray lines among them.

mod chooser;
mod detail;
mod facets;
mod index;
mod keys;
mod row;
mod view;

use std::sync::Arc;

use ratatui::layout::Rect;

use crate::msg;
use crate::protocol::wire::Frame;
use crate::tui::features::viewer::{self};
use crate::tui::keymap::{KeyGroup, MOVE};
use crate::tui::widgets::viewer::Viewer;
use crate::tui::widgets::{Cursor, TextInput};
use crate::tui::{Canvas, Input, Motion, Notice, Pane, Screen, State};
pub use detail::PreparedFrame;
use index::{FrameSelection, Index};

pub static KEY_GROUPS: &[&KeyGroup] = &[&keys::LIST, &keys::FRAME, &keys::SEARCH, &chooser::KEYS];

#[derive(Debug, Default)]
pub struct WireModel {
    /// Kept up to date only while the screen is on show, so that a flood costs nothing elsewhere.
    index: Index,
    cursor: Cursor,
    /// Whether the selection stays on its frame. If not, it follows the newest one.
    is_pinned: bool,
    is_revealed: bool,
    focus: WireFocus,
    query: TextInput,
    detail: detail::FrameDetail,
    chooser: chooser::FacetChooser,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum WireFocus {
    #[default]
    List,
    Search,
    Frame,
}

#[derive(Debug)]
pub enum WireEvent {
    Prepared(PreparedFrame),
}

#[derive(Debug)]
pub enum WireEffect {
    /// Masks a frame that is too large to mask between two keys.
    Prepare {
        frame: Arc<Frame>,
        is_revealed: bool,
    },
}

impl WireModel {
    /// The number of the selected frame, or of the first in the selected fold.
    fn selected(&self) -> Option<u64> {
        Some(self.index.row(self.cursor.selected)?.number)
    }
}

impl State {
    /// Opens the Wire screen on this frame, lifting whatever filter or fold hides it.
    pub fn show_frame(&mut self, number: u64) {
        let Some(frame) = self.inspection.wire.get_recent(number) else {
            return self.warn(msg!("wire-frame-gone", number = number.to_string()));
        };
        self.screens.dialogs.clear();
        self.show(Screen::Wire);
        let model = &mut self.screens.wire;
        let mut selection = model.index.selection.clone();
        if !selection.keeps(&frame)
            || (selection.facets.outcome.is_some() && !model.index.has(number))
        {
            model.query = TextInput::default();
            selection = FrameSelection {
                unfolds: selection.unfolds,
                ..FrameSelection::default()
            };
        }
        selection.unfolds |= index::is_foldable(&frame);
        (model.is_pinned, model.focus) = (true, WireFocus::List);
        sift(self, selection, Some(number));
    }
}

pub fn update(state: &mut State, WireEvent::Prepared(prepared): WireEvent) {
    detail::arrive(state, prepared);
}

pub fn notice(state: &mut State, notice: &Notice) {
    match notice {
        Notice::Frames | Notice::ScreenShown if state.screens.shown == Screen::Wire => {
            let selected = state.screens.wire.selected();
            catch_up(state, selected);
        }
        // Secrets are masked again, so that nobody returns to this screen before an audience and finds a token.
        Notice::ScreenShown => state.screens.wire.is_revealed = false,
        _ => {}
    }
}

/// Lists the frames again, staying as near as it can to frame `near`.
fn sift(state: &mut State, selection: FrameSelection, near: Option<u64>) {
    state.screens.wire.index = Index::new(selection);
    catch_up(state, near);
}

fn catch_up(state: &mut State, near: Option<u64>) {
    let model = &mut state.screens.wire;
    model.index.catch_up(&state.inspection.wire);
    let pinned = near.filter(|_| model.is_pinned);
    model.cursor.selected = model.index.place_of(pinned.unwrap_or(u64::MAX));
    detail::follow_selection(state);
}

fn select(state: &mut State, row: usize) {
    let model = &mut state.screens.wire;
    model.cursor.selected = row;
    model.is_pinned = true;
    detail::follow_selection(state);
}

fn move_in_list(state: &mut State, motion: Motion) {
    let model = &mut state.screens.wire;
    model.cursor.moved(motion, model.index.len());
    let row = model.cursor.selected;
    select(state, row);
    state.screens.wire.is_pinned = motion != Motion::Last;
}

fn search(state: &mut State) {
    let model = &state.screens.wire;
    let selection = model.index.selection.clone().searching(model.query.text());
    sift(state, selection, model.selected());
}

pub struct WireScreen;

impl Pane for WireScreen {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        view::draw(state, canvas, area);
    }

    fn keys(&self, state: &State) -> Vec<&'static KeyGroup> {
        match state.screens.wire.focus {
            WireFocus::List => vec![&keys::LIST, &keys::FRAME, &MOVE],
            WireFocus::Search => vec![&keys::SEARCH, &MOVE],
            WireFocus::Frame => vec![&viewer::KEYS, &keys::FRAME, &MOVE],
        }
    }

    fn is_typing(&self, state: &State) -> bool {
        state.screens.wire.focus == WireFocus::Search
    }

    fn input(&self, state: &mut State, input: Input) {
        if self.is_typing(state) && state.screens.wire.query.input(input) {
            search(state);
        }
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        match state.screens.wire.focus {
            WireFocus::Frame => viewer::moved(state, motion),
            WireFocus::List | WireFocus::Search => move_in_list(state, motion),
        }
    }

    fn can_go_back(&self, state: &State) -> bool {
        let model = &state.screens.wire;
        model.focus != WireFocus::List
            || !model.query.text().is_empty()
            || !model.index.selection.facets.is_empty()
    }

    fn back(&self, state: &mut State) {
        let model = &mut state.screens.wire;
        let focus = std::mem::take(&mut model.focus);
        if focus == WireFocus::List && model.query.text().is_empty() {
            model.index.selection.facets = facets::Facets::default();
        }
        if focus != WireFocus::Frame {
            state.screens.wire.query = TextInput::default();
            search(state);
        }
    }

    fn viewer<'a>(&self, state: &'a State) -> Option<&'a Viewer> {
        let model = &state.screens.wire;
        let shown = model.detail.shown.as_ref();
        shown
            .filter(|_| model.focus == WireFocus::Frame)
            .map(|shown| &shown.viewer)
    }

    fn viewer_mut<'a>(&self, state: &'a mut State) -> Option<&'a mut Viewer> {
        let model = &mut state.screens.wire;
        let shown = model.detail.shown.as_mut();
        shown
            .filter(|_| model.focus == WireFocus::Frame)
            .map(|shown| &mut shown.viewer)
    }
}
