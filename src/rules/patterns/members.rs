//! The members that the protocol gives a type.

use serde_json::Value;

use crate::msg;
use crate::rules::Finding;

#[derive(Clone, Copy)]
pub enum Expected {
    Text,
    Boolean,
    Object,
    List,
}

/// Nothing, where the parent is no object: that is the parent's own fault.
pub fn required(root: &Value, pointer: &str, expected: Expected) -> Option<Finding> {
    let (parent, name) = pointer.rsplit_once('/')?;
    if root.pointer(parent)?.as_object()?.contains_key(name) {
        return optional(root, pointer, expected);
    }
    Some(Finding::new(msg!("verdict-member-missing", name = name)).at(pointer))
}

/// `null` is mistyped too: typed clients refuse the whole message for it.
pub fn optional(root: &Value, pointer: &str, expected: Expected) -> Option<Finding> {
    let mut segments = crate::schema::pointer::segments(pointer);
    let value = segments.try_fold(root, |value, segment| value.get(&*segment))?;
    let name = pointer.rsplit('/').next()?;
    let message = match (expected, value) {
        (Expected::Text, Value::String(_))
        | (Expected::Boolean, Value::Bool(_))
        | (Expected::Object, Value::Object(_))
        | (Expected::List, Value::Array(_)) => return None,
        (_, Value::Null) => msg!("verdict-member-null", name = name),
        (Expected::Text, _) => msg!("verdict-member-text", name = name),
        (Expected::Boolean, _) => msg!("verdict-member-boolean", name = name),
        (Expected::Object, _) => msg!("verdict-member-object", name = name),
        (Expected::List, _) => msg!("verdict-member-list", name = name),
    };
    Some(Finding::new(message).at(pointer))
}

/// Which of `ttlMs` and `cacheScope` a modern result lacks or has wrong.
pub fn faulty_cache_hints<'a>(member: impl Fn(&str) -> Option<&'a Value>) -> Vec<&'static str> {
    let has_lifetime = member("ttlMs")
        .and_then(Value::as_f64)
        .is_some_and(|it| it >= 0.0);
    let has_scope = member("cacheScope").is_some_and(|it| it == "public" || it == "private");
    let hints = [("ttlMs", has_lifetime), ("cacheScope", has_scope)];
    hints
        .into_iter()
        .filter(|(_, is_sound)| !is_sound)
        .map(|(key, _)| key)
        .collect()
}
