//! A client's view together with its token counts, as the commands, the screen and the reports show it.

use std::sync::Arc;

use crate::base::i18n::Message;
use crate::judge::cost::{Costs, Tokenizer};
use crate::judge::views::{Alteration, ClientView, Fate, RealClient, ResultView, ViewCosts};
use crate::msg;
use crate::protocol::catalog::{Catalog, Tool};
use crate::protocol::json::Json;

#[derive(Clone, Debug)]
pub struct CountedView {
    pub view: ClientView,
    /// The costs in the client, by served index. A dropped tool costs nothing.
    pub costs: Arc<Costs>,
    /// What is sent before the first call: less than the total where the client defers definitions.
    pub upfront: usize,
    pub altered: usize,
    pub dropped: usize,
}

/// The result of a call, as one client would pass it on to the model.
pub struct CountedResult {
    pub view: ResultView,
    pub tokens: usize,
    /// Why the client drops the tool, in which case the model could not have made this call.
    pub tool_dropped: Option<Message>,
}

/// The client with its version, and a mark if its view was not measured.
pub fn title(client: RealClient) -> Message {
    match client.is_measured() {
        true => Message::verbatim(client.label()),
        false => msg!("seen-title-read", client = client.label()),
    }
}

/// Says that the client drops the tool at this served index and why, if it does.
pub fn drop_notice(view: &ClientView, index: usize) -> Option<Message> {
    let cause = &view.tools.get(index)?.cause()?.message;
    let client = title(view.client);
    Some(msg!("seen-call-dropped", client = client, cause = cause))
}

impl CountedView {
    /// Too slow for the drawing thread. `served` are the costs of `catalog`, and `entry` is the
    /// server's name in a client's config.
    pub fn of(client: RealClient, catalog: &Catalog, entry: Option<&str>, served: &Costs) -> Self {
        let view = ClientView::of(client, catalog, entry);
        let costs = ViewCosts::of(&view, served);
        Self {
            altered: view.count(Fate::Altered),
            dropped: view.count(Fate::Dropped),
            upfront: costs.upfront,
            costs: Arc::new(Costs {
                tokenizer: served.tokenizer,
                tools: costs.tools,
                tools_total: costs.tools_total,
                instructions: costs.instructions,
                unused_definitions: 0,
            }),
            view,
        }
    }

    /// The counts of `catalog`, with the texts of `masked`. Masking comes first, because a client
    /// may cut a description in the middle of a credential, which no mask would then recognise.
    pub fn masked(
        client: RealClient,
        [catalog, masked]: [&Catalog; 2],
        entry: Option<&str>,
        served: &Costs,
    ) -> Self {
        let mut counted = Self::of(client, catalog, entry, served);
        let mut pairs = catalog.tools.entries.iter().zip(&masked.tools.entries);
        let is_same = pairs.all(|(tool, masked)| Arc::ptr_eq(tool, masked));
        if !is_same || catalog.server != masked.server {
            counted.view = ClientView::of(client, masked, entry);
        }
        counted
    }

    pub fn client(&self) -> RealClient {
        self.view.client
    }

    pub fn kept(&self) -> usize {
        self.view.tools.len() - self.dropped
    }

    /// Whether some of the total is only sent once the model asks for it.
    pub fn defers(&self) -> bool {
        self.upfront != self.costs.total()
    }

    /// The definition that the model gets, unless the tool is dropped.
    pub fn tool(&self, index: usize) -> Option<Tool> {
        Some(self.view.tools.get(index)?.seen.as_ref()?.to_tool())
    }

    pub fn passage(&self, item: ServedItem) -> Passage<'_> {
        match item {
            ServedItem::Tool(index) => {
                let tool = self.view.tools.get(index);
                Passage {
                    fate: tool.map_or(Fate::Dropped, |tool| tool.fate()),
                    tokens: self.costs.tool(index),
                    changes: tool.map_or(&[], |tool| &tool.changes),
                }
            }
            ServedItem::Instructions => {
                let instructions = &self.view.instructions;
                let is_routine = instructions.changes.iter().all(|it| it.is_routine);
                Passage {
                    fate: match instructions.seen {
                        None => Fate::Dropped,
                        Some(_) if is_routine => Fate::Intact,
                        Some(_) => Fate::Altered,
                    },
                    tokens: self.costs.instructions,
                    changes: &instructions.changes,
                }
            }
        }
    }
}

/// One of the things that a client passes on before the first call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ServedItem {
    Tool(usize),
    Instructions,
}

impl ServedItem {
    /// The tools in served order, then the instructions if there are any.
    pub fn all_in(catalog: &Catalog) -> impl Iterator<Item = Self> + use<> {
        let instructions = catalog.server.instructions().filter(|it| !it.is_empty());
        let tools = (0..catalog.tools.entries.len()).map(Self::Tool);
        tools.chain(instructions.map(|_| Self::Instructions))
    }

    pub fn tokens(self, costs: &Costs) -> usize {
        match self {
            Self::Tool(index) => costs.tool(index),
            Self::Instructions => costs.instructions,
        }
    }

    /// How many of `views` drop this item, then how many alter it. A greater pair is worse.
    pub fn harm<'a>(self, views: impl Iterator<Item = &'a CountedView>) -> (usize, usize) {
        views.fold((0, 0), |(dropped, altered), counted| {
            match counted.passage(self).fate {
                Fate::Dropped => (dropped + 1, altered),
                Fate::Altered => (dropped, altered + 1),
                Fate::Intact => (dropped, altered),
            }
        })
    }
}

/// What becomes of one item on its way through one client.
#[derive(Clone, Copy, Debug)]
pub struct Passage<'a> {
    pub fate: Fate,
    pub tokens: usize,
    pub changes: &'a [Alteration],
}

impl<'a> Passage<'a> {
    /// The changes that are particular to this item.
    pub fn notable(self) -> impl Iterator<Item = &'a Alteration> {
        self.changes.iter().filter(|change| !change.is_routine)
    }

    /// Every change, the routine ones last.
    pub fn ranked(self) -> impl Iterator<Item = &'a Alteration> {
        let routine = self.changes.iter().filter(|change| change.is_routine);
        self.notable().chain(routine)
    }
}

impl CountedResult {
    /// `view` must be the view of `catalog`, and `index` is the called tool's index there, if it is listed.
    pub fn of(
        view: &ClientView,
        catalog: &Catalog,
        index: Option<usize>,
        result: Json,
        tokenizer: Tokenizer,
    ) -> Self {
        let tool = index.and_then(|index| catalog.tools.entries.get(index));
        let passed = ResultView::of(view.client, &view.server, tool.map(Arc::as_ref), result);
        Self {
            tokens: passed.tokens(tokenizer),
            view: passed,
            tool_dropped: index.and_then(|index| drop_notice(view, index)),
        }
    }
}
