//! Subschemas that are written out several times, within one tool or across tools.

use std::collections::{HashMap, HashSet};
use std::ptr;

use serde_json::{Map, Value, json};

use super::{DefinitionEdit, place};
use crate::protocol::catalog::{Catalog, Tool};
use crate::protocol::schema::{Dialect, Schema, Subschema, SubschemaRole};

/// A shorter subschema weighs little more than the references that would replace it.
const SHORTEST_BODY: usize = 150;
/// Each round takes the outermost repeats, and the next one those inside them.
const MOST_ROUNDS: usize = 4;
/// The keywords that belong to one use of a subschema: `billing` and `shipping` share an address, not a title.
const OWN_KEYWORDS: [&str; 5] = ["title", "description", "default", "examples", "deprecated"];

/// A subschema that is large enough to be worth sharing.
struct Occurrence<'a> {
    subschema: Subschema<'a>,
    /// The subschema as compact JSON, without its `OWN_KEYWORDS`.
    body: String,
}

fn occurrences(schema: &Value) -> Vec<Occurrence<'_>> {
    let is_candidate = |it: &Subschema| {
        it.role != SubschemaRole::Root
            && (it.get("properties").is_some() || it.get("enum").is_some())
    };
    let candidates = Schema::new(schema).walk_reachable().filter(is_candidate);
    let found = candidates.map(|subschema| Occurrence {
        body: Value::from(split(subschema.value).1).to_string(),
        subschema,
    });
    let found: Vec<_> = found.filter(|it| it.body.len() >= SHORTEST_BODY).collect();
    match !found.is_empty() && can_move_subschemas(schema) {
        true => found,
        false => Vec::new(),
    }
}

/// Splits a subschema into its `OWN_KEYWORDS` and the rest.
fn split(subschema: &Value) -> (Map<String, Value>, Map<String, Value>) {
    let keywords = subschema.as_object().into_iter().flatten();
    let keywords = keywords.map(|(keyword, value)| (keyword.clone(), value.clone()));
    keywords.partition(|(keyword, _)| OWN_KEYWORDS.contains(&keyword.as_str()))
}

/// False if moving subschemas could break a reference to anything but a definition, or a name given to a place.
fn can_move_subschemas(schema: &Value) -> bool {
    let is_to_a_definition = |reference: &str| {
        let mut names = ["#/$defs/", "#/definitions/"].into_iter();
        reference == "#"
            || names.any(|it| {
                reference
                    .strip_prefix(it)
                    .is_some_and(|it| !it.contains('/'))
            })
    };
    Schema::new(schema).walk().all(|subschema| {
        let mut names = ["$id", "$anchor", "$dynamicAnchor"].into_iter();
        let reference = subschema.get("$ref").and_then(Value::as_str);
        (subschema.role == SubschemaRole::Root || names.all(|it| subschema.get(it).is_none()))
            && reference.is_none_or(is_to_a_definition)
    })
}

/// The wanted occurrences that are not nested inside another wanted one.
fn outermost<'o, 'a>(
    all: &'o [Occurrence<'a>],
    wanted: impl Fn(&Occurrence) -> bool,
) -> impl Iterator<Item = &'o Occurrence<'a>> {
    let mut taken = HashSet::new();
    all.iter().filter(move |occurrence| {
        let mut around = occurrence.subschema.lineage();
        wanted(occurrence)
            && !around.any(|it| taken.contains(&ptr::from_ref(it.value)))
            && taken.insert(ptr::from_ref(occurrence.subschema.value))
    })
}

/// `schema` with each repeated subschema defined once, and referred to.
pub(super) fn hoisted(schema: &Value) -> Option<Value> {
    let rounds = std::iter::successors(hoisted_once(schema), hoisted_once);
    rounds.take(MOST_ROUNDS).last()
}

fn hoisted_once(schema: &Value) -> Option<Value> {
    let all = occurrences(schema);
    let (mut counts, mut references) = (HashMap::new(), HashMap::new());
    for Occurrence { subschema, body } in &all {
        *counts.entry(body).or_insert(0) += 1;
        if is_definition(subschema) && subschema.get("default").is_none() {
            references.insert(body, format!("#{}", subschema.pointer()));
        }
    }
    let is_repeated = |it: &Occurrence| counts[&it.body] > 1 && !is_definition(&it.subschema);
    let repeated: Vec<_> = outermost(&all, is_repeated).collect();
    let mut slim = (!repeated.is_empty()).then(|| schema.clone())?;
    let table = match Schema::new(schema).dialect() < Dialect::Draft2019 {
        true => "definitions",
        false => "$defs",
    };
    for Occurrence { subschema, body } in repeated {
        let (mut own, definition) = split(subschema.value);
        if !references.contains_key(body) {
            let definitions = slim.as_object_mut()?.entry(table).or_insert(json!({}));
            let name = free_name(subschema, definitions.as_object()?);
            references.insert(body, format!("#/{table}/{name}"));
            definitions[name] = definition.into();
        }
        own.shift_insert(0, "$ref".to_owned(), references[body].as_str().into());
        *slim.pointer_mut(&subschema.pointer())? = own.into();
    }
    Some(slim)
}

fn is_definition(subschema: &Subschema) -> bool {
    matches!(subschema.role, SubschemaRole::Definition(_))
}

/// The name of the nearest property or definition, from `subschema` upwards.
fn name_of<'a>(subschema: &Subschema<'a>) -> Option<&'a str> {
    subschema.lineage().find_map(|it| match it.role {
        SubschemaRole::Property(name) | SubschemaRole::Definition(name) => Some(name),
        _ => None,
    })
}

fn free_name(subschema: &Subschema, taken: &Map<String, Value>) -> String {
    let title = subschema.get("title").and_then(Value::as_str);
    let stem = title.or_else(|| name_of(subschema)).unwrap_or("Item");
    let stem = stem.replace(|it: char| !it.is_ascii_alphanumeric(), "_");
    match taken.contains_key(&stem) {
        true => (taken.len()..)
            .map(|number| format!("{stem}{number}"))
            .find(|name| !taken.contains_key(name))
            .unwrap_or(stem),
        false => stem,
    }
}

/// For each object schema, the first tool that spells it out, and under which name.
#[derive(Default)]
pub(super) struct FirstCopies<'a>(HashMap<String, (&'a Tool, &'a str)>);

impl<'a> FirstCopies<'a> {
    pub fn of(catalog: &'a Catalog) -> Self {
        let mut first = HashMap::new();
        for tool in &catalog.tools.entries {
            for Occurrence { subschema, body } in occurrences(&tool.definition()["inputSchema"]) {
                if let (Some(name), Some(_)) = (name_of(&subschema), subschema.get("properties")) {
                    first.entry(body).or_insert((tool.as_ref(), name));
                }
            }
        }
        Self(first)
    }

    /// Replaces later copies with a mention of the first, since no `$ref` can reach another tool's schema.
    pub fn edits(&self, tool: &Tool) -> Vec<DefinitionEdit> {
        let all = occurrences(&tool.definition()["inputSchema"]);
        let elsewhere = |it: &Occurrence| {
            let (owner, name) = self.0.get(&it.body)?;
            let owner = owner.name().filter(|_| !ptr::eq(*owner, tool))?;
            Some(format!("= {owner}.{name}"))
        };
        let edit = |it: &Occurrence| {
            let (mut own, _) = split(it.subschema.value);
            let described = own.get("description").and_then(Value::as_str);
            let mention = [described.unwrap_or_default(), &elsewhere(it)?].join(" ");
            own.shift_insert(0, "type".to_owned(), "object".into());
            own.insert("description".to_owned(), mention.trim_start().into());
            Some(DefinitionEdit::Replace(place(&it.subschema), own.into()))
        };
        let copies = outermost(&all, |it| elsewhere(it).is_some());
        copies.filter_map(edit).collect()
    }
}
