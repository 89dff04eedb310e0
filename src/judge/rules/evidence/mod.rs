//! All that the rules may know, as data. An empty slot is evidence that nobody gathered.

mod asks;
mod call;
mod client_faults;
mod gate;
mod launch;
mod outline;
mod probes;
mod project;
mod reply;
mod setup;
mod tapped;
mod traffic;

use std::sync::Arc;

pub use asks::*;
pub use call::*;
pub use gate::*;
pub use launch::*;
pub use outline::*;
pub use probes::*;
pub use project::*;
pub use reply::*;
pub use tapped::*;
pub use traffic::*;

use super::RuleSettings;
use crate::base::i18n::Message;
use crate::judge::cost::{Costs, Tokenizer};
use crate::judge::diff::Diff;
use crate::judge::views::{ClientView, RealClient};
use crate::msg;
use crate::protocol::catalog::declarations::{Ceiling, Declarations};
use crate::protocol::catalog::translation::ListedTranslations;
use crate::protocol::catalog::{Catalog, List, ListingEnd, Server, Tool};
use crate::protocol::wire::Masker;
pub use setup::*;

/// What the rules judge, apart from frames, which the judge is shown once each. It is cheap to clone. The judge detects
/// a changed slot by its address, so do not rebuild the slots that have not changed.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    pub catalog: Arc<Catalog>,
    /// The descriptions that second listings gave.
    pub listed: Arc<ListedTranslations>,
    pub settings: Arc<RuleSettings>,
    pub tokenizer: Tokenizer,
    pub costs: Option<Arc<Costs>>,
    pub baseline: Option<Arc<Catalog>>,
    pub asks: Option<Arc<Asks>>,
    pub probes: Option<Arc<Probes>>,
    pub launch: Option<Arc<Launch>>,
    /// The file on which a code host shows the findings that name none, when there is no package file.
    pub server_file: Option<super::FileLine>,
    pub project: Option<Arc<Project>>,
    pub gate: Option<Arc<Gate>>,
    /// The masker, which knows the credentials that a live server was given. A stored file keeps none.
    pub masker: Option<Masker>,
    /// Set where a client other than ours drove the connection.
    pub tapped: Option<Arc<Tapped>>,
}

impl Evidence {
    pub fn server(&self) -> &Server {
        &self.catalog.server
    }

    /// The server's name in the client config that it was opened from.
    pub fn entry_name(&self) -> Option<&str> {
        self.launch.as_ref()?.entry.as_deref()
    }

    /// What clients put in front of the names of the server's tools.
    pub fn server_name(&self) -> &str {
        ClientView::server_name(&self.catalog, self.entry_name())
    }

    /// The client whose config declares the server, if we have a view of that client.
    pub fn declaring_client(&self) -> Option<RealClient> {
        RealClient::from_id(self.launch.as_ref()?.client?)
    }

    /// Each tool with its index.
    pub fn tools(&self) -> impl Iterator<Item = (usize, &Tool)> {
        self.catalog
            .tools
            .entries
            .iter()
            .map(Arc::as_ref)
            .enumerate()
    }

    /// Says that the server went away during a tapped client's calls.
    pub fn lost_calls(&self) -> Option<Message> {
        self.tapped.as_ref()?.lost_calls()
    }

    /// Why nothing can be said of the handshake, where a tapped client showed none.
    pub fn unseen_handshake(&self) -> Option<Message> {
        let tapped = self.tapped.as_ref()?;
        (!tapped.saw_handshake).then(|| msg!("verdict-client-no-handshake"))
    }

    /// Why nothing can be said of the tools, where a tapped client did not ask for them all.
    pub fn unasked_tools(&self) -> Option<Message> {
        self.unasked(List::Tools)
    }

    /// Why a rule that reads the handshake and every list cannot judge, where a tapped client skipped one of them.
    pub fn unseen_part(&self) -> Option<Message> {
        let unasked = || List::ALL.into_iter().find_map(|list| self.unasked(list));
        self.unseen_handshake().or_else(unasked)
    }

    pub fn unasked(&self, list: List) -> Option<Message> {
        let may_have_it = !self.tapped.as_ref()?.saw_handshake || !self.catalog.is_whole(list);
        match self.catalog.end(list) {
            ListingEnd::NotAsked if may_have_it => {
                Some(msg!("verdict-client-did-not-ask", method = list.method()))
            }
            ListingEnd::Limit(cause) => Some(cause.clone()),
            _ => None,
        }
    }

    /// The asks, if those of this rule were sent.
    pub fn asks_for(&self, rule: &str) -> Option<&Asks> {
        self.asks.as_deref().filter(|asks| asks.are_for(rule))
    }

    /// What a tool declares, in its definition or in the project's manifest.
    pub fn declarations<'a>(&'a self, tool: &'a Tool) -> Declarations<'a> {
        let entry = || self.project.as_ref()?.tool_entry(tool.name()?);
        Declarations::of_tool(tool, entry())
    }

    pub fn server_declarations(&self) -> Declarations<'_> {
        let manifest = self.project.as_ref().and_then(|project| project.mcp_json());
        Declarations::of_server(self.server(), manifest)
    }

    /// The ceilings in force: those of the settings, else those that the server declares.
    pub fn ceiling(&self) -> Ceiling {
        let (set, declared) = (self.settings.ceiling, self.server_declarations().ceiling());
        Ceiling {
            global: set.global.or(declared.global),
            per_tool: set.per_tool.or(declared.per_tool),
        }
    }

    /// The changes since `baseline`. Both sides are masked, so that a snapshot's masked credential is not a change.
    pub fn changes_since(&self, baseline: &Catalog) -> Diff {
        let masker = self.masker.clone().unwrap_or_default();
        Diff::between(&masker.catalog(baseline), &masker.catalog(&self.catalog))
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        fn same<T>(one: &Option<Arc<T>>, other: &Option<Arc<T>>) -> bool {
            one.as_ref().map(Arc::as_ptr) == other.as_ref().map(Arc::as_ptr)
        }
        let Self {
            catalog,
            listed,
            settings,
            tokenizer,
            costs,
            baseline,
            asks,
            probes,
            launch,
            // No rule reads `server_file`.
            server_file: _,
            project,
            gate,
            masker,
            tapped,
        } = self;
        Arc::ptr_eq(catalog, &other.catalog)
            && Arc::ptr_eq(listed, &other.listed)
            && Arc::ptr_eq(settings, &other.settings)
            && *tokenizer == other.tokenizer
            && same(costs, &other.costs)
            && same(baseline, &other.baseline)
            && same(asks, &other.asks)
            && same(probes, &other.probes)
            && same(launch, &other.launch)
            && same(project, &other.project)
            && same(gate, &other.gate)
            && masker.is_some() == other.masker.is_some()
            // No rule reads the tap's totals, which change with every call.
            && tapped.as_ref().map(|it| it.saw_handshake) == other.tapped.as_ref().map(|it| it.saw_handshake)
    }
}
