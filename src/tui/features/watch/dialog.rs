//! The changes view.

use ratatui::layout::Rect;

use super::changes::{self, Since};
use super::page;
use crate::t;
use crate::tui::keymap::{KeyGroup, MOVE, bind};
use crate::tui::widgets::{Panel, Scroll, dialog_columns};
use crate::tui::{Canvas, Motion, Pane, State};

const COLUMNS: usize = 124;

pub static KEYS: KeyGroup = KeyGroup {
    name: "changes",
    bindings: &[
        bind("changes-since", "b", switch)
            .when(|state| state.inspection.evidence.baseline.is_some())
            .footer(),
        bind("changes-unpin", "u", |state| {
            state.screens.watch.pins.all.clear()
        })
        .when(|state| !state.screens.watch.pins.all.is_empty())
        .footer(),
        bind("changes-close", "D", State::close_dialog),
    ],
};

#[derive(Debug, Default)]
pub(super) struct ChangesDialogModel {
    scroll: Scroll,
}

pub fn open(state: &mut State) {
    state.screens.watch.dialog.scroll.go_to(0);
    state.open(&ChangesDialog);
}

fn switch(state: &mut State) {
    state.screens.watch.changes.chosen = Some(match changes::since(state) {
        Since::Reload => Since::Baseline,
        Since::Baseline => Since::Reload,
    });
    state.screens.watch.dialog.scroll.go_to(0);
}

struct ChangesDialog;

impl Pane for ChangesDialog {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let locale = &state.locale;
        let columns = dialog_columns(area, COLUMNS);
        let lines = page::lines(state, columns);
        let title = match changes::since(state) {
            Since::Reload => t!(locale, "watch-title-reload"),
            Since::Baseline => t!(locale, "watch-title-baseline"),
        };
        let report = changes::shown(state).filter(|it| it.since == Since::Reload);
        let time = report.map(|it| locale.say(&changes::when(it)));
        let inside = canvas.dialog(
            area,
            Panel::new(title).aside(time.unwrap_or_default()),
            columns,
            lines.len(),
        );
        canvas.scrolled(inside, &lines, &state.screens.watch.dialog.scroll);
    }

    fn keys(&self, _state: &State) -> Vec<&'static KeyGroup> {
        vec![&KEYS, &MOVE]
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        state.screens.watch.dialog.scroll.moved(motion);
    }
}
