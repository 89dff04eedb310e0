//! Finding a member of a parsed object. `serde_json` hashes the key each time, which takes several
//! times as long as comparing it with the few keys of a schema, and rules look up hundreds for each tool.

use serde_json::{Map, Value};

use super::pointer;

/// Past this many members, hashing the key is the quicker way.
const MOST_COMPARED: usize = 16;

pub trait Lookup {
    /// As [`Value::get`].
    fn member(&self, key: &str) -> Option<&Value>;

    /// As `value[key]`: null where there is no such member.
    fn at(&self, key: &str) -> &Value {
        self.member(key).unwrap_or(&Value::Null)
    }
}

impl Lookup for Map<String, Value> {
    fn member(&self, key: &str) -> Option<&Value> {
        if self.len() > MOST_COMPARED {
            return self.get(key);
        }
        for (name, member) in self {
            if name == key {
                return Some(member);
            }
        }
        None
    }
}

impl Lookup for Value {
    fn member(&self, key: &str) -> Option<&Value> {
        self.as_object()?.member(key)
    }
}

/// The member or the item that one segment of a pointer names.
pub fn child<'a>(parent: &'a Value, segment: &str) -> Option<&'a Value> {
    match parent {
        Value::Array(items) => items.get(pointer::index(segment)?),
        _ => parent.member(segment),
    }
}
