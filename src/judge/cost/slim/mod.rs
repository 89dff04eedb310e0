//! Definitions with less in them. Edits are found in what is served, and made to a copy.

mod nullable;
mod repeated_subschemas;
mod repeated_text;

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::{Catalog, Listing, Tool};
use crate::protocol::schema::{Dialect, Schema, Subschema, SubschemaRole, pointer};
use repeated_subschemas::FirstCopies;
use repeated_text::RepeatedText;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cut {
    UnusedDefinitions,
    GeneratedTitles,
    SchemaKeyword,
    RepeatedSubschemas,
    NullableOptionals,
    SharedSubschemas,
    RepeatedText,
}

impl Cut {
    pub const ALL: [Self; 7] = [
        Self::UnusedDefinitions,
        Self::GeneratedTitles,
        Self::SchemaKeyword,
        Self::RepeatedSubschemas,
        Self::NullableOptionals,
        Self::SharedSubschemas,
        Self::RepeatedText,
    ];
    /// The cuts that take nothing from what a model or a validator needs.
    pub const LOSSLESS: [Self; 4] = [
        Self::UnusedDefinitions,
        Self::GeneratedTitles,
        Self::SchemaKeyword,
        Self::RepeatedSubschemas,
    ];

    pub fn title(self) -> Message {
        match self {
            Self::UnusedDefinitions => msg!("cost-cut-unused"),
            Self::GeneratedTitles => msg!("cost-cut-titles"),
            Self::SchemaKeyword => msg!("cost-cut-schema"),
            Self::RepeatedSubschemas => msg!("cost-cut-inlined"),
            Self::NullableOptionals => msg!("cost-cut-nullable"),
            Self::SharedSubschemas => msg!("cost-cut-shared"),
            Self::RepeatedText => msg!("cost-cut-repeats"),
        }
    }

    pub fn advice(self) -> Message {
        match self {
            Self::UnusedDefinitions => msg!("cost-cut-unused-advice"),
            Self::GeneratedTitles => msg!("cost-cut-titles-advice"),
            Self::SchemaKeyword => msg!("cost-cut-schema-advice"),
            Self::RepeatedSubschemas => msg!("cost-cut-inlined-advice"),
            Self::NullableOptionals => msg!("cost-cut-nullable-advice"),
            Self::SharedSubschemas => msg!("cost-cut-shared-advice"),
            Self::RepeatedText => msg!("cost-cut-repeats-advice"),
        }
    }
}

/// The prose and the subschemas that several tools repeat.
#[derive(Default)]
struct Repeats<'a> {
    text: RepeatedText<'a>,
    subschemas: FirstCopies<'a>,
}

/// The catalog after `cuts`. A tool that loses nothing is shared with the original.
pub(super) fn slimmed(catalog: &Catalog, cuts: &[Cut]) -> Catalog {
    let mut repeats = Repeats::default();
    if cuts.contains(&Cut::RepeatedText) {
        repeats.text = RepeatedText::of(catalog);
    }
    if cuts.contains(&Cut::SharedSubschemas) {
        repeats.subschemas = FirstCopies::of(catalog);
    }
    let slim = |tool: &Arc<Tool>| {
        let slimmer = edited(tool, cuts, &repeats);
        slimmer.map_or_else(|| Arc::clone(tool), Arc::new)
    };
    Catalog {
        server: repeats.text.said_once(&catalog.server),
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

/// A change to a definition. Each variant holds the pointer of the member concerned.
enum DefinitionEdit {
    Remove(String),
    /// Removes a definition, and its `$defs` too once that is empty.
    RemoveDefinition(String),
    Replace(String, Value),
}

impl DefinitionEdit {
    fn apply(&self, definition: &mut Value) -> Option<()> {
        let at = match self {
            Self::Replace(at, value) => {
                definition.pointer_mut(at)?.clone_from(value);
                return Some(());
            }
            Self::Remove(at) | Self::RemoveDefinition(at) => at,
        };
        let (parent, key) = pointer::split(at)?;
        let members = definition.pointer_mut(parent)?.as_object_mut()?;
        members.shift_remove(&*key);
        if members.is_empty() && matches!(self, Self::RemoveDefinition(_)) {
            Self::Remove(parent.to_owned()).apply(definition)?;
        }
        Some(())
    }
}

/// Gives a schema another form, or `None` if it finds nothing to change.
type Reshaping = fn(&Value) -> Option<Value>;

fn edited(tool: &Tool, cuts: &[Cut], repeats: &Repeats) -> Option<Tool> {
    let schema = Schema::new(tool.input_schema().unwrap_or(&Value::Null));
    let mut edits = Vec::new();
    for cut in cuts {
        match cut {
            Cut::UnusedDefinitions => {
                let unused = schema.unused_definitions();
                edits.extend(
                    unused
                        .iter()
                        .map(place)
                        .map(DefinitionEdit::RemoveDefinition),
                );
            }
            Cut::GeneratedTitles => {
                let titled = schema
                    .walk_reachable()
                    .filter(|it| has_generated_title(it, tool));
                edits.extend(titled.map(|it| DefinitionEdit::Remove(place(&it) + "/title")));
            }
            Cut::SchemaKeyword if reads_the_same_by_default(&schema) => {
                edits.push(DefinitionEdit::Remove("/inputSchema/$schema".to_owned()));
            }
            Cut::SchemaKeyword | Cut::RepeatedSubschemas | Cut::NullableOptionals => {}
            Cut::RepeatedText => edits.extend(repeats.text.edits(tool)),
            Cut::SharedSubschemas => edits.extend(repeats.subschemas.edits(tool)),
        }
    }
    let mut slim = (!edits.is_empty()).then(|| tool.definition().clone());
    if let Some(definition) = &mut slim {
        for edit in edits {
            edit.apply(definition);
        }
    }
    // These two move subschemas, so each reads what the cuts before it have left.
    let reshapings: [(Cut, Reshaping); 2] = [
        (Cut::NullableOptionals, nullable::without_null),
        (Cut::RepeatedSubschemas, repeated_subschemas::hoisted),
    ];
    for (_, reshape) in reshapings.iter().filter(|(cut, _)| cuts.contains(cut)) {
        if let Some(schema) = reshape(&slim.as_ref().unwrap_or(tool.definition())["inputSchema"]) {
            slim.get_or_insert_with(|| tool.definition().clone())["inputSchema"] = schema;
        }
    }
    slim.map(Tool::new)
}

fn place(subschema: &Subschema) -> String {
    format!("/inputSchema{}", subschema.pointer())
}

/// Whether the title only repeats the name of its field, definition or tool, as generators write it.
fn has_generated_title(subschema: &Subschema, tool: &Tool) -> bool {
    let Some(title) = subschema.get("title").and_then(Value::as_str) else {
        return false;
    };
    let letters = |text: &str| -> String {
        let letters = text.chars().filter(|it| it.is_alphanumeric());
        letters.flat_map(char::to_lowercase).collect()
    };
    match (subschema.role, tool.name()) {
        (SubschemaRole::Property(name) | SubschemaRole::Definition(name), _) => {
            letters(title) == letters(name)
        }
        (SubschemaRole::Root, Some(name)) => {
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
                // These keywords apply in only one of the two dialects, and the other ignores them.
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
