//! What is known of a connection that another client drove. That client chose what to ask for, so
//! what it never asked for says nothing about the server.

use std::sync::Arc;

use crate::base::i18n::Message;
use crate::judge::usage::{ToolUsage, Usage};
use crate::msg;
use crate::protocol::catalog::{Catalog, List, ListingEnd};

const NAMES_SHOWN: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tapped {
    /// The tap's name.
    pub name: String,
    pub client: Option<TappedClient>,
    /// False where the client skipped the handshake, or the tap began after it.
    pub saw_handshake: bool,
    /// In how many places frames are missing.
    pub gaps: usize,
    /// How many connections `usage` covers.
    pub connections: usize,
    pub usage: Arc<Usage>,
}

/// The tapped client, as it named itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TappedClient {
    pub name: String,
    pub version: Option<String>,
}

impl Tapped {
    /// The client's name and version, such as `claude-code 2.1.0`.
    pub fn client_title(&self) -> Message {
        match &self.client {
            Some(TappedClient {
                name,
                version: Some(version),
            }) => Message::verbatim(format!("{name} {version}")),
            Some(client) => Message::verbatim(&client.name),
            None => msg!("usage-unnamed-client"),
        }
    }

    /// Whether the server may have tools that the client never asked for.
    pub fn never_listed(&self, catalog: &Catalog) -> bool {
        let may_have_tools = !self.saw_handshake || !catalog.is_whole(List::Tools);
        catalog.tools.end == ListingEnd::NotAsked && may_have_tools
    }

    /// The words shown in place of the figures of a tool that has no call.
    pub fn no_calls(&self) -> Message {
        match self.gaps {
            0 => msg!("usage-never-called"),
            _ => msg!("usage-no-call-seen"),
        }
    }

    /// The warnings, then the other remarks that a reader needs beside the usage figures.
    pub fn remarks(&self, catalog: &Catalog) -> Vec<Message> {
        let open = self.concerned(|_, usage| usage.open);
        let remarks = [
            open.map(|(count, tools)| msg!("usage-open", count = count, tools = tools)),
            (!self.saw_handshake).then(|| msg!("usage-no-handshake")),
        ];
        let warnings = self.warnings(catalog).into_iter();
        warnings.chain(remarks.into_iter().flatten()).collect()
    }

    /// The remarks that tell of something wrong, the gravest first.
    pub fn warnings(&self, catalog: &Catalog) -> Vec<Message> {
        let is_listed = catalog.tools.end == ListingEnd::Complete;
        let unknown = self.concerned(|tool, usage| match catalog.tool_named(tool) {
            None if is_listed => usage.calls,
            _ => 0,
        });
        let warnings = [
            self.lost_calls(),
            self.never_listed(catalog)
                .then(|| msg!("usage-never-listed")),
            (self.gaps > 0).then(|| msg!("usage-gaps", count = self.gaps)),
            self.concerned(|_, usage| usage.abandoned)
                .map(|(count, tools)| msg!("usage-abandoned", count = count, tools = tools)),
            self.concerned(|_, usage| usage.invalid)
                .map(|(count, tools)| msg!("usage-invalid", count = count, tools = tools)),
            unknown.map(|(count, tools)| msg!("usage-unknown", count = count, tools = tools)),
        ];
        warnings.into_iter().flatten().collect()
    }

    /// Says that the server went away during calls, which fails a check whatever the rules found.
    pub fn lost_calls(&self) -> Option<Message> {
        let (count, tools) = self.concerned(|_, usage| usage.lost)?;
        Some(msg!("usage-lost", count = count, tools = tools))
    }

    /// The sum of `count` over the tools, and the names of those that add to it.
    fn concerned(&self, count: impl Fn(&str, &ToolUsage) -> usize) -> Option<(usize, String)> {
        let counts = (self.usage.called()).map(|(tool, usage)| (tool, count(tool, usage)));
        let (mut tools, counts): (Vec<_>, Vec<_>) = counts.filter(|(_, it)| *it > 0).unzip();
        if tools.len() > NAMES_SHOWN {
            tools.truncate(NAMES_SHOWN);
            tools.push("…");
        }
        (!tools.is_empty()).then(|| (counts.iter().sum(), tools.join(", ")))
    }
}
