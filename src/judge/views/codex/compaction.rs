//! Codex strips a large schema in steps, until it is small enough or no step is left.

use serde_json::{Value, json};

use super::schemas::{COMBINATORS, TABLES, definition_of};
use crate::judge::views::alteration::AlterationKind::{Cut, Removed, Replaced};
use crate::judge::views::alteration::{Alteration, Ground};
use crate::msg;
use crate::protocol::json::{self, Lookup, pointer};

/// The size to fit, in bytes of compact JSON, once the schema is narrowed.
const MOST_BYTES: usize = 5_000;
const DEEPEST_KEPT: usize = 3;

#[derive(Clone, Copy)]
enum CompactionStep {
    Descriptions,
    Definitions,
    DeepParts,
    Combinators,
}

pub(super) fn compact(schema: &mut Value, served: &Value, changes: &mut Vec<Alteration>) {
    use CompactionStep::{Combinators, DeepParts, Definitions, Descriptions};
    if largest_size(schema) <= MOST_BYTES {
        return;
    }
    let size = |schema: &Value| serde_json::to_vec(schema).map_or(0, |text| text.len());
    let bytes = size(schema);
    let mut losses = Vec::new();
    for step in [Descriptions, Definitions, DeepParts, Combinators] {
        if bytes <= MOST_BYTES || size(schema) <= MOST_BYTES {
            break;
        }
        step.apply(
            schema,
            served,
            &mut "/inputSchema".to_owned(),
            0,
            &mut losses,
        );
    }
    if !losses.is_empty() {
        let message = msg!(
            "view-schema-large",
            bytes = bytes,
            limit = MOST_BYTES,
            left = size(schema)
        );
        changes.push(Cut.at("/inputSchema", message).on(Ground::LargeSchema));
        changes.append(&mut losses);
    }
}

/// A bound on the size that is quicker than writing the schema out: no byte takes more than six to escape.
fn largest_size(value: &Value) -> usize {
    let of_text = |text: &str| 6 * text.len() + 3;
    let inside = match value {
        Value::Null | Value::Bool(_) => "false".len(),
        Value::Number(number) => number.as_str().len(),
        Value::String(text) => of_text(text),
        Value::Array(items) => items.iter().map(largest_size).sum(),
        Value::Object(members) => (members.iter())
            .map(|(name, member)| of_text(name) + largest_size(member))
            .sum(),
    };
    inside + "[],".len()
}

impl CompactionStep {
    fn apply(
        self,
        schema: &mut Value,
        served: &Value,
        at: &mut String,
        depth: usize,
        losses: &mut Vec<Alteration>,
    ) {
        let Some(members) = schema.as_object_mut() else {
            return;
        };
        // A keyword that is null is never sent, but still counts here.
        let has_one =
            |key: &&str| members.contains_key(*key) || served.member(key) == Some(&Value::Null);
        let has = |keys: &[&str]| !members.is_empty() && keys.iter().any(has_one);
        let is_emptied = match self {
            Self::Descriptions => false,
            Self::Definitions => members.get("$ref").and_then(definition_of).is_some(),
            Self::DeepParts => {
                depth >= DEEPEST_KEPT
                    && (has(&COMBINATORS)
                        || has(&["items", "properties", "additionalProperties", "$ref"]))
            }
            Self::Combinators => has(&COMBINATORS),
        };
        if is_emptied {
            losses.push(Replaced.at(at.as_str(), msg!("view-emptied")));
            *schema = json!({});
            return;
        }
        if matches!(self, Self::Descriptions) && members.shift_remove("description").is_some() {
            losses.push(Removed.at(
                pointer::join(at, "description"),
                msg!("view-description-removed"),
            ));
        }
        for table in TABLES {
            if matches!(self, Self::Definitions)
                && depth == 0
                && members.shift_remove(table).is_some()
            {
                losses.push(Removed.at(pointer::join(at, table), msg!("view-definitions-removed")));
            }
        }
        let length = at.len();
        for (key, value) in members {
            let enters_names = key == "properties"
                || (matches!(self, Self::Descriptions) && TABLES.contains(&key.as_str()));
            let children: Vec<(Option<String>, &mut Value)> = match value {
                only if key == "items" || key == "additionalProperties" => vec![(None, only)],
                Value::Object(named) if enters_names => named
                    .iter_mut()
                    .map(|(name, it)| (Some(name.clone()), it))
                    .collect(),
                Value::Array(branches) if COMBINATORS.contains(&key.as_str()) => branches
                    .iter_mut()
                    .enumerate()
                    .map(|(index, it)| (Some(index.to_string()), it))
                    .collect(),
                _ => continue,
            };
            for (segment, child) in children {
                pointer::push(at, key);
                segment.iter().for_each(|it| pointer::push(at, it));
                let mut served = served.at(key);
                if let Some(segment) = &segment {
                    served = json::child(served, segment).unwrap_or(&Value::Null);
                }
                self.apply(child, served, at, depth + 1, losses);
                at.truncate(length);
            }
        }
    }
}
