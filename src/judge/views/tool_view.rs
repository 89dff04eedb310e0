//! One tool, as the model gets it.

use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::alteration::{Alteration, AlterationKind};
use super::rewrite::WrittenRewrite;
use crate::protocol::catalog::Tool;
use crate::protocol::json::Served;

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

/// A tool as the model gets it. A description that the client leaves alone is shared with the served tool.
#[derive(Clone, Debug)]
pub struct Seen {
    name: String,
    description: Option<String>,
    schema: Served,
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
        mut written: WrittenRewrite,
    ) -> Self {
        written.changes.splice(..0, renaming);
        Self {
            changes: written.changes,
            seen: Some(Seen {
                name,
                description: written.description,
                schema: written.schema,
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

    pub fn input_schema(&self) -> &Served {
        &self.schema
    }

    pub fn to_tool(&self) -> Tool {
        Tool::new(Served::of(self).unwrap_or_default())
    }

    pub(super) fn served(&self) -> &Tool {
        &self.served
    }
}

impl Serialize for Seen {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(3))?;
        map.serialize_entry("name", self.name())?;
        map.serialize_entry("description", &self.description())?;
        map.serialize_entry("inputSchema", &self.schema)?;
        map.end()
    }
}
