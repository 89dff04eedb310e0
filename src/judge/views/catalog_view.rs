//! A whole server as one client shows it: each tool's treatment, then what depends on the list.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};

use super::alteration::AlterationKind::{Dropped, Removed, Renamed};
use super::alteration::{Alteration, Ground};
use super::client::RealClient;
use super::difference::quote;
use super::profile::Clash;
use super::rewrite::{Treatment, WrittenRewrite};
use super::tool_view::{Fate, Seen, ToolView};
use super::{codex, opencode};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::{Catalog, Tool, in_shares};

#[derive(Clone, Debug)]
pub struct ClientView {
    pub client: RealClient,
    /// The server's name in the client.
    pub server: String,
    /// One view for each served entry, in the same order.
    pub tools: Vec<Arc<ToolView>>,
    /// Why the client lists none of the server's tools, if that is so.
    pub lost: Option<LostList>,
    pub instructions: InstructionsView,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LostList {
    /// The first entry at fault, or `None` where the fault is the page's.
    pub tool: Option<usize>,
    /// That entry's name, if it has one.
    pub name: Option<String>,
    pub pointer: String,
    pub message: Message,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InstructionsView {
    pub seen: Option<String>,
    pub changes: Vec<Alteration>,
}

impl ClientView {
    /// `server` is the name of the server's config entry. With none, the name that the server gives itself is used.
    pub fn of(client: RealClient, catalog: &Catalog, server: Option<&str>) -> Self {
        let refused_name = server.and_then(|name| client.entry_refusal(name));
        let server = Self::server_name(catalog, server).to_owned();
        let entries = &catalog.tools.entries;
        let read: Vec<&Tool> = entries
            .iter()
            .take(client.tools_read(catalog))
            .map(|it| &**it)
            .collect();
        let mut treatments = in_shares(&read, |share| {
            let treat = |tool: &&Tool| client.treat(tool).written(tool, client.profile().layout);
            share.iter().map(treat).collect()
        });
        for (index, cause) in client.output_schema_refusals(catalog) {
            if let Some(kept @ Treatment::Kept(_)) = treatments.get_mut(index) {
                *kept = Treatment::ListLost(cause);
            }
        }
        let lost = refused_name
            .or_else(|| client.page_refusal(catalog))
            .or_else(|| first_refusal(catalog, &treatments));
        let mut tools = match &lost {
            Some(lost) => all_lost(lost, treatments),
            None => named(client, &server, entries, treatments),
        };
        let unread = Dropped
            .at("", msg!("view-later-page"))
            .on(Ground::LaterPage);
        tools.resize(entries.len(), Arc::new(ToolView::dropped(unread)));
        let mut view = Self {
            client,
            server,
            tools,
            lost,
            instructions: InstructionsView::default(),
        };
        view.instructions = view.pass_on(catalog.server.instructions().unwrap_or_default());
        view
    }

    pub fn server_name<'a>(catalog: &'a Catalog, entry: Option<&'a str>) -> &'a str {
        entry.or(catalog.server.name()).unwrap_or("server")
    }

    /// The tools that are kept, each with its served index.
    pub fn seen(&self) -> impl Iterator<Item = (usize, &Seen)> {
        let tools = self.tools.iter().enumerate();
        tools.filter_map(|(index, tool)| Some((index, tool.seen.as_ref()?)))
    }

    /// Which tool a model means by this name.
    pub fn served_index(&self, seen_name: &str) -> Option<usize> {
        self.seen()
            .find(|(_, seen)| seen.name() == seen_name)
            .map(|(index, _)| index)
    }

    pub fn count(&self, fate: Fate) -> usize {
        self.tools.iter().filter(|tool| tool.fate() == fate).count()
    }

    fn pass_on(&self, instructions: &str) -> InstructionsView {
        let is_left_out = match self.client {
            // Codex uses the instructions to describe the namespace of the server's tools, so it needs a tool.
            RealClient::Codex => self.seen().next().is_none(),
            RealClient::Opencode => self.lost.is_some(),
            _ => false,
        };
        let mut changes = Vec::new();
        if is_left_out && !instructions.is_empty() {
            changes.push(Removed.at("/instructions", msg!("view-instructions-left-out")));
            return InstructionsView {
                seen: None,
                changes,
            };
        }
        let seen = (self.client.profile().instructions)(instructions, &mut changes);
        InstructionsView {
            seen: Some(seen).filter(|it| !it.is_empty()),
            changes,
        }
    }
}

impl RealClient {
    /// How many of the served entries the client asks for.
    pub fn tools_read(self, catalog: &Catalog) -> usize {
        match catalog.tools.pages.first() {
            Some(first) if !self.profile().paging.reads_every_page => first.entry_count,
            _ => catalog.tools.entries.len(),
        }
    }

    /// Why the client does not even start a server whose config entry has this name.
    fn entry_refusal(self, name: &str) -> Option<LostList> {
        (self == Self::Codex && !codex::is_entry_name(name)).then(|| LostList {
            tool: None,
            name: None,
            pointer: String::new(),
            message: msg!("view-entry-name", name = name),
        })
    }

    /// The tools, by served index, whose output schemas cost the client its list. That depends on the tools before them.
    pub fn output_schema_refusals(self, catalog: &Catalog) -> Vec<(usize, Alteration)> {
        match self {
            Self::Opencode => opencode::compile_refusals(&catalog.tools.entries),
            _ => Vec::new(),
        }
    }

    /// Why the client refuses a page of the list, for a reason other than its entries.
    pub fn page_refusal(self, catalog: &Catalog) -> Option<LostList> {
        let paging = self.profile().paging;
        let read = if paging.reads_every_page {
            usize::MAX
        } else {
            1
        };
        let mut cursors = catalog
            .tools
            .pages
            .iter()
            .take(read)
            .filter_map(|page| page.rest.get("nextCursor"));
        let refused =
            cursors.find(|it| !(it.is_string() || it.is_null() && paging.takes_null_cursor))?;
        Some(LostList {
            tool: None,
            name: None,
            pointer: "/nextCursor".to_owned(),
            message: msg!(
                "view-refused",
                keyword = "nextCursor",
                value = quote(refused)
            ),
        })
    }

    /// What becomes of a tool's name, where no other tool has the same.
    pub fn renaming(self, server: &str, tool: &str) -> Option<Alteration> {
        match self {
            Self::Codex => self.name_change(tool, &codex::inner_name(server, tool)),
            _ => self.name_change(tool, &self.tool_name(server, tool)),
        }
    }

    /// Whether a tool's whole name is too long for the client.
    pub fn drops_for_its_name(self, server: &str, tool: &str) -> bool {
        let limit = self.profile().longest_name;
        limit.is_some_and(|limit| self.tool_name(server, tool).len() > limit)
    }

    fn name_change(self, served: &str, seen: &str) -> Option<Alteration> {
        let change = match self.profile().longest_name {
            Some(limit) if seen.len() > limit => Dropped.at(
                "/name",
                msg!("view-name-too-long", length = seen.len(), limit = limit),
            ),
            _ if seen == served => return None,
            // Every tool gets a prefix.
            _ => Renamed
                .at("/name", msg!("view-renamed", name = seen))
                .routine_if(seen.ends_with(served)),
        };
        Some(change.on(Ground::ToolName))
    }
}

fn first_refusal(catalog: &Catalog, treatments: &[Treatment<WrittenRewrite>]) -> Option<LostList> {
    treatments
        .iter()
        .enumerate()
        .find_map(|(index, treatment)| match treatment {
            Treatment::ListLost(cause) => Some(LostList {
                tool: Some(index),
                name: (catalog.tools.entries.get(index))
                    .and_then(|tool| tool.name())
                    .map(str::to_owned),
                pointer: cause.pointer.clone(),
                message: cause.message.clone(),
            }),
            _ => None,
        })
}

fn all_lost(lost: &LostList, treatments: Vec<Treatment<WrittenRewrite>>) -> Vec<Arc<ToolView>> {
    let message = match &lost.name {
        Some(name) => msg!("view-lost-with", name = name, cause = &lost.message),
        None => msg!("view-lost", cause = &lost.message),
    };
    let bystander = Arc::new(ToolView::dropped(
        Dropped.at("", message).on(Ground::LostList),
    ));
    let view = |treatment| match treatment {
        Treatment::ListLost(cause) => Arc::new(ToolView::dropped(Alteration {
            message: msg!("view-lost", cause = &cause.message),
            ..cause
        })),
        _ => Arc::clone(&bystander),
    };
    treatments.into_iter().map(view).collect()
}

fn named(
    client: RealClient,
    server: &str,
    entries: &[Arc<Tool>],
    treatments: Vec<Treatment<WrittenRewrite>>,
) -> Vec<Arc<ToolView>> {
    let profile = client.profile();
    let served: Vec<&str> = entries
        .iter()
        .take(treatments.len())
        .map(|it| it.name().unwrap_or_default())
        .collect();
    let names = match profile.clash {
        Clash::Hashed => codex::inner_names(server, &served),
        _ => in_shares(&served, |share| {
            Vec::from_iter(share.iter().map(|name| client.tool_name(server, name)))
        }),
    };
    // A tool that is hidden from the model still takes its name.
    let takes_its_name = |index: &usize| match &treatments[*index] {
        Treatment::Dropped(cause) => {
            cause.ground == Ground::Hidden || profile.clash == Clash::Hashed
        }
        _ => true,
    };
    let mut holders: HashMap<&str, usize> = HashMap::with_capacity(names.len());
    for index in (0..names.len()).filter(takes_its_name) {
        let holder = holders.entry(&names[index]).or_insert(index);
        if profile.clash == Clash::LastStays {
            *holder = index;
        }
    }
    let view = |(index, treatment): (usize, Treatment<WrittenRewrite>)| {
        let name = &names[index];
        match (
            treatment,
            client.name_change(served[index], name),
            holders.get(name.as_str()),
        ) {
            (Treatment::Dropped(cause) | Treatment::ListLost(cause), ..) => {
                ToolView::dropped(cause)
            }
            (_, Some(cause), _) if cause.kind == Dropped => ToolView::dropped(cause),
            (.., Some(&holder)) if holder != index => {
                let message = msg!("view-name-taken", name = name, other = served[holder]);
                ToolView::dropped(Dropped.at("/name", message).on(Ground::SharedName))
            }
            (Treatment::Kept(written), renaming, _) => {
                ToolView::kept(&entries[index], name.clone(), renaming, written)
            }
        }
    };
    treatments
        .into_iter()
        .enumerate()
        .map(view)
        .map(Arc::new)
        .collect()
}
