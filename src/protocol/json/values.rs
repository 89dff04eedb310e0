//! Parsing JSON text into values, without `serde_json`: it misreads an object as a number or another value when the
//! first member has one of the names that it uses privately.

use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::{Json, JsonTokens, Node, Served, unquote};

/// The most values that are parsed at once from a result. That many take some 15 MB.
pub const MOST_PARSED: usize = 100_000;

/// Parses JSON that a person typed or saved. Use it wherever `serde_json::from_str` would give a [`Value`].
pub fn parse(text: &str) -> serde_json::Result<Value> {
    match Json::new(text) {
        Ok(json) if !json.has_lone_surrogate() => Ok(json.to_value()),
        // `serde_json` refuses the same texts, and its error says where they go wrong.
        _ => serde_json::from_str(text),
    }
}

/// For `#[serde(deserialize_with)]`, on a [`Value`] in a JSON file.
pub fn deserialize_value<'de, D: Deserializer<'de>>(from: D) -> Result<Value, D::Error> {
    Served::deserialize(from).map(|served| served.to_value())
}

impl Json<'_> {
    /// Parses the text, keeping the last value of a repeated member. Check [`Self::is_heavy`] before parsing a result.
    pub fn to_value(self) -> Value {
        let mut parser = Parser {
            tokens: self.tokens(),
            members: Vec::new(),
        };
        parser.next_value().unwrap_or_default()
    }

    /// About how many values it holds, counted up to `enough`.
    pub fn count_values(self, enough: usize) -> usize {
        let starts_a_value = |token: &&str| matches!(token.as_bytes(), [b',' | b'{' | b'[']);
        self.tokens().filter(starts_a_value).take(enough).count()
    }

    /// Whether it holds too many values to be parsed at once.
    pub fn is_heavy(self) -> bool {
        self.0.len() >= MOST_PARSED && self.count_values(MOST_PARSED) == MOST_PARSED
    }

    /// Parses a scalar, but gives an empty list or object in place of a full one.
    pub fn to_hollow_value(self) -> Value {
        match self {
            _ if self.is_object() => Map::new().into(),
            _ if self.is_array() => Value::Array(Vec::new()),
            _ => self.to_value(),
        }
    }

    /// Whether both hold the same data, however it is spaced or escaped. The order of members counts
    /// only where one is heavy.
    pub fn has_same_data(self, other: Json) -> bool {
        self.0 == other.0
            || self.plain_tokens().eq(other.plain_tokens())
            || (!self.is_heavy() && !other.is_heavy() && self.to_value() == other.to_value())
    }
}

struct Parser<'a> {
    tokens: JsonTokens<'a>,
    /// The members so far of the objects that are open. An object is made once its size is known, with no spare room.
    members: Vec<(String, Value)>,
}

impl<'a> Parser<'a> {
    /// `None` at a closing bracket.
    fn next_value(&mut self) -> Option<Value> {
        let token = self.next_in_container()?;
        Some(match token.as_bytes() {
            [b'{'] => {
                let first = self.members.len();
                while let Some(key) = self.next_in_container() {
                    let member = self.next_value()?;
                    self.members.push((unquote(key).into_owned(), member));
                }
                Value::Object(self.members.drain(first..).collect())
            }
            [b'['] => {
                let mut items: Vec<_> = std::iter::from_fn(|| self.next_value()).collect();
                items.shrink_to_fit();
                Value::Array(items)
            }
            [b'"', ..] => unquote(token).into(),
            [b't', ..] => true.into(),
            [b'f', ..] => false.into(),
            [b'n', ..] => Value::Null,
            _ => Value::Number(token.parse().ok()?),
        })
    }

    fn next_in_container(&mut self) -> Option<&'a str> {
        loop {
            let token = self.tokens.next()?;
            match token.as_bytes() {
                [b',' | b':'] => {}
                [b'}' | b']'] => return None,
                _ => return Some(token),
            }
        }
    }
}
