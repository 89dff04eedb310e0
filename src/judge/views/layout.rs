//! What a client does to the root of every schema. It is applied while the schema is written out, so
//! that none is copied for it.

use std::sync::LazyLock;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Map, Value, json};

use super::alteration::Alteration;
use super::alteration::AlterationKind::{Added, Replaced};
use crate::msg;
use crate::protocol::json::Lookup;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    AsItIs,
    /// The TypeScript SDK puts the members that it knows first.
    KnownFirst,
    /// Like `KnownFirst`, with the argument that Gemini CLI adds.
    WithWaitArgument,
    /// As `KnownFirst`, with `additionalProperties: false`.
    Closed,
}

const KNOWN: [&str; 3] = ["type", "properties", "required"];
const WAIT: &str = "wait_for_previous";
const OTHERS: &str = "additionalProperties";

static WAIT_SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    let description = "Set to true to wait for all previously requested tools in this turn to complete before starting. \
        Set to false (or omit) to run in parallel. Use true when this tool depends on the output of previous tools.";
    json!({"type": "boolean", "description": description})
});

impl Layout {
    pub fn change(self, schema: &Value) -> Option<Alteration> {
        let wait = "/inputSchema/properties/wait_for_previous";
        let others = "/inputSchema/additionalProperties";
        match self {
            Self::AsItIs | Self::KnownFirst => None,
            Self::WithWaitArgument => Some(match schema.at("properties").member(WAIT) {
                None => Added.at(wait, msg!("view-wait-added")).routine(),
                Some(_) => Replaced.at(wait, msg!("view-wait-replaced")),
            }),
            Self::Closed => match schema.member(OTHERS) {
                None => Some(Added.at(others, msg!("view-closed")).routine()),
                Some(Value::Bool(false)) => None,
                Some(_) => Some(Replaced.at(others, msg!("view-closed"))),
            },
        }
    }
}

pub(super) struct LaidOut<'a>(pub &'a Value, pub Layout);

impl Serialize for LaidOut<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(schema, layout) = *self;
        let Some(root) = schema.as_object().filter(|_| layout != Layout::AsItIs) else {
            return schema.serialize(serializer);
        };
        let known = KNOWN
            .into_iter()
            .filter_map(|key| Some((key, root.member(key)?)));
        let members = root.iter().map(|(key, value)| (key.as_str(), value));
        let rest = members.filter(|(key, _)| !KNOWN.contains(key));
        let none = Value::Object(Map::new());
        let lacks_properties = layout != Layout::KnownFirst && root.member("properties").is_none();
        let members = known
            .chain(rest)
            .chain(lacks_properties.then_some(("properties", &none)))
            .chain(
                (layout == Layout::Closed && root.member(OTHERS).is_none())
                    .then_some((OTHERS, &none)),
            );
        let mut map = serializer.serialize_map(None)?;
        for (key, value) in members {
            match (layout, key) {
                (Layout::WithWaitArgument, "properties") => {
                    map.serialize_entry(key, &WithWait(value))?
                }
                (Layout::Closed, OTHERS) => map.serialize_entry(key, &false)?,
                _ => map.serialize_entry(key, value)?,
            }
        }
        map.end()
    }
}

struct WithWait<'a>(&'a Value);

impl Serialize for WithWait<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let own = self.0.as_object().into_iter().flatten();
        let own = own.map(|(name, schema)| (name.as_str(), schema));
        let own = own.filter(|(name, _)| *name != WAIT);
        serializer.collect_map(own.chain([(WAIT, &*WAIT_SCHEMA)]))
    }
}
