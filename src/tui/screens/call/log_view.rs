//! A call's log: its last lines under the result, and all of them in a dialog.

use std::path::PathBuf;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::log::{CallLog, LogLine};
use crate::system::config::Source;
use crate::system::history::CallStatus;
use crate::system::target::Target;
use crate::t;
use crate::tui::keymap::{KeyGroup, MOVE, bind};
use crate::tui::widgets::canvas::{below, cells, row};
use crate::tui::widgets::{Cursor, Panel, ScrollingList, dialog_columns, spans};
use crate::tui::{Canvas, Motion, Pane, State};

const COLUMNS: usize = 160;
/// A panel's two borders.
const FRAME: usize = 2;
/// The result keeps its borders and two lines.
const ROWS_OF_RESULT: usize = 4;
/// Rows of the dialog that spell out the selected line, where the list has to cut it.
const ROWS_OF_SELECTION: usize = 4;

pub(super) static KEYS: KeyGroup = KeyGroup {
    name: "call-log",
    bindings: &[
        bind("call-log-edit", "enter", |state| {
            edit(state, state.screens.call.log_cursor.selected)
        })
        .when(|state| {
            shown(state)
                .is_some_and(|it| it.place(state.screens.call.log_cursor.selected).is_some())
        })
        .footer(),
        bind("call-log-next", "tab n", |state| jump(state, true))
            .when(has_places)
            .footer(),
        bind("call-log-previous", "shift+tab N", |state| {
            jump(state, false)
        })
        .when(has_places),
    ],
};

/// The log of the result on show, if it has any line.
pub(super) fn shown(state: &State) -> Option<&CallLog> {
    let log = &state.screens.call.workspace()?.result.as_ref()?.log;
    (!log.lines.is_empty()).then_some(log)
}

fn has_places(state: &State) -> bool {
    shown(state).is_some_and(|log| log.likeliest_row().is_some())
}

pub(super) fn open(state: &mut State) {
    let Some(log) = shown(state) else { return };
    let selected = log.likeliest_row().unwrap_or(log.lines.len() - 1);
    state.screens.call.log_cursor = Cursor::near_the_top(selected, 2);
    state.open(&LogDialog);
}

fn jump(state: &mut State, forward: bool) {
    let Some(log) = shown(state) else { return };
    let (from, rows) = (state.screens.call.log_cursor.selected, log.lines.len());
    let step = if forward { 1 } else { rows - 1 };
    let mut around = (1..=rows).map(|turn| (from + turn * step) % rows);
    let next = around.find(|row| log.place(*row).is_some());
    state.screens.call.log_cursor.selected = next.unwrap_or(from);
}

fn edit(state: &mut State, row: usize) {
    let Some(place) = shown(state).and_then(|log| log.place(row)) else {
        return open(state);
    };
    let folder = match &state.inspection.source {
        Some(Source::Live(Target::Stdio(command))) => command.cwd.clone(),
        _ => None,
    };
    let path = PathBuf::from_iter([folder.unwrap_or_default(), place.path.clone().into()]);
    let line = place.line;
    state.edit_source(path, line);
}

/// Draws the end of the log at the bottom of `area`, and gives what is left for the result.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    state: &State,
    log: &CallLog,
    status: CallStatus,
) -> Rect {
    let height = usize::from(area.height);
    // A failed call's log gets more room, since its traceback says more than its result.
    let room = match status {
        CallStatus::Ok => height / 3,
        _ => (height * 3 / 5).min(height.saturating_sub(ROWS_OF_RESULT)),
    };
    let rows = log.lines.len().min(room.saturating_sub(FRAME));
    if rows == 0 {
        return area;
    }
    let heights = [Constraint::Fill(1), Constraint::Length(cells(rows + FRAME))];
    let [rest, own] = Layout::vertical(heights).areas(area);
    let key = Span::styled(state.key_for("call-log"), state.theme.heading);
    let aside = match log.likeliest_row().and_then(|row| log.place(row)) {
        Some(place) => {
            let place = format!(" {}:{}", place.file_name(), place.line);
            Span::styled(place, state.theme.accent)
        }
        None => format!(" {}", t!(state.locale, "key-call-log-short")).into(),
    };
    let inside = canvas.panel(own, Panel::new(title(state, log)).aside(vec![key, aside]));
    canvas.on_press(own, open);
    // Python ends a traceback with its error. Other runtimes put it just before the first place.
    let fault = log
        .likeliest_row()
        .filter(|row| log.place(*row).is_some_and(|it| !it.is_python));
    let tail = log.lines.len() - rows;
    let first = fault.map_or(tail, |row| row.saturating_sub(1).min(tail));
    for (index, line) in log.lines.iter().enumerate().skip(first).take(rows) {
        let place = row(inside, index - first);
        canvas.line(place, styled(state, line));
        canvas.on_click(place, index, edit);
    }
    rest
}

fn title(state: &State, log: &CallLog) -> String {
    let count = log.lines.len();
    let lines = match log.is_cut {
        true => t!(state.locale, "calls-log-cut", count = count),
        false => t!(state.locale, "calls-log", count = count),
    };
    match log.is_shared {
        true => t!(state.locale, "calls-log-shared", lines = lines),
        false => lines,
    }
}

fn styled<'l>(state: &State, line: &'l LogLine) -> Line<'l> {
    let (text, theme) = (line.text.as_str(), &state.theme);
    let range = line.place.as_ref().map_or(0..0, |it| it.range.clone());
    Line::from(vec![
        Span::styled(&text[..range.start], theme.text),
        Span::styled(&text[range.clone()], theme.accent.underlined()),
        Span::styled(&text[range.end..], theme.text),
    ])
}

struct LogDialog;

impl Pane for LogDialog {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let Some(log) = shown(state) else { return };
        let (cursor, columns) = (
            &state.screens.call.log_cursor,
            dialog_columns(area, COLUMNS),
        );
        let is_cut = |line: &LogLine| crate::base::text::width(&line.text) > columns;
        let spare = ROWS_OF_SELECTION * usize::from(log.lines.iter().any(is_cut));
        let panel = Panel::new(title(state, log));
        let inside = canvas.dialog(area, panel, columns, log.lines.len() + spare);
        let spelled_out = log.lines.get(cursor.selected).filter(|it| is_cut(it));
        let listed = usize::from(inside.height).saturating_sub(spelled_out.map_or(0, |_| spare));
        let list = ScrollingList {
            cursor,
            rows: log.lines.len(),
            select: |state, row| state.screens.call.log_cursor.selected = row,
        };
        let above = Rect {
            height: cells(listed),
            ..inside
        };
        canvas.list(above, list, |row| styled(state, &log.lines[row]));
        if let Some(line) = spelled_out {
            let whole = spans::paragraph(line.text.trim_start(), state.theme.dim, columns);
            canvas.lines(below(inside, listed + 1), whole);
        }
    }

    fn keys(&self, _: &State) -> Vec<&'static KeyGroup> {
        vec![&KEYS, &MOVE]
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        let rows = shown(state).map_or(0, |log| log.lines.len());
        state.screens.call.log_cursor.moved(motion, rows);
    }
}
