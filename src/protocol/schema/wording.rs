//! Types and literal values in words, for labels and violations alike.

use serde::de::IgnoredAny;
use serde_json::Value;

use super::{Type, Types};
use crate::base::i18n::Message;
use crate::base::text::fit;
use crate::msg;

pub(super) const MOST_NAMED: usize = 8;
pub(super) const LONGEST_LITERAL: usize = 60;

impl Type {
    pub fn label(self) -> Message {
        match self {
            Self::Null => msg!("schema-label-null"),
            Self::Boolean => msg!("schema-label-boolean"),
            Self::Integer => msg!("schema-label-integer"),
            Self::Number => msg!("schema-label-number"),
            Self::Array => msg!("schema-label-list"),
            Self::Object => msg!("schema-label-object"),
            Self::String => msg!("schema-label-string"),
        }
    }
}

pub(super) fn types_label(types: Types) -> Message {
    let (null, others): (Vec<_>, Vec<_>) = types.iter().partition(|it| *it == Type::Null);
    either(others.into_iter().chain(null).map(Type::label).collect())
}

pub(super) fn either(labels: Vec<Message>) -> Message {
    let join = |first, second| msg!("schema-label-either", first = first, second = second);
    labels
        .into_iter()
        .reduce(join)
        .unwrap_or(msg!("schema-label-nothing"))
}

/// Spells a value as JSON, but a string without quotes unless it would pass for something else, as `"1"` would.
pub fn spelling(value: &Value) -> String {
    let is_plain = |text: &str| {
        !text.is_empty() && text.trim() == text && serde_json::from_str::<IgnoredAny>(text).is_err()
    };
    match value {
        Value::String(text) if is_plain(text) => text.clone(),
        other => other.to_string(),
    }
}

pub(super) fn literal(value: &Value) -> String {
    fit(&spelling(value), LONGEST_LITERAL).into_owned()
}

pub(super) fn literals<'a>(values: impl ExactSizeIterator<Item = &'a Value>) -> Message {
    let more = (values.len() > MOST_NAMED).then(|| "…".to_owned());
    let shown: Vec<_> = values.take(MOST_NAMED).map(literal).chain(more).collect();
    Message::verbatim(shown.join(" | "))
}
