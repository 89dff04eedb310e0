//! What is known of a set-up: every server that one client gives the model.

use std::sync::Arc;

use super::Launch;
use crate::base::i18n::Message;
use crate::judge::rules::FileLine;
use crate::judge::views::RealClient;
use crate::msg;
use crate::protocol::catalog::{Catalog, List, Tool};

#[derive(Clone, Debug, Default)]
pub struct SetupEvidence {
    /// The set-up's client. With none, the rules hold the set-up to every client whose view is known.
    pub client: Option<RealClient>,
    pub members: Vec<MemberEvidence>,
    /// The entries that the client does not use, since a nearer one has their name.
    pub shadowed: Vec<Arc<Launch>>,
}

#[derive(Clone, Debug, Default)]
pub struct MemberEvidence {
    /// The server's name in the client's config.
    pub entry: String,
    /// `None` for an entry that cannot be read.
    pub launch: Option<Arc<Launch>>,
    /// The catalog without the tools that are switched off. `None` until the server has been listed.
    pub catalog: Option<Arc<Catalog>>,
}

/// A tool that the model is offered.
#[derive(Clone, Copy)]
pub struct MemberTool<'a> {
    pub member: &'a MemberEvidence,
    pub name: &'a str,
    pub tool: &'a Tool,
}

impl SetupEvidence {
    pub fn clients(&self) -> Vec<RealClient> {
        self.client.map_or(RealClient::ALL.to_vec(), |it| vec![it])
    }

    pub fn tools(&self) -> impl Iterator<Item = MemberTool<'_>> {
        self.members.iter().flat_map(MemberEvidence::tools)
    }

    /// Names the servers whose tools are not all listed, if any, since finding nothing then proves nothing.
    pub fn unlisted(&self) -> Option<Message> {
        let is_whole = |it: &Arc<Catalog>| it.is_whole(List::Tools);
        let unlisted =
            (self.members.iter()).filter(|it| !it.catalog.as_ref().is_some_and(is_whole));
        let servers: Vec<_> = unlisted.map(|member| &member.entry).collect();
        (!servers.is_empty()).then(|| msg!("setup-unlisted", servers = servers))
    }
}

impl MemberEvidence {
    pub fn tools(&self) -> impl Iterator<Item = MemberTool<'_>> {
        let tools = self.catalog.iter().flat_map(|it| &it.tools.entries);
        tools.filter_map(|tool| {
            Some(MemberTool {
                member: self,
                name: tool.name()?,
                tool,
            })
        })
    }

    pub fn place(&self) -> Option<FileLine> {
        self.launch.as_ref()?.written_in.clone()
    }
}

impl MemberTool<'_> {
    /// The tool's name with its server's, such as `search (notes)`.
    pub fn label(&self) -> String {
        format!("{} ({})", self.name, self.member.entry)
    }

    pub fn is_beside(&self, other: &Self) -> bool {
        self.member.entry == other.member.entry
    }
}
