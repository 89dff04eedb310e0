//! Whether any schema of an object declares a member: its own, its parent's, a branch or a `$ref`.

use std::collections::{HashMap, HashSet};
use std::ptr;

use serde_json::Value;

use crate::judge::rules::ToolSchema;
use crate::protocol::schema::{Subschema, SubschemaRole};

/// How many subschemas and names are read for one schema. Chains of references could otherwise be quadratic.
const BUDGET: usize = 1_000_000;

pub struct DeclaredNames<'s, 'a> {
    schema: &'s ToolSchema<'a>,
    by_object: HashMap<*const Value, ObjectNames<'a>>,
    anywhere: Option<Anywhere<'a>>,
    budget: usize,
}

#[derive(Default)]
struct ObjectNames<'a> {
    declared: HashSet<&'a str>,
    /// Any name may be declared: the object is a map, or a reference hides part of it.
    takes_any: bool,
}

struct Anywhere<'a> {
    names: HashSet<&'a str>,
    /// Whether some `$ref` is mixed with other schemas of the same object.
    mixes_references: bool,
}

impl<'s, 'a> DeclaredNames<'s, 'a> {
    pub fn new(schema: &'s ToolSchema<'a>) -> Self {
        Self {
            schema,
            by_object: HashMap::new(),
            anywhere: None,
            budget: BUDGET,
        }
    }

    /// Whether the object at `place` declares `name`. `None` once the budget is spent.
    pub fn includes(&mut self, place: &Subschema<'a>, name: &str) -> Option<bool> {
        if place
            .get("properties")
            .is_some_and(|members| members.get(name).is_some())
        {
            return Some(true);
        }
        let object = place.lineage().find(|it| !it.role.is_in_place())?;
        let address = ptr::from_ref(object.value);
        if !self.by_object.contains_key(&address) {
            let names = self.gather(object.value)?;
            self.by_object.insert(address, names);
        }
        let names = self.by_object.get(&address)?;
        if names.takes_any || names.declared.contains(name) {
            return Some(true);
        }
        // A mixin or a refinement may require what another part of the document declares.
        let anywhere = self
            .anywhere
            .get_or_insert_with(|| Anywhere::of(self.schema));
        let is_mixin =
            matches!(object.role, SubschemaRole::Definition(_)) && anywhere.mixes_references;
        let is_refinement = object.lineage().any(|it| it.role.is_in_place());
        let is_partial = is_mixin || (is_refinement && place.get("type").is_none());
        Some(is_partial && anywhere.names.contains(name))
    }

    fn gather(&mut self, object: &'a Value) -> Option<ObjectNames<'a>> {
        let (mut names, mut seen, mut pending) =
            (ObjectNames::default(), HashSet::new(), vec![object]);
        while let Some(part) = pending.pop() {
            if !seen.insert(ptr::from_ref(part)) {
                continue;
            }
            let entries = |keyword| {
                part.get(keyword)
                    .and_then(Value::as_object)
                    .into_iter()
                    .flatten()
            };
            self.budget = self.budget.checked_sub(1 + entries("properties").count())?;
            names
                .declared
                .extend(entries("properties").map(|(name, _)| name.as_str()));
            names.takes_any |= entries("patternProperties")
                .chain(entries("additionalProperties"))
                .next()
                .is_some();
            if let Some(reference) = part.get("$ref").and_then(Value::as_str) {
                let target = self.schema.schema.resolve(reference);
                names.takes_any |= target.is_none();
                pending.extend(target);
            }
            let branches = ["allOf", "anyOf", "oneOf"]
                .into_iter()
                .filter_map(|it| part.get(it)?.as_array());
            pending.extend(branches.flatten());
            pending.extend(
                ["if", "then", "else"]
                    .into_iter()
                    .filter_map(|it| part.get(it)),
            );
            pending.extend(
                entries("dependentSchemas")
                    .chain(entries("dependencies"))
                    .map(|(_, it)| it),
            );
        }
        Some(names)
    }
}

impl<'a> Anywhere<'a> {
    fn of(schema: &ToolSchema<'a>) -> Self {
        let name = |it: &Subschema<'a>| match it.role {
            SubschemaRole::Property(name) => Some(name),
            _ => None,
        };
        let has_members = |it: &Subschema| it.get("properties").is_some();
        let is_mixed = |it: &Subschema| match it.role {
            SubschemaRole::AllOf(_) => true,
            role => has_members(it) || (role.is_in_place() && it.parent().is_some_and(has_members)),
        };
        let places = schema.subschemas().iter();
        Self {
            names: places.clone().filter_map(name).collect(),
            mixes_references: places.filter(|it| it.get("$ref").is_some()).any(is_mixed),
        }
    }
}
