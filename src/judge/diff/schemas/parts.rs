//! One old shape against one new: the fields of objects and the items of lists.

use std::collections::HashMap;

use serde_json::Value;

use super::{Consequence, Difference, Differences, SchemaComparer, SchemaSide};
use crate::judge::diff::ChangeKind;
use crate::msg;
use crate::protocol::schema::{Member, Others, Shape, Type, Types, View};

impl<'a> SchemaComparer<'a> {
    pub(super) fn shape(
        &mut self,
        kind: Type,
        old: &Shape<'a>,
        new: &Shape<'a>,
    ) -> Differences<'a> {
        self.spend(1)?;
        let Some(at) = new.parts().last().or(old.parts().last()) else {
            return Ok(Vec::new());
        };
        let mut found = match kind {
            Type::Object => [self.fields(old, new, at)?, self.others(old, new, at)?].concat(),
            Type::Array => self.items(old, new, at)?,
            _ => Vec::new(),
        };
        found.extend(self.limits(kind, [old, new]));
        Ok(found)
    }

    fn fields(&mut self, old: &Shape<'a>, new: &Shape<'a>, at: &'a Value) -> Differences<'a> {
        let [old_fields, new_fields] = [old, new].map(|shape| {
            let mut members = Member::all_of(shape);
            members.retain(|it| it.declaration() != Some(&Value::Bool(false)));
            members
        });
        self.spend(old_fields.len() + new_fields.len())?;
        let list = new
            .keyword("required")
            .or(old.keyword("required"))
            .unwrap_or(at);
        let mut unmatched: HashMap<_, _> = old_fields.iter().map(|it| (it.name, it)).collect();
        let mut found = Vec::new();
        for after in &new_fields {
            let differences = match unmatched.remove(after.name) {
                Some(before) => self.field(before, after, list, at)?,
                None => vec![self.added(after, list)],
            };
            let step = format!(".{}", after.name);
            found.extend(differences.into_iter().map(|it| it.under(&step)));
        }
        for gone in old_fields
            .iter()
            .filter(|it| unmatched.contains_key(it.name))
        {
            found.push(self.removed(gone, list).under(&format!(".{}", gone.name)));
        }
        Ok(found)
    }

    fn field(
        &mut self,
        old: &Member<'a>,
        new: &Member<'a>,
        required: &'a Value,
        parent: &'a Value,
    ) -> Differences<'a> {
        let changed = old.required != new.required;
        let mut found =
            Vec::from_iter(changed.then(|| self.requirement(new.name, new.required, required)));
        let at = new.declaration().unwrap_or(parent);
        found.extend(self.views(&old.view(), &new.view(), at)?);
        Ok(found)
    }

    fn requirement(&self, name: &'a str, is_required: bool, list: &'a Value) -> Difference<'a> {
        let (effect, what) = if is_required {
            (Consequence::Narrows, msg!("diff-field-required"))
        } else {
            (Consequence::Widens, msg!("diff-field-optional"))
        };
        Difference {
            field: Some(name),
            ..Difference::new(list, ChangeKind::Changed, self.breaks(effect), what)
        }
    }

    fn added(&self, field: &Member<'a>, required: &'a Value) -> Difference<'a> {
        let Some(at) = field.declaration() else {
            return self.requirement(field.name, true, required);
        };
        let (breaking, what) = match (self.direction, field.required) {
            (SchemaSide::Input, true) => (true, msg!("diff-field-added-required")),
            (SchemaSide::Input, false) => (false, msg!("diff-field-added-optional")),
            (SchemaSide::Output, _) => (false, msg!("diff-field-added")),
        };
        Difference::new(at, ChangeKind::Added, breaking, what)
    }

    /// A removed field is always breaking: callers that still send it are refused or, worse, ignored.
    fn removed(&self, field: &Member<'a>, required: &'a Value) -> Difference<'a> {
        match field.declaration() {
            Some(at) => Difference::new(at, ChangeKind::Removed, true, msg!("diff-field-removed")),
            None => self.requirement(field.name, false, required),
        }
    }

    fn others(&mut self, old: &Shape<'a>, new: &Shape<'a>, at: &'a Value) -> Differences<'a> {
        let stated = |shape: &Shape<'a>| shape.keyword("additionalProperties");
        let at = stated(new).or(stated(old)).unwrap_or(at);
        let (breaking, what) = match (old.others(), new.others()) {
            (Others::Refused, Others::Refused) => return Ok(Vec::new()),
            (_, Others::Refused) => {
                // A map that now refuses entries has lost them, which is as breaking as losing a field.
                let was_map = View::of_other_members(old).types() != Types::ANY;
                let breaking = was_map || self.breaks(Consequence::Narrows);
                (breaking, msg!("diff-members-refused"))
            }
            // This is safe, as a new field is: readers of an output skip what they do not know.
            (Others::Refused, _) => (false, msg!("diff-members-allowed")),
            _ => {
                return self.inner(
                    &View::of_other_members(old),
                    &View::of_other_members(new),
                    ".*",
                    at,
                );
            }
        };
        Ok(vec![Difference::new(
            at,
            ChangeKind::Changed,
            breaking,
            what,
        )])
    }

    fn items(&mut self, old: &Shape<'a>, new: &Shape<'a>, at: &'a Value) -> Differences<'a> {
        let places = old.positions().max(new.positions());
        let mut found = Vec::new();
        for index in 0..places {
            found.extend(self.inner(
                &View::of_item(old, index),
                &View::of_item(new, index),
                &format!("[{index}]"),
                at,
            )?);
        }
        found.extend(self.inner(
            &View::of_item(old, places),
            &View::of_item(new, places),
            "[]",
            at,
        )?);
        Ok(found)
    }

    fn inner(
        &mut self,
        old: &View<'a>,
        new: &View<'a>,
        step: &str,
        at: &'a Value,
    ) -> Differences<'a> {
        let found = self.views(old, new, at)?;
        Ok(found.into_iter().map(|it| it.under(step)).collect())
    }
}
