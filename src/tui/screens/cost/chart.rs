//! Rows of a label, a figure and a bar, which line up.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::text;
use crate::tui::State;
use crate::tui::widgets::spans;

#[derive(Clone, Copy)]
pub(super) struct Chart {
    /// What a full bar stands for.
    pub whole: usize,
    columns: usize,
    figure: usize,
    bar: usize,
}

impl Chart {
    /// The labels take the `label` columns that they need, and the bars what is left.
    pub fn new(state: &State, area: Rect, label: usize, whole: usize, largest: usize) -> Self {
        let columns = usize::from(area.width);
        let figure = text::width(&state.locale.number(largest)) + 1;
        let left = columns.saturating_sub(label + figure + 2);
        Self {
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
        let right = vec![
            Span::styled(padded, figure.style),
            Span::styled(self.bar(tokens), ink),
        ];
        spans::justify(label.into(), right.into(), self.columns)
    }

    /// Half as high as its row, so that a column of long bars does not become one block.
    fn bar(&self, tokens: usize) -> String {
        let halves = (tokens.min(self.whole) * self.bar * 2).div_ceil(self.whole.max(1));
        text::pad(
            &("▄".repeat(halves / 2) + &"▖".repeat(halves % 2)),
            self.bar,
        )
    }
}
