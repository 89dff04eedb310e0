use std::ops::{BitAnd, BitOr};

use serde_json::Value;

use super::is_integer;

/// A type of JSON Schema, in the order in which typed text is tried: a string fits last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Type {
    Null,
    Boolean,
    Integer,
    Number,
    Array,
    Object,
    String,
}

impl Type {
    pub const ALL: [Self; 7] = [
        Self::Null,
        Self::Boolean,
        Self::Integer,
        Self::Number,
        Self::Array,
        Self::Object,
        Self::String,
    ];

    /// As the keyword `type` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Boolean => "boolean",
            Self::Integer => "integer",
            Self::Number => "number",
            Self::Array => "array",
            Self::Object => "object",
            Self::String => "string",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.name() == name)
    }

    /// The narrowest type of a value: `3.0` is an integer.
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(_) => Self::Boolean,
            Value::Number(number) if is_integer(number) => Self::Integer,
            Value::Number(_) => Self::Number,
            Value::String(_) => Self::String,
            Value::Array(_) => Self::Array,
            Value::Object(_) => Self::Object,
        }
    }
}

/// A set of types. One that holds `Number` holds `Integer` too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Types(u8);

impl Types {
    pub const NONE: Self = Self(0);
    pub const ANY: Self = Self((1 << Type::ALL.len()) - 1);

    /// What the value of the keyword `type` allows. One that names no known type allows all.
    pub fn declared(keyword: &Value) -> Self {
        let names = keyword
            .as_array()
            .map_or(std::slice::from_ref(keyword), Vec::as_slice);
        let known = names.iter().filter_map(|name| Type::named(name.as_str()?));
        known
            .map(Self::from)
            .reduce(BitOr::bitor)
            .unwrap_or(Self::ANY)
    }

    pub fn contains(self, wanted: Type) -> bool {
        self.includes(wanted.into())
    }

    /// Whether this set holds every type of `other`.
    pub fn includes(self, other: Self) -> bool {
        self & other == other
    }

    pub fn accepts(self, value: &Value) -> bool {
        self == Self::ANY || self.contains(Type::of(value))
    }

    /// Each type once: `Integer` is left out beside `Number`.
    pub fn iter(self) -> impl Iterator<Item = Type> {
        let implied = move |it| it == Type::Integer && self.contains(Type::Number);
        Type::ALL
            .into_iter()
            .filter(move |it| self.contains(*it) && !implied(*it))
    }
}

impl From<Type> for Types {
    fn from(single: Type) -> Self {
        let integers = u8::from(single == Type::Number) << Type::Integer as u8;
        Self(1 << single as u8 | integers)
    }
}

impl BitAnd for Types {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Types {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
