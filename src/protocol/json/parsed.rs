use std::ops::Deref;

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::Served;

/// A definition or a handshake: read as a [`Value`], since all of it is looked at, and written out
/// as it was served.
#[derive(Clone, Debug, Default)]
pub struct Parsed {
    value: Value,
    /// The text as served. `None` for a value that we made.
    served: Option<Served>,
}

impl Parsed {
    pub fn served(&self) -> Served {
        (self.served.clone()).unwrap_or_else(|| Served::from(&self.value))
    }
}

impl Deref for Parsed {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.value
    }
}

impl From<Served> for Parsed {
    fn from(served: Served) -> Self {
        Self {
            value: served.to_value(),
            served: Some(served),
        }
    }
}

impl From<Value> for Parsed {
    fn from(value: Value) -> Self {
        Self {
            value,
            served: None,
        }
    }
}

impl PartialEq for Parsed {
    fn eq(&self, other: &Self) -> bool {
        match (&self.served, &other.served) {
            (Some(own), Some(other)) => own == other,
            _ => self.value == other.value,
        }
    }
}

impl Serialize for Parsed {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.served().serialize(to)
    }
}
