//! Claude Code. All of this was measured, since its source is not published.

mod flattening;
mod results;
mod texts;

use std::borrow::Cow;

use serde_json::Value;

use super::alteration::AlterationKind::{Added, Dropped, Replaced};
use super::alteration::{Alteration, Ground};
use super::layout::Layout;
use super::message_shapes::MemberShape::{Record, Such, Text, Word};
use super::message_shapes::{
    EXECUTION, MemberShape, NullMember, OBJECT, TEXTS, TOOL, refusal, refusal_at,
};
use super::profile::{Clash, ListReading, Profile};
use super::rewrite::{Rewrite, Treatment};
use super::{difference, javascript};
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::json::{Lookup, pointer};
use crate::protocol::schema::Schema;
use flattening::{VariantMerging, flatten};

pub(super) static PROFILE: Profile = Profile {
    id: "claude-code",
    name: "Claude Code",
    version: "2.1.358",
    tool_name: texts::tool_name,
    clash: Clash::FirstStays,
    longest_name: Some(128),
    treat,
    layout: Layout::KnownFirst,
    paging: ListReading {
        reads_every_page: true,
        takes_null_cursor: true,
    },
    instructions: texts::instructions,
    result: results::pass_on,
};

const DRAFT_2020: &str = "https://json-schema.org/draft/2020-12/schema";
const SCHEMAS: MemberShape = Record(
    &[(
        "inputSchema",
        Record(
            &[("type", Word(&["object"]))],
            &[("properties", Such(Value::is_object)), ("required", TEXTS)],
        ),
    )],
    &[
        ("outputSchema", Record(&[], &[("$schema", Text)])),
        ("execution", EXECUTION),
        ("_meta", Record(&[], &[("ui", OBJECT)])),
    ],
);

/// Whether the tool asks to be sent whole from the start.
pub(super) fn is_always_loaded(tool: &Tool) -> bool {
    tool.definition().at("_meta").at("anthropic/alwaysLoad") == true
}

fn treat(tool: &Tool) -> Treatment {
    let definition = tool.definition();
    if let Some(cause) = refusal(&[TOOL, SCHEMAS], definition, NullMember::Absent) {
        return Treatment::Dropped(cause);
    }
    match definition.at("_meta").at("ui").at("visibility") {
        Value::Null => {}
        Value::Array(viewers) if viewers.iter().any(|it| it == "model") => {}
        _ => return Treatment::hidden(),
    }
    rewrite(tool).map_or_else(Treatment::Dropped, Treatment::Kept)
}

fn rewrite(tool: &Tool) -> Result<Rewrite, Alteration> {
    let served = tool.definition().at("inputSchema");
    let mut schema = texts::cleaned_json(javascript::reparsed(served));
    let mut description = texts::cleaned(tool.description().unwrap_or_default());
    if tool.served().json().has_lone_surrogate() {
        schema = texts::without_halves(schema);
        if description.contains(texts::HALF) {
            description = description.replace(texts::HALF, "").into();
        }
    }
    if schema
        .as_object()
        .is_some_and(|root| root.values().any(Value::is_null))
        && let Some(root) = schema.to_mut().as_object_mut()
    {
        root.retain(|_, value| !value.is_null());
    }
    let mut changes = match &schema {
        Cow::Borrowed(_) => Vec::new(),
        Cow::Owned(seen) => difference::between(served, seen),
    };
    if matches!(description, Cow::Owned(_)) {
        changes.push(Replaced.at("/description", msg!("view-text-cleaned")));
    }
    let flat = match flatten(&schema, VariantMerging::Union)? {
        // Claude Code tries again with less before it gives the tool up.
        Some(flat) if schema_refusal(&flat.schema).is_some() => {
            flatten(&schema, VariantMerging::FirstOnly)?
        }
        flat => flat,
    };
    if let Some(flat) = flat {
        changes.extend(flat.changes);
        changes.push(Added.at("/description", msg!("view-note-added", note = &flat.note)));
        description = match description.is_empty() {
            true => flat.note.into(),
            false => format!("{}\n\n{description}", flat.note).into(),
        };
        schema = Cow::Owned(flat.schema);
    }
    if let Some(cause) = schema_refusal(&schema) {
        return Err(cause);
    }
    let description = texts::shortened(description, "/description", &mut changes);
    Ok(Rewrite {
        description: (Some(&*description) != tool.description()).then(|| description.into_owned()),
        schema: matches!(schema, Cow::Owned(_)).then(|| schema.into_owned()),
        changes,
    })
}

fn schema_refusal(schema: &Value) -> Option<Alteration> {
    let mut arguments = schema.at("properties").as_object().into_iter().flatten();
    if let Some((name, _)) = arguments.find(|(name, _)| !texts::is_argument_name(name)) {
        let at = pointer::join("/inputSchema/properties", name);
        return Some(
            Dropped
                .at(at, msg!("view-argument-name", name = name))
                .on(Ground::ArgumentName),
        );
    }
    // A schema that declares another dialect is not checked at all.
    let is_2020 = |dialect: &Value| {
        dialect
            .as_str()
            .is_some_and(|it| it.strip_suffix('#').unwrap_or(it) == DRAFT_2020)
    };
    if !schema.member("$schema").is_none_or(is_2020)
        || Schema::new(schema).is_plainly_valid()
        || jsonschema::draft202012::meta::is_valid(schema)
    {
        return None;
    }
    let fault = jsonschema::draft202012::meta::validate(schema).err()?;
    let mut cause = refusal_at(schema, fault.instance_path().to_string());
    cause.pointer.insert_str(0, "/inputSchema");
    Some(cause)
}
