//! The walk over a schema as it is written. It is the one place that tells a keyword from a name.

use std::rc::Rc;

use serde_json::Value;

use super::pointer;
use crate::protocol::json::Lookup;

/// Room for most pointers, so that building one allocates once.
const USUAL_POINTER: usize = 56;

/// What a subschema is to its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SubschemaRole<'a> {
    Root,
    Property(&'a str),
    PatternProperty(&'a str),
    /// `additionalProperties` or `unevaluatedProperties`.
    OtherProperties,
    PropertyNames,
    /// `items`, given as one schema.
    Items,
    /// An entry of `prefixItems`, or of `items` given as a list.
    Position(usize),
    /// `additionalItems` or `unevaluatedItems`.
    OtherItems,
    Contains,
    AllOf(usize),
    AnyOf(usize),
    OneOf(usize),
    Not,
    If,
    Then,
    Else,
    /// An entry of `dependentSchemas` or `dependencies`.
    Dependent(&'a str),
    /// An entry of `$defs` or `definitions`.
    Definition(&'a str),
    Content,
}

impl SubschemaRole<'_> {
    /// Whether a subschema in this role describes the same value as its parent, and not a part of that value.
    pub fn is_in_place(self) -> bool {
        use SubschemaRole::{AllOf, AnyOf, Dependent, Else, If, Not, OneOf, Then};
        matches!(
            self,
            AllOf(_) | AnyOf(_) | OneOf(_) | Not | If | Then | Else | Dependent(_)
        )
    }
}

/// A place where a schema is expected. A broken document may hold any JSON there.
#[derive(Clone, Debug)]
pub struct Subschema<'a> {
    pub value: &'a Value,
    pub role: SubschemaRole<'a>,
    /// The parent's keyword that holds it; empty for the root.
    pub keyword: &'a str,
    parent: Option<Rc<Subschema<'a>>>,
}

impl<'a> Subschema<'a> {
    pub fn parent(&self) -> Option<&Self> {
        self.parent.as_deref()
    }

    /// This subschema, its parent, and so on up to the root.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |subschema| subschema.parent())
    }

    /// The pointer from the root of the schema. It is built on demand, since most subschemas never need theirs.
    pub fn pointer(&self) -> String {
        self.pointer_under("")
    }

    /// As [`Self::pointer`], for a schema that lies at the pointer `root`.
    pub fn pointer_under(&self, root: &str) -> String {
        let Some(parent) = self.parent() else {
            let mut path = String::with_capacity(USUAL_POINTER);
            path.push_str(root);
            return path;
        };
        let mut path = parent.pointer_under(root);
        pointer::push(&mut path, self.keyword);
        match self.role {
            SubschemaRole::Property(name)
            | SubschemaRole::PatternProperty(name)
            | SubschemaRole::Dependent(name)
            | SubschemaRole::Definition(name) => pointer::push(&mut path, name),
            SubschemaRole::Position(index)
            | SubschemaRole::AllOf(index)
            | SubschemaRole::AnyOf(index)
            | SubschemaRole::OneOf(index) => {
                pointer::push(&mut path, &index.to_string());
            }
            _ => {}
        }
        path
    }

    pub fn get(&self, keyword: &str) -> Option<&'a Value> {
        self.value.member(keyword)
    }
}

/// See [`Schema::walk`](super::Schema::walk).
pub struct Walk<'a> {
    pending: Vec<Subschema<'a>>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(root: &'a Value) -> Self {
        let root = Subschema {
            value: root,
            role: SubschemaRole::Root,
            keyword: "",
            parent: None,
        };
        Self {
            pending: vec![root],
        }
    }
}

impl<'a> Iterator for Walk<'a> {
    type Item = Subschema<'a>;

    fn next(&mut self) -> Option<Subschema<'a>> {
        let current = self.pending.pop()?;
        let first_child = self.pending.len();
        let mut shared = None;
        for_each_child(current.value, |keyword, role, value| {
            let parent = shared.get_or_insert_with(|| Rc::new(current.clone()));
            self.pending.push(Subschema {
                value,
                role,
                keyword,
                parent: Some(Rc::clone(parent)),
            });
        });
        self.pending[first_child..].reverse();
        Some(current)
    }
}

/// Whether `holds` is true of the schema or of any subschema. Unlike a [`Walk`], this allocates nothing. The recursion
/// is bounded by the limit on nesting where the JSON is read.
pub(super) fn has_subschema(schema: &Value, holds: &impl Fn(&Value) -> bool) -> bool {
    let mut is_found = holds(schema);
    for_each_child(schema, |_, _, child| {
        is_found = is_found || has_subschema(child, holds);
    });
    is_found
}

pub(super) fn for_each_child<'a>(
    schema: &'a Value,
    mut visit: impl FnMut(&'a str, SubschemaRole<'a>, &'a Value),
) {
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        match (holder(keyword, value), value) {
            (Some(Holder::One(role)), _) => visit(keyword, role, value),
            (Some(Holder::List(role)), Value::Array(entries)) => {
                for (index, entry) in entries.iter().enumerate() {
                    visit(keyword, role(index), entry);
                }
            }
            (Some(Holder::Map(role)), Value::Object(entries)) => {
                for (name, entry) in entries {
                    // `dependencies` mixes schemas with lists of names.
                    if !(keyword == "dependencies" && entry.is_array()) {
                        visit(keyword, role(name), entry);
                    }
                }
            }
            _ => {}
        }
    }
}

enum Holder<'a> {
    One(SubschemaRole<'a>),
    List(fn(usize) -> SubschemaRole<'a>),
    Map(fn(&'a str) -> SubschemaRole<'a>),
}

fn holder<'a>(keyword: &str, value: &Value) -> Option<Holder<'a>> {
    Some(match keyword {
        "properties" => Holder::Map(SubschemaRole::Property),
        "patternProperties" => Holder::Map(SubschemaRole::PatternProperty),
        "dependentSchemas" | "dependencies" => Holder::Map(SubschemaRole::Dependent),
        "$defs" | "definitions" => Holder::Map(SubschemaRole::Definition),
        "items" if !value.is_array() => Holder::One(SubschemaRole::Items),
        "items" | "prefixItems" => Holder::List(SubschemaRole::Position),
        "allOf" => Holder::List(SubschemaRole::AllOf),
        "anyOf" => Holder::List(SubschemaRole::AnyOf),
        "oneOf" => Holder::List(SubschemaRole::OneOf),
        "additionalProperties" | "unevaluatedProperties" => {
            Holder::One(SubschemaRole::OtherProperties)
        }
        "additionalItems" | "unevaluatedItems" => Holder::One(SubschemaRole::OtherItems),
        "propertyNames" => Holder::One(SubschemaRole::PropertyNames),
        "contains" => Holder::One(SubschemaRole::Contains),
        "not" => Holder::One(SubschemaRole::Not),
        "if" => Holder::One(SubschemaRole::If),
        "then" => Holder::One(SubschemaRole::Then),
        "else" => Holder::One(SubschemaRole::Else),
        "contentSchema" => Holder::One(SubschemaRole::Content),
        _ => return None,
    })
}
