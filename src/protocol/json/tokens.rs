//! Finding where tokens and values end. Any text is safe to pass, though the answer only makes sense for JSON.

/// Up to this many bytes, reading a string eight bytes at a time is quicker than starting a search.
const SHORT_STRING: usize = 64;

/// The brackets, commas, colons, strings, numbers and literals of a text, as they are written.
#[derive(Clone, Debug)]
pub struct JsonTokens<'a> {
    rest: &'a str,
}

impl<'a> JsonTokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// The text after the last token given.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Takes the next token if it starts with one of `firsts`.
    pub fn next_among(&mut self, firsts: &[char]) -> Option<&'a str> {
        let is_wanted = self.rest.trim_ascii_start().starts_with(firsts);
        is_wanted.then(|| self.next())?
    }
}

impl<'a> Iterator for JsonTokens<'a> {
    type Item = &'a str;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_ascii_start();
        let length = match text.as_bytes() {
            [] => return None,
            [b'{' | b'}' | b'[' | b']' | b',' | b':', ..] => 1,
            bytes => scalar_length(bytes),
        };
        let (token, rest) = text.split_at_checked(length)?;
        self.rest = rest;
        Some(token)
    }
}

pub(super) struct Extent {
    pub length: usize,
    pub depth: usize,
}

/// The length and depth of the value that `text` starts with.
pub(super) fn extent(text: &str) -> Extent {
    let bytes = text.as_bytes();
    if !matches!(bytes, [b'{' | b'[', ..]) {
        return Extent {
            length: scalar_length(bytes),
            depth: 0,
        };
    }
    let (mut length, mut open, mut depth) = (0, 0, 0);
    while length < bytes.len() {
        length += 1;
        match bytes[length - 1] {
            b'"' => length = string_end(bytes, length),
            b'{' | b'[' => {
                open += 1;
                depth = depth.max(open);
            }
            b'}' | b']' if open == 1 => break,
            b'}' | b']' => open -= 1,
            _ => {}
        }
    }
    Extent { length, depth }
}

fn scalar_length(bytes: &[u8]) -> usize {
    if let [b'"', ..] = bytes {
        return string_end(bytes, 1);
    }
    let mut length = 1;
    while length < bytes.len() && !matches!(bytes[length], b',' | b'}' | b']' | ..=b' ') {
        length += 1;
    }
    length
}

/// The offset after the quote that ends a string, from an offset inside it.
#[inline(always)]
fn string_end(bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len() {
        at += plain_length(&bytes[at..]);
        if at < bytes.len() && bytes[at] == b'"' {
            return at + 1;
        }
        at += 2;
    }
    bytes.len()
}

/// How many bytes come before the first quote or backslash.
#[inline(always)]
fn plain_length(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let mut length = 0;
    while length < SHORT_STRING
        && let Some(eight) = bytes[length..].first_chunk()
    {
        // Each byte sought becomes zero, and the first zero is the first to borrow from its high bit.
        let eight = u64::from_le_bytes(*eight);
        let (quotes, escapes) = (eight ^ (ONES * b'"' as u64), eight ^ (ONES * b'\\' as u64));
        let borrows = quotes.wrapping_sub(ONES) & !quotes | escapes.wrapping_sub(ONES) & !escapes;
        let found = borrows & (ONES << 7);
        if found != 0 {
            return length + found.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    memchr::memchr2(b'"', b'\\', &bytes[length..]).map_or(bytes.len(), |found| length + found)
}
