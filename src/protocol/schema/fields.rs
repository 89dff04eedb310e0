//! A schema's fields as the rows of a table.

use std::collections::HashSet;

use serde_json::Value;

use super::{Schema, View, pointer};

const DEEPEST: usize = 3;
pub const MOST_FIELDS: usize = 300;

pub struct SchemaField<'a> {
    pub depth: usize,
    pub name: &'a str,
    /// The field's pointer in a value, without the indexes of lists.
    pub pointer: String,
    pub required: bool,
    pub view: View<'a>,
    pub declaration: Option<&'a Value>,
}

impl<'a> Schema<'a> {
    /// The fields, parents first. A definition that several fields share is unfolded only at the first of them.
    pub fn fields(&self) -> Vec<SchemaField<'a>> {
        let mut fields = Vec::new();
        gather(&self.view(), "", 0, &mut HashSet::new(), &mut fields);
        fields
    }
}

fn gather<'a>(
    view: &View<'a>,
    parent: &str,
    depth: usize,
    seen: &mut HashSet<*const Value>,
    fields: &mut Vec<SchemaField<'a>>,
) {
    let mut members = view.members();
    if members.is_empty() && depth > 0 {
        members = view
            .items()
            .map(|items| items.members())
            .unwrap_or_default();
    }
    for member in members {
        let is_new = member
            .declaration()
            .is_none_or(|declaration| seen.insert(declaration));
        if fields.len() >= MOST_FIELDS || !(is_new || depth == 0) {
            continue;
        }
        let (view, pointer) = (member.view(), pointer::join(parent, member.name));
        fields.push(SchemaField {
            depth,
            name: member.name,
            pointer: pointer.clone(),
            required: member.required,
            view: view.clone(),
            declaration: member.declaration(),
        });
        if depth + 1 < DEEPEST {
            gather(&view, &pointer, depth + 1, seen, fields);
        }
    }
}
