//! Counts texts that repeat themselves, as the JSON of a list of tools or of rows does.

use foldhash::HashMap;

use super::slices::Counter;
use super::vocabulary::Vocabulary;

/// These two limits keep what is remembered under a megabyte.
const LONGEST_KNOWN: usize = 256;
const MOST_KNOWN: usize = 2_048;

/// Counts as [`Tokenizer::count`](super::Tokenizer::count) does, and remembers phrases such as `":{"type`.
pub struct PhraseCounter {
    vocabulary: &'static Vocabulary,
    known: HashMap<Box<str>, usize>,
}

impl PhraseCounter {
    pub(super) fn new(vocabulary: &'static Vocabulary) -> Self {
        let known = HashMap::default();
        Self { vocabulary, known }
    }

    pub fn count(&mut self, text: &str) -> usize {
        let mut counter = Counter::new(|slice| self.count_slice(slice));
        counter.push(text);
        counter.total()
    }

    /// A phrase ends where a quote follows a letter, since both vocabularies always start a word there.
    pub(super) fn count_slice(&mut self, slice: &str) -> usize {
        let (bytes, mut start, mut total) = (slice.as_bytes(), 0, 0);
        for end in 1..bytes.len() {
            if bytes[end] == b'"' && bytes[end - 1].is_ascii_alphabetic() {
                total += self.count_phrase(&slice[start..end]);
                start = end;
            }
        }
        total + self.count_phrase(&slice[start..])
    }

    fn count_phrase(&mut self, phrase: &str) -> usize {
        if phrase.len() > LONGEST_KNOWN {
            return self.vocabulary.count(phrase);
        }
        if let Some(known) = self.known.get(phrase) {
            return *known;
        }
        if self.known.len() == MOST_KNOWN {
            self.known.clear();
        }
        let count = self.vocabulary.count(phrase);
        self.known.insert(phrase.into(), count);
        count
    }
}
