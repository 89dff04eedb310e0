//! What the operator entered, as a tree. Only the schema says what it means.

use serde_json::Value;

use crate::protocol::schema::pointer;

/// A loaded list or object with more children than this stays one piece of JSON: nobody edits a
/// thousand rows, and each would be resolved on every key.
const MOST_LOADED_CHILDREN: usize = 500;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct DraftNode {
    pub content: Content,
    /// The alternative that was picked by hand.
    pub variant: Option<usize>,
    /// The node's rows are shown although it holds nothing yet.
    pub opened: bool,
    /// The members typed for another branch of a union, kept for when that branch comes back.
    pub parked: Vec<(String, DraftNode)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Content {
    #[default]
    Untouched,
    /// Unset on purpose: not even a default is sent.
    Omitted,
    /// As typed; the field's type says how it is read.
    Text(String),
    /// A value that was chosen or loaded, and is sent as it is.
    Literal(Value),
    /// The whole form, as JSON text.
    Raw(String),
    List(Vec<DraftNode>, ValueOrigin),
    Object(Vec<(String, DraftNode)>, ValueOrigin),
}

/// How a list or an object came to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ValueOrigin {
    /// Made only to hold a child, and sent only if a child is.
    Implied,
    /// Asked for, and so sent even when empty.
    Wanted,
    /// Loaded from a value: sent even when empty, with its members in their own order and not the schema's.
    Loaded,
    /// Like `Loaded`, and no default is filled in.
    Exact,
}

pub(super) static UNTOUCHED: DraftNode = DraftNode {
    content: Content::Untouched,
    variant: None,
    opened: false,
    parked: Vec::new(),
};

impl DraftNode {
    pub fn holding(content: Content) -> Self {
        Self {
            content,
            ..Self::default()
        }
    }

    pub fn load(value: &Value, origin: ValueOrigin) -> Self {
        Self::holding(Content::load(value, origin))
    }

    /// Whether the operator put something in this node.
    pub fn is_touched(&self) -> bool {
        match &self.content {
            Content::Untouched | Content::Omitted => false,
            Content::List(items, ValueOrigin::Implied) => {
                items.iter().any(|item| item.is_touched() || item.opened)
            }
            Content::Object(members, ValueOrigin::Implied) => {
                members.iter().any(|(_, member)| member.is_touched())
            }
            _ => true,
        }
    }

    pub fn members(&self) -> &[(String, DraftNode)] {
        match &self.content {
            Content::Object(members, _) => members,
            _ => &[],
        }
    }

    pub fn items(&self) -> &[DraftNode] {
        match &self.content {
            Content::List(items, _) => items,
            _ => &[],
        }
    }

    pub fn origin(&self) -> ValueOrigin {
        match self.content {
            Content::List(_, origin) | Content::Object(_, origin) => origin,
            _ => ValueOrigin::Implied,
        }
    }

    pub fn find_mut(&mut self, path: &str) -> Option<&mut Self> {
        pointer::segments(path).try_fold(self, |node, segment| match &mut node.content {
            Content::List(items, _) => items.get_mut(pointer::index(&segment)?),
            Content::Object(members, _) => {
                let found = members.iter_mut().find(|(name, _)| *name == segment);
                found.map(|(_, member)| member)
            }
            _ => None,
        })
    }
}

impl Content {
    pub fn load(value: &Value, origin: ValueOrigin) -> Self {
        match value {
            Value::Array(items) if items.len() > MOST_LOADED_CHILDREN => {
                Self::Literal(value.clone())
            }
            Value::Object(members) if members.len() > MOST_LOADED_CHILDREN => {
                Self::Literal(value.clone())
            }
            _ => Self::spread(value, origin),
        }
    }

    /// Like [`Self::load`], but gives each child a node however many there are.
    pub fn spread(value: &Value, origin: ValueOrigin) -> Self {
        let load = |child| DraftNode::load(child, origin);
        match value {
            Value::Array(items) => Self::List(items.iter().map(load).collect(), origin),
            Value::Object(members) => {
                let members = members.iter().map(|(name, it)| (name.clone(), load(it)));
                Self::Object(members.collect(), origin)
            }
            scalar => Self::Literal(scalar.clone()),
        }
    }
}
