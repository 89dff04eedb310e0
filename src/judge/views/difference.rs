//! The differences between a served input schema and a client's. They are found by comparing the two,
//! so none can go unreported.

use serde_json::{Map, Number, Value};

use super::alteration::AlterationKind::{Added, Removed, Replaced};
use super::alteration::{Alteration, Ground};
use super::javascript;
use crate::msg;
use crate::protocol::json::Lookup;
use crate::protocol::json::pointer;

const LIMITS: [&str; 14] = [
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "minLength",
    "maxLength",
    "pattern",
    "minItems",
    "maxItems",
    "uniqueItems",
    "minProperties",
    "maxProperties",
    "format",
];
/// A model loses nothing when these keywords are removed.
const LABELS: [&str; 4] = ["$schema", "$id", "$comment", "title"];
const LONGEST_QUOTE: usize = 60;

/// What the keys of an object are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Keys {
    Keywords,
    Names,
    Definitions,
}

pub(super) fn between(served: &Value, seen: &Value) -> Vec<Alteration> {
    let mut comparison = SchemaComparison {
        pointer: "/inputSchema".to_owned(),
        found: Vec::new(),
    };
    comparison.values("inputSchema", served, seen, Keys::Keywords);
    comparison.found
}

struct SchemaComparison {
    pointer: String,
    found: Vec<Alteration>,
}

impl SchemaComparison {
    fn within(&mut self, segment: &str, work: impl FnOnce(&mut Self)) {
        let length = self.pointer.len();
        pointer::push(&mut self.pointer, segment);
        work(self);
        self.pointer.truncate(length);
    }

    fn values(&mut self, key: &str, served: &Value, seen: &Value, keys: Keys) {
        let at = self.pointer.as_str();
        let change = match (served, seen) {
            (Value::Object(served), Value::Object(seen)) => {
                return self.objects(served, seen, keys);
            }
            (Value::Array(served), Value::Array(seen)) if served.len() == seen.len() => {
                for (index, (served, seen)) in served.iter().zip(seen).enumerate() {
                    self.within(&index.to_string(), |it| {
                        it.values(key, served, seen, Keys::Keywords)
                    });
                }
                return;
            }
            _ if served == seen => return,
            (Value::Number(served), Value::Number(seen)) => match rounding(at, served, seen) {
                // A bound of 2^63 means "none", rounded or not.
                Some(change) => change.routine_if(LIMITS.contains(&key)),
                None => return,
            },
            (Value::String(_), Value::String(_)) => Replaced.at(at, msg!("view-text-cleaned")),
            (Value::Bool(_), Value::Object(_)) => {
                let message = msg!("view-replaced", served = quote(served), seen = quote(seen));
                Replaced.at(at, message).on(Ground::BooleanSchema)
            }
            _ => Replaced.at(
                at,
                msg!("view-replaced", served = quote(served), seen = quote(seen)),
            ),
        };
        self.found.push(change);
    }

    fn objects(&mut self, served: &Map<String, Value>, seen: &Map<String, Value>, keys: Keys) {
        let is_schema = keys == Keys::Keywords;
        // A choice of one value says what `const` says.
        let only_choice = seen
            .member("enum")
            .and_then(Value::as_array)
            .map(Vec::as_slice);
        let is_respelled = is_schema
            && matches!(only_choice, Some([only]) if served.member("const") == Some(only));
        for (key, value) in served {
            let inner = match key.as_str() {
                "properties" | "patternProperties" | "dependentSchemas" if is_schema => Keys::Names,
                "$defs" | "definitions" if is_schema => Keys::Definitions,
                _ => Keys::Keywords,
            };
            let counterpart = seen.member(key);
            if !value.is_object() && counterpart == Some(value) {
                continue;
            }
            self.within(key, |it| match counterpart {
                Some(seen) => it.values(key, value, seen, inner),
                None if is_respelled && key == "const" => {
                    it.found
                        .push(Replaced.at(&it.pointer, msg!("view-const")).routine());
                }
                None => it.found.push(removal(&it.pointer, key, value, keys)),
            });
        }
        let is_new =
            |key: &String| !(served.member(key).is_some() || is_respelled && key == "enum");
        for (key, value) in seen.iter().filter(|(key, _)| is_new(key)) {
            let at = pointer::join(&self.pointer, key);
            let added = Added.at(at, msg!("view-added", keyword = key, value = quote(value)));
            self.found.push(match (key.as_str(), is_schema) {
                ("items", true) => added.on(Ground::MissingItems),
                ("properties", true) => {
                    added.routine_if(value.as_object().is_some_and(Map::is_empty))
                }
                ("type", true) => added.routine_if(is_implied(value, seen)),
                _ => added,
            });
        }
    }
}

/// Whether a type that the client guessed rules out none of the choices.
fn is_implied(guess: &Value, schema: &Map<String, Value>) -> bool {
    let mut choices = schema
        .member("enum")
        .and_then(Value::as_array)
        .into_iter()
        .flatten();
    guess != "string" || choices.all(Value::is_string)
}

fn removal(at: &str, key: &str, value: &Value, keys: Keys) -> Alteration {
    match (keys, key) {
        (Keys::Definitions, _) => Removed.at(at, msg!("view-unused-definition")).routine(),
        (Keys::Names, _) => Removed.at(at, msg!("view-member-removed", name = key)),
        (_, "$defs" | "definitions") => Removed.at(at, msg!("view-unused-definitions")).routine(),
        (_, "description") => Removed.at(at, msg!("view-description-removed")),
        _ => {
            let removed = Removed.at(
                at,
                msg!("view-removed", keyword = key, value = quote(value)),
            );
            match LIMITS.contains(&key) {
                true => removed.on(Ground::Limit),
                false => removed.routine_if(LABELS.contains(&key) || value.is_null()),
            }
        }
    }
}

/// The alteration of a number that the client rounds. `None` where `seen` only spells it differently.
pub(super) fn rounding(at: &str, served: &Number, seen: &Number) -> Option<Alteration> {
    javascript::is_rounded(served).then(|| {
        let message = msg!(
            "view-rounded",
            served = served.as_str(),
            seen = seen.as_str()
        );
        Replaced.at(at, message).on(Ground::RoundedNumber)
    })
}

/// Compact JSON, cut to fit in a sentence.
pub(super) fn quote(value: &Value) -> String {
    let mut text = value.to_string();
    if let Some((end, _)) = text.char_indices().nth(LONGEST_QUOTE) {
        text.replace_range(end.., "…");
        text.shrink_to_fit();
    }
    text
}
