//! How typed text becomes a value.

use serde_json::Value;
use serde_json::error::Category;

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::json;
use crate::protocol::schema::{Shape, Type, View};

/// The result of reading typed text against the schema of one place.
pub(super) struct TypedReading {
    /// The value read. Text that fits no type here stays a string, so that it can still be sent on purpose.
    pub value: Value,
    /// The position of the shape that accepted the text.
    pub shape: Option<usize>,
    pub problem: Option<Message>,
}

/// Parses JSON that a person typed. The error says where it goes wrong.
pub fn read_json(text: &str) -> Result<Value, Message> {
    json::parse(text).map_err(|error| {
        let (line, column) = (error.line().to_string(), error.column().to_string());
        match error.classify() {
            Category::Eof => msg!("form-json-unfinished"),
            _ if error.to_string().starts_with("recursion limit") => msg!("form-json-too-deep"),
            _ => msg!("form-json-invalid", line = line, column = column),
        }
    })
}

/// The text that stands for a value in a field: a string bare, anything else as JSON.
pub fn typed_form(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

/// Whether `view` takes the empty string as a value. If not, empty text unsets the field.
pub(super) fn takes_empty_text(view: &View) -> bool {
    view.shapes().iter().any(|shape| match shape.values() {
        Some(values) => values.iter().any(|value| *value == ""),
        None => matches!(shape.main_type(), Some(Type::String) | None),
    })
}

/// Reads `text` as the alternative `picked` by hand, or else as the first that it fits, trying strings last.
pub(super) fn read(text: &str, view: &View, picked: Option<usize>) -> TypedReading {
    let shapes = view.shapes().iter().enumerate();
    let mut shapes: Vec<_> = shapes
        .filter(|(at, _)| picked.is_none_or(|it| it == *at))
        .collect();
    let is_string = |shape: &Shape| shape.main_type() == Some(Type::String);
    shapes.sort_by_key(|(_, shape)| is_string(shape));
    let reading = |value, shape| TypedReading {
        value,
        shape,
        problem: None,
    };
    if text.trim() == "null" && view.is_nullable() && !shapes.iter().any(|it| is_string(it.1)) {
        return reading(Value::Null, None);
    }
    let mut first = None;
    for (position, shape) in &shapes {
        let Some(value) = read_as(text, shape.main_type()) else {
            continue;
        };
        if shapes.len() == 1 || !shape.refuses(&value) {
            return reading(value, Some(*position));
        }
        first = first.or(Some(reading(value, Some(*position))));
    }
    if let Some(first) = first {
        return first;
    }
    let is_container =
        |shape: &Shape| matches!(shape.main_type(), Some(Type::Array | Type::Object));
    let wants_json = shapes.iter().any(|(_, shape)| is_container(shape));
    match wants_json.then(|| read_json(text)) {
        Some(Ok(value)) => reading(value, None),
        json => TypedReading {
            problem: json
                .and_then(Result::err)
                .or_else(|| decimal_comma(text, view)),
            ..reading(text.into(), None)
        },
    }
}

fn decimal_comma(text: &str, view: &View) -> Option<Message> {
    let number = read_as(&text.replace(',', "."), Some(Type::Number))?;
    let takes_fractions = view.types().contains(Type::Number);
    takes_fractions.then(|| msg!("form-decimal-comma", number = number.to_string()))
}

fn read_as(text: &str, wanted: Option<Type>) -> Option<Value> {
    let json = || json::parse(text).ok();
    match wanted {
        Some(Type::String) => Some(text.into()),
        Some(Type::Integer | Type::Number) => json().filter(Value::is_number),
        Some(other) => json().filter(|value| Type::of(value) == other),
        None => Some(json().unwrap_or_else(|| text.into())),
    }
}
