//! Validation within a budget.
//!
//! A compiled validator cannot be stopped half-way, cannot be told which branch of a union the
//! operator meant, and costs more to build than a tool's defaults cost to check. So the schema is
//! interpreted in place. A property test holds the answers to those of the `jsonschema` crate.

mod children;
mod combinators;
mod heavy;

use std::collections::{HashMap, HashSet};
use std::ptr;

use serde_json::Value;

use super::assertions::{Assertion, assert};
use super::{Breach, Dialect, Formats, Schema, Validation, Violation, pointer};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::json::Json;

const BASE_STEPS: usize = 50_000;
const STEPS_PER_NODE: usize = 64;
/// How many subschemas may be open at once. It fits a thread's 2 MiB of stack, unoptimised.
const MOST_DEPTH: usize = 200;
const MOST_VIOLATIONS: usize = 100;

/// The branches that the operator meant. Where no branch of a union fits, the errors come from the one meant.
#[derive(Debug, Default)]
pub struct Branches(HashSet<(String, *const Value)>);

impl Branches {
    pub fn mean(&mut self, pointer: &str, parts: &[&Value]) {
        let parts = parts.iter();
        self.0
            .extend(parts.map(|part| (pointer.to_owned(), ptr::from_ref(*part))));
    }
}

impl<'a> Schema<'a> {
    /// Validates `value` against the whole schema, ignoring formats.
    pub fn validate(&self, value: &Value) -> Validation {
        self.validate_against(self.root, value)
    }

    /// Validates `value` against one of this document's subschemas, ignoring formats.
    pub fn validate_against(&self, subschema: &'a Value, value: &Value) -> Validation {
        self.validate_with(&[subschema], value, Formats::Ignored, &Branches::default())
    }

    /// Validates `value` against all of `subschemas` at once.
    pub fn validate_with(
        &self,
        subschemas: &[&'a Value],
        value: &Value,
        formats: Formats,
        meant: &Branches,
    ) -> Validation {
        ValidationRun::new(self, formats, meant, count_nodes(value)).judge(subschemas, value)
    }
}

impl<'r, 'a> ValidationRun<'r, 'a> {
    fn new(schema: &'r Schema<'a>, formats: Formats, meant: &'r Branches, nodes: usize) -> Self {
        Self {
            schema,
            formats,
            meant,
            pointer: String::new(),
            steps: BASE_STEPS.saturating_add(STEPS_PER_NODE.saturating_mul(nodes)),
            depth: 0,
            followed: HashMap::new(),
            heavy: None,
        }
    }

    fn judge(&mut self, subschemas: &[&'a Value], value: &Value) -> Validation {
        let mut outcome = SubschemaResult::default();
        for subschema in subschemas {
            match self.apply(subschema, value, false) {
                Ok(found) => outcome.merge(found),
                Err(reason) => return Validation::Unchecked(reason),
            }
        }
        match outcome {
            SubschemaResult { violations, .. } if !violations.is_empty() => {
                Validation::Invalid(violations)
            }
            SubschemaResult {
                doubt: Some(reason),
                ..
            } => Validation::Unchecked(reason),
            _ => Validation::Valid,
        }
    }
}

/// What a subschema says of a value.
#[derive(Clone, Default)]
struct SubschemaResult {
    violations: Vec<Violation>,
    /// Why a part could not be checked. It matters only where nothing else is wrong.
    doubt: Option<Message>,
    /// The positions of the members or items that were judged, for `unevaluated…` alone.
    evaluated: HashSet<usize>,
}

impl SubschemaResult {
    fn fails(&self) -> bool {
        !self.violations.is_empty()
    }

    fn add(&mut self, violation: Violation) {
        if self.violations.len() < MOST_VIOLATIONS && !self.violations.contains(&violation) {
            self.violations.push(violation);
        }
    }

    fn merge(&mut self, other: Self) {
        other.violations.into_iter().for_each(|it| self.add(it));
        self.doubt = self.doubt.take().or(other.doubt);
        self.evaluated.extend(other.evaluated);
    }
}

/// An `Err` means that the budget is spent, and ends the whole run.
type WithinBudget<T> = Result<T, Message>;

struct ValidationRun<'r, 'a> {
    schema: &'r Schema<'a>,
    formats: Formats,
    meant: &'r Branches,
    pointer: String,
    steps: usize,
    depth: usize,
    /// What each reference's target said of each value. It keeps recursive unions linear.
    followed: HashMap<(*const Value, *const Value, bool), SubschemaResult>,
    /// The text of the value being judged, where an empty list or object stands in for it.
    heavy: Option<Json<'r>>,
}

/// One subschema being applied to one value.
#[derive(Clone, Copy)]
struct Site<'a, 'v> {
    subschema: &'a Value,
    value: &'v Value,
    /// Whether an `unevaluated…` keyword here or above needs to know what was evaluated.
    tracking: bool,
}

impl<'a> ValidationRun<'_, 'a> {
    fn apply(
        &mut self,
        subschema: &'a Value,
        value: &Value,
        tracking: bool,
    ) -> WithinBudget<SubschemaResult> {
        self.spend(1)?;
        let mut outcome = SubschemaResult::default();
        let Value::Object(keywords) = subschema else {
            if *subschema == Value::Bool(false) {
                outcome.add(self.violation(Breach::Unexpected, msg!("schema-never")));
            }
            return Ok(outcome);
        };
        if self.depth >= MOST_DEPTH {
            return Err(msg!("schema-too-complex"));
        }
        self.depth += 1;
        let alone = self.schema.dialect < Dialect::Draft2019 && keywords.contains_key("$ref");
        let leftovers = children::leftovers(subschema, value).filter(|_| !alone);
        let site = Site {
            subschema,
            value,
            tracking: tracking || leftovers.is_some(),
        };
        for (keyword, argument) in keywords {
            if !alone || keyword == "$ref" {
                self.keyword(site, keyword, argument, &mut outcome)?;
            }
        }
        if !alone {
            self.children(site, leftovers, &mut outcome)?;
        }
        self.depth -= 1;
        Ok(outcome)
    }

    fn keyword(
        &mut self,
        site: Site<'a, '_>,
        keyword: &str,
        argument: &'a Value,
        outcome: &mut SubschemaResult,
    ) -> WithinBudget<()> {
        if self.heavy_keyword(site, keyword, argument, outcome)? {
            return Ok(());
        }
        if let Some(found) = self.combine(site, keyword, argument)? {
            outcome.merge(found);
            return Ok(());
        }
        self.spend(match keyword {
            "enum" => argument.as_array().map_or(0, |it| it.len() / 64),
            _ => 0,
        })?;
        match assert(
            site.subschema,
            (keyword, argument),
            site.value,
            self.formats,
        ) {
            Assertion::Holds => {}
            Assertion::Fails(breach, message) => outcome.add(self.violation(breach, message)),
            Assertion::Unknown(reason) => outcome.doubt = Some(reason),
        }
        Ok(())
    }

    fn spend(&mut self, steps: usize) -> WithinBudget<()> {
        let left = self.steps.checked_sub(steps);
        self.steps = left.ok_or_else(|| msg!("schema-too-complex"))?;
        Ok(())
    }

    fn violation(&self, breach: Breach, message: Message) -> Violation {
        Violation::new(&self.pointer, breach, message)
    }

    fn violation_at(&self, child: &str, breach: Breach, message: Message) -> Violation {
        Violation::new(pointer::join(&self.pointer, child), breach, message)
    }
}

/// Counts the value itself and all the values inside it.
pub fn count_nodes(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(count_nodes).sum(),
        Value::Object(members) => members.values().map(count_nodes).sum(),
        _ => 0,
    }
}
