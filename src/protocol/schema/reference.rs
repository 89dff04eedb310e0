//! References, resolved within the document and nowhere else.

use std::borrow::Cow;
use std::ptr;

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::walk::for_each_child;
use super::{Schema, Subschema, SubschemaRole, pointer};
use crate::protocol::json::{Lookup, child};

/// The dynamic forms are read as plain references, which they are in a single document.
pub(super) const REFERENCE_KEYWORDS: [&str; 3] = ["$ref", "$dynamicRef", "$recursiveRef"];

/// How many embedded resources are tried for a pointer that the root does not have.
const MOST_RESOURCES: usize = 64;

/// The subschemas that can be referred to by name. Few documents need this index, so it is built on first use.
#[derive(Debug, Default)]
pub(super) struct NamedSubschemas<'a> {
    by_id: HashMap<&'a str, &'a Value>,
    by_anchor: HashMap<&'a str, &'a Value>,
    resources: Vec<&'a Value>,
}

impl<'a> Schema<'a> {
    /// The target of a `$ref`, if this document holds it.
    pub fn resolve(&self, reference: &str) -> Option<&'a Value> {
        let (address, fragment) = reference.split_once('#').unwrap_or((reference, ""));
        let fragment = percent_decode(fragment);
        let resource = match address {
            "" => self.root,
            _ => self.names().by_id.get(last_component(address))?,
        };
        if !fragment.is_empty() && !fragment.starts_with('/') {
            return self.names().by_anchor.get(&*fragment).copied();
        }
        let embedded = || {
            self.names()
                .resources
                .iter()
                .find_map(|it| at(it, &fragment))
        };
        at(resource, &fragment).or_else(embedded)
    }

    /// Each `$ref` that leads nowhere in this document, with the subschema that holds it.
    pub fn broken_references(&self) -> Vec<(Subschema<'a>, &'a str)> {
        if !self.uses_any(&["$ref"]) {
            return Vec::new();
        }
        let broken = |subschema: Subschema<'a>| {
            let reference = subschema.get("$ref")?.as_str()?;
            self.resolve(reference)
                .is_none()
                .then_some((subschema, reference))
        };
        self.walk().filter_map(broken).collect()
    }

    /// Like [`Self::walk`], without the definitions that no chain of references reaches from the root.
    pub fn walk_reachable(&self) -> impl Iterator<Item = Subschema<'a>> + use<'a> {
        let unused = self.unused_definitions();
        let unused: HashSet<_> = unused.iter().map(|it| ptr::from_ref(it.value)).collect();
        self.walk().filter(move |subschema| {
            let is_unused = |it: &Subschema| unused.contains(&ptr::from_ref(it.value));
            unused.is_empty() || !subschema.lineage().any(is_unused)
        })
    }

    /// The outermost definitions that no chain of references reaches from the root.
    pub fn unused_definitions(&self) -> Vec<Subschema<'a>> {
        if !self.uses_any(&["$defs", "definitions"]) {
            return Vec::new();
        }
        let is_definition = |it: &Subschema| matches!(it.role, SubschemaRole::Definition(_));
        let mut definitions: Vec<_> = self.walk().filter(is_definition).collect();
        let mut used = self.reached();
        // A reference to a part of a definition counts as a use of the whole definition.
        for subschema in self.walk() {
            if used.contains(&ptr::from_ref(subschema.value)) {
                for ancestor in subschema.lineage().skip(1) {
                    if !used.insert(ptr::from_ref(ancestor.value)) {
                        break;
                    }
                }
            }
        }
        let is_used = |it: &Subschema| used.contains(&ptr::from_ref(it.value));
        definitions.retain(|it| !is_used(it) && it.parent().is_some_and(is_used));
        definitions
    }

    fn reached(&self) -> HashSet<*const Value> {
        let mut reached = HashSet::default();
        let mut pending = vec![self.root];
        while let Some(subschema) = pending.pop() {
            if reached.insert(ptr::from_ref(subschema)) {
                pending.extend(references(subschema).filter_map(|it| self.resolve(it)));
                for_each_child(subschema, |_, role, child| {
                    if !matches!(role, SubschemaRole::Definition(_)) {
                        pending.push(child);
                    }
                });
            }
        }
        reached
    }

    fn names(&self) -> &NamedSubschemas<'a> {
        self.names.get_or_init(|| {
            let mut names = NamedSubschemas::default();
            for subschema in self.walk() {
                names.record(subschema.value);
            }
            names
        })
    }
}

impl<'a> NamedSubschemas<'a> {
    fn record(&mut self, subschema: &'a Value) {
        let text = |keyword| subschema.get(keyword).and_then(Value::as_str);
        for anchor in ["$anchor", "$dynamicAnchor"].into_iter().filter_map(text) {
            self.by_anchor.entry(anchor).or_insert(subschema);
        }
        let Some(id) = text("$id").or_else(|| text("id")) else {
            return;
        };
        let (address, anchor) = id.split_once('#').unwrap_or((id, ""));
        if !anchor.is_empty() {
            self.by_anchor.entry(anchor).or_insert(subschema);
        }
        if !address.is_empty() {
            self.by_id
                .entry(last_component(address))
                .or_insert(subschema);
            if self.resources.len() < MOST_RESOURCES {
                self.resources.push(subschema);
            }
        }
    }
}

pub(super) fn references(subschema: &Value) -> impl Iterator<Item = &str> {
    let keywords = REFERENCE_KEYWORDS.into_iter();
    keywords.filter_map(|keyword| subschema.member(keyword)?.as_str())
}

/// The last segment of an address, which its relative and absolute spellings have in common.
fn last_component(address: &str) -> &str {
    address.rsplit('/').next().unwrap_or(address)
}

fn at<'a>(resource: &'a Value, path: &str) -> Option<&'a Value> {
    pointer::segments(path).try_fold(resource, |value, segment| child(value, &segment))
}

fn percent_decode(fragment: &str) -> Cow<'_, str> {
    percent_encoding::percent_decode_str(fragment).decode_utf8_lossy()
}
