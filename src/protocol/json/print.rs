//! Writing JSON out. Only the spaces between tokens ever change.

use std::borrow::Cow;
use std::fmt;

use serde_json::Value;

use super::{Json, JsonTokens, unquote};

const INDENT: &str = "  ";
/// Output is handed over in pieces of about this size, since a token is mostly a byte or two.
const PIECE: usize = 16 << 10;

/// Indents one JSON text, which may come in several parts.
pub(super) struct Indenter {
    show: fn(&str) -> Cow<'_, str>,
    /// Most lines start after a comma, so this holds the comma along with the indentation.
    next_line: String,
}

/// Compact, or indented with `{:#}`.
impl fmt::Display for Json<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match formatter.alternate() {
            true => self.indented(|string| string.into()).fmt(formatter),
            false => self.tokens().try_for_each(|it| formatter.write_str(it)),
        }
    }
}

impl<'a> Json<'a> {
    /// The JSON with one value per line, passed through `show` in pieces that never cut a string. The output is
    /// streamed, since indentation can make a text a hundred times longer.
    pub fn indented(self, show: fn(&str) -> Cow<'_, str>) -> impl fmt::Display {
        fmt::from_fn(move |formatter| {
            Indenter::new(show).write(self.text(), |piece| formatter.write_str(piece))
        })
    }

    /// The tokens, with each string spelled in the one usual way: `"é"` for `"\u00e9"`.
    pub fn plain_tokens(self) -> impl Iterator<Item = Cow<'a, str>> {
        self.tokens().map(|token| match token.as_bytes() {
            [b'"', rest @ ..] if rest.contains(&b'\\') => {
                Value::from(unquote(token)).to_string().into()
            }
            _ => token.into(),
        })
    }
}

impl Indenter {
    pub fn new(show: fn(&str) -> Cow<'_, str>) -> Self {
        let next_line = ",\n".to_owned();
        Self { show, next_line }
    }

    /// `part` must end with a whole value.
    pub fn write<E>(
        &mut self,
        part: &str,
        mut write: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut piece, next_line) = (String::new(), &mut self.next_line);
        let mut tokens = JsonTokens::new(part);
        while let Some(token) = tokens.next() {
            match *token.as_bytes() {
                [opening @ (b'{' | b'[')] => {
                    piece.push(opening.into());
                    let closing = tokens.next_among(&['}', ']']);
                    next_line.push_str(closing.map_or(INDENT, |_| ""));
                    piece.push_str(closing.unwrap_or(&next_line[1..]));
                }
                [closing @ (b'}' | b']')] => {
                    next_line.truncate(next_line.len() - INDENT.len());
                    piece.push_str(&next_line[1..]);
                    piece.push(closing.into());
                }
                [b','] => piece.push_str(next_line),
                [b':'] => piece.push_str(": "),
                _ => piece.push_str(token),
            }
            if piece.len() > PIECE {
                write(&(self.show)(&piece))?;
                piece.clear();
            }
        }
        write(&(self.show)(&piece))
    }
}
