//! Finding text in a document, whatever its case, in folded lines too.

use std::ops::Range;

use regex::{Regex, RegexBuilder};

use super::{Document, Position};
use crate::base::i18n::Message;
use crate::msg;

/// Matches past this many are reached, but not counted.
const MOST_COUNTED: usize = 999;
const FIRST_WINDOW: usize = 4 << 10;

#[derive(Clone, Debug)]
pub struct Search {
    pattern: Regex,
    /// An upper bound on a match's bytes: another case of a letter takes at most three times as many.
    longest: usize,
    counted: Vec<usize>,
}

impl Search {
    /// `None` for an empty query.
    pub fn new(document: &Document, query: &str) -> Option<Self> {
        let mut builder = RegexBuilder::new(&regex::escape(query));
        let pattern = builder.case_insensitive(true).build().ok();
        let pattern = pattern.filter(|_| !query.is_empty())?;
        let starts = pattern.find_iter(&document.text).map(|found| found.start());
        Some(Self {
            counted: starts.take(MOST_COUNTED + 1).collect(),
            longest: query.len() * 3,
            pattern,
        })
    }

    /// `2 of 7` on a match, else how many there are.
    pub fn summary(&self, document: &Document, at: Position) -> Message {
        let count = self.counted.len();
        match self.counted.binary_search(&document.byte_at(at)) {
            _ if count > MOST_COUNTED => msg!("viewer-matches-many", count = MOST_COUNTED),
            Ok(index) => msg!("viewer-match", rank = index + 1, count = count),
            Err(_) => msg!("viewer-matches", count = count),
        }
    }

    /// The first match at or after `from`, wrapping round to the top.
    pub fn first_from(&self, document: &Document, from: Position) -> Option<Position> {
        self.first_at(document, document.byte_at(from))
    }

    pub fn after(&self, document: &Document, from: Position) -> Option<Position> {
        let byte = document.byte_at(from);
        let here = self
            .within(document, byte..byte + 1)
            .find(|it| it.start == byte);
        self.first_at(document, here.map_or(byte, |found| found.end))
    }

    pub fn before(&self, document: &Document, from: Position) -> Option<Position> {
        let last_before = |end: usize| {
            let mut window = FIRST_WINDOW;
            loop {
                let start = end.saturating_sub(window);
                let found = self.within(document, start..end).last();
                if found.is_some() || start == 0 {
                    return found;
                }
                window *= 8;
            }
        };
        let found = last_before(document.byte_at(from));
        let found = found.or_else(|| last_before(document.text.len()))?;
        Some(document.position_of(found.start))
    }

    /// The matches that touch `bytes`.
    pub(super) fn within(
        &self,
        document: &Document,
        bytes: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> {
        let text = &document.text;
        let start = text.floor_char_boundary(bytes.start.saturating_sub(self.longest));
        let end = text.ceil_char_boundary(bytes.end + self.longest);
        let found = self.pattern.find_iter(&text[start..end]);
        found
            .map(move |found| start + found.start()..start + found.end())
            .filter(move |found| found.start < bytes.end && found.end > bytes.start)
    }

    fn first_at(&self, document: &Document, byte: usize) -> Option<Position> {
        let found = self.pattern.find_at(&document.text, byte);
        let start = found
            .map(|it| it.start())
            .or(self.counted.first().copied())?;
        Some(document.position_of(start))
    }
}

impl Document {
    pub(super) fn byte_at(&self, position: Position) -> usize {
        let bytes = self.bytes(position.line);
        bytes.end.min(bytes.start + position.offset)
    }

    fn position_of(&self, byte: usize) -> Position {
        let line = self.line_at(byte);
        let offset = byte - self.bytes(line).start;
        Position { line, offset }
    }
}
