//! Byte-pair encoding with OpenAI's vocabularies. Only where tokens end is worked out, since no more is needed.
//!
//! The crates that we found unpack their vocabulary at start, which took 150 ms and 26 MiB. A property test holds this
//! encoder to `tiktoken-rs`.

mod layout;
mod words;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use layout::{EMPTY_SLOT, RANK_MASK};

macro_rules! built {
    ($file:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $file))
    };
}

pub static O200K: Vocabulary = Vocabulary {
    slots: built!("o200k_base.slots").as_chunks().0,
    ends: built!("o200k_base.ends").as_chunks().0,
    bytes: built!("o200k_base.bytes"),
    first_word: words::first_of_o200k,
};

pub static CL100K: Vocabulary = Vocabulary {
    slots: built!("cl100k_base.slots").as_chunks().0,
    ends: built!("cl100k_base.ends").as_chunks().0,
    bytes: built!("cl100k_base.bytes"),
    first_word: words::first_of_cl100k,
};

const NO_RANK: u32 = u32::MAX;

pub struct Vocabulary {
    slots: &'static [[u8; 4]],
    /// The offset at which each token ends. It starts with a zero, so that each token lies between two neighbours.
    ends: &'static [[u8; 4]],
    bytes: &'static [u8],
    /// The length of the first word of a text that is not empty.
    first_word: fn(&str) -> usize,
}

/// A word as it is merged. It is kept from one word to the next, to spare allocations.
#[derive(Default)]
struct Merging {
    /// The parts, indexed by the byte at which each starts. One that was merged into the part before stays in place.
    parts: Vec<WordPart>,
    /// The rank and the start of each pair of neighbours that makes a token, some of them out of date.
    pairs: BinaryHeap<Reverse<(u32, usize)>>,
}

#[derive(Clone, Copy)]
struct WordPart {
    previous: usize,
    end: usize,
    /// The rank of the token that this part and the next would make together.
    pair_rank: u32,
}

impl Vocabulary {
    pub fn count(&self, text: &str) -> usize {
        let mut count = 0;
        self.split(text, &mut |_| count += 1);
        count
    }

    /// Gives the length of each token in turn, in bytes.
    pub fn split(&self, mut text: &str, on_token: &mut impl FnMut(usize)) {
        let mut merging = Merging::default();
        while !text.is_empty() {
            let (word, rest) = text.split_at((self.first_word)(text));
            text = rest;
            // Every single byte is a token.
            if word.len() == 1 || self.rank(word.as_bytes()) != NO_RANK {
                on_token(word.len());
                continue;
            }
            merging.merge(self, word.as_bytes());
            let mut start = 0;
            while let Some(part) = merging.parts.get(start) {
                on_token(part.end - start);
                start = part.end;
            }
        }
    }

    fn rank(&self, token: &[u8]) -> u32 {
        debug_assert_eq!(self.slots.len(), layout::slot_count(self.ends.len() - 1));
        let (mut index, mark) = layout::place(token, self.slots.len());
        let end = |rank: u32| u32::from_le_bytes(self.ends[rank as usize]) as usize;
        loop {
            let slot = u32::from_le_bytes(self.slots[index]);
            if slot == EMPTY_SLOT {
                return NO_RANK;
            }
            let rank = (slot & RANK_MASK) - 1;
            if slot & !RANK_MASK == mark && self.bytes[end(rank)..end(rank + 1)] == *token {
                return rank;
            }
            index += 1;
            if index == self.slots.len() {
                index = 0;
            }
        }
    }
}

impl Merging {
    /// Joins the pair of lowest rank, the first among equals, until no pair makes a token.
    fn merge(&mut self, vocabulary: &Vocabulary, word: &[u8]) {
        self.parts.clear();
        self.parts.extend((0..word.len()).map(|start| WordPart {
            previous: start.saturating_sub(1),
            end: start + 1,
            pair_rank: NO_RANK,
        }));
        for start in 0..word.len() {
            self.rank_pair(vocabulary, word, start);
        }
        while let Some(Reverse((rank, start))) = self.pairs.pop() {
            let part = self.parts[start];
            if part.pair_rank != rank {
                continue;
            }
            let end = self.parts[part.end].end;
            self.parts[part.end].pair_rank = NO_RANK;
            self.parts[start].end = end;
            if let Some(next) = self.parts.get_mut(end) {
                next.previous = start;
            }
            self.rank_pair(vocabulary, word, start);
            if start > 0 {
                self.rank_pair(vocabulary, word, part.previous);
            }
        }
    }

    fn rank_pair(&mut self, vocabulary: &Vocabulary, word: &[u8], start: usize) {
        let rank = match self.parts.get(self.parts[start].end) {
            Some(next) => vocabulary.rank(&word[start..next.end]),
            None => NO_RANK,
        };
        self.parts[start].pair_rank = rank;
        if rank != NO_RANK {
            self.pairs.push(Reverse((rank, start)));
        }
    }
}
