//! JSON kept as its text, and read in place.
//!
//! A parsed `Value` respells `1E5`, drops a repeated member, and takes up to a hundred times the
//! memory of its text. So what a server sent is kept as [`Served`] text, looked at through [`Json`],
//! and only the parts that are needed become values.

mod lookup;
mod node;
mod parsed;
pub mod pointer;
mod print;
mod repeats;
mod served;
mod streaming;
mod strings;
mod tokens;
mod values;

use serde::de::IgnoredAny;

pub use lookup::{Lookup, child};
pub use node::Node;
pub use parsed::Parsed;
pub use served::Served;
pub use streaming::write_indented;
pub use strings::unquote;
pub use tokens::JsonTokens;
pub use values::{MOST_PARSED, deserialize_value, parse};

/// JSON nested this deep or deeper is refused, as in `serde_json`.
pub const DEEPEST_NESTING: usize = 128;

/// The text of one valid JSON value. Each look-up scans it, and allocates nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Json<'a>(&'a str);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    NotJson,
    TooDeep,
}

impl<'a> Json<'a> {
    pub fn new(text: &'a str) -> Result<Self, Unreadable> {
        let value = text.trim_ascii();
        if tokens::extent(value).depth >= DEEPEST_NESTING {
            return Err(Unreadable::TooDeep);
        }
        serde_json::from_str::<IgnoredAny>(text).map_err(|_| Unreadable::NotJson)?;
        Ok(Self(value))
    }

    /// For an object that is known to be valid. Its depth is still checked, since readers recurse.
    pub(in crate::protocol) fn of_valid_object(text: &'a str) -> Option<Self> {
        let value = text.trim_ascii();
        let is_readable = value.starts_with('{') && tokens::extent(value).depth < DEEPEST_NESTING;
        is_readable.then_some(Self(value))
    }

    /// The object or list that a text spells out, as most tools' texts do.
    pub fn in_text(text: &'a str) -> Option<Self> {
        let may_be_json = text.trim_ascii_start().starts_with(['{', '[']);
        may_be_json.then(|| Self::new(text).ok())?
    }

    /// The JSON text, exactly as it was written.
    pub fn text(self) -> &'a str {
        self.0
    }

    pub fn tokens(self) -> JsonTokens<'a> {
        JsonTokens::new(self.0)
    }

    pub fn is_string(self) -> bool {
        self.0.starts_with('"')
    }

    pub fn is_number(self) -> bool {
        self.0.starts_with(|first| matches!(first, '-' | '0'..='9'))
    }

    pub fn as_i64(self) -> Option<i64> {
        self.0.parse().ok()
    }

    /// Whether its member `key` is the string `expected`.
    pub fn says(self, key: &str, expected: &str) -> bool {
        self.string_at(key).is_some_and(|found| found == expected)
    }

    pub fn pointer(self, pointer: &str) -> Option<Self> {
        if !pointer.is_empty() && !pointer.starts_with('/') {
            return None;
        }
        pointer::segments(pointer).try_fold(self, |json, segment| match json.is_array() {
            true => json.items().nth(pointer::index(&segment)?),
            false => json.get(&segment),
        })
    }

    /// The values directly inside the opening bracket `open`. An object's keys count as values.
    fn children(self, open: char) -> impl Iterator<Item = Self> {
        let mut rest = self.0.strip_prefix(open).unwrap_or_default();
        std::iter::from_fn(move || {
            rest = rest.trim_ascii_start();
            rest = rest.strip_prefix([',', ':']).unwrap_or(rest);
            rest = rest.trim_ascii_start();
            if rest.is_empty() || rest.starts_with(['}', ']']) {
                return None;
            }
            let (child, after) = rest.split_at_checked(tokens::extent(rest).length)?;
            rest = after;
            Some(Self(child))
        })
    }
}
