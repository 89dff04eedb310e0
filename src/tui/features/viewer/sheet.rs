//! A viewer in a dialog of its own.

use ratatui::layout::Rect;

use super::{KEYS, moved};
use crate::base::i18n::Message;
use crate::tui::keymap::{KeyGroup, MOVE};
use crate::tui::widgets::viewer::Viewer;
use crate::tui::widgets::{Panel, dialog_columns};
use crate::tui::{Canvas, Motion, Pane, State};

const COLUMNS: usize = 120;

#[derive(Debug)]
pub struct Sheet {
    pub title: Message,
    pub viewer: Viewer,
}

pub struct Sheets;

impl Pane for Sheets {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let Some(Sheet { title, viewer }) = state.screens.viewer.sheets.last() else {
            return;
        };
        let measure = viewer.measure().map(|measure| state.locale.say(&measure));
        let panel = Panel::new(state.locale.say(title)).aside(measure.unwrap_or_default());
        let columns = dialog_columns(area, if state.zoomed { usize::MAX } else { COLUMNS });
        let inside = canvas.dialog(area, panel, columns, area.height.saturating_sub(2).into());
        canvas.viewer(inside, state, viewer, true);
    }

    fn keys(&self, _: &State) -> Vec<&'static KeyGroup> {
        vec![&KEYS, &MOVE]
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        moved(state, motion);
    }

    fn back(&self, state: &mut State) {
        state.screens.viewer.sheets.pop();
        if state.screens.viewer.sheets.is_empty() {
            state.close(self);
        }
    }

    fn viewer<'a>(&self, state: &'a State) -> Option<&'a Viewer> {
        state
            .screens
            .viewer
            .sheets
            .last()
            .map(|sheet| &sheet.viewer)
    }

    fn viewer_mut<'a>(&self, state: &'a mut State) -> Option<&'a mut Viewer> {
        state
            .screens
            .viewer
            .sheets
            .last_mut()
            .map(|sheet| &mut sheet.viewer)
    }
}
