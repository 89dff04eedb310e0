//! One line of a document as the rows that it takes on screen.

use std::borrow::Cow;
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::{Document, Ink, LineKind, Position, Search};
use crate::base::i18n::Locale;
use crate::base::text::{fit, width, wrap};

/// The room that a label leaves for the symbol of its tone.
const SYMBOL_COLUMNS: usize = 2;
/// A longer label is cut, since it may quote a server at any length. The raw view has the rest.
const LONGEST_LABEL: usize = 2_000;

/// A document, and the room and language in which it is read.
#[derive(Clone, Copy)]
pub struct DocumentView<'a> {
    pub document: &'a Document,
    pub locale: &'a Locale,
    pub columns: usize,
    pub rows: usize,
}

#[derive(Debug, PartialEq)]
pub struct DocumentRow {
    pub at: Position,
    pub indent: usize,
    pub spans: Vec<DocumentSpan>,
    pub fold: Option<Fold>,
    /// Part of the row lies beyond the right edge.
    pub is_cut: bool,
    pub is_cursor: bool,
    /// This is the last row of the document.
    pub is_last: bool,
}

#[derive(Debug, PartialEq)]
pub struct DocumentSpan {
    pub text: String,
    pub ink: Ink,
    pub is_match: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Open,
    Closed,
}

/// The bytes of a line that make one row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slice {
    pub at: Position,
    pub end: usize,
    pub is_last: bool,
}

impl DocumentView<'_> {
    /// Splits a line into its rows. There is always at least one.
    pub(super) fn slices(&self, line: usize, wraps: bool) -> Vec<Slice> {
        let text = self.text(line);
        let ranges: Vec<Range<usize>> = if let Some(picture) = self.document.picture(line) {
            let rows = self.picture_size(picture).1.div_ceil(2) as usize;
            (0..rows).map(|row| row..row).collect()
        } else if self.is_wrapped(line, wraps) {
            let start = |row: &str| row.as_ptr().addr() - text.as_ptr().addr();
            let rows = wrap(&text, self.room_for_text(line)).into_iter();
            rows.map(|row| start(row)..start(row) + row.len()).collect()
        } else {
            std::iter::once(0..text.len()).collect()
        };
        let slice = |(index, range): (usize, &Range<usize>)| Slice {
            at: Position {
                line,
                offset: range.start,
            },
            end: range.end,
            is_last: index + 1 == ranges.len(),
        };
        ranges.iter().enumerate().map(slice).collect()
    }

    /// A picture's size in half cells, leaving room for the lines that describe it.
    pub fn picture_size(&self, picture: &super::Picture) -> (u32, u32) {
        picture.fitted(self.columns, self.rows.saturating_sub(2))
    }

    /// Our own words always wrap, and tables never do.
    pub(super) fn is_wrapped(&self, line: usize, wraps: bool) -> bool {
        match self.document.lines[line].kind {
            LineKind::Label(_) => true,
            LineKind::Ruled => false,
            _ => wraps,
        }
    }

    pub(super) fn indent(&self, at: Position) -> usize {
        let line = &self.document.lines[at.line];
        let hang = match line.kind {
            _ if at.offset == 0 => 0,
            LineKind::Label(_) => SYMBOL_COLUMNS,
            _ => line.hang.into(),
        };
        (usize::from(line.indent) + hang).min(self.columns / 2)
    }

    /// The part of a slice that shows when it is scrolled sideways, and whether more follows.
    pub(super) fn clip(&self, slice: Slice, shift: usize) -> (Range<usize>, bool) {
        let text = self.text(slice.at.line);
        let room = self.columns - self.indent(slice.at);
        let (mut start, mut column) = (slice.end, 0);
        for (at, grapheme) in text.grapheme_indices(true) {
            if column >= shift {
                start = start.min(at);
            }
            column += width(grapheme);
            if column > shift + room {
                return (start.min(at)..at, true);
            }
        }
        (start..slice.end, false)
    }

    pub(super) fn spans(
        &self,
        line: usize,
        part: Range<usize>,
        search: Option<&Search>,
    ) -> Vec<DocumentSpan> {
        let document = self.document;
        if let Some((tone, _)) = document.label(line) {
            return vec![DocumentSpan::new(&self.text(line)[part], Ink::Label(*tone))];
        }
        let start = document.bytes(line).start;
        let bytes = start + part.start..start + part.end;
        if bytes.is_empty() {
            return Vec::new();
        }
        let matches = search.map(|search| search.within(document, bytes.clone()));
        let matches: Vec<_> = matches.into_iter().flatten().collect();
        let mut spans = Vec::new();
        for (mut run, ink) in document.inked(line, bytes) {
            while !run.is_empty() {
                let next = matches.iter().find(|found| found.end > run.start);
                let is_match = next.is_some_and(|found| found.start <= run.start);
                let change = next.map(|found| if is_match { found.end } else { found.start });
                let end = change.unwrap_or(run.end).min(run.end);
                let span = DocumentSpan::new(&document.text[run.start..end], ink);
                spans.push(DocumentSpan { is_match, ..span });
                run.start = end;
            }
        }
        spans
    }

    /// What goes before a wrapped row of a quote, in place of its indentation.
    pub(super) fn quote_bars(&self, at: Position) -> Option<DocumentSpan> {
        let line = &self.document.lines[at.line];
        let mut runs = self.document.runs(self.document.bytes(at.line));
        let (_, ink) = runs
            .next()
            .filter(|_| at.offset > 0 && line.kind == LineKind::Text)?;
        let text = self.text(at.line);
        let margin = text.chars().take(self.indent(at));
        let bars: String = margin.map(|it| if it == '│' { it } else { ' ' }).collect();
        bars.contains('│').then(|| DocumentSpan::new(&bars, ink))
    }

    /// What stands for the inside of a folded line.
    pub(super) fn summary(&self, line: usize) -> DocumentSpan {
        let last = self.document.last_inside(line);
        let kind = |line: usize| self.document.lines[line].kind;
        let text = match (kind(line), kind(last)) {
            (LineKind::Label(_), _) => " …".to_owned(),
            (_, LineKind::Closing(count)) => {
                format!(" … {} {}", self.locale.number(count), self.text(last))
            }
            _ => String::new(),
        };
        DocumentSpan::new(&text, Ink::Punctuation)
    }

    pub(super) fn text(&self, line: usize) -> Cow<'_, str> {
        match self.document.label(line) {
            Some((_, message)) => fit(&self.locale.say(message), LONGEST_LABEL)
                .into_owned()
                .into(),
            None => self.document.text[self.document.bytes(line)].into(),
        }
    }

    fn room_for_text(&self, line: usize) -> usize {
        self.columns - self.indent(Position { line, offset: 1 })
    }
}

impl DocumentSpan {
    fn new(text: &str, ink: Ink) -> Self {
        Self {
            text: text.to_owned(),
            ink,
            is_match: false,
        }
    }
}
