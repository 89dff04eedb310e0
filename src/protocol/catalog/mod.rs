//! What a server serves, read leniently from its raw JSON. Nothing is dropped or repaired: an
//! accessor answers `None` for what is missing or mistyped, and the rules say what is wrong.

pub mod declarations;
pub mod header_parameters;
mod listing;
mod pager;
pub mod prompt;
mod server;
pub mod setup_snapshot;
mod shares;
pub mod snapshot;
mod tool;
pub mod translation;
pub mod uri_template;

use std::sync::Arc;

use crate::protocol::json::Parsed;

pub use listing::{List, ListPage, Listing, ListingEnd};
pub use pager::Pager;
pub use server::{Era, MODERN_REVISION, Server, ServerIdentity, Transport};
pub use shares::{in_shares, in_turns};
pub use tool::{Hint, Tool};

/// All that one server lists. It is cheap to clone, since its entries are shared.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Catalog {
    pub server: Arc<Server>,
    /// In served order, malformed entries included. Names may be missing or repeated, so a tool is
    /// identified by its index here.
    pub tools: Listing<Tool>,
    pub resources: Listing<Parsed>,
    pub templates: Listing<Parsed>,
    pub prompts: Listing<Parsed>,
}

impl Catalog {
    pub fn end(&self, list: List) -> &ListingEnd {
        match list {
            List::Tools => &self.tools.end,
            List::Resources => &self.resources.end,
            List::Templates => &self.templates.end,
            List::Prompts => &self.prompts.end,
        }
    }

    /// Whether the list holds all that the server has, which may be nothing.
    pub fn is_whole(&self, list: List) -> bool {
        match self.end(list) {
            ListingEnd::Complete => true,
            ListingEnd::NotAsked => self.server.capability(list.capability()).is_none(),
            other => other.is_unknown_method(),
        }
    }

    /// The first tool of that name, with its index.
    pub fn tool_named(&self, name: &str) -> Option<(usize, &Arc<Tool>)> {
        let mut tools = self.tools.entries.iter().enumerate();
        tools.find(|(_, tool)| tool.name() == Some(name))
    }
}
