//! What the official TypeScript SDK refuses, on behalf of the clients that are built on it.

use std::borrow::Cow;

use serde_json::Value;

use super::alteration::AlterationKind::Dropped;
use super::alteration::{Alteration, Ground};
use super::javascript;
use super::message_shapes::MemberShape::{Flag, ListOf, MapOf, Record, Such, Text, Word};
use super::message_shapes::{EXECUTION, MemberShape, NullMember, OBJECT, TEXTS, TOOL, refusal};
use super::passed_on::{BlockShapes, ResultInClient, ResultShapes};
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::content::STRUCTURED;
use crate::protocol::json::{Lookup, pointer};
use crate::protocol::schema::Schema;

const SCHEMA: MemberShape = Record(
    &[("type", Word(&["object"]))],
    &[
        (
            "properties",
            MapOf(&Such(|it| it.is_object() || it.is_array())),
        ),
        ("required", TEXTS),
    ],
);
const INPUT: MemberShape = Record(&[("inputSchema", SCHEMA)], &[("execution", EXECUTION)]);
const OUTPUT: MemberShape = Record(&[], &[("outputSchema", SCHEMA)]);

const ANNOTATIONS: MemberShape = Record(
    &[],
    &[
        ("audience", ListOf(&Word(&["user", "assistant"]))),
        (
            "priority",
            Such(|it| it.as_f64().is_some_and(|it| (0.0..=1.0).contains(&it))),
        ),
    ],
);
pub(super) const RESULT: ResultShapes = ResultShapes {
    null: NullMember::Fault,
    result: Record(
        &[],
        &[
            ("content", Such(Value::is_array)),
            ("structuredContent", OBJECT),
            ("isError", Flag),
            ("_meta", OBJECT),
        ],
    ),
    blocks: BlockShapes {
        any: Record(&[], &[("annotations", ANNOTATIONS), ("_meta", OBJECT)]),
        media: Record(&[("data", Such(is_base64)), ("mimeType", Text)], &[]),
    },
};

fn is_base64(data: &Value) -> bool {
    let is_allowed = |byte: u8| {
        byte.is_ascii_alphanumeric() || byte.is_ascii_whitespace() || b"+/=".contains(&byte)
    };
    data.as_str()
        .is_some_and(|data| data.bytes().all(is_allowed))
}

/// A schema as version 1 parses it. It copies the root and its `properties`, and leaves `__proto__` out of both.
pub(super) fn parsed_schema(served: &Value) -> Cow<'_, Value> {
    let mut schema = javascript::reparsed(served);
    for (at, object) in [("", served), ("/properties", served.at("properties"))] {
        if object.member("__proto__").is_some()
            && let Some(Value::Object(members)) = schema.to_mut().pointer_mut(at)
        {
            members.shift_remove("__proto__");
        }
    }
    schema
}

/// Why version 1 refuses the list that holds `tool`, its output schema aside.
pub(super) fn input_refusal(tool: &Tool) -> Option<Alteration> {
    refusal(&[TOOL, INPUT], tool.definition(), NullMember::Fault)
        .map(|it| with_its_ground(tool, it))
}

pub(super) fn output_refusal(tool: &Tool) -> Option<Alteration> {
    refusal(&[OUTPUT], tool.definition(), NullMember::Fault).map(|it| with_its_ground(tool, it))
}

/// Marks the refusal of a boolean schema as such: a boolean is valid, so the server is not at fault.
fn with_its_ground(tool: &Tool, refusal: Alteration) -> Alteration {
    let is_property =
        pointer::split(&refusal.pointer).is_some_and(|(parent, _)| parent.ends_with("/properties"));
    match tool.definition().pointer(&refusal.pointer) {
        Some(Value::Bool(_)) if is_property => refusal.on(Ground::BooleanSchema),
        _ => refusal,
    }
}

/// Why version 1 refuses a result. It also checks the result against the tool's output schema.
pub(super) fn result_refusal(called: &ResultInClient) -> Option<Alteration> {
    let execution = called.tool.map(|it| &it.definition()["execution"]);
    if execution.is_some_and(|it| it["taskSupport"] == "required") {
        return Some(Dropped.at("", msg!("view-result-task")));
    }
    called.refusal(&RESULT).or_else(|| {
        let schema = called.tool?.output_schema()?;
        let Some(structured) = called.structured() else {
            return (!called.is_error())
                .then(|| Dropped.at(STRUCTURED, msg!("view-result-no-data")));
        };
        let data = (!structured.is_heavy()).then(|| structured.to_value())?;
        let validation = Schema::new(schema).validate(&data);
        let at = format!("{STRUCTURED}{}", validation.violations().first()?.pointer);
        Some(Dropped.at(at, msg!("view-result-off-schema")))
    })
}
