//! The private values met so far, in each spelling that a server may echo them in.

use std::borrow::Cow;

use serde_json::Value;

use super::MASK;

/// A shorter value would be found in ordinary text.
const SHORTEST: usize = 6;
const MOST_CREDENTIALS: usize = 2048;
/// Less, so that a result full of personal data leaves room for a login's next token.
const MOST_FIELDS: usize = 1024;

/// Longest first, so that a value inside another leaves no remainder.
#[derive(Default)]
pub(super) struct KnownValues(Vec<String>);

impl KnownValues {
    pub fn add_credential(&mut self, value: &str) {
        self.add(value, MOST_CREDENTIALS);
    }

    /// Every string and number in a private field.
    pub fn add_field(&mut self, field: &Value) {
        match field {
            Value::String(text) => self.add(text, MOST_FIELDS),
            Value::Number(number) => self.add(number.as_str(), MOST_FIELDS),
            Value::Array(items) => items.iter().for_each(|it| self.add_field(it)),
            Value::Object(members) => members.values().for_each(|it| self.add_field(it)),
            Value::Null | Value::Bool(_) => {}
        }
    }

    pub fn holds(&self, value: &str) -> bool {
        value.len() >= SHORTEST && self.0.iter().any(|known| known == value)
    }

    pub fn mask<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let mut text = Cow::Borrowed(text);
        for value in &self.0 {
            if text.contains(value.as_str()) {
                text = text.replace(value.as_str(), MASK).into();
            }
        }
        text
    }

    fn add(&mut self, value: &str, most: usize) {
        if value.len() < SHORTEST || value.contains(MASK) || self.0.len() >= most {
            return;
        }
        let quoted = Value::from(value).to_string();
        let escaped = &quoted[1..quoted.len() - 1];
        let ascii = ascii_escaped(escaped);
        // A log gives a long value back one line at a time.
        let lines = value.lines().map(str::trim);
        for spelling in [value, escaped, &ascii].into_iter().chain(lines) {
            if spelling.len() >= SHORTEST && self.0.len() < most && !self.holds(spelling) {
                let place = self.0.partition_point(|it| it.len() > spelling.len());
                self.0.insert(place, spelling.to_owned());
            }
        }
    }
}

/// As Python writes JSON by default.
fn ascii_escaped(text: &str) -> String {
    let spell = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    text.encode_utf16().map(spell).collect()
}
