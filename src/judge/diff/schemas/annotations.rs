//! Descriptions, defaults, examples and unknown keywords, none of which decides what is valid.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ptr;

use serde_json::Value;

use super::{Difference, limits};
use crate::protocol::schema::ByValue;

/// Keywords that are compared by their meaning, or that no reader of the schema is meant to see.
const STRUCTURAL: [&str; 21] = [
    "type",
    "enum",
    "const",
    "properties",
    "required",
    "additionalProperties",
    "unevaluatedProperties",
    "items",
    "prefixItems",
    "additionalItems",
    "unevaluatedItems",
    "allOf",
    "anyOf",
    "oneOf",
    "discriminator",
    "$defs",
    "definitions",
    "$dynamicRef",
    "$anchor",
    "$id",
    "$comment",
];

type Annotation<'a> = (&'a str, &'a Value);

/// Compares the annotations of one place. Each side is every subschema that bears on it.
pub(super) fn compare<'a>(old: &[&'a Value], new: &[&'a Value]) -> Vec<Difference<'a>> {
    let (old, new) = (annotations(old), annotations(new));
    let (gone, come) = (missing_from(&old, &new), missing_from(&new, &old));
    let mut waiting: HashMap<_, VecDeque<_>> = HashMap::new();
    for (name, before) in &gone {
        waiting.entry(*name).or_default().push_back(*before);
    }
    let mut take = |name| waiting.get_mut(name)?.pop_front();
    let mut found = Vec::new();
    for (name, after) in come {
        found.extend(Difference::of_keyword(name, take(name), Some(after), false));
    }
    for (name, _) in gone {
        found.extend(Difference::of_keyword(name, take(name), None, false));
    }
    found
}

fn annotations<'a>(parts: &[&'a Value]) -> Vec<Annotation<'a>> {
    let mut seen = HashSet::new();
    let parts = parts
        .iter()
        .filter(|part| seen.insert(ptr::from_ref(**part)));
    let keywords = parts.filter_map(|part| part.as_object()).flatten();
    keywords
        .map(|(name, value)| (name.as_str(), value))
        .filter(|(name, _)| !STRUCTURAL.contains(name) && !limits::is_limit(name))
        .collect()
}

fn missing_from<'a>(these: &[Annotation<'a>], those: &[Annotation<'a>]) -> Vec<Annotation<'a>> {
    let identity = |(name, value): &Annotation<'a>| (*name, ByValue(value));
    let those: HashSet<_> = those.iter().map(identity).collect();
    let missing = these.iter().filter(|it| !those.contains(&identity(it)));
    missing.copied().collect()
}
