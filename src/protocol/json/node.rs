//! One way to read JSON, whether it is still text or has been parsed.

use std::borrow::Cow;
use std::fmt::Debug;
use std::ops::Deref;

use serde_json::Value;

use super::{Json, unquote};

pub trait Node: Copy {
    type Text: Deref<Target = str> + Clone + Debug + PartialEq;

    /// An object's members; none for any other value. Unparsed text yields a repeated member each time it occurs.
    fn members(self) -> impl Iterator<Item = (Self::Text, Self)>;
    /// A list's items; none for any other value.
    fn items(self) -> impl Iterator<Item = Self>;
    /// The member named `key`. If it is repeated, the last one wins, as in most parsers.
    fn get(self, key: &str) -> Option<Self>;
    fn string(self) -> Option<Self::Text>;
    fn as_bool(self) -> Option<bool>;
    fn is_null(self) -> bool;
    fn is_object(self) -> bool;
    fn is_array(self) -> bool;
    /// Writes the value as a client passes it on: with no spaces, and no needless escapes.
    fn write_plain(self, write: &mut impl FnMut(&str));

    fn string_at(self, key: &str) -> Option<Self::Text> {
        self.get(key)?.string()
    }
}

impl<'a> Node for Json<'a> {
    type Text = Cow<'a, str>;

    fn members(self) -> impl Iterator<Item = (Self::Text, Self)> {
        let mut children = self.children('{');
        std::iter::from_fn(move || Some((unquote(children.next()?.0), children.next()?)))
    }

    fn items(self) -> impl Iterator<Item = Self> {
        self.children('[')
    }

    fn get(self, key: &str) -> Option<Self> {
        let named = self.members().filter(|(name, _)| name == key);
        named.last().map(|(_, member)| member)
    }

    fn string(self) -> Option<Self::Text> {
        self.is_string().then(|| unquote(self.0))
    }

    fn as_bool(self) -> Option<bool> {
        self.0.parse().ok()
    }

    fn is_null(self) -> bool {
        self.0 == "null"
    }

    fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    fn write_plain(self, write: &mut impl FnMut(&str)) {
        self.plain_tokens().for_each(|token| write(&token));
    }
}

impl<'a> Node for &'a Value {
    type Text = &'a str;

    fn members(self) -> impl Iterator<Item = (Self::Text, Self)> {
        let members = self.as_object().into_iter().flatten();
        members.map(|(key, member)| (key.as_str(), member))
    }

    fn items(self) -> impl Iterator<Item = Self> {
        self.as_array().into_iter().flatten()
    }

    fn get(self, key: &str) -> Option<Self> {
        Value::get(self, key)
    }

    fn string(self) -> Option<Self::Text> {
        self.as_str()
    }

    fn as_bool(self) -> Option<bool> {
        Value::as_bool(self)
    }

    fn is_null(self) -> bool {
        Value::is_null(self)
    }

    fn is_object(self) -> bool {
        Value::is_object(self)
    }

    fn is_array(self) -> bool {
        Value::is_array(self)
    }

    fn write_plain(self, write: &mut impl FnMut(&str)) {
        write(&self.to_string());
    }
}
