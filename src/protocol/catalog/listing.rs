use std::sync::Arc;

use serde_json::{Map, Value};

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::content;

/// The four list methods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum List {
    Tools,
    Resources,
    Templates,
    Prompts,
}

impl List {
    pub const ALL: [Self; 4] = [Self::Tools, Self::Resources, Self::Templates, Self::Prompts];

    pub fn of_method(method: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|list| list.method() == method)
    }

    pub fn method(self) -> &'static str {
        match self {
            Self::Tools => "tools/list",
            Self::Resources => "resources/list",
            Self::Templates => "resources/templates/list",
            Self::Prompts => "prompts/list",
        }
    }

    /// The member of the result that holds the entries.
    pub fn member(self) -> &'static str {
        match self {
            Self::Templates => "resourceTemplates",
            other => other.capability(),
        }
    }

    pub fn capability(self) -> &'static str {
        match self {
            Self::Tools => "tools",
            Self::Resources | Self::Templates => "resources",
            Self::Prompts => "prompts",
        }
    }
}

/// All the pages of one list method.
#[derive(Debug, PartialEq)]
pub struct Listing<T> {
    pub entries: Vec<Arc<T>>,
    pub pages: Vec<ListPage>,
    pub end: ListingEnd,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ListPage {
    /// The cursor that asked for this page.
    pub cursor: Option<String>,
    pub entry_count: usize,
    /// The result without its entries: `nextCursor`, `ttlMs`, `_meta` and the like.
    pub rest: Map<String, Value>,
}

/// Why there are no more pages. The entries so far are kept in every case.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum ListingEnd {
    #[default]
    NotAsked,
    Complete,
    RepeatedCursor(String),
    /// We reached one of our own limits, which the message names.
    Limit(Message),
    /// The server's JSON-RPC error, as served.
    Refused(Value),
    /// The result holds no list where the entries belong.
    Malformed(Message),
    /// No usable reply came.
    Failed(Message),
}

impl ListingEnd {
    /// A sentence on why the list stopped short, if it did.
    pub fn problem(&self, list: List) -> Option<Message> {
        let cause = match self {
            Self::NotAsked | Self::Complete => return None,
            Self::RepeatedCursor(cursor) => msg!("catalog-cursor-repeats", cursor = cursor),
            Self::Refused(error) => content::error_summary(error),
            Self::Limit(cause) | Self::Malformed(cause) | Self::Failed(cause) => cause.clone(),
        };
        Some(msg!(
            "catalog-list-stopped",
            method = list.method(),
            cause = cause
        ))
    }

    /// Whether the server said that it has no such list.
    pub fn is_unknown_method(&self) -> bool {
        matches!(self, Self::Refused(error) if error["code"] == -32601)
    }
}

impl<T> Listing<T> {
    /// A list that came whole, with no record of its pages.
    pub fn complete(entries: impl IntoIterator<Item = impl Into<T>>) -> Self {
        Self {
            entries: entries.into_iter().map(|it| Arc::new(it.into())).collect(),
            pages: Vec::new(),
            end: ListingEnd::Complete,
        }
    }
}

// `Default` and `Clone` are written by hand, since deriving them would demand them of `T`.
impl<T> Default for Listing<T> {
    fn default() -> Self {
        Self {
            end: ListingEnd::NotAsked,
            ..Self::complete(Vec::<T>::new())
        }
    }
}

impl<T> Clone for Listing<T> {
    fn clone(&self) -> Self {
        Self {
            entries: self.entries.clone(),
            pages: self.pages.clone(),
            end: self.end.clone(),
        }
    }
}
