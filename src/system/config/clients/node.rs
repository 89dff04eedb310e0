//! JSON with comments, TOML or YAML, as one tree that knows its lines.

use std::collections::HashSet;
use std::ops::Range;

use crate::base::i18n::Message;

/// A line, and what is wrong there. The line is never quoted, since it may hold a secret.
pub type Problem = (usize, Message);

#[derive(Clone)]
pub struct ConfigNode {
    /// The node's line, counted from 1. For a member, the line of its key.
    pub line: usize,
    /// The byte offset of the node, or of a member's key. Always 0 for YAML.
    pub(super) start: usize,
    /// The byte range of the node's value.
    pub(super) span: Range<usize>,
    pub(super) content: NodeContent,
}

#[derive(Clone)]
pub(super) enum NodeContent {
    Null,
    /// A string, or a number or a boolean as it is spelled.
    Text(String),
    List(Vec<ConfigNode>),
    Table(Vec<(String, ConfigNode)>),
}

impl ConfigNode {
    pub(super) fn on_line(line: usize, content: NodeContent) -> Self {
        Self {
            line,
            start: 0,
            span: 0..0,
            content,
        }
    }

    /// Whether a member is this keyword, in any case: YAML also writes `False`.
    pub fn says(&self, key: &str, text: &str) -> bool {
        self.get(key)
            .and_then(Self::text)
            .is_some_and(|own| own.eq_ignore_ascii_case(text))
    }

    /// A member that is not null.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let (_, node) = self.members()?.iter().find(|(name, _)| name == key)?;
        (!node.is_null()).then_some(node)
    }

    pub fn is_null(&self) -> bool {
        matches!(self.content, NodeContent::Null)
    }

    pub fn text(&self) -> Option<&str> {
        match &self.content {
            NodeContent::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn items(&self) -> Option<&[Self]> {
        match &self.content {
            NodeContent::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn members(&self) -> Option<&[(String, Self)]> {
        match &self.content {
            NodeContent::Table(members) => Some(members),
            _ => None,
        }
    }
}

impl NodeContent {
    /// Of two members with one name the later counts, as in the clients.
    pub(super) fn table(mut members: Vec<(String, ConfigNode)>) -> Self {
        let mut seen = HashSet::new();
        members.reverse();
        members.retain(|(name, _)| seen.insert(name.clone()));
        members.reverse();
        Self::Table(members)
    }
}
