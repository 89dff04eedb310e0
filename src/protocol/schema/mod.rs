//! Reading a JSON Schema: one bounded walk, a resolved view of each place, and validation.
//!
//! A schema comes from the server, so it may be malformed, cyclic or exponential. Everything here
//! works on the served JSON in place, has a budget, and never fetches a reference.

mod alternatives;
mod assertions;
mod decimal;
mod dialect;
mod example;
mod fields;
mod keywords;
mod label;
mod lexical;
mod memo;
mod reference;
mod samples;
mod shape;
mod shared;
mod types;
mod validate;
mod view;
mod violation;
mod walk;
mod wording;

use std::cell::OnceCell;
use std::rc::Rc;

use serde_json::Value;

use crate::protocol::json::Lookup;

pub use crate::protocol::json::pointer;
pub use alternatives::Choice;
pub use assertions::Formats;
pub use decimal::{ByValue, compare_numbers, is_integer, same_value};
pub use dialect::Dialect;
pub use fields::{MOST_FIELDS, SchemaField};
pub use keywords::is_marked_private;
pub use memo::FEWEST_SHARED;
pub use shape::{Others, Shape};
pub use types::{Type, Types};
pub use validate::{Branches, count_nodes};
pub use view::{Member, View};
pub use violation::{Breach, Validation, Violation};
pub use walk::{Subschema, SubschemaRole, Walk};
pub use wording::spelling;

/// A whole schema document, such as a tool's `inputSchema`. Cheap to make and to clone.
#[derive(Clone, Debug)]
pub struct Schema<'a> {
    root: &'a Value,
    dialect: Dialect,
    names: Rc<OnceCell<reference::NamedSubschemas<'a>>>,
    shared: Rc<shared::Shared<'a>>,
}

impl<'a> Schema<'a> {
    pub fn new(root: &'a Value) -> Self {
        Self {
            root,
            dialect: Dialect::of(root),
            names: Rc::default(),
            shared: Rc::default(),
        }
    }

    /// A copy with an empty `shared` table, for the shapes kept in that table: a cycle of `Rc`s would leak both.
    fn detached(&self) -> Self {
        Self {
            shared: Rc::default(),
            ..self.clone()
        }
    }

    pub fn root(&self) -> &'a Value {
        self.root
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// Every subschema as written, parents first. References are not followed, so the walk is
    /// linear in the size of the document.
    pub fn walk(&self) -> Walk<'a> {
        Walk::new(self.root)
    }

    /// Whether any subschema has one of these keywords. It is quicker than a walk, which it can often spare.
    pub fn uses_any(&self, keywords: &[&str]) -> bool {
        let has_one = |it: &Value| keywords.iter().any(|keyword| it.member(keyword).is_some());
        walk::has_subschema(self.root, &has_one)
    }

    /// What the root accepts.
    pub fn view(&self) -> View<'a> {
        self.view_of(self.root)
    }

    /// What one of this document's subschemas accepts.
    pub fn view_of(&self, subschema: &'a Value) -> View<'a> {
        View::resolve(self, &[vec![subschema]])
    }
}
