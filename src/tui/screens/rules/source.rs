//! A file of the project, opened at a finding's line.

use std::path::PathBuf;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::base::i18n::Message;
use crate::base::text::{fit, visible_lines};
use crate::judge::rules::FileLine;
use crate::protocol::wire::WireLog;
use crate::tui::keymap::{KeyGroup, MOVE};
use crate::tui::widgets::{Cursor, Panel, ScrollingList};
use crate::tui::{Canvas, Motion, Pane, State};

/// Lines shown above the one that is asked for.
const LINES_ABOVE: usize = 6;
/// Lines are cut to this width: no terminal is wider, and a minified bundle is one line.
const WIDEST: usize = 400;

#[derive(Debug)]
pub struct SourceRequest {
    pub path: PathBuf,
    file: FileLine,
    wire: WireLog,
}

#[derive(Debug)]
pub struct SourceModel {
    file: FileLine,
    lines: Vec<String>,
    cursor: Cursor,
}

impl SourceRequest {
    pub fn new(state: &State, file: FileLine) -> Self {
        let root = state
            .inspection
            .evidence
            .project
            .as_ref()
            .map(|project| project.root.clone());
        Self {
            path: root.unwrap_or_default().join(&file.path),
            file,
            wire: state.inspection.wire.clone(),
        }
    }

    /// Masks the file for showing, since the finding may be about a credential and the screen on a projector.
    pub fn shown(self, text: &str) -> SourceModel {
        let masked = self.wire.masker().text(text);
        let lines = masked
            .lines()
            .map(|line| visible_lines(&fit(line, WIDEST)).into_owned());
        SourceModel {
            lines: lines.collect(),
            file: self.file,
            cursor: Cursor::default(),
        }
    }
}

struct SourcePane;

pub fn open(state: &mut State, mut model: SourceModel) {
    let line = model.file.line.unwrap_or(1).saturating_sub(1);
    // Asking for a window of one row scrolls the selected line to the top, where the text should start.
    model.cursor.selected = line.saturating_sub(LINES_ABOVE);
    model.cursor.window(model.lines.len(), 1);
    model.cursor.selected = line;
    state.screens.rules.source = Some(model);
    state.open(&SourcePane);
}

impl Pane for SourcePane {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let (Some(model), theme) = (&state.screens.rules.source, &state.theme) else {
            return;
        };
        let title = state.locale.say(&Message::verbatim(model.file.to_string()));
        let inside = canvas.dialog(area, Panel::new(title), 120, model.lines.len().max(1));
        let digits = model.lines.len().to_string().len();
        let list = ScrollingList {
            cursor: &model.cursor,
            rows: model.lines.len(),
            select: |_, _| {},
        };
        canvas.list(inside, list, |index| {
            let is_meant = model.file.line == Some(index + 1);
            let (number, text) = if is_meant {
                (theme.found, theme.strong)
            } else {
                (theme.dim, theme.text)
            };
            Line::from(vec![
                Span::styled(format!("{:>digits$}", index + 1), number),
                Span::styled(format!("  {}", model.lines[index]), text),
            ])
        });
    }

    fn keys(&self, _: &State) -> Vec<&'static KeyGroup> {
        vec![&MOVE]
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        if let Some(model) = &mut state.screens.rules.source {
            model.cursor.moved(motion, model.lines.len());
        }
    }

    fn back(&self, state: &mut State) {
        state.screens.rules.source = None;
        state.close(&SourcePane);
    }
}
