//! A result, a JSON value or a text, made ready to be read: highlighted, foldable and searchable.
//!
//! A [`Document`] is built once, away from the drawing thread, and knows no width and no language.
//! A [`Viewport`] then lays out only the rows on screen, so its work does not grow with the size.

mod annotated;
mod builder;
mod json;
mod packed;
mod picture;
mod position;
mod rows;
mod search;
mod subject;
mod viewport;

use std::ops::Range;

pub use annotated::{Annotated, AnnotatedBody};
pub use picture::{Picture, decode as decode_image};
pub use rows::{DocumentRow, DocumentSpan, DocumentView, Fold};
pub use search::Search;
pub use subject::{Attachment, DocumentSubject};
pub use viewport::{Viewport, ViewportMotion};

use crate::base::i18n::Message;
use crate::base::text::markdown;
use crate::protocol::content::ResultChange;
pub use position::Position;

/// Text that is ready to be laid out. It has at least one line.
#[derive(Debug, Default)]
pub struct Document {
    /// Every line, safe to print, without its indentation.
    text: String,
    lines: Vec<DocumentLine>,
    /// Where in the text each ink starts.
    inks: Vec<(u32, Ink)>,
    labels: Vec<(Tone, Message)>,
    pictures: Vec<Picture>,
    /// The first line of each part of a result.
    sections: Vec<(usize, PartRole)>,
    folded_at_first: Vec<usize>,
}

/// One line of a document. Millions may be kept, hence the narrow integer types.
#[derive(Clone, Copy, Debug)]
struct DocumentLine {
    start: u32,
    parent: Option<u32>,
    /// The last line that folding this one hides. It is this line's own index where there is nothing to fold.
    last: u32,
    indent: u16,
    /// The extra indentation of the rows after the first, when the line wraps.
    hang: u8,
    kind: LineKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LineKind {
    Text,
    /// A line that is never wrapped, such as a table's.
    Ruled,
    /// The rest of a line that was too long to be laid out at once.
    Continued,
    /// A JSON value, and its rank among its siblings.
    Value(u32),
    /// One or more whole JSON values, and the rank of the first.
    Packed(u32),
    /// A closing bracket, and how many values it encloses.
    Closing(u32),
    Label(u32),
    Picture(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Prose(markdown::Style),
    Key,
    String,
    Number,
    /// `true`, `false` and `null`.
    Literal,
    Punctuation,
    Label(Tone),
    /// A line of a comparison, and whether these are the words that differ.
    Changed(ResultChange, bool),
}

impl Ink {
    /// The ink of any token but a key.
    fn of_token(token: &str) -> Self {
        match token.bytes().next() {
            Some(b'"') => Self::String,
            Some(b't' | b'f' | b'n') => Self::Literal,
            Some(b'-' | b'0'..=b'9') => Self::Number,
            _ => Self::Punctuation,
        }
    }
}

/// The role of a line that we word ourselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Heading,
    Remark,
    Conforms,
    Unjudged,
    /// What is wrong with the line above.
    Fault,
    /// What a client changes on the way to the model.
    Altered,
    ToolError,
    ProtocolError,
    LocalFailure,
}

/// What can be done with a part of a result, beyond reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartRole {
    Text,
    Link,
    Binary,
}

impl Document {
    /// Which part of the result a line belongs to.
    pub fn section_at(&self, line: usize) -> Option<(usize, PartRole)> {
        let after = self.sections.partition_point(|(first, _)| *first <= line);
        let index = after.checked_sub(1)?;
        Some((index, self.sections[index].1))
    }

    /// The first line with a fault past the line `after`, wrapping round to the top.
    pub fn next_fault(&self, after: usize) -> Option<usize> {
        let is_fault = |line: &usize| matches!(self.label(*line), Some((Tone::Fault, _)));
        (after + 1..self.lines.len())
            .chain(0..=after)
            .find(is_fault)
    }

    /// The start of `line`, or of the last line if the document is shorter.
    pub fn nearest(&self, line: usize) -> Position {
        Position::of(line.min(self.lines.len() - 1))
    }

    pub fn has_faults(&self) -> bool {
        self.labels.iter().any(|(tone, _)| *tone == Tone::Fault)
    }

    pub fn picture(&self, line: usize) -> Option<&Picture> {
        match self.lines.get(line)?.kind {
            LineKind::Picture(index) => self.pictures.get(index as usize),
            _ => None,
        }
    }

    /// The distance from the start to `at`, and to the end, for a scrollbar.
    pub fn extent(&self, at: Position) -> (usize, usize) {
        // Each line counts as this many more bytes, since a short line still takes a row.
        const LINE: usize = 60;
        let reached = self.byte_at(at) + at.line * LINE;
        (reached, self.text.len() + self.lines.len() * LINE)
    }

    fn label(&self, line: usize) -> Option<&(Tone, Message)> {
        match self.lines.get(line)?.kind {
            LineKind::Label(index) => self.labels.get(index as usize),
            _ => None,
        }
    }

    fn bytes(&self, line: usize) -> Range<usize> {
        let start = |line: usize| {
            self.lines
                .get(line)
                .map_or(self.text.len(), |it| it.start as usize)
        };
        let (start, end) = (start(line), start(line + 1));
        start..end - usize::from(self.text[start..end].ends_with('\n'))
    }

    fn line_at(&self, byte: usize) -> usize {
        let after = self
            .lines
            .partition_point(|line| line.start as usize <= byte);
        after.saturating_sub(1)
    }

    fn last_inside(&self, line: usize) -> usize {
        self.lines.get(line).map_or(line, |it| it.last as usize)
    }

    /// The lines that enclose `line`, from the nearest outwards.
    fn ancestors(&self, line: usize) -> impl Iterator<Item = usize> {
        let parent = |line: &usize| Some(self.lines.get(*line)?.parent? as usize);
        std::iter::successors(parent(&line), parent)
    }

    /// Splits a range of bytes wherever the ink changes.
    fn runs(&self, bytes: Range<usize>) -> impl Iterator<Item = (Range<usize>, Ink)> {
        let first = self
            .inks
            .partition_point(|(start, _)| *start as usize <= bytes.start);
        (first.saturating_sub(1)..self.inks.len()).map_while(move |index| {
            let (start, ink) = self.inks[index];
            let end = self
                .inks
                .get(index + 1)
                .map_or(bytes.end, |next| next.0 as usize);
            let run = bytes.start.max(start as usize)..bytes.end.min(end);
            (!run.is_empty()).then_some((run, ink))
        })
    }
}
