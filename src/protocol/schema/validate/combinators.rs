//! The keywords that apply other subschemas to the same value.

use std::ptr;

use serde_json::{Map, Value};

use super::{Site, SubschemaResult, ValidationRun, WithinBudget};
use crate::msg;
use crate::protocol::schema::assertions::outside;
use crate::protocol::schema::reference::REFERENCE_KEYWORDS;
use crate::protocol::schema::wording::types_label;
use crate::protocol::schema::{Breach, Violation, pointer};

impl<'a> ValidationRun<'_, 'a> {
    /// Applies a reference, a combinator, `required` or a dependency. `None` for any other keyword.
    pub(super) fn combine(
        &mut self,
        site: Site<'a, '_>,
        keyword: &str,
        argument: &'a Value,
    ) -> WithinBudget<Option<SubschemaResult>> {
        let outcome = match (keyword, argument) {
            (_, Value::String(reference)) if REFERENCE_KEYWORDS.contains(&keyword) => {
                self.follow(site, reference)
            }
            ("allOf", Value::Array(parts)) => self.all_of(site, parts),
            ("anyOf", Value::Array(branches)) => self.union(site, branches, false),
            ("oneOf", Value::Array(branches)) => self.union(site, branches, true),
            ("not", _) => self.not(site, argument),
            ("if", _) => self.condition(site, argument),
            ("required", Value::Array(names)) => self.required(site.value, names, None),
            ("dependencies" | "dependentSchemas" | "dependentRequired", Value::Object(entries)) => {
                self.dependents(site, entries)
            }
            _ => return Ok(None),
        };
        outcome.map(Some)
    }

    fn follow(&mut self, site: Site<'a, '_>, reference: &str) -> WithinBudget<SubschemaResult> {
        let Some(target) = self.schema.resolve(reference) else {
            return Ok(SubschemaResult {
                doubt: Some(msg!("schema-broken-reference", reference = reference)),
                ..SubschemaResult::default()
            });
        };
        let key = (
            ptr::from_ref(target),
            ptr::from_ref(site.value),
            site.tracking,
        );
        if let Some(known) = self.followed.get(&key).cloned() {
            self.spend(known.violations.len() + known.evaluated.len())?;
            return Ok(known);
        }
        let outcome = self.apply(target, site.value, site.tracking)?;
        self.followed.insert(key, outcome.clone());
        Ok(outcome)
    }

    fn all_of(&mut self, site: Site<'a, '_>, parts: &'a [Value]) -> WithinBudget<SubschemaResult> {
        let mut outcome = SubschemaResult::default();
        for part in parts {
            outcome.merge(self.apply(part, site.value, site.tracking)?);
        }
        Ok(outcome)
    }

    fn union(
        &mut self,
        site: Site<'a, '_>,
        branches: &'a [Value],
        one: bool,
    ) -> WithinBudget<SubschemaResult> {
        let (mut accepted, mut fitting) = (SubschemaResult::default(), 0_usize);
        let (mut failed, mut doubt) = (Vec::new(), None);
        for branch in branches {
            let outcome = self.apply(branch, site.value, site.tracking)?;
            if outcome.fails() {
                failed.push((branch, outcome));
            } else if outcome.doubt.is_some() {
                doubt = outcome.doubt;
            } else {
                accepted.merge(outcome);
                fitting += 1;
                if !one && !site.tracking {
                    break;
                }
            }
        }
        if one && fitting > 1 {
            let message = msg!("schema-several-branches", count = fitting);
            accepted.add(self.violation(Breach::Constraint, message));
        } else if fitting == 0 && doubt.is_none() {
            return Ok(self.closest(site, failed));
        } else if one || fitting == 0 {
            accepted.doubt = doubt;
        }
        Ok(accepted)
    }

    /// The errors of the branch that was meant, so that they name a field and not the union.
    fn closest(
        &self,
        site: Site<'a, '_>,
        failed: Vec<(&'a Value, SubschemaResult)>,
    ) -> SubschemaResult {
        let is_meant = |branch: &Value| {
            let key = (self.pointer.clone(), ptr::from_ref(branch));
            self.meant.0.contains(&key)
        };
        let rules_out = |it: &Violation| {
            it.pointer == self.pointer && !matches!(it.breach, Breach::Constraint | Breach::Missing)
        };
        let is_discriminator = |it: &&Violation| {
            let parent = pointer::split(&it.pointer).map(|(parent, _)| parent);
            it.breach == Breach::Choice && parent == Some(&self.pointer)
        };
        let plausible = failed
            .into_iter()
            .filter(|(_, it)| !it.violations.iter().any(rules_out));
        let closest = plausible.min_by_key(|(branch, outcome)| {
            let mismatches = outcome.violations.iter().filter(is_discriminator).count();
            (!is_meant(branch), mismatches, outcome.violations.len())
        });
        closest.map_or_else(|| self.no_branch(site), |(_, outcome)| outcome)
    }

    fn no_branch(&self, site: Site<'a, '_>) -> SubschemaResult {
        let view = self.schema.view_of(site.subschema);
        let violation = match view.choices() {
            Some(choices) => {
                self.violation(Breach::Choice, outside(choices.iter().map(|it| it.value)))
            }
            None if view.types().accepts(site.value) => self.violation(
                Breach::Choice,
                msg!("schema-no-branch", expected = view.label()),
            ),
            None => {
                let expected = types_label(view.types());
                self.violation(Breach::Type, msg!("schema-type", expected = expected))
            }
        };
        SubschemaResult {
            violations: vec![violation],
            ..SubschemaResult::default()
        }
    }

    fn not(&mut self, site: Site<'a, '_>, excluded: &'a Value) -> WithinBudget<SubschemaResult> {
        let found = self.apply(excluded, site.value, false)?;
        let mut outcome = SubschemaResult::default();
        match found.doubt {
            _ if found.fails() => {}
            None => outcome.add(self.violation(Breach::Constraint, msg!("schema-not"))),
            doubt => outcome.doubt = doubt,
        }
        Ok(outcome)
    }

    fn condition(&mut self, site: Site<'a, '_>, test: &'a Value) -> WithinBudget<SubschemaResult> {
        let tested = self.apply(test, site.value, site.tracking)?;
        let (mut outcome, consequence) = match tested.fails() {
            true => (SubschemaResult::default(), "else"),
            false if tested.doubt.is_some() => return Ok(tested),
            false => (tested, "then"),
        };
        if let Some(consequence) = site.subschema.get(consequence) {
            outcome.merge(self.apply(consequence, site.value, site.tracking)?);
        }
        Ok(outcome)
    }

    fn dependents(
        &mut self,
        site: Site<'a, '_>,
        entries: &'a Map<String, Value>,
    ) -> WithinBudget<SubschemaResult> {
        self.spend(entries.len() / 16)?;
        let mut outcome = SubschemaResult::default();
        for (trigger, entry) in entries
            .iter()
            .filter(|(name, _)| site.value.get(name).is_some())
        {
            outcome.merge(match entry {
                Value::Array(names) => self.required(site.value, names, Some(trigger))?,
                subschema => self.apply(subschema, site.value, site.tracking)?,
            });
        }
        Ok(outcome)
    }

    pub(super) fn required(
        &mut self,
        value: &Value,
        names: &[Value],
        by: Option<&str>,
    ) -> WithinBudget<SubschemaResult> {
        self.spend(names.len() / 16)?;
        let mut outcome = SubschemaResult::default();
        let names = names.iter().filter_map(Value::as_str);
        let missing = names.filter(|name| value.is_object() && value.get(name).is_none());
        for name in missing.take(super::MOST_VIOLATIONS) {
            let message = match by {
                Some(trigger) => msg!("schema-required-with", other = trigger),
                None => msg!("schema-required"),
            };
            outcome.add(self.violation_at(name, Breach::Missing, message));
        }
        Ok(outcome)
    }
}
