//! Positions in lists and in long text. Only drawing learns the height of a pane, so it leaves that
//! and the resulting offset in cells, for the next motion to start from.

use std::cell::Cell;
use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::tui::widgets::canvas::{Canvas, row};
use crate::tui::{Motion, State};

/// The selected row of a list.
#[derive(Clone, Debug, Default)]
pub struct Cursor {
    pub selected: usize,
    top: Cell<usize>,
    height: Cell<usize>,
}

impl Cursor {
    /// A cursor on `selected`, with up to `above` rows shown before it and all the rest of the room after it.
    pub fn near_the_top(selected: usize, above: usize) -> Self {
        Self {
            selected,
            top: Cell::new(selected.saturating_sub(above)),
            height: Cell::default(),
        }
    }

    pub fn moved(&mut self, motion: Motion, rows: usize) {
        self.selected = motion.applied(self.selected, rows.saturating_sub(1), self.height.get());
    }

    /// The rows to draw: the window moves as little as keeps the selection in it.
    pub fn window(&self, rows: usize, height: usize) -> Range<usize> {
        let selected = self.selected.min(rows.saturating_sub(1));
        let top = self
            .top
            .get()
            .min(selected)
            .max((selected + 1).saturating_sub(height));
        let top = top.min(rows.saturating_sub(height));
        self.top.set(top);
        self.height.set(height);
        top..rows.min(top + height)
    }
}

/// The first visible line of a text.
#[derive(Clone, Debug, Default)]
pub struct Scroll {
    top: Cell<usize>,
    last_top: Cell<usize>,
    height: Cell<usize>,
}

impl Scroll {
    pub fn moved(&mut self, motion: Motion) {
        self.top
            .set(motion.applied(self.top.get(), self.last_top.get(), self.height.get()));
    }

    /// Puts `line` at the top, or as near as the text allows.
    pub fn go_to(&self, line: usize) {
        self.top.set(line);
    }

    pub fn window(&self, lines: usize, height: usize) -> Range<usize> {
        self.last_top.set(lines.saturating_sub(height));
        self.height.set(height);
        let top = self.top.get().min(self.last_top.get());
        self.top.set(top);
        top..lines.min(top + height)
    }
}

/// A list of which only the visible rows are built.
pub struct ScrollingList<'a> {
    pub cursor: &'a Cursor,
    pub rows: usize,
    /// Called with the index of the row that was clicked.
    pub select: fn(&mut State, usize),
}

impl Canvas<'_> {
    /// `area` is the inside of a panel, whose left margin takes the mark of the selection. `line`
    /// is given a row's index.
    pub fn list<'l>(
        &mut self,
        area: Rect,
        list: ScrollingList,
        mut line: impl FnMut(usize) -> Line<'l>,
    ) {
        let window = list.cursor.window(list.rows, area.height.into());
        for (position, index) in window.clone().enumerate() {
            let place = row(area, position);
            self.line(place, line(index));
            let whole = Rect {
                x: place.x.saturating_sub(1),
                width: place.width + 2,
                ..place
            };
            if index == list.cursor.selected.min(list.rows - 1) {
                self.line(
                    Rect { width: 1, ..whole },
                    Line::styled("▸", self.theme.accent),
                );
                self.paint(whole, self.theme.selected);
            }
            self.on_click(whole, index, list.select);
        }
        self.scrollbar(area, window, list.rows);
    }

    /// `area` is the inside of a panel.
    pub fn scrolled(&mut self, area: Rect, lines: &[Line], scroll: &Scroll) {
        let window = scroll.window(lines.len(), area.height.into());
        self.lines(area, lines[window.clone()].iter().cloned());
        self.scrollbar(area, window, lines.len());
    }

    /// Thickens the right border of the panel whose inside is `area`, where part is out of sight.
    pub fn scrollbar(&mut self, area: Rect, window: Range<usize>, total: usize) {
        let height = usize::from(area.height);
        if window.len() >= total || height == 0 {
            return;
        }
        let length = (height * window.len() / total).max(1);
        let start = ((height - length) * window.start).div_ceil(total - window.len());
        let track = Rect {
            x: area.right() + 1,
            width: 1,
            ..area
        };
        for position in start..start + length {
            self.line(row(track, position), Line::styled("┃", self.theme.accent));
        }
    }
}
