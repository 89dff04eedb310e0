//! A whole frame: header, tabs, the screen, its dialogs and the footer.

mod footer;
mod header;
mod trouble;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};

use super::features::watch::strip;
use super::features::{acceptance, tap};
use super::theme::to_ascii;
use super::{Canvas, Screen, State};

pub fn draw(state: &State, frame: &mut Frame) {
    let area = frame.area();
    let mut canvas = Canvas {
        buffer: frame.buffer_mut(),
        theme: &state.theme,
        cursor: None,
        hotspots: Vec::new(),
    };
    // Setting each cell is several times faster than painting an area, and this runs for every key.
    let (ink, paper) = (state.theme.base.fg, state.theme.base.bg);
    for cell in &mut canvas.buffer.content {
        (cell.fg, cell.bg) = (ink.unwrap_or_default(), paper.unwrap_or_default());
    }
    let has_tabs = state.screens.shown.tab().is_some() && !state.zoomed;
    let heights = [
        Constraint::Length(1),
        Constraint::Length(has_tabs.into()),
        Constraint::Fill(1),
        Constraint::Length(1),
    ];
    let [top, tabs, body, bottom] = Layout::vertical(heights).areas(area);

    let rest = if matches!(state.screens.shown, Screen::Picker | Screen::Setup) {
        body
    } else {
        let rest = strip::draw(state, &mut canvas, body);
        let rest = acceptance::draw_above(state, &mut canvas, rest);
        let rest = trouble::draw(state, &mut canvas, rest);
        tap::draw_above(state, &mut canvas, rest)
    };
    if !rest.is_empty() {
        state.shown_pane().draw(state, &mut canvas, rest);
    }
    header::draw(state, &mut canvas, top);
    header::draw_tabs(state, &mut canvas, tabs);
    for dialog in &state.screens.dialogs {
        // What is under a dialog cannot be clicked, and is dimmed to show it.
        canvas.hotspots.clear();
        if dialog.covers() {
            canvas.cursor = None;
            canvas.paint(body, state.theme.border.not_bold());
        }
        dialog.draw(state, &mut canvas, body);
    }
    footer::draw(state, &mut canvas, bottom);

    state.depth.reduce(canvas.buffer);
    if state.settings.ascii {
        to_ascii(canvas.buffer);
    }
    state.mouse.hotspots.replace(canvas.hotspots);
    if let Some(position) = canvas.cursor {
        frame.set_cursor_position(position);
    }
}
