//! Codex narrows a schema to the few keywords that it knows, and guesses a type where there is none.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use serde_json::{Map, Value, json};

use crate::protocol::json::Lookup;
use crate::protocol::json::pointer;
use crate::protocol::schema::Type;

pub(super) const TABLES: [&str; 2] = ["$defs", "definitions"];
pub(super) const COMBINATORS: [&str; 3] = ["anyOf", "oneOf", "allOf"];
/// The keywords that Codex keeps, in the order in which it sends them.
const KEPT: [&str; 15] = [
    "$ref",
    "type",
    "description",
    "encrypted",
    "enum",
    "items",
    "minItems",
    "properties",
    "required",
    "additionalProperties",
    "anyOf",
    "oneOf",
    "allOf",
    "$defs",
    "definitions",
];
/// The keywords that suggest each type. Codex takes the first type for which a schema has one.
const GUESSES: [(&str, &[&str]); 4] = [
    (
        "object",
        &["properties", "required", "additionalProperties"],
    ),
    ("array", &["items", "prefixItems"]),
    ("string", &["enum", "const", "format"]),
    (
        "number",
        &[
            "minimum",
            "maximum",
            "exclusiveMinimum",
            "exclusiveMaximum",
            "multipleOf",
        ],
    ),
];

/// The error is the pointer of a value that Codex cannot read.
type Narrowed = Result<Value, String>;

pub(super) fn narrow(root: &Value) -> Narrowed {
    let mut narrowing = Narrowing::default();
    let mut schema = narrowing.schema(root, true)?;
    if schema.at("type") == "null" {
        return Err("/type".to_owned());
    }
    narrowing.in_definition = true;
    let mut used = BTreeMap::new();
    while let Some((table, name)) = narrowing.referred.pop() {
        if let Some(definition) = root[table].get(&name)
            && !used.contains_key(&(table, name.clone()))
        {
            let narrowed = narrowing
                .schema(definition, false)
                .map_err(|at| inside(table, inside(&name, at)))?;
            used.insert((table, name), narrowed);
        }
    }
    for ((table, name), definition) in used {
        schema[table][name] = definition;
    }
    Ok(schema)
}

/// The root's definition that a reference leads into.
pub(super) fn definition_of(reference: &Value) -> Option<(&'static str, String)> {
    let path = percent_decode_str(reference.as_str()?.strip_prefix('#')?)
        .decode_utf8()
        .ok()?;
    let mut segments = pointer::segments(Some(&*path).filter(|it| it.starts_with('/'))?);
    let first = segments.next()?;
    let table = TABLES.into_iter().find(|table| *table == first)?;
    Some((table, segments.next()?.into_owned()))
}

/// Codex keeps `encrypted: true` for its own tools. It looks for it only under `properties` and `items`.
pub(super) fn encrypted_place(schema: &Value) -> Option<String> {
    let mut properties = schema.at("properties").as_object().into_iter().flatten();
    let in_items = || Some(inside("items", encrypted_place(schema.member("items")?)?));
    let own = (schema.at("encrypted") == true).then(|| "/encrypted".to_owned());
    own.or_else(in_items).or_else(|| {
        let found = properties.find_map(|(name, it)| Some(inside(name, encrypted_place(it)?)));
        Some(inside("properties", found?))
    })
}

/// Where there is an integer that needs 65 to 128 bits. Codex reads both shorter and longer ones.
fn wide_integer_place(value: &Value) -> Option<String> {
    match value {
        Value::Number(number) => {
            let is_short = number.is_u64() || number.is_i64();
            let fits = number.as_u128().is_some() || number.as_i128().is_some();
            (fits && !is_short).then(String::new)
        }
        Value::Array(items) => (items.iter().enumerate())
            .find_map(|(index, it)| Some(format!("/{index}{}", wide_integer_place(it)?))),
        Value::Object(members) => {
            (members.iter()).find_map(|(key, it)| Some(inside(key, wide_integer_place(it)?)))
        }
        _ => None,
    }
}

fn inside(key: &str, rest: String) -> String {
    pointer::join("", key) + &rest
}

#[derive(Default)]
struct Narrowing {
    referred: Vec<(&'static str, String)>,
    /// Whether we are inside a definition. There, even a reference that Codex drops makes it keep the target.
    in_definition: bool,
    /// Whether we are inside `additionalProperties`. Codex reads all of that, even the keywords that it then drops.
    in_additional: bool,
}

impl Narrowing {
    fn schema(&mut self, schema: &Value, is_root: bool) -> Narrowed {
        let members = match schema {
            Value::Bool(_) => return Ok(json!({"type": "string"})),
            Value::Object(members) => members,
            _ => return Err(String::new()),
        };
        let has = |key: &&str| members.member(key).is_some() || (is_root && *key == "properties");
        let has_const = has(&"const");
        let declared = schema
            .at("type")
            .as_array()
            .map_or(std::slice::from_ref(schema.at("type")), Vec::as_slice);
        let mut types: Vec<&str> = declared
            .iter()
            .filter_map(Value::as_str)
            .filter(|it| Type::named(it).is_some())
            .collect();
        let is_composed = || has(&"$ref") || COMBINATORS.iter().any(has);
        if types.is_empty() && !is_composed() {
            match GUESSES
                .iter()
                .find(|(_, keywords)| keywords.iter().any(has))
            {
                Some((guess, _)) => types.push(guess),
                None if schema.at("encrypted") == true => return Ok(json!({"encrypted": true})),
                None => return Ok(json!({})),
            }
        }
        if self.in_additional {
            let is_data = |key: &str| !KEPT.contains(&key) || (key == "enum" && !has_const);
            let mut data = members.iter().filter(|(key, _)| is_data(key));
            if let Some(at) = data.find_map(|(key, it)| Some(inside(key, wide_integer_place(it)?)))
            {
                return Err(at);
            }
        }
        let mut narrowed = Map::with_capacity(members.len());
        for key in KEPT {
            let kept = match (key, members.member(key)) {
                ("type", _) if types.len() == 1 => types[0].into(),
                ("type", _) if !types.is_empty() => types.clone().into(),
                ("enum", _) if has_const => json!([schema.at("const")]),
                ("items", None) if types.contains(&"array") => json!({"type": "string"}),
                ("properties", None) if types.contains(&"object") => json!({}),
                ("properties", None | Some(Value::Null)) if is_root => json!({}),
                ("$defs" | "definitions", Some(table)) if is_root || !table.is_object() => continue,
                (_, None | Some(Value::Null)) => continue,
                (_, Some(value)) => self.keyword(key, value).map_err(|at| inside(key, at))?,
            };
            narrowed.insert(key.to_owned(), kept);
        }
        self.referred.extend(definition_of(schema.at("$ref")));
        if self.in_definition {
            let others = members
                .iter()
                .filter(|(key, _)| !KEPT.contains(&key.as_str()));
            others.for_each(|(_, value)| self.note_every_reference(value));
        }
        Ok(narrowed.into())
    }

    fn keyword(&mut self, key: &str, value: &Value) -> Narrowed {
        match (key, value) {
            ("$ref" | "description", Value::String(_))
            | ("encrypted" | "additionalProperties", Value::Bool(_))
            | ("enum", Value::Array(_)) => Ok(value.clone()),
            ("type", Value::Array(none)) if none.is_empty() => Ok(value.clone()),
            ("minItems", _) if value.is_u64() => Ok(value.clone()),
            ("required", Value::Array(names)) if names.iter().all(Value::is_string) => {
                Ok(value.clone())
            }
            ("items", _) => self.schema(value, false),
            ("additionalProperties", _) => {
                let outer = std::mem::replace(&mut self.in_additional, true);
                let narrowed = self.schema(value, false);
                self.in_additional = outer;
                narrowed
            }
            ("anyOf" | "oneOf" | "allOf", Value::Array(branches)) => {
                let narrow = |(index, branch)| {
                    self.schema(branch, false)
                        .map_err(|at| format!("/{index}{at}"))
                };
                branches.iter().enumerate().map(narrow).collect()
            }
            ("properties" | "$defs" | "definitions", Value::Object(schemas)) => {
                // Codex keeps no target for the references in a nested `$defs`, unless that lies in a definition.
                let referred = self.referred.len();
                let mut narrowed = Map::with_capacity(schemas.len());
                for (name, schema) in schemas {
                    narrowed.insert(
                        name.clone(),
                        self.schema(schema, false).map_err(|at| inside(name, at))?,
                    );
                }
                if key != "properties" && !self.in_definition {
                    self.referred.truncate(referred);
                }
                narrowed.sort_keys();
                Ok(narrowed.into())
            }
            _ => Err(String::new()),
        }
    }

    fn note_every_reference(&mut self, value: &Value) {
        self.referred.extend(definition_of(value.at("$ref")));
        match value {
            Value::Array(items) => items.iter().for_each(|it| self.note_every_reference(it)),
            Value::Object(members) => members
                .values()
                .for_each(|it| self.note_every_reference(it)),
            _ => {}
        }
    }
}
