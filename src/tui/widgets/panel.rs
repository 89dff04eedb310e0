//! Bordered panes, the split between two of them, and the frame of a dialog.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Clear};

use super::spans;
use crate::tui::State;
use crate::tui::widgets::canvas::{Canvas, Reaction, cells};

/// Under this width, two panes side by side are both useless, so only the focused one is drawn.
const NARROWEST_SPLIT: u16 = 56;

#[derive(Clone, Debug, Default)]
pub struct Panel<'a> {
    title: Line<'a>,
    aside: Line<'a>,
    focused: bool,
}

/// Which of two panes has the focus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Left,
    Right,
}

impl<'a> Panel<'a> {
    pub fn new(title: impl Into<Line<'a>>) -> Self {
        Self {
            title: title.into(),
            ..Self::default()
        }
    }

    /// Dim text at the right end of the top border.
    pub fn aside(self, aside: impl Into<Line<'a>>) -> Self {
        Self {
            aside: aside.into(),
            ..self
        }
    }

    pub fn focused(self, focused: bool) -> Self {
        Self { focused, ..self }
    }
}

impl Canvas<'_> {
    /// Draws the border, and returns the inside with a column of margin on each side.
    pub fn panel(&mut self, area: Rect, panel: Panel) -> Rect {
        let theme = self.theme;
        let room = usize::from(area.width.saturating_sub(4));
        // A title keeps at least half of the room; an aside that does not fit beside it is dropped.
        let aside_room = room.saturating_sub(panel.title.width().min(room / 2) + 3);
        let aside = Some(panel.aside).filter(|aside| (1..=aside_room).contains(&aside.width()));
        let title_room = room - aside.as_ref().map_or(0, |aside| aside.width() + 3);
        let (border, ink) = if panel.focused {
            (theme.accent, theme.heading)
        } else {
            (theme.border, theme.strong)
        };
        let mut block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(border);
        if panel.title.width() > 0 {
            let style = ink.patch(panel.title.style);
            block = block.title(spaced(spans::fit(panel.title, title_room)).style(style));
        }
        if let Some(aside) = aside {
            let style = theme.dim.patch(aside.style);
            block = block.title(spaced(aside).style(style).right_aligned());
        }
        self.render(block, area);
        area.inner(Margin::new(2, 1))
    }

    /// Two panes side by side, the left one `left` columns wide until the operator drags the
    /// border. When zoomed, the pane without the focus is given an empty area.
    pub fn split(&mut self, state: &State, area: Rect, left: u16, focus: Side) -> [Rect; 2] {
        if state.zoomed || area.width < NARROWEST_SPLIT {
            return match focus {
                Side::Left => [area, Rect::ZERO],
                Side::Right => [Rect::ZERO, area],
            };
        }
        let dragged = state.splits.get(&state.screens.shown);
        let left = dragged.map_or(left, |share| (f64::from(area.width) * share).round() as u16);
        let left = Constraint::Length(left.clamp(20, area.width - 24));
        let [left, right] = Layout::horizontal([left, Constraint::Fill(1)]).areas(area);
        let border = Rect {
            x: right.x - 1,
            width: 2,
            ..area
        };
        self.react(border, Reaction::Split(area));
        [left, right]
    }

    /// A panel in the middle of `area` whose inside is `columns` by `rows`, or as near as fits.
    pub fn dialog(&mut self, area: Rect, panel: Panel, columns: usize, rows: usize) -> Rect {
        let width = cells(columns.saturating_add(4));
        // A sliver of the screen on each side would only be noise.
        let is_nearly_whole = width.saturating_add(6) >= area.width;
        let width = Constraint::Length(if is_nearly_whole { area.width } else { width });
        let place = area.centered(width, Constraint::Length(cells(rows.saturating_add(2))));
        self.render(Clear, place);
        self.paint(place, self.theme.surface);
        self.panel(place, panel.focused(true))
    }
}

/// The columns inside a dialog that would like `wanted`, for wrapping its text before sizing it.
pub fn dialog_columns(area: Rect, wanted: usize) -> usize {
    wanted.min(area.width.saturating_sub(4).into())
}

fn spaced(mut line: Line<'_>) -> Line<'_> {
    line.spans.insert(0, " ".into());
    line.push_span(" ");
    line
}
