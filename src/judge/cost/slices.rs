//! Cutting a long text so that it is counted a slice at a time.
//!
//! A tokenizer merges each word whole, and a word of 50 MB takes it half a minute and a gigabyte.
//! Slices end where a word does, which changes no count. Only a word longer than a slice is cut
//! inside, which may add a token at each cut.

use std::collections::BTreeMap;

/// The longest slice, in bytes. It is a multiple of the lengths in which runs of one letter or of digits are merged.
const LONGEST: usize = 12 << 10;
/// How many slices' counts are cached. It is enough for a word that repeats with any short period.
const MOST_KNOWN: usize = 64;

/// Counts a text that comes in pieces, and holds little more than a slice of it.
pub(super) struct Counter<F> {
    count: F,
    pending: String,
    total: usize,
    /// The counts of the slices that were cut inside a word, so that equal ones are counted once.
    known: BTreeMap<String, usize>,
}

impl<F: FnMut(&str) -> usize> Counter<F> {
    pub fn new(count: F) -> Self {
        Self {
            count,
            pending: String::new(),
            total: 0,
            known: BTreeMap::new(),
        }
    }

    pub fn push(&mut self, mut text: &str) {
        while self.pending.len() + text.len() > LONGEST {
            let (head, rest) = text.split_at(window(text).len());
            self.pending.push_str(head);
            text = rest;
            while self.pending.len() > LONGEST {
                self.count_first_slice();
            }
        }
        self.pending.push_str(text);
    }

    pub fn total(mut self) -> usize {
        self.total + (self.count)(&self.pending)
    }

    fn count_first_slice(&mut self) {
        let window = window(&self.pending);
        let known = self.known.get(window).copied();
        let slice = known.map_or_else(|| first(&self.pending), |_| window);
        let count = known.unwrap_or_else(|| (self.count)(slice));
        if known.is_none() && slice == window && self.known.len() < MOST_KNOWN {
            self.known.insert(slice.to_owned(), count);
        }
        self.total += count;
        self.pending.drain(..slice.len());
    }
}

pub(super) fn of(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let slice = first(text);
        text = &text[slice.len()..];
        (!slice.is_empty()).then_some(slice)
    })
}

fn window(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST)]
}

fn first(text: &str) -> &str {
    if text.len() <= LONGEST {
        return text;
    }
    let window = window(text);
    let befores = window.chars().rev().skip(1);
    let mut pairs = befores.zip(window.char_indices().rev());
    let word_end = pairs.find(|(before, (_, after))| ends_word(*before, *after));
    word_end.map_or(window, |(_, (at, _))| &window[..at])
}

/// Whether both vocabularies always start a new word between these two.
fn ends_word(before: char, after: char) -> bool {
    let is_letter = before.is_ascii_alphabetic()
        || matches!(before, 'ぁ'..='ゖ' | 'ァ'..='ヺ' | '一'..='龥' | '가'..='힣');
    match after {
        ' ' => !before.is_whitespace(),
        '\'' => false,
        '0'..='9' => is_letter,
        _ if after.is_ascii_punctuation() || matches!(after, '\n' | '，' | '、' | '。') => {
            is_letter || before.is_ascii_digit()
        }
        _ => false,
    }
}
