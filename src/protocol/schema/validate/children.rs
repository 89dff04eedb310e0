//! The keywords that apply subschemas to the members of an object or the items of a list.

use std::mem;

use serde_json::{Map, Value};

use super::{Site, SubschemaResult, ValidationRun, WithinBudget};
use crate::msg;
use crate::protocol::schema::keywords::{count, item_schemas};
use crate::protocol::schema::lexical::matches_pattern;
use crate::protocol::schema::{Breach, pointer};

/// The subschema for the children that no other keyword judges.
pub(super) fn leftovers<'a>(subschema: &'a Value, value: &Value) -> Option<&'a Value> {
    match value {
        Value::Object(_) => subschema.get("unevaluatedProperties"),
        Value::Array(_) => subschema.get("unevaluatedItems"),
        _ => None,
    }
}

impl<'a> ValidationRun<'_, 'a> {
    /// Validates the members or items. It runs after the other keywords, so `outcome` knows what they evaluated.
    pub(super) fn children(
        &mut self,
        site: Site<'a, '_>,
        leftovers: Option<&'a Value>,
        outcome: &mut SubschemaResult,
    ) -> WithinBudget<()> {
        if let Some(text) = self.text_of(site.value) {
            return self.heavy_children(site, text, outcome);
        }
        match site.value {
            Value::Object(members) => self.members(site, members, leftovers, outcome),
            Value::Array(items) => self.items(site, items, leftovers, outcome),
            _ => Ok(()),
        }
    }

    pub(super) fn members(
        &mut self,
        site: Site<'a, '_>,
        members: &Map<String, Value>,
        leftovers: Option<&'a Value>,
        outcome: &mut SubschemaResult,
    ) -> WithinBudget<()> {
        self.spend(members.len() / 16)?;
        let keyword = |name| site.subschema.get(name);
        let (declared, others) = (keyword("properties"), keyword("additionalProperties"));
        let patterns = keyword("patternProperties").and_then(Value::as_object);
        let names = keyword("propertyNames");
        for (position, (name, member)) in members.iter().enumerate() {
            let mut judges = Vec::from_iter(declared.and_then(|it| it.get(name)));
            for (pattern, subschema) in patterns.into_iter().flatten() {
                self.spend(1)?;
                let Some(matches) = matches_pattern(pattern, name) else {
                    outcome.doubt = Some(msg!("schema-bad-pattern", pattern = pattern));
                    judges.push(&Value::Bool(true));
                    continue;
                };
                judges.extend(matches.then_some(subschema));
            }
            if judges.is_empty() {
                let leftovers = leftovers.filter(|_| !outcome.evaluated.contains(&position));
                judges.extend(others.or(leftovers));
            }
            if site.tracking && !judges.is_empty() {
                outcome.evaluated.insert(position);
            }
            for judge in judges {
                outcome.merge(self.child(name, judge, member)?);
            }
            if let Some(names) = names {
                self.name(names, name, outcome)?;
            }
        }
        Ok(())
    }

    fn name(
        &mut self,
        subschema: &'a Value,
        name: &str,
        outcome: &mut SubschemaResult,
    ) -> WithinBudget<()> {
        // The cache is keyed by address, and each name is a short-lived value whose address the next may reuse.
        let followed = mem::take(&mut self.followed);
        let found = self.apply(subschema, &Value::from(name), false)?;
        self.followed = followed;
        outcome.doubt = outcome.doubt.take().or(found.doubt);
        if let Some(first) = found.violations.first() {
            let message = msg!("schema-name", problem = &first.message);
            outcome.add(self.violation_at(name, Breach::Unexpected, message));
        }
        Ok(())
    }

    fn items(
        &mut self,
        site: Site<'a, '_>,
        items: &[Value],
        leftovers: Option<&'a Value>,
        outcome: &mut SubschemaResult,
    ) -> WithinBudget<()> {
        self.spend(items.len() / 16)?;
        if let Some(wanted) = site.subschema.get("contains") {
            self.contains(site, wanted, items, outcome)?;
        }
        let (positions, rest) = item_schemas(site.subschema);
        for (position, item) in items.iter().enumerate() {
            let leftovers = leftovers.filter(|_| !outcome.evaluated.contains(&position));
            if let Some(judge) = positions.get(position).or(rest).or(leftovers) {
                outcome.merge(self.child(&position.to_string(), judge, item)?);
                outcome.evaluated.extend(site.tracking.then_some(position));
            }
        }
        Ok(())
    }

    fn contains(
        &mut self,
        site: Site<'a, '_>,
        wanted: &'a Value,
        items: &[Value],
        outcome: &mut SubschemaResult,
    ) -> WithinBudget<()> {
        let mut found = 0;
        for (position, item) in items.iter().enumerate() {
            let judged = self.child(&position.to_string(), wanted, item)?;
            if judged.fails() {
                continue;
            }
            if judged.doubt.is_some() {
                outcome.doubt = judged.doubt;
                return Ok(());
            }
            found += 1;
            outcome.evaluated.extend(site.tracking.then_some(position));
        }
        let limit = |keyword| site.subschema.get(keyword).and_then(count);
        let kind = || self.schema.view_of(wanted).label();
        let message = match (limit("minContains").unwrap_or(1), limit("maxContains")) {
            (least, _) if found < least => {
                msg!("schema-min-contains", count = least, kind = kind())
            }
            (_, Some(most)) if found > most => {
                msg!("schema-max-contains", count = most, kind = kind())
            }
            _ => return Ok(()),
        };
        outcome.add(self.violation(Breach::Constraint, message));
        Ok(())
    }

    pub(super) fn child(
        &mut self,
        segment: &str,
        subschema: &'a Value,
        child: &Value,
    ) -> WithinBudget<SubschemaResult> {
        let parent = self.pointer.len();
        pointer::push(&mut self.pointer, segment);
        let outcome = self.apply(subschema, child, false);
        self.pointer.truncate(parent);
        outcome
    }
}
