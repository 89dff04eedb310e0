//! One tool, as the model gets it.

use std::borrow::Cow;
use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value;

use super::alteration::{Alteration, AlterationKind};
use super::layout::{LaidOut, Layout};
use super::rewrite::Rewrite;
use crate::protocol::catalog::Tool;

#[derive(Clone, Debug)]
pub struct ToolView {
    /// `None` when the tool is dropped.
    pub seen: Option<Seen>,
    /// The changes made to the tool. For a dropped tool, this is only the cause.
    pub changes: Vec<Alteration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Intact,
    Altered,
    Dropped,
}

/// A tool as the model gets it. Whatever the client leaves alone is shared with the served tool.
#[derive(Clone, Debug)]
pub struct Seen {
    name: String,
    description: Option<String>,
    schema: Option<Value>,
    layout: Layout,
    served: Arc<Tool>,
}

impl ToolView {
    pub(super) fn dropped(cause: Alteration) -> Self {
        Self {
            seen: None,
            changes: vec![cause],
        }
    }

    pub(super) fn kept(
        served: &Arc<Tool>,
        name: String,
        renaming: Option<Alteration>,
        rewrite: Rewrite,
        layout: Layout,
    ) -> Self {
        let laid_out = served.input_schema().and_then(|it| layout.change(it));
        Self {
            changes: renaming
                .into_iter()
                .chain(rewrite.changes)
                .chain(laid_out)
                .collect(),
            seen: Some(Seen {
                name,
                description: rewrite.description,
                schema: rewrite.schema,
                layout,
                served: Arc::clone(served),
            }),
        }
    }

    /// A tool whose changes are all routine is intact.
    pub fn fate(&self) -> Fate {
        match self.seen {
            None => Fate::Dropped,
            Some(_) if self.changes.iter().all(|it| it.is_routine) => Fate::Intact,
            Some(_) => Fate::Altered,
        }
    }

    /// Why the tool is dropped.
    pub fn cause(&self) -> Option<&Alteration> {
        self.changes
            .iter()
            .find(|it| it.kind == AlterationKind::Dropped)
    }
}

impl Seen {
    /// The name that the model sees. For Codex, it is the name inside the server's namespace.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Every known client sends a description, which is empty where the server gave none.
    pub fn description(&self) -> Option<&str> {
        Some(
            self.description
                .as_deref()
                .or(self.served.description())
                .unwrap_or_default(),
        )
    }

    pub fn input_schema(&self) -> Cow<'_, Value> {
        match self.laid_out() {
            LaidOut(schema, Layout::AsItIs) => Cow::Borrowed(schema),
            other => Cow::Owned(serde_json::to_value(other).unwrap_or_default()),
        }
    }

    pub fn to_tool(&self) -> Tool {
        Tool::new(serde_json::to_value(self).unwrap_or_default())
    }

    pub(super) fn served(&self) -> &Tool {
        &self.served
    }

    fn laid_out(&self) -> LaidOut<'_> {
        let served = || &self.served.definition()["inputSchema"];
        LaidOut(self.schema.as_ref().unwrap_or_else(served), self.layout)
    }
}

impl Serialize for Seen {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(3))?;
        map.serialize_entry("name", self.name())?;
        map.serialize_entry("description", &self.description())?;
        map.serialize_entry("inputSchema", &self.laid_out())?;
        map.end()
    }
}
