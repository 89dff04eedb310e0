//! Validating served text that is too heavy to be parsed at once.
//!
//! An empty list or object stands in for each heavy one, so `type` and the combinators work as
//! usual. Its children are parsed, judged and dropped one at a time.

use std::mem;

use serde_json::{Map, Value};

use super::{
    Branches, Formats, MOST_VIOLATIONS, Site, SubschemaResult, ValidationRun, WithinBudget,
};
use crate::msg;
use crate::protocol::json::{Json, Node};
use crate::protocol::schema::assertions::size_fault;
use crate::protocol::schema::keywords::item_schemas;
use crate::protocol::schema::{Breach, Schema, Validation};

/// The keywords that need all the children at once, and so are not checked on a heavy value.
const UNCHECKED: [&str; 9] = [
    "const",
    "enum",
    "contains",
    "uniqueItems",
    "dependencies",
    "dependentRequired",
    "dependentSchemas",
    "unevaluatedItems",
    "unevaluatedProperties",
];
/// The keywords that judge the members of an object one by one.
const FOR_MEMBERS: [&str; 4] = [
    "properties",
    "patternProperties",
    "additionalProperties",
    "propertyNames",
];
/// Scanning this many bytes counts as a step.
const BYTES_PER_STEP: usize = 8;

impl Schema<'_> {
    /// As [`Self::validate`], in little more memory than the text takes.
    pub fn validate_served(&self, json: Json) -> Validation {
        if !json.is_heavy() {
            return self.validate(&json.to_value());
        }
        let (meant, most_nodes) = (Branches::default(), json.text().len() / 2);
        let mut run = ValidationRun::new(self, Formats::Ignored, &meant, most_nodes);
        run.heavy = Some(json);
        run.judge(&[self.root], &json.to_hollow_value())
    }
}

impl<'r, 'a> ValidationRun<'r, 'a> {
    /// The text that `value` stands in for, if it does.
    pub(super) fn text_of(&self, value: &Value) -> Option<Json<'r>> {
        self.heavy.filter(|_| value.is_array() || value.is_object())
    }

    /// Handles a keyword that the empty stand-in would get wrong. Returns false if it can be applied as usual.
    pub(super) fn heavy_keyword(
        &mut self,
        site: Site<'a, '_>,
        keyword: &str,
        argument: &Value,
        outcome: &mut SubschemaResult,
    ) -> WithinBudget<bool> {
        let Some(text) = self.text_of(site.value) else {
            return Ok(false);
        };
        let size_fault = match (keyword, argument) {
            ("minItems" | "maxItems", Value::Number(limit)) if text.is_array() => {
                size_fault(keyword, limit, text.items().count())
            }
            ("minProperties" | "maxProperties", Value::Number(limit)) if text.is_object() => {
                size_fault(keyword, limit, text.members().count())
            }
            ("required", Value::Array(names)) if text.is_object() => {
                let keys = text.members().map(|(key, _)| key);
                let present = keys.filter(|key| names.iter().any(|name| name == &**key));
                let present = present.map(|key| (key, Value::Null)).collect();
                outcome.merge(self.required(&present, names, None)?);
                None
            }
            ("uniqueItems", Value::Bool(false)) => return Ok(false),
            _ if UNCHECKED.contains(&keyword) => {
                outcome.doubt = Some(msg!("schema-too-large", keyword = keyword));
                None
            }
            _ => return Ok(false),
        };
        if let Some(message) = size_fault {
            outcome.add(self.violation(Breach::Constraint, message));
        }
        self.spend(text.text().len() / BYTES_PER_STEP)?;
        Ok(true)
    }

    pub(super) fn heavy_children(
        &mut self,
        site: Site<'a, '_>,
        text: Json<'r>,
        outcome: &mut SubschemaResult,
    ) -> WithinBudget<()> {
        self.spend(text.text().len() / BYTES_PER_STEP)?;
        let (positions, rest) = item_schemas(site.subschema);
        let mut last_accepted = None;
        for (position, item) in text.items().enumerate() {
            let judge = positions.get(position).or(rest);
            let Some(judge) = judge.filter(|_| outcome.violations.len() < MOST_VIOLATIONS) else {
                break;
            };
            if last_accepted != Some(item) {
                let found = self.with_child(item, |run, value| {
                    run.child(&position.to_string(), judge, &value)
                })?;
                last_accepted = (!found.fails() && position >= positions.len()).then_some(item);
                outcome.merge(found);
            }
        }
        let judges_members = FOR_MEMBERS
            .iter()
            .any(|it| site.subschema.get(it).is_some());
        for (name, member) in text.members() {
            if !judges_members || outcome.violations.len() >= MOST_VIOLATIONS {
                break;
            }
            self.with_child(member, |run, value| {
                let alone = Map::from_iter([(name.into_owned(), value)]);
                run.members(site, &alone, None, outcome)
            })?;
        }
        Ok(())
    }

    fn with_child<T>(&mut self, child: Json<'r>, judge: impl FnOnce(&mut Self, Value) -> T) -> T {
        let heavy = child.is_heavy().then_some(child);
        let value = heavy.map_or_else(|| child.to_value(), Json::to_hollow_value);
        // The cache is keyed by address, and each child is a short-lived value whose address the next may reuse.
        let followed = mem::take(&mut self.followed);
        let parent = mem::replace(&mut self.heavy, heavy);
        let judged = judge(self, value);
        (self.heavy, self.followed) = (parent, followed);
        judged
    }
}
