//! Definitions with less in them. Edits are found in what is served, and made to a copy.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use unicode_segmentation::UnicodeSegmentation;

use crate::catalog::{Catalog, Listing, Server, Tool};
use crate::i18n::Message;
use crate::msg;
use crate::schema::{Dialect, Role, Schema, Subschema, pointer};

/// Shorter text saves less than it takes to say what it is about.
const SHORTEST_REPEAT: usize = 40;
const FEWEST_REPEATS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cut {
    UnusedDefinitions,
    GeneratedTitles,
    SchemaKeyword,
    RepeatedText,
}

impl Cut {
    pub const ALL: [Self; 4] = [
        Self::UnusedDefinitions,
        Self::GeneratedTitles,
        Self::SchemaKeyword,
        Self::RepeatedText,
    ];
    /// Those that take nothing from what a model or a validator needs.
    pub const LOSSLESS: [Self; 3] = [
        Self::UnusedDefinitions,
        Self::GeneratedTitles,
        Self::SchemaKeyword,
    ];

    pub fn title(self) -> Message {
        match self {
            Self::UnusedDefinitions => msg!("cost-cut-unused"),
            Self::GeneratedTitles => msg!("cost-cut-titles"),
            Self::SchemaKeyword => msg!("cost-cut-schema"),
            Self::RepeatedText => msg!("cost-cut-repeats"),
        }
    }

    pub fn advice(self) -> Message {
        match self {
            Self::UnusedDefinitions => msg!("cost-cut-unused-advice"),
            Self::GeneratedTitles => msg!("cost-cut-titles-advice"),
            Self::SchemaKeyword => msg!("cost-cut-schema-advice"),
            Self::RepeatedText => msg!("cost-cut-repeats-advice"),
        }
    }
}

/// The catalog after `cuts`. A tool that loses nothing is shared with the original.
pub(super) fn slimmed(catalog: &Catalog, cuts: &[Cut]) -> Catalog {
    let repeats = if cuts.contains(&Cut::RepeatedText) {
        Repeats::of(catalog)
    } else {
        Repeats::default()
    };
    let slim = |tool: &Arc<Tool>| {
        let slimmer = edited(tool, cuts, &repeats);
        slimmer.map_or_else(|| Arc::clone(tool), Arc::new)
    };
    Catalog {
        server: repeats.said_once(&catalog.server),
        tools: Listing {
            entries: catalog.tools.entries.iter().map(slim).collect(),
            ..catalog.tools.clone()
        },
        ..catalog.clone()
    }
}

/// `None` where the tool has no unused definition.
pub(super) fn without_unused_definitions(tool: &Tool) -> Option<Tool> {
    edited(tool, &[Cut::UnusedDefinitions], &Repeats::default())
}

/// Each holds the pointer of a member of the definition.
enum Edit {
    Remove(String),
    /// Its `$defs` goes too, once it is empty.
    RemoveDefinition(String),
    Rewrite(String, String),
}

impl Edit {
    fn apply(&self, definition: &mut Value) -> Option<()> {
        let (Self::Remove(at) | Self::RemoveDefinition(at) | Self::Rewrite(at, _)) = self;
        let (parent, key) = pointer::split(at)?;
        let members = definition.pointer_mut(parent)?.as_object_mut()?;
        match self {
            Self::Rewrite(_, text) => members.insert(key.into_owned(), text.as_str().into()),
            _ => members.shift_remove(&*key),
        };
        if members.is_empty() && matches!(self, Self::RemoveDefinition(_)) {
            Self::Remove(parent.to_owned()).apply(definition)?;
        }
        Some(())
    }
}

fn edited(tool: &Tool, cuts: &[Cut], repeats: &Repeats) -> Option<Tool> {
    let schema = Schema::new(tool.input_schema().unwrap_or(&Value::Null));
    let mut edits = Vec::new();
    for cut in cuts {
        match cut {
            Cut::UnusedDefinitions => {
                let unused = schema.unused_definitions();
                edits.extend(unused.iter().map(place).map(Edit::RemoveDefinition));
            }
            Cut::GeneratedTitles => {
                let titled = schema
                    .walk_reachable()
                    .filter(|it| has_generated_title(it, tool));
                edits.extend(titled.map(|it| Edit::Remove(place(&it) + "/title")));
            }
            Cut::SchemaKeyword if reads_the_same_by_default(&schema) => {
                edits.push(Edit::Remove("/inputSchema/$schema".to_owned()));
            }
            Cut::SchemaKeyword => {}
            Cut::RepeatedText => edits.extend(repeats.edits(tool)),
        }
    }
    if edits.is_empty() {
        return None;
    }
    let mut definition = tool.definition().clone();
    for edit in edits {
        edit.apply(&mut definition);
    }
    Some(Tool::new(definition))
}

fn place(subschema: &Subschema) -> String {
    format!("/inputSchema{}", subschema.pointer())
}

/// Generators spell the field's, the definition's or the tool's own name as a title.
fn has_generated_title(subschema: &Subschema, tool: &Tool) -> bool {
    let Some(title) = subschema.get("title").and_then(Value::as_str) else {
        return false;
    };
    let letters = |text: &str| -> String {
        let letters = text.chars().filter(|it| it.is_alphanumeric());
        letters.flat_map(char::to_lowercase).collect()
    };
    match (subschema.role, tool.name()) {
        (Role::Property(name) | Role::Definition(name), _) => letters(title) == letters(name),
        (Role::Root, Some(name)) => {
            let suffixes = [
                "",
                "arguments",
                "args",
                "input",
                "params",
                "parameters",
                "request",
            ];
            let title = letters(title);
            title
                .strip_prefix(&letters(name))
                .is_some_and(|it| suffixes.contains(&it))
        }
        _ => false,
    }
}

/// Whether the schema names its dialect, yet means the same in the protocol's default one.
fn reads_the_same_by_default(schema: &Schema) -> bool {
    let is_dated = |subschema: Subschema| {
        let keywords = subschema.value.as_object().into_iter().flatten();
        let has_reference = subschema.get("$ref").is_some();
        keywords
            .into_iter()
            .any(|(keyword, value)| match keyword.as_str() {
                "items" => value.is_array(),
                "exclusiveMinimum" | "exclusiveMaximum" => value.is_boolean(),
                "$id" => value.as_str().is_some_and(|id| id.contains('#')),
                // One dialect obeys these and the other passes over them.
                "additionalItems" | "dependencies" | "id" | "$recursiveRef" | "prefixItems" => true,
                "dependentRequired" | "dependentSchemas" | "minContains" | "maxContains" => true,
                "unevaluatedProperties" | "unevaluatedItems" => true,
                "$ref" | "$schema" | "title" | "description" | "default" | "definitions"
                | "$defs" => false,
                // Older drafts ignore what stands beside a reference.
                _ => has_reference,
            })
    };
    schema.root()["$schema"].is_string()
        && match schema.dialect() {
            Dialect::Draft2020 => true,
            Dialect::Draft6 | Dialect::Draft7 | Dialect::Draft2019 => !schema.walk().any(is_dated),
            Dialect::Draft4 | Dialect::Unknown => false,
        }
}

/// A sentence of a tool's description, or the description of the argument of that name.
type Passage<'a> = (Option<&'a str>, &'a str);

/// The passages that several tools share, in the order that they first appear.
#[derive(Default)]
struct Repeats<'a> {
    in_order: Vec<Passage<'a>>,
    all: HashSet<Passage<'a>>,
}

impl<'a> Repeats<'a> {
    fn of(catalog: &'a Catalog) -> Self {
        let (mut counts, mut in_order) = (HashMap::new(), Vec::new());
        for tool in &catalog.tools.entries {
            let sentences = sentences(tool).map(|sentence| (None, sentence.trim()));
            let arguments = described_arguments(tool).map(|(passage, _)| passage);
            let mut own = HashSet::new();
            let passages = sentences
                .chain(arguments)
                .filter(|it| it.1.len() >= SHORTEST_REPEAT);
            for passage in passages.filter(|it| own.insert(*it)) {
                let count = counts.entry(passage).or_insert(0);
                in_order.extend((*count == 0).then_some(passage));
                *count += 1;
            }
        }
        in_order.retain(|it| counts.get(it).is_some_and(|count| *count >= FEWEST_REPEATS));
        Self {
            all: in_order.iter().copied().collect(),
            in_order,
        }
    }

    fn edits(&self, tool: &Tool) -> Vec<Edit> {
        let is_own = |sentence: &&str| !self.all.contains(&(None, sentence.trim()));
        let own: String = sentences(tool).filter(is_own).collect();
        let is_shorter = own.len() < tool.description().map_or(0, str::len);
        let description = is_shorter.then(|| match own.trim() {
            "" => Edit::Remove("/description".to_owned()),
            own => Edit::Rewrite("/description".to_owned(), own.to_owned()),
        });
        let shared = described_arguments(tool).filter(|(passage, _)| self.all.contains(passage));
        let arguments = shared.map(|(_, it)| Edit::Remove(place(&it) + "/description"));
        description.into_iter().chain(arguments).collect()
    }

    /// The server, with each passage once at the end of its instructions.
    fn said_once(&self, server: &Arc<Server>) -> Arc<Server> {
        if self.in_order.is_empty() {
            return Arc::clone(server);
        }
        let line = |(name, text): &Passage| match name {
            Some(name) => format!("{name}: {text}"),
            None => (*text).to_owned(),
        };
        let own = server.instructions().map(str::to_owned);
        let lines: Vec<_> = own
            .into_iter()
            .chain(self.in_order.iter().map(line))
            .collect();
        let mut handshake = server.handshake.as_object().cloned().unwrap_or_default();
        handshake.insert("instructions".to_owned(), lines.join("\n").into());
        Arc::new(Server {
            handshake: handshake.into(),
            ..Server::clone(server)
        })
    }
}

fn sentences(tool: &Tool) -> impl Iterator<Item = &str> {
    tool.description()
        .unwrap_or_default()
        .split_sentence_bounds()
}

fn described_arguments(tool: &Tool) -> impl Iterator<Item = (Passage<'_>, Subschema<'_>)> {
    let schema = Schema::new(tool.input_schema().unwrap_or(&Value::Null));
    schema.walk_reachable().filter_map(|subschema| {
        let Role::Property(name) = subschema.role else {
            return None;
        };
        let text = subschema.get("description")?.as_str()?;
        Some(((Some(name), text), subschema))
    })
}
