//! Where each vocabulary cuts a text into words, before any merge.
//!
//! OpenAI defines this with a regular expression, whose compiling would take longer than most counts.
//! Each function tries the expression's alternatives in their order.

use std::sync::LazyLock;

use regex_syntax::hir::{Class, HirKind};

/// Unicode's categories, as bits.
type Categories = u8;

const UPPER: Categories = 1;
const LOWER: Categories = 1 << 1;
const CASELESS: Categories = 1 << 2;
const MARK: Categories = 1 << 3;
const NUMBER: Categories = 1 << 4;
const LINE_BREAK: Categories = 1 << 5;
const BLANK: Categories = 1 << 6;
const OTHER: Categories = 1 << 7;

const LETTER: Categories = UPPER | LOWER | CASELESS;
const SPACE: Categories = LINE_BREAK | BLANK;
/// One of these may stand before the letters of a word.
const LEADING: Categories = MARK | BLANK | OTHER;
const EITHER_CASE: Categories = CASELESS | MARK;

static ASCII: [Categories; 0x80] = {
    let (mut table, mut byte) = ([OTHER; 0x80], 0_u8);
    while byte < 0x80 {
        table[byte as usize] = match byte {
            b'a'..=b'z' => LOWER,
            b'A'..=b'Z' => UPPER,
            b'0'..=b'9' => NUMBER,
            b'\r' | b'\n' => LINE_BREAK,
            b' ' | b'\t' | 0x0b | 0x0c => BLANK,
            _ => OTHER,
        };
        byte += 1;
    }
    table
};

/// The first and last character of each run of one category, in order.
static RANGES: LazyLock<Vec<(char, char, Categories)>> = LazyLock::new(|| {
    let classes = [
        (r"[\p{Lu}\p{Lt}]", UPPER),
        (r"\p{Ll}", LOWER),
        (r"[\p{Lm}\p{Lo}]", CASELESS),
        (r"\p{M}", MARK),
        (r"\p{N}", NUMBER),
        (r"\s", BLANK),
    ];
    let mut ranges = Vec::new();
    for (class, category) in classes {
        if let Ok(HirKind::Class(Class::Unicode(class))) =
            regex_syntax::parse(class).map(|it| it.into_kind())
        {
            ranges.extend(class.iter().map(|it| (it.start(), it.end(), category)));
        }
    }
    ranges.sort_unstable();
    ranges
});

pub fn first_of_o200k(text: &str) -> usize {
    let (first, length) = character_at(text, 0);
    // Two signs in a row, as JSON has between any two words, start no word of letters.
    if first == OTHER && character_at(text, length).0 & (LETTER | MARK) == 0 {
        return signs(text, b"\r\n/").unwrap_or(length);
    }
    let after_leading = if first & LEADING == 0 { 0 } else { length };
    let letters_end = ending_in_lower_case(text, after_leading)
        .or_else(|| ending_in_lower_case(text, 0))
        .or_else(|| run(text, after_leading, UPPER));
    match letters_end {
        Some(end) => end + contraction(&text[end..]),
        None => digits(text)
            .or_else(|| signs(text, b"\r\n/"))
            .unwrap_or_else(|| spaces(text)),
    }
}

pub fn first_of_cl100k(text: &str) -> usize {
    let (first, length) = character_at(text, 0);
    let after_leading = if first & LEADING == 0 { 0 } else { length };
    Some(contraction(text))
        .filter(|length| *length > 0)
        .or_else(|| run(text, after_leading, LETTER))
        .or_else(|| digits(text))
        .or_else(|| signs(text, b"\r\n"))
        .or_else(|| run(text, 0, SPACE).filter(|end| *end == text.len()))
        .unwrap_or_else(|| spaces(text))
}

/// The category and length of the character at `at`. The end of the text is in no category.
#[inline(always)]
fn character_at(text: &str, at: usize) -> (Categories, usize) {
    let bytes = text.as_bytes();
    if at >= bytes.len() {
        return (0, 0);
    }
    match bytes[at] {
        0x80.. => first_beyond_ascii(&text[at..]),
        byte => (ASCII[byte as usize], 1),
    }
}

fn first_beyond_ascii(text: &str) -> (Categories, usize) {
    let character = text.chars().next().unwrap_or_default();
    let range = RANGES.get(RANGES.partition_point(|(_, last, _)| *last < character));
    let range = range.filter(|(first, ..)| *first <= character);
    (range.map_or(OTHER, |it| it.2), character.len_utf8())
}

/// The end of the characters of these categories from `start`, if there is at least one.
#[inline(always)]
fn run(text: &str, start: usize, wanted: Categories) -> Option<usize> {
    let mut end = start;
    loop {
        let (category, length) = character_at(text, end);
        if category & wanted == 0 {
            return if end > start { Some(end) } else { None };
        }
        end += length;
    }
}

/// Matches any capitals, then at least one small letter. A caseless letter or a mark may count as either.
fn ending_in_lower_case(text: &str, mut at: usize) -> Option<usize> {
    let mut after_caseless = None;
    loop {
        let (category, length) = character_at(text, at);
        match category {
            LOWER => return run(text, at, LOWER | EITHER_CASE),
            CASELESS | MARK => after_caseless = Some(at + length),
            UPPER => {}
            _ => return after_caseless,
        }
        at += length;
    }
}

/// The length of an English ending such as `'ll` at the start, or 0.
fn contraction(text: &str) -> usize {
    let [b'\'', rest @ ..] = text.as_bytes() else {
        return 0;
    };
    // The long s, ſ, is an s where case is ignored.
    let endings = ["s", "t", "m", "d", "re", "ve", "ll", "ſ"].map(str::as_bytes);
    let starts = |ending: &&[u8]| {
        rest.get(..ending.len())
            .is_some_and(|it| it.eq_ignore_ascii_case(ending))
    };
    endings
        .into_iter()
        .find(starts)
        .map_or(0, |it| 1 + it.len())
}

fn digits(text: &str) -> Option<usize> {
    let mut end = 0;
    for _ in 0..3 {
        match character_at(text, end) {
            (NUMBER, length) => end += length,
            _ => break,
        }
    }
    (end > 0).then_some(end)
}

/// Matches punctuation, with an optional space before it and any of `trailing` after.
#[inline(always)]
fn signs(text: &str, trailing: &[u8]) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut end = run(text, usize::from(bytes[0] == b' '), MARK | OTHER)?;
    while end < bytes.len() && trailing.iter().any(|it| *it == bytes[end]) {
        end += 1;
    }
    Some(end)
}

/// Matches white space up to its last line break or, with none, all but the last space, which leads the next word.
fn spaces(text: &str) -> usize {
    let spaces = &text[..run(text, 0, SPACE).unwrap_or(text.len())];
    if let Some(last_break) = spaces.rfind(['\r', '\n']) {
        return last_break + 1;
    }
    match spaces.char_indices().next_back() {
        Some((last, _)) if last > 0 && spaces.len() < text.len() => last,
        _ => spaces.len(),
    }
}
