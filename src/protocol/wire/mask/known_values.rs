//! The private values met so far, found again in whatever spelling a server echoes them.

use std::collections::HashMap;
use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};

use super::escapes::Escapes;
use super::spans::{ByteSpan, merged};
use crate::base::text::MASK;

/// A shorter value is not learnt, since it would be found in ordinary text.
const SHORTEST: usize = 6;
/// A shorter word or number counts only where it stands alone.
const SHORTEST_WITHIN_A_WORD: usize = 12;
/// A shorter piece of a value, in base64 or cut short, could match by chance.
const SHORTEST_TRACE: usize = 7;
/// A longer value is learnt in pieces.
const LONGEST: usize = 2048;
/// A limit for each source on its own, so that a result full of personal data leaves room for the next token.
const MOST_BYTES: usize = 256 << 10;
/// An address within an address within a JSON string is escaped three times.
const MOST_DECODINGS: usize = 3;

/// How far the masking of a value reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Secrecy {
    /// Masked only where it was given. Anywhere else it is an ordinary word.
    InPlace,
    /// Masked also wherever a message or a log repeats it.
    Private,
    /// Masked in definitions too, where the rules report it.
    Credential,
}

#[derive(Clone, Copy)]
pub enum ValueSource {
    Connection,
    Arguments,
    Result,
}

#[derive(Clone, Default)]
pub struct KnownValues {
    values: HashMap<String, Secrecy>,
    spellings: Vec<Spelling>,
    /// How many bytes have been learnt from each [`ValueSource`].
    bytes: [usize; 3],
    /// Built for the first search after a change.
    searcher: OnceLock<Option<AhoCorasick>>,
}

#[derive(Clone)]
struct Spelling {
    text: Vec<u8>,
    secrecy: Secrecy,
    is_base64: bool,
}

impl KnownValues {
    /// False where there is nothing new to learn, or no room left.
    pub fn would_learn(&self, value: &str, secrecy: Secrecy, source: ValueSource) -> bool {
        secrecy > Secrecy::InPlace
            && value.len() >= SHORTEST
            && self.bytes[source as usize] < MOST_BYTES
            && !self.holds(value, secrecy)
            && !value.contains(MASK)
    }

    pub fn learn(&mut self, value: &str, secrecy: Secrecy, source: ValueSource) {
        // A log gives a long value back one line at a time.
        let lines = value.lines().flat_map(|line| pieces(line.trim()));
        let whole = (value.len() <= LONGEST).then_some(value);
        for piece in whole.into_iter().chain(lines) {
            if !self.would_learn(piece, secrecy, source) {
                continue;
            }
            self.values.insert(piece.to_owned(), secrecy);
            self.bytes[source as usize] += piece.len();
            let plain = plain_spellings(piece).into_iter().map(|it| (it, false));
            let encoded = base64_spellings(piece).into_iter().map(|it| (it, true));
            let spellings = plain.chain(encoded).map(|(text, is_base64)| Spelling {
                text,
                secrecy,
                is_base64,
            });
            self.spellings.extend(spellings);
            self.searcher = OnceLock::new();
        }
    }

    pub fn holds(&self, value: &str, least: Secrecy) -> bool {
        value.len() >= SHORTEST && self.values.get(value).is_some_and(|it| *it >= least)
    }

    pub fn has_any(&self, least: Secrecy) -> bool {
        self.spellings.iter().any(|it| it.secrecy >= least)
    }

    /// The spans of the known values whose secrecy is `least` or higher, in order.
    pub fn find(&self, text: &str, least: Secrecy) -> Vec<ByteSpan> {
        if text.len() < SHORTEST || self.spellings.is_empty() {
            return Vec::new();
        }
        let searcher = self.searcher.get_or_init(|| {
            let mut builder = AhoCorasick::builder();
            builder.kind(Some(AhoCorasickKind::ContiguousNFA));
            builder.build(self.spellings.iter().map(|it| &it.text)).ok()
        });
        let search = |searcher| self.search(searcher, text.as_bytes(), least, MOST_DECODINGS);
        searcher.as_ref().map(search).unwrap_or_default()
    }

    /// Finds the start of a credential before a `…`, where a quotation was cut in the middle of it.
    pub fn find_cut(&self, text: &str) -> Vec<ByteSpan> {
        let ends = text.match_indices('…').map(|(end, _)| end);
        let is_credential = |it: &&Spelling| it.secrecy == Secrecy::Credential && !it.is_base64;
        let cut_at = |end: usize| {
            let starts = self.spellings.iter().filter(is_credential).flat_map(|it| {
                (SHORTEST_TRACE..it.text.len()).map(move |length| &it.text[..length])
            });
            let kept = starts.filter(|start| text.as_bytes()[..end].ends_with(start));
            Some(end - kept.map(<[u8]>::len).max()?..end)
        };
        ends.chain([text.len()]).filter_map(cut_at).collect()
    }

    fn search(
        &self,
        searcher: &AhoCorasick,
        text: &[u8],
        least: Secrecy,
        decodings: usize,
    ) -> Vec<ByteSpan> {
        let mut spans: Vec<ByteSpan> = Vec::new();
        for found in searcher.find_overlapping_iter(text) {
            let spelling = &self.spellings[found.pattern().as_usize()];
            let is_covered =
                |last: &ByteSpan| last.start <= found.start() && found.end() <= last.end;
            if spelling.secrecy < least || spans.last().is_some_and(is_covered) {
                continue;
            }
            match (spelling.extent(found.range(), text), spans.last_mut()) {
                (Some(span), Some(last)) if last.contains(&span.start) => {
                    last.end = last.end.max(span.end);
                }
                (span, _) => spans.extend(span),
            }
        }
        if let Some(decoded) = (decodings > 0).then(|| Escapes::All.decode(text)).flatten() {
            let mut escaped = self.search(searcher, &decoded, least, decodings - 1);
            Escapes::All.locate(&mut escaped, text);
            spans.extend(escaped);
        }
        merged(spans)
    }
}

impl Spelling {
    /// The span to hide for a match. `None` where a short word only happens to lie within another.
    fn extent(&self, found: ByteSpan, text: &[u8]) -> Option<ByteSpan> {
        let (before, after) = (text[..found.start].last(), text.get(found.end));
        let is_joined = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphanumeric);
        if self.is_base64 {
            // The character on each side holds a few bits of the value too.
            let end = found.end + usize::from(is_joined(after));
            let padding = text[end..].iter().take(2).take_while(|it| **it == b'=');
            return Some(found.start - usize::from(is_joined(before))..end + padding.count());
        }
        let is_plain = self.text.len() < SHORTEST_WITHIN_A_WORD
            && (self.text.iter().all(u8::is_ascii_alphabetic)
                || self.text.iter().all(u8::is_ascii_digit));
        (!is_plain || !(is_joined(before) || is_joined(after))).then_some(found)
    }
}

fn pieces(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (piece, rest) = line.split_at(line.floor_char_boundary(LONGEST));
        line = rest;
        (!piece.is_empty()).then_some(piece)
    })
}

/// The ways a value may be echoed: one given in an address comes back decoded, and a form writes a space as `+`.
fn plain_spellings(value: &str) -> Vec<Vec<u8>> {
    let forms = [value, &value.replace(' ', "+"), &value.replace('+', " ")].map(Vec::from);
    let decoded = forms.iter().filter_map(|it| Escapes::All.decode(it));
    let mut spellings: Vec<_> = decoded.chain(forms.clone()).collect();
    spellings.retain(|it| it.len() >= SHORTEST);
    spellings.sort();
    spellings.dedup();
    spellings
}

/// The base64 characters that depend on the value alone, for each of the three offsets that it may have within the
/// encoded text.
fn base64_spellings(value: &str) -> Vec<Vec<u8>> {
    let mut spellings = Vec::new();
    for offset in 0_usize..3 {
        let shifted = [&[0; 2][..offset], value.as_bytes()].concat();
        let own = (offset * 4).div_ceil(3)..shifted.len() * 4 / 3;
        for alphabet in [STANDARD_NO_PAD, URL_SAFE_NO_PAD] {
            spellings.push(Vec::from(&alphabet.encode(&shifted)[own.clone()]));
        }
    }
    spellings.retain(|it| it.len() >= SHORTEST_TRACE);
    spellings.dedup();
    spellings
}
