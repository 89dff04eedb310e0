//! For each tool: how often the client called it, how that went, and what its results cost.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::report::usage::UsageTable;
use crate::t;
use crate::tui::keymap::{KeyGroup, MOVE};
use crate::tui::widgets::{Panel, dialog_columns, spans};
use crate::tui::{Canvas, Motion, Pane, State};

const ERRORS_COLUMN: usize = 1;

struct SummaryDialog;

pub fn open(state: &mut State) {
    state.open(&SummaryDialog);
}

impl Pane for SummaryDialog {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let (inspection, locale, theme) = (&state.inspection, &state.locale, &state.theme);
        let Some(tapped) = &inspection.evidence.tapped else {
            return;
        };
        let table = UsageTable::of(tapped, &inspection.catalog, locale);
        let columns = dialog_columns(area, 84);
        let mut lines = Vec::new();
        for remark in &table.remarks {
            let mark = vec![Span::styled("▲ ", theme.warning)];
            lines.extend(spans::hanging(mark, remark, theme.text, columns));
        }
        if table.lines.is_empty() {
            lines.extend(spans::paragraph(
                &t!(locale, "usage-nothing"),
                theme.dim,
                columns,
            ));
        } else {
            lines.extend((!lines.is_empty()).then(Line::default));
            lines.extend(rows(state, &table, columns));
        }
        let inside = canvas.dialog(area, Panel::new(table.title), columns, lines.len());
        canvas.scrolled(inside, &lines, &state.screens.tap.summary);
    }

    fn keys(&self, _: &State) -> Vec<&'static KeyGroup> {
        vec![&MOVE]
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        state.screens.tap.summary.moved(motion);
    }
}

fn rows(state: &State, table: &UsageTable, columns: usize) -> Vec<Line<'static>> {
    let theme = &state.theme;
    let mut cells = table.aligned_cells().into_iter();
    let headings = Line::styled(cells.next().unwrap_or_default().concat(), theme.dim);
    let tool = Line::styled(table.tool_heading.clone(), theme.dim);
    let mut rows = vec![spans::justify(tool, headings, columns)];
    for (line, cells) in table.lines.iter().zip(cells) {
        let cell = |(column, text)| match column == ERRORS_COLUMN && line.has_errors {
            true => Span::styled(text, theme.error),
            false => Span::styled(text, theme.text),
        };
        let (ink, figures) = match line.figures {
            Some(_) => (
                theme.strong,
                cells.into_iter().enumerate().map(cell).collect(),
            ),
            None => (
                theme.dim,
                Span::styled(table.no_calls.clone(), theme.dim).into(),
            ),
        };
        let tool = Span::styled(line.tool.clone(), ink);
        rows.push(spans::justify(tool.into(), figures, columns));
    }
    rows
}
