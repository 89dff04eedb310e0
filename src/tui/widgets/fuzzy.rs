//! Fuzzy matching that ignores accents, and case unless the query has capitals.

use std::ops::Range;

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use unicode_segmentation::UnicodeSegmentation;

/// Holds a large buffer: make one for a whole list, not one for each row.
pub struct Fuzzy {
    pattern: Pattern,
    matcher: Matcher,
    letters: Vec<char>,
}

impl Fuzzy {
    pub fn new(query: &str) -> Self {
        Self {
            pattern: Pattern::new(
                query,
                CaseMatching::Smart,
                Normalization::Smart,
                AtomKind::Fuzzy,
            ),
            matcher: Matcher::new(Config::DEFAULT),
            letters: Vec::new(),
        }
    }

    /// Higher is better; `None` is no match. An empty query matches everything.
    pub fn score(&mut self, text: &str) -> Option<u32> {
        self.pattern
            .score(Utf32Str::new(text, &mut self.letters), &mut self.matcher)
    }

    /// The byte ranges of `text` that matched, in order.
    pub fn ranges(&mut self, text: &str) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        self.pattern.indices(
            Utf32Str::new(text, &mut self.letters),
            &mut self.matcher,
            &mut found,
        );
        let graphemes = (0..).zip(text.grapheme_indices(true));
        graphemes
            .filter(|(position, _)| found.contains(position))
            .map(|(_, (offset, grapheme))| offset..offset + grapheme.len())
            .collect()
    }
}
