//! Markdown laid out as styled lines, with the place in the source of each piece.
//!
//! A model reads the source, so the layout hides only the punctuation that a style replaces. Line
//! breaks, indentation, HTML, comments, backslashes and link definitions all stay on screen.

mod flow;
mod page;
mod table;
mod writer;

use std::ops::Range;

use super::width;

/// `source` as lines of at most `columns`.
pub fn layout(source: &str, columns: usize) -> Vec<MarkdownLine> {
    writer::write(source, columns.max(1))
}

/// `source` with no line broken, for a view that wraps only what it shows.
pub fn unwrapped(source: &str) -> Vec<MarkdownLine> {
    writer::write(source, usize::MAX / 2)
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MarkdownLine {
    pub pieces: Vec<MarkdownPiece>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarkdownPiece {
    /// Safe to print.
    pub text: String,
    pub style: Style,
    /// The bytes of the source that this piece shows. `None` for bullets, borders and indentation.
    pub source: Option<Range<usize>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub role: MarkdownRole,
    pub bold: bool,
    pub italic: bool,
    pub struck: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MarkdownRole {
    #[default]
    Text,
    Heading,
    Code,
    /// The words of a link.
    Link,
    /// Where a link leads, or a link definition.
    Address,
    /// Tags, comments and `<placeholders>`.
    Html,
    /// The mark that stands for a hidden character.
    Hidden,
    /// Bullets, list numbers, borders and rules.
    Decoration,
}

impl MarkdownLine {
    pub fn text(&self) -> String {
        self.pieces.iter().map(|piece| &*piece.text).collect()
    }

    /// Whether it is a rule or a row of a table, which wrapping would ruin.
    pub fn is_ruled(&self) -> bool {
        let mut decorations = self.pieces.iter().filter(|piece| piece.source.is_none());
        decorations.any(|piece| piece.text == table::BORDER || piece.text.starts_with('─'))
    }

    /// The columns in which this line shows some of those bytes of the source.
    pub fn columns_of(&self, wanted: &Range<usize>) -> Option<Range<usize>> {
        let mut found: Option<Range<usize>> = None;
        let mut column = 0;
        for piece in &self.pieces {
            if let Some(inside) = piece.columns_of(wanted) {
                let start = found.map_or(column + inside.start, |earlier| earlier.start);
                found = Some(start..column + inside.end);
            }
            column += width(&piece.text);
        }
        found
    }
}

impl MarkdownPiece {
    fn decoration(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            style: Style::plain(MarkdownRole::Decoration),
            source: None,
        }
    }

    fn spaces(count: usize) -> Self {
        Self::decoration(" ".repeat(count))
    }

    /// Whether the piece's text is its source, byte for byte.
    fn is_literal(&self) -> bool {
        let length = self.source.as_ref().map(Range::len);
        self.style.role != MarkdownRole::Hidden && length == Some(self.text.len())
    }

    fn columns_of(&self, wanted: &Range<usize>) -> Option<Range<usize>> {
        let source = self.source.as_ref()?;
        let (start, end) = (source.start.max(wanted.start), source.end.min(wanted.end));
        if start >= end {
            return None;
        }
        if !self.is_literal() {
            return Some(0..width(&self.text));
        }
        let start = self.text.floor_char_boundary(start - source.start);
        let end = self.text.ceil_char_boundary(end - source.start);
        Some(width(&self.text[..start])..width(&self.text[..end]))
    }
}

impl Style {
    pub const fn plain(role: MarkdownRole) -> Self {
        Self {
            role,
            bold: false,
            italic: false,
            struck: false,
        }
    }
}
