//! What views draw on. Everything is clipped, so no size of terminal can make a view panic.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthChar;

use super::spans;
use crate::tui::theme::Theme;
use crate::tui::{Motion, State};

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    /// Where the terminal's cursor goes; it is hidden otherwise.
    pub cursor: Option<Position>,
    /// The regions that answer to the mouse. Where they overlap, the last one drawn wins.
    pub hotspots: Vec<Hotspot>,
}

/// A region that answers to the mouse.
#[derive(Clone, Copy, Debug)]
pub struct Hotspot {
    pub area: Rect,
    pub reaction: Reaction,
}

#[derive(Clone, Copy, Debug)]
pub enum Reaction {
    Click(fn(&mut State, usize), usize),
    Press(fn(&mut State)),
    Wheel(fn(&mut State, Motion)),
    /// The border between two panes, which share this area.
    Split(Rect),
}

impl Canvas<'_> {
    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            widget.render(area, self.buffer);
        }
    }

    /// One line on the first row of `area`, with an ellipsis if it is too long.
    pub fn line<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) {
        let (line, area) = (line.into(), row(area, 0));
        if self.write_narrow(area, &line).is_none() {
            self.render(spans::fit(line, area.width.into()), area);
        }
    }

    /// Writes a line that fits and has a cell for each character, as nearly all do, without
    /// measuring it or looking for graphemes.
    fn write_narrow(&mut self, area: Rect, line: &Line) -> Option<()> {
        let characters = line.spans.iter().flat_map(|span| span.content.chars());
        let count = characters.map(|it| is_narrow(it).then_some(1));
        let fits = count.sum::<Option<usize>>()? <= area.width.into();
        let is_inside = !area.is_empty() && area.intersection(self.buffer.area) == area;
        if !(fits && is_inside && line.alignment.is_none() && line.style == Style::new()) {
            return None;
        }
        let start = self.buffer.index_of(area.x, area.y);
        let mut cells = self.buffer.content.get_mut(start..)?.iter_mut();
        for span in &line.spans {
            for (character, cell) in span.content.chars().zip(&mut cells) {
                cell.set_char(character).set_style(span.style);
            }
        }
        Some(())
    }

    /// `left` and `right` at the two ends of the first row. `left` is cut first.
    pub fn ends<'l>(&mut self, area: Rect, left: impl Into<Line<'l>>, right: impl Into<Line<'l>>) {
        self.line(
            area,
            spans::justify(left.into(), right.into(), area.width.into()),
        );
    }

    /// As many lines as fit, from the top.
    pub fn lines<'l>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'l>>) {
        for (row, line) in area.rows().zip(lines) {
            self.line(row, line);
        }
    }

    /// Says, in the middle of an empty pane, why it is empty and which key to press.
    pub fn empty(&mut self, area: Rect, text: &str) {
        let columns = usize::from(area.width.saturating_sub(2).min(64));
        let lines = crate::base::text::wrap(text, columns);
        let above = usize::from(area.height).saturating_sub(lines.len()) * 2 / 5;
        let dim = self.theme.dim;
        let lines = lines
            .into_iter()
            .map(|line| Line::from(Span::styled(line, dim)).centered());
        self.lines(below(area, above), lines);
    }

    pub fn paint(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    /// `select` is given `index` when `area` is clicked.
    pub fn on_click(&mut self, area: Rect, index: usize, select: fn(&mut State, usize)) {
        self.react(area, Reaction::Click(select, index));
    }

    pub fn on_press(&mut self, area: Rect, run: fn(&mut State)) {
        self.react(area, Reaction::Press(run));
    }

    pub fn on_wheel(&mut self, area: Rect, scroll: fn(&mut State, Motion)) {
        self.react(area, Reaction::Wheel(scroll));
    }

    pub fn react(&mut self, area: Rect, reaction: Reaction) {
        self.hotspots.push(Hotspot { area, reaction });
    }
}

/// Latin letters, punctuation and the symbols that we draw with.
fn is_narrow(character: char) -> bool {
    matches!(character, ' '..='~' | '\u{a0}'..='\u{2af}' | '\u{2010}'..='\u{2bff}')
        && character.width() == Some(1)
}

/// Row `index` of `area`; empty past its end.
pub fn row(area: Rect, index: usize) -> Rect {
    let rest = below(area, index);
    Rect {
        height: rest.height.min(1),
        ..rest
    }
}

/// `area` without its first `rows`.
pub fn below(area: Rect, rows: usize) -> Rect {
    let rows = cells(rows).min(area.height);
    Rect {
        y: area.y + rows,
        height: area.height - rows,
        ..area
    }
}

/// A count of rows or columns, as ratatui wants it.
pub fn cells(count: usize) -> u16 {
    count.try_into().unwrap_or(u16::MAX)
}
