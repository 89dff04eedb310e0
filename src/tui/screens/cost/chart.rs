//! Rows of a label, a figure and a bar, which line up.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::text;
use crate::tui::State;
use crate::tui::theme::Theme;
use crate::tui::widgets::spans;

#[derive(Clone, Copy)]
pub(super) struct Chart<'a> {
    theme: &'a Theme,
    /// The figure that a full bar stands for.
    pub whole: usize,
    columns: usize,
    figure: usize,
    bar: usize,
}

impl<'a> Chart<'a> {
    /// The labels take the `label` columns that they need, and the bars what is left.
    pub fn new(state: &'a State, area: Rect, label: usize, whole: usize, largest: usize) -> Self {
        let columns = usize::from(area.width);
        let figure = text::width(&state.locale.number(largest)) + 1;
        let left = columns.saturating_sub(label + figure + 2);
        Self {
            theme: &state.theme,
            whole,
            columns,
            figure,
            bar: left.clamp(columns / 9, columns / 2),
        }
    }

    pub fn line(
        &self,
        label: Vec<Span<'static>>,
        figure: Span<'static>,
        tokens: usize,
        ink: Style,
    ) -> Line<'static> {
        let padded = format!("{:>1$} ", figure.content, self.figure);
        let share = tokens as f64 / self.whole.max(1) as f64;
        let [filled, rest] = spans::gauge(share, self.bar, ink, self.theme);
        let right = vec![
            Span::styled(padded, figure.style),
            filled,
            " ".repeat(rest.width()).into(),
        ];
        spans::justify(label.into(), right.into(), self.columns)
    }
}
