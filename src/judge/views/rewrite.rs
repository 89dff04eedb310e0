//! What a client does to one definition, leaving aside the tool's name and the rest of the list.

use std::borrow::Cow;

use serde_json::Value;

use super::alteration::AlterationKind::Dropped;
use super::alteration::{Alteration, Ground};
use super::difference;
use super::layout::{LaidOut, Layout};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::json::{Lookup, Served};

#[derive(Clone, Debug)]
pub enum Treatment<R = Rewrite> {
    Kept(R),
    Dropped(Alteration),
    /// The client refuses the list that holds this entry.
    ListLost(Alteration),
}

/// A client's changes to a tool that it keeps. A field that is `None` stays as served, and is not copied.
#[derive(Clone, Debug, Default)]
pub struct Rewrite {
    pub(super) description: Option<String>,
    pub(super) schema: Option<Value>,
    pub(super) changes: Vec<Alteration>,
}

/// A [`Rewrite`] whose schema is laid out and written, which takes far less memory than a parsed one.
#[derive(Debug)]
pub(super) struct WrittenRewrite {
    pub description: Option<String>,
    pub schema: Served,
    pub changes: Vec<Alteration>,
}

impl Treatment {
    pub(super) fn written(self, tool: &Tool, layout: Layout) -> Treatment<WrittenRewrite> {
        let mut rewrite = match self {
            Self::Kept(rewrite) => rewrite,
            Self::Dropped(cause) => return Treatment::Dropped(cause),
            Self::ListLost(cause) => return Treatment::ListLost(cause),
        };
        let served = tool.input_schema();
        rewrite
            .changes
            .extend(served.and_then(|it| layout.change(it)));
        let schema = rewrite.schema.as_ref().or(served).unwrap_or(&Value::Null);
        Treatment::Kept(WrittenRewrite {
            description: rewrite.description,
            // Parsed JSON can always be written.
            schema: Served::of(&LaidOut(schema, layout)).unwrap_or_default(),
            changes: rewrite.changes,
        })
    }

    /// The changes made to the tool. For one that is not kept, this is only the cause.
    pub fn changes(&self) -> &[Alteration] {
        match self {
            Self::Kept(rewrite) => &rewrite.changes,
            Self::Dropped(cause) | Self::ListLost(cause) => std::slice::from_ref(cause),
        }
    }

    pub(super) fn dropped(ground: Ground, pointer: impl Into<String>, message: Message) -> Self {
        Self::Dropped(Dropped.at(pointer, message).on(ground))
    }

    pub(super) fn hidden() -> Self {
        Self::dropped(Ground::Hidden, VISIBILITY, msg!("view-hidden"))
    }
}

pub(super) const VISIBILITY: &str = "/_meta/ui/visibility";

/// Whether the tool has a `_meta.ui.visibility` list that leaves out the model.
pub(super) fn is_for_apps_only(tool: &Tool) -> bool {
    let viewers = tool
        .definition()
        .at("_meta")
        .at("ui")
        .at("visibility")
        .as_array();
    viewers.is_some_and(|viewers| !viewers.iter().any(|it| it == "model"))
}

impl Rewrite {
    /// Takes `seen` as the schema, and notes each difference from `served`.
    pub(super) fn of_schema(served: &Value, seen: Cow<Value>) -> Self {
        match seen {
            Cow::Borrowed(_) => Self::default(),
            Cow::Owned(seen) => Self {
                description: None,
                changes: difference::between(served, &seen),
                schema: Some(seen),
            },
        }
    }
}
