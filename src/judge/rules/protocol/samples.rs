//! Whether the defaults and examples of a schema satisfy it.

use std::collections::HashSet;
use std::ptr;

use serde_json::Value;

use crate::judge::rules::patterns::subschema;
use crate::judge::rules::{Finding, Outcome, ToolSchema};
use crate::msg;
use crate::protocol::schema::{Schema, Subschema, SubschemaRole, Validation};

/// How many samples with references are validated. Each has a budget, but following references may use all of it.
const MOST_WITH_REFERENCES: usize = 200;

pub struct Samples<'s, 'a> {
    schema: &'s ToolSchema<'a>,
    /// Each object with the names that it requires. It is built only when a null default needs it.
    required: Option<HashSet<(*const Value, &'a str)>>,
    references_left: usize,
}

impl<'s, 'a> Samples<'s, 'a> {
    pub fn new(schema: &'s ToolSchema<'a>) -> Self {
        Self {
            schema,
            required: None,
            references_left: MOST_WITH_REFERENCES,
        }
    }

    pub fn default(&mut self, place: &Subschema<'a>, value: &Value) -> Outcome {
        // A null default on an optional field is how Python's generators say that there is no default.
        if value.is_null() && self.is_optional(place) {
            return Outcome::skip();
        }
        self.judge(place, "default", value)
    }

    pub fn examples(&mut self, place: &Subschema<'a>, examples: &[Value]) -> Outcome {
        let numbered = examples.iter().enumerate();
        numbered
            .map(|(index, value)| self.judge(place, &format!("examples/{index}"), value))
            .collect()
    }

    fn is_optional(&mut self, place: &Subschema<'a>) -> bool {
        let (SubschemaRole::Property(name), Some(parent)) = (place.role, place.parent()) else {
            return false;
        };
        let required = self.required.get_or_insert_with(|| {
            let pairs = self.schema.subschemas().iter().flat_map(|object| {
                let names = object
                    .get("required")
                    .and_then(Value::as_array)
                    .into_iter()
                    .flatten();
                names.filter_map(|name| Some((ptr::from_ref(object.value), name.as_str()?)))
            });
            pairs.collect()
        });
        !required.contains(&(ptr::from_ref(parent.value), name))
    }

    fn judge(&mut self, place: &Subschema<'a>, keyword: &str, value: &Value) -> Outcome {
        if Schema::new(place.value)
            .walk()
            .any(|it| it.get("$ref").is_some())
        {
            if self.references_left == 0 || !self.schema.schema.view_of(place.value).is_whole() {
                self.references_left = 0;
                return Outcome::unjudged(msg!("verdict-schema-tangled"));
            }
            self.references_left -= 1;
        }
        let violation = match self.schema.schema.validate_against(place.value, value) {
            Validation::Valid => None,
            Validation::Invalid(violations) => violations.into_iter().next(),
            Validation::Unchecked(cause) => {
                self.references_left = 0;
                return Outcome::unjudged(cause);
            }
        };
        let Some(violation) = violation else {
            return Outcome::skip();
        };
        let name = subschema::name(place, self.schema.key);
        let fault = if violation.pointer.is_empty() {
            violation.message
        } else {
            violation.located()
        };
        let finding = Finding::new(match (keyword, value) {
            ("default", Value::Null) => msg!("rule-p-7-null-default", name = name),
            ("default", _) => msg!("rule-p-7-default", name = name, fault = fault),
            _ => msg!("rule-p-7-example", name = name, fault = fault),
        });
        finding
            .at(self.schema.keyword_pointer(place, keyword))
            .into()
    }
}
