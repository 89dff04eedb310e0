//! The members that the protocol gives a type.

use std::borrow::Cow;

use serde_json::Value;

use crate::base::text::fit;
use crate::judge::rules::Finding;
use crate::msg;
use crate::protocol::json::{Lookup, child, pointer};

const QUOTED_COLUMNS: usize = 30;

#[derive(Clone, Copy)]
pub enum Expected {
    Text,
    Boolean,
    Object,
    List,
}

/// The finding for a missing or mistyped member. There is none if the parent is no object: that is the parent's fault.
pub fn required(root: &Value, pointer: &str, expected: Expected) -> Option<Finding> {
    let (parent, name) = parent_and_name(root, pointer)?;
    if parent.as_object()?.member(&name).is_some() {
        return optional(root, pointer, expected);
    }
    let finding = Finding::new(msg!("verdict-member-missing", name = name));
    Some(finding.at(pointer).fix(msg!("verdict-member-missing-fix")))
}

/// The finding for a mistyped member. `null` counts, since typed clients refuse the whole message for it.
pub fn optional(root: &Value, pointer: &str, expected: Expected) -> Option<Finding> {
    let (parent, name) = parent_and_name(root, pointer)?;
    let value = parent.member(&name)?;
    let wanted = match (expected, value) {
        (Expected::Text, Value::String(_))
        | (Expected::Boolean, Value::Bool(_))
        | (Expected::Object, Value::Object(_))
        | (Expected::List, Value::Array(_)) => return None,
        (Expected::Text, _) => msg!("verdict-member-text"),
        (Expected::Boolean, _) => msg!("verdict-member-boolean"),
        (Expected::Object, _) => msg!("verdict-member-object"),
        (Expected::List, _) => msg!("verdict-member-list"),
    };
    let served = fit(&value.to_string(), QUOTED_COLUMNS).into_owned();
    let fix = msg!("verdict-member-fix", name = &*name, wanted = &wanted);
    let message = msg!(
        "verdict-member-mistyped",
        name = name,
        served = served,
        wanted = wanted
    );
    Some(Finding::new(message).at(pointer).fix(fix))
}

fn parent_and_name<'v, 'p>(root: &'v Value, at: &'p str) -> Option<(&'v Value, Cow<'p, str>)> {
    let (above, name) = pointer::split(at)?;
    let parent = pointer::segments(above).try_fold(root, |value, segment| child(value, &segment));
    Some((parent?, name))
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
