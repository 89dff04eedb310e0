//! Claude Code turns a root with `anyOf`, `oneOf` or `allOf` into one object, and says so in the description.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value, json};

use super::texts::is_argument_name;
use crate::judge::views::alteration::AlterationKind::Replaced;
use crate::judge::views::alteration::{Alteration, Ground};
use crate::judge::views::difference;
use crate::judge::views::message_shapes::refusal_at;
use crate::msg;
use crate::protocol::json::Lookup;

const COMBINATORS: [&str; 3] = ["anyOf", "oneOf", "allOf"];
const KEPT: [&str; 6] = [
    "$defs",
    "definitions",
    "$schema",
    "additionalProperties",
    "description",
    "title",
];

/// What becomes of an argument that several alternatives declare.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum VariantMerging {
    /// It takes any of their schemas, and stays required if they all require it.
    Union,
    /// It takes the first one's schema, and is optional.
    FirstOnly,
}

pub(super) struct Flattened {
    pub schema: Value,
    pub note: String,
    pub changes: Vec<Alteration>,
}

/// Flattens the root as Claude Code does. `None` for a root with no combinator.
pub(super) fn flatten(
    root: &Value,
    merging: VariantMerging,
) -> Result<Option<Flattened>, Alteration> {
    let present: Vec<&str> = COMBINATORS
        .into_iter()
        .filter(|key| root.member(key).is_some())
        .collect();
    if present.is_empty() {
        return Ok(None);
    }
    if let Some(key) = present.iter().find(|key| !root[key].is_array()) {
        let mut cause = refusal_at(root, format!("/{key}"));
        cause.pointer.insert_str(0, "/inputSchema");
        return Err(cause);
    }
    let properties = properties(root, merging);
    let mut known = HashSet::new();
    let mut names: Vec<&str> = required(root)
        .chain(branches(root, "allOf").flat_map(required))
        .collect();
    if merging == VariantMerging::Union {
        names.extend(required_by_all(root, "anyOf"));
        names.extend(required_by_all(root, "oneOf"));
    }
    names.retain(|name| properties.contains_key(*name) && known.insert(*name));
    let mut schema = json!({"type": "object", "properties": properties, "required": names});
    for key in KEPT {
        if let Some(value) = root.get(key) {
            schema[key] = value.clone();
        }
    }
    if root.get("additionalProperties").is_none() {
        schema["additionalProperties"] = true.into();
    }
    Ok(Some(Flattened {
        note: note(root),
        changes: changes(root, &schema, &present),
        schema,
    }))
}

/// One change for each combinator, then what the root itself loses.
fn changes(root: &Value, flat: &Value, combinators: &[&str]) -> Vec<Alteration> {
    let merged = |key: &&str| {
        let change = Replaced.at(
            format!("/inputSchema/{key}"),
            msg!("view-flattened", keyword = *key),
        );
        change.on(Ground::RootCombinator)
    };
    let mut changes: Vec<_> = combinators.iter().map(merged).collect();
    let mut others = difference::between(root, flat);
    others.retain(|other| changes.iter().all(|it| it.pointer != other.pointer));
    changes.append(&mut others);
    changes
}

/// The branches of a combinator. A reference is followed one step, and only straight into the root's definitions.
fn branches<'a>(root: &'a Value, combinator: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    root[combinator]
        .as_array()
        .into_iter()
        .flatten()
        .map(move |branch| {
            let path = branch["$ref"]
                .as_str()
                .and_then(|it| it.strip_prefix("#/")?.split_once('/'));
            let target = path.filter(|(table, name)| {
                matches!(*table, "$defs" | "definitions") && !name.contains('/')
            });
            target
                .map(|(table, name)| &root[table][name])
                .filter(|it| it.is_object())
                .unwrap_or(branch)
        })
}

fn declared(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn required(schema: &Value) -> impl Iterator<Item = &str> {
    schema["required"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
}

fn required_by_all<'a>(root: &'a Value, combinator: &str) -> Vec<&'a str> {
    let mut branches = branches(root, combinator);
    let mut names: Vec<&str> = branches.next().into_iter().flat_map(required).collect();
    for branch in branches {
        let own: HashSet<&str> = required(branch).collect();
        names.retain(|name| own.contains(name));
    }
    names
}

/// Merges the arguments of the root and its branches. The root's schema for an argument wins. Failing that, differing
/// alternatives become an `anyOf`, strings first, and `allOf` supplies the arguments still missing.
fn properties(root: &Value, merging: VariantMerging) -> Map<String, Value> {
    let usable =
        |schema| declared(schema).filter(|(name, it)| is_argument_name(name) && it.is_object());
    let mut properties: Map<_, _> = usable(root)
        .map(|(name, it)| (name.clone(), it.clone()))
        .collect();
    let mut variants: HashMap<&str, Vec<&Value>> = HashMap::new();
    let (mut order, mut spellings) = (Vec::new(), HashSet::new());
    for (name, schema) in branches(root, "anyOf")
        .chain(branches(root, "oneOf"))
        .flat_map(usable)
    {
        if !properties.contains_key(name) && spellings.insert((name, schema.to_string())) {
            order.push(name);
            variants.entry(name).or_default().push(schema);
        }
    }
    for schemas in variants.values_mut() {
        match merging {
            VariantMerging::Union => schemas.sort_by_key(|it| it.at("type") != "string"),
            VariantMerging::FirstOnly => schemas.truncate(1),
        }
    }
    for name in order {
        match variants.remove(name.as_str()).as_deref() {
            Some([only]) => properties.insert(name.clone(), (*only).clone()),
            Some(several) => properties.insert(name.clone(), json!({"anyOf": several})),
            None => None,
        };
    }
    for (name, schema) in branches(root, "allOf").flat_map(usable) {
        properties.entry(name).or_insert_with(|| schema.clone());
    }
    properties
}

fn note(root: &Value) -> String {
    let (combinator, how_many) = match (root.get("oneOf"), root.get("anyOf")) {
        (Some(_), _) => ("oneOf", "exactly"),
        (None, Some(_)) => ("anyOf", "at least"),
        (None, None) => return "Input constraint: all listed parameters apply together (flattened from a JSON Schema allOf).".to_owned(),
    };
    let group = |branch: &Value| {
        let is_all_names = branch["required"]
            .as_array()
            .is_some_and(|it| !it.is_empty() && it.iter().all(Value::is_string));
        let names: Vec<&str> = match is_all_names {
            true => required(branch).collect(),
            false => declared(branch).map(|(name, _)| name.as_str()).collect(),
        };
        (!names.is_empty()).then(|| format!("({})", names.join(", ")))
    };
    let mut known = HashSet::new();
    let groups: Vec<String> = branches(root, combinator)
        .filter_map(group)
        .filter(|it| known.insert(it.clone()))
        .collect();
    let start = format!("Input constraint: Provide parameters for {how_many} one of");
    match groups.is_empty() {
        true => format!(
            "{start} the documented parameter groups (flattened from a JSON Schema {combinator})."
        ),
        false => format!("{start}: {}.", groups.join(" or ")),
    }
}
