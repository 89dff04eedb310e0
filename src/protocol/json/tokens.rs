//! Finding where tokens and values end. Any text is safe to pass, though the answer only makes sense for JSON.

/// Up to this many bytes, looking at each byte of a string is quicker than starting a search.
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
fn string_end(bytes: &[u8], mut at: usize) -> usize {
    let mut plain_since = at;
    while at < bytes.len() {
        match bytes[at] {
            b'"' => return at + 1,
            b'\\' => {
                at += 2;
                plain_since = at;
            }
            _ if at - plain_since < SHORT_STRING => at += 1,
            _ => at += memchr::memchr2(b'"', b'\\', &bytes[at..]).unwrap_or(bytes.len() - at),
        }
    }
    bytes.len()
}
