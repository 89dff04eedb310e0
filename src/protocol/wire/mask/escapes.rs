//! Reads through escapes, and leads back from the decoded text to the text as it was written.

use super::spans::ByteSpan;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Escapes {
    /// The escapes of a JSON string.
    Backslashes,
    /// The escapes of a JSON string, of an address, of HTML and of Markdown.
    All,
}

enum Decoded {
    Byte(u8),
    Character(char),
}

const ENTITIES: [(&str, char); 5] = [
    ("amp", '&'),
    ("lt", '<'),
    ("gt", '>'),
    ("quot", '"'),
    ("apos", '\''),
];

impl Escapes {
    /// `None` where `text` has no escape.
    pub fn decode(self, text: &[u8]) -> Option<Vec<u8>> {
        let (mut plain, mut copied) = (Vec::new(), 0);
        for (span, decoded) in self.within(text) {
            plain.extend_from_slice(&text[copied..span.start]);
            match decoded {
                Decoded::Byte(byte) => plain.push(byte),
                Decoded::Character(it) => plain.extend(it.encode_utf8(&mut [0; 4]).bytes()),
            }
            copied = span.end;
        }
        (copied > 0).then(|| {
            plain.extend_from_slice(&text[copied..]);
            plain
        })
    }

    /// Moves ordered spans of the decoded text to their places in `text`.
    pub fn locate(self, spans: &mut [ByteSpan], text: &[u8]) {
        let (mut escapes, mut shift) = (self.within(text).peekable(), 0);
        for place in spans.iter_mut().flat_map(|it| [&mut it.start, &mut it.end]) {
            while let Some((span, decoded)) = escapes.next_if(|(it, _)| it.start < *place + shift) {
                shift += match decoded {
                    Decoded::Byte(_) => span.len() - 1,
                    Decoded::Character(it) => span.len() - it.len_utf8(),
                };
            }
            *place += shift;
        }
    }

    fn within(self, text: &[u8]) -> impl Iterator<Item = (ByteSpan, Decoded)> {
        let mut done = 0;
        memchr::memchr3_iter(b'\\', b'%', b'&', text).filter_map(move |start| {
            let rest = &text[start + 1..];
            let (length, decoded) = match text[start] {
                _ if start < done => None,
                b'\\' => after_backslash(rest),
                _ if self == Self::Backslashes => None,
                b'%' => byte(rest).map(|it| (2, it)),
                _ => after_ampersand(rest),
            }?;
            done = start + 1 + length;
            Some((start..done, decoded))
        })
    }
}

fn after_backslash(rest: &[u8]) -> Option<(usize, Decoded)> {
    let plain = match *rest.first()? {
        b'u' => return utf16(&rest[1..]).map(|(length, it)| (length + 1, Decoded::Character(it))),
        b'x' => return byte(&rest[1..]).map(|it| (3, it)),
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        b'b' => 0x08,
        b'f' => 0x0c,
        other if other.is_ascii_punctuation() => other,
        _ => return None,
    };
    Some((1, Decoded::Byte(plain)))
}

fn utf16(digits: &[u8]) -> Option<(usize, char)> {
    let unit = |at: usize| u16::try_from(number(digits.get(at..at + 4)?, 16)?).ok();
    let second = unit(6).filter(|_| digits[4..].starts_with(b"\\u"));
    let character = char::decode_utf16([unit(0)?].into_iter().chain(second)).next()?;
    let character = character.unwrap_or(char::REPLACEMENT_CHARACTER);
    Some((character.len_utf16() * 6 - 2, character))
}

fn after_ampersand(rest: &[u8]) -> Option<(usize, Decoded)> {
    let end = rest.iter().take(10).position(|byte| *byte == b';')?;
    let character = match &rest[..end] {
        [b'#', b'x' | b'X', digits @ ..] => char::from_u32(number(digits, 16)?)?,
        [b'#', digits @ ..] => char::from_u32(number(digits, 10)?)?,
        name => ENTITIES.iter().find(|(it, _)| it.as_bytes() == name)?.1,
    };
    Some((end + 1, Decoded::Character(character)))
}

fn byte(digits: &[u8]) -> Option<Decoded> {
    let code = number(digits.get(..2)?, 16)?;
    u8::try_from(code).ok().map(Decoded::Byte)
}

fn number(digits: &[u8], radix: u32) -> Option<u32> {
    u32::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()
}
