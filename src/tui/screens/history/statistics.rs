//! For each tool: how often it was called, how often it failed, and how long it took.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::refresh;
use crate::base::text::{visible, width};
use crate::system::history::ToolStatistics;
use crate::t;
use crate::tui::keymap::{KeyGroup, MOVE, bind};
use crate::tui::widgets::canvas::below;
use crate::tui::widgets::{Panel, Scroll, dialog_columns, spans};
use crate::tui::{Canvas, Motion, Pane, State};

const FIGURE_COLUMNS: usize = 9;

/// The key that counts or leaves out tests also works in the statistics, since it changes them.
pub static KEYS: KeyGroup = KeyGroup {
    name: "history-statistics",
    bindings: &[bind("history-statistics-tests", "i", toggle_tests).when(has_tests)],
};

#[derive(Debug, Default)]
pub struct StatisticsModel {
    pub tools: Vec<ToolStatistics>,
    /// How many of the calls are probes or eval cases.
    pub tests: usize,
    scroll: Scroll,
}

struct StatisticsPane;

pub fn open(state: &mut State) {
    state.open(&StatisticsPane);
}

pub fn toggle_tests(state: &mut State) {
    state.screens.history.counts_tests ^= true;
    refresh(state);
}

pub fn has_tests(state: &State) -> bool {
    state.screens.history.statistics.tests > 0
}

impl Pane for StatisticsPane {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let (model, locale, theme) = (
            &state.screens.history.statistics,
            &state.locale,
            &state.theme,
        );
        let columns = dialog_columns(area, 84);
        let headings = [
            t!(locale, "history-column-calls"),
            t!(locale, "history-column-errors"),
        ];
        let headings = headings
            .into_iter()
            .chain(["p50", "p95", "p99"].map(String::from));
        let headings: Line = headings.map(|it| figure(&it).style(theme.dim)).collect();
        let tool = Span::styled(t!(locale, "history-column-tool"), theme.dim);

        let panel = Panel::new(t!(locale, "history-statistics-title"));
        let rows = model.tools.iter().map(|tool| row(state, tool, columns));
        let mut lines: Vec<_> = rows.collect();
        if model.tests > 0 {
            let (count, key) = (model.tests, state.key_for("history-statistics-tests"));
            let remark = match state.screens.history.counts_tests {
                true => t!(locale, "history-tests-counted", count = count, key = key),
                false => t!(locale, "history-tests-left-out", count = count, key = key),
            };
            lines.push(Line::default());
            lines.extend(spans::paragraph(&remark, theme.dim, columns));
        }
        let inside = canvas.dialog(area, panel, columns, lines.len() + 1);
        canvas.ends(inside, tool, headings);
        canvas.scrolled(below(inside, 1), &lines, &model.scroll);
    }

    fn keys(&self, _: &State) -> Vec<&'static KeyGroup> {
        vec![&KEYS, &MOVE]
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        state.screens.history.statistics.scroll.moved(motion);
    }
}

fn row(state: &State, tool: &ToolStatistics, columns: usize) -> Line<'static> {
    let (locale, theme) = (&state.locale, &state.theme);
    let errors = t!(locale, "unit-percent", value = tool.error_percent());
    let mut figures = vec![
        figure(&locale.number(tool.calls)),
        figure(&errors).style(if tool.errors > 0 {
            theme.error
        } else {
            theme.dim
        }),
    ];
    let durations = tool
        .latency
        .map(|it| [it.p50, it.p95, it.p99].map(|it| locale.number(it)));
    figures.extend(
        durations
            .unwrap_or(["–"; 3].map(String::from))
            .iter()
            .map(|it| figure(it)),
    );
    spans::justify(
        visible(&tool.tool).into_owned().into(),
        figures.into(),
        columns,
    )
}

fn figure(text: &str) -> Span<'static> {
    let margin = FIGURE_COLUMNS.saturating_sub(width(text)).max(1);
    Span::raw(format!("{:margin$}{text}", ""))
}
