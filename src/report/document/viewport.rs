//! Where a reader is in a document, and what they have folded.

use std::iter::successors;

use super::rows::Slice;
use super::{Document, DocumentRow, DocumentView, Fold, LineKind, Position, Search};
use crate::base::text::width;

#[derive(Clone, Debug)]
pub struct Viewport {
    cursor: Position,
    top: Position,
    folded: Vec<bool>,
    wraps: bool,
    /// The columns scrolled out to the left, on lines that do not wrap.
    shift: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewportMotion {
    /// Moves the cursor by this many rows.
    Step(isize),
    /// Moves the cursor and the view together by this many rows.
    Scroll(isize),
    /// Moves the cursor to this row of the pane.
    Point(usize),
    First,
    Last,
    /// Scrolls back sideways, else folds, else goes to the parent.
    Left,
    /// Unfolds, else scrolls sideways.
    Right,
    ToggleFold,
    /// Leaves one level open, or opens everything.
    ToggleAll,
}

impl Viewport {
    pub fn new(document: &Document) -> Self {
        let mut folded = vec![false; document.lines.len()];
        for line in &document.folded_at_first {
            folded[*line] = true;
        }
        Self {
            cursor: Position::default(),
            top: Position::default(),
            folded,
            wraps: true,
            shift: 0,
        }
    }

    pub fn cursor(&self) -> Position {
        self.cursor
    }

    pub fn wraps(&self) -> bool {
        self.wraps
    }

    pub fn toggle_wrap(&mut self) {
        (self.wraps, self.shift) = (!self.wraps, 0);
    }

    /// Whether the cursor is on or inside something that folds.
    pub fn can_fold(&self, document: &Document) -> bool {
        let line = self.cursor.line;
        document.last_inside(line) > line || document.ancestors(line).next().is_some()
    }

    /// Left never folds the outermost level, so that it can lead out of the pane.
    pub fn can_go_left(&self, document: &Document) -> bool {
        self.shift > 0 || document.ancestors(self.cursor.line).next().is_some()
    }

    pub fn rows(&self, pane: DocumentView, search: Option<&Search>) -> Vec<DocumentRow> {
        let cursor = self.row_start(pane, self.cursor);
        let slices = self.from(pane, self.settled_top(pane)).take(pane.rows);
        let row = |slice: Slice| {
            let line = slice.at.line;
            let (part, is_cut) = if pane.is_wrapped(line, self.wraps) {
                (slice.at.offset..slice.end, false)
            } else {
                pane.clip(slice, self.shift)
            };
            let mut spans = pane.spans(line, part, search);
            let bars = pane.quote_bars(slice.at);
            let indent = if bars.is_some() {
                0
            } else {
                pane.indent(slice.at)
            };
            spans.splice(..0, bars);
            if self.folded[line] && slice.is_last {
                spans.push(pane.summary(line));
            }
            let fold = if self.folded[line] {
                Fold::Closed
            } else {
                Fold::Open
            };
            let can_fold = pane.document.last_inside(line) > line;
            DocumentRow {
                at: slice.at,
                indent,
                spans,
                fold: (can_fold && slice.at.offset == 0).then_some(fold),
                is_cut,
                is_last: slice.is_last && self.after(pane.document, line).is_none(),
                is_cursor: slice.at == cursor,
            }
        };
        slices.map(row).collect()
    }

    pub fn apply(&mut self, pane: DocumentView, motion: ViewportMotion) {
        self.top = self.settled_top(pane);
        let document = pane.document;
        let line = self.cursor.line;
        let can_fold = document.last_inside(line) > line;
        let parent = document.ancestors(line).next();
        match motion {
            ViewportMotion::Step(rows) => self.cursor = self.moved(pane, self.cursor, rows),
            ViewportMotion::Scroll(rows) => {
                self.cursor = self.moved(pane, self.cursor, rows);
                self.top = self.moved(pane, self.top, rows);
            }
            ViewportMotion::Point(row) => {
                self.cursor = self.moved(pane, self.top, row.cast_signed())
            }
            ViewportMotion::First => self.cursor = Position::default(),
            ViewportMotion::Last => self.cursor = self.last_row(pane),
            ViewportMotion::Left if self.shift > 0 => {
                self.shift = self.shift.saturating_sub(pane.columns / 2 + 1);
            }
            ViewportMotion::Left if can_fold && !self.folded[line] => self.folded[line] = true,
            ViewportMotion::Left => self.cursor = Position::of(parent.unwrap_or(line)),
            ViewportMotion::Right if self.folded[line] => self.folded[line] = false,
            ViewportMotion::Right if self.rows(pane, None).iter().any(|row| row.is_cut) => {
                self.shift += pane.columns / 2 + 1;
            }
            ViewportMotion::Right => {}
            ViewportMotion::ToggleFold if can_fold => self.folded[line] ^= true,
            ViewportMotion::ToggleFold => parent.into_iter().for_each(|it| self.folded[it] = true),
            ViewportMotion::ToggleAll => self.toggle_all(document),
        }
        self.cursor = self.shown_for(document, self.cursor);
        self.top = self.shown_for(document, self.top);
        self.top = self.settled_top(pane);
    }

    /// Puts the cursor on `at`, unfolding the lines that hide it. A place off screen comes to the middle.
    pub fn reveal(&mut self, pane: DocumentView, at: Position) {
        for line in pane.document.ancestors(at.line) {
            self.folded[line] = false;
        }
        let top = self.settled_top(pane);
        self.cursor = at;
        self.top = top;
        if self.settled_top(pane) != top {
            self.top = self.moved(pane, at, -(pane.rows / 2).cast_signed());
        }
        if !pane.is_wrapped(at.line, self.wraps) {
            let text = pane.text(at.line);
            let column = pane.indent(at) + width(text.get(..at.offset).unwrap_or(""));
            let is_near = column < pane.columns * 3 / 4;
            self.shift = if is_near {
                0
            } else {
                column - pane.columns / 2
            };
        }
    }

    fn toggle_all(&mut self, document: &Document) {
        let is_nested = |index: usize| {
            let line = &document.lines[index];
            line.indent > 0 && line.last as usize > index && matches!(line.kind, LineKind::Value(_))
        };
        let lines = 0..self.folded.len();
        if lines
            .clone()
            .any(|line| is_nested(line) && !self.folded[line])
        {
            lines.for_each(|line| self.folded[line] |= is_nested(line));
        } else {
            self.folded.fill(false);
        }
    }

    /// The first row on screen: the cursor shows, and no room is wasted after the end.
    fn settled_top(&self, pane: DocumentView) -> Position {
        let above = -pane.rows.saturating_sub(1).cast_signed();
        let cursor = self.row_start(pane, self.cursor);
        let top = self.row_start(pane, self.top);
        let top = top.min(cursor).max(self.moved(pane, cursor, above));
        let spare = pane.rows - self.from(pane, top).take(pane.rows).count();
        self.moved(pane, top, -spare.cast_signed())
    }

    fn moved(&self, pane: DocumentView, from: Position, rows: isize) -> Position {
        let from = self.row_start(pane, from);
        let reached = match rows {
            0 => None,
            1.. => self.from(pane, from).take(rows.unsigned_abs() + 1).last(),
            _ => self.before(pane, from).take(rows.unsigned_abs()).last(),
        };
        reached.map_or(from, |slice| slice.at)
    }

    fn row_start(&self, pane: DocumentView, at: Position) -> Position {
        if at.offset == 0 {
            return at;
        }
        let mut starts = pane.slices(at.line, self.wraps).into_iter().map(|it| it.at);
        starts.rfind(|start| *start <= at).unwrap_or(at)
    }

    fn last_row(&self, pane: DocumentView) -> Position {
        let last = Position {
            line: self.folded.len() - 1,
            offset: usize::MAX,
        };
        self.row_start(pane, self.shown_for(pane.document, last))
    }

    fn from<'a>(
        &'a self,
        pane: DocumentView<'a>,
        start: Position,
    ) -> impl Iterator<Item = Slice> + 'a {
        successors(Some(start.line), move |line| {
            self.after(pane.document, *line)
        })
        .flat_map(move |line| pane.slices(line, self.wraps))
        .skip_while(move |slice| slice.at < start)
    }

    fn after(&self, document: &Document, line: usize) -> Option<usize> {
        let last = if self.folded[line] {
            document.last_inside(line)
        } else {
            line
        };
        Some(last + 1).filter(|next| *next < self.folded.len())
    }

    /// The rows before `end`, the nearest first.
    fn before<'a>(
        &'a self,
        pane: DocumentView<'a>,
        end: Position,
    ) -> impl Iterator<Item = Slice> + 'a {
        let previous = move |line: &usize| {
            let above = Position::of(line.checked_sub(1)?);
            Some(self.shown_for(pane.document, above).line)
        };
        successors(Some(end.line), previous)
            .flat_map(move |line| pane.slices(line, self.wraps).into_iter().rev())
            .skip_while(move |slice| slice.at >= end)
    }

    /// Gives `at`, or the folded line that hides it.
    fn shown_for(&self, document: &Document, at: Position) -> Position {
        let folded = document
            .ancestors(at.line)
            .filter(|line| self.folded[*line]);
        folded.last().map_or(at, Position::of)
    }
}
