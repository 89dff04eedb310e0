//! Puts the four lists together from the requests and replies that a recording holds.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::base::i18n::Message;
use crate::protocol::catalog::{Catalog, List, Listing, ListingEnd, Pager, Server, Tool};
use crate::protocol::json::{Parsed, Served};
use crate::protocol::wire::{Frame, Kind};

const MOST_OPEN_REQUESTS: usize = 64;

#[derive(Default)]
pub(super) struct RecordedLists {
    tools: Pages<Tool>,
    others: HashMap<List, Pages<Parsed>>,
}

impl RecordedLists {
    pub fn ask(&mut self, list: List, request: &Frame) {
        match list {
            List::Tools => self.tools.ask(request),
            _ => self.others.entry(list).or_default().ask(request),
        }
    }

    pub fn take(&mut self, list: List, reply: &Frame) {
        match list {
            List::Tools => self.tools.take(list, reply, Tool::new),
            _ => (self.others.entry(list).or_default()).take(list, reply, Parsed::from),
        }
    }

    pub fn has_tools(&self) -> bool {
        self.tools.ended.is_some()
    }

    /// `unfinished` says how a list ends that stops before its last page.
    pub fn catalog(&self, server: Arc<Server>, unfinished: UnfinishedList) -> Catalog {
        let other = |list| (self.others.get(&list)).map(|pages| pages.listing(unfinished));
        Catalog {
            resources: other(List::Resources).unwrap_or_default(),
            templates: other(List::Templates).unwrap_or_default(),
            prompts: other(List::Prompts).unwrap_or_default(),
            tools: self.tools.listing(unfinished),
            server,
        }
    }
}

/// Why a list may stop before its last page.
#[derive(Clone, Copy)]
pub(super) enum UnfinishedList {
    /// The recording is of our own client, which asks for every page, so something failed.
    Failure,
    /// The client is not ours, and may have chosen not to ask for the rest.
    ClientsChoice,
}

struct Pages<T> {
    /// The latest listing that reached its end. It stands until another one has.
    ended: Option<Listing<T>>,
    under_way: Option<Pager<T>>,
    /// By the number of its frame, the page that each open request asks for.
    asked: BTreeMap<u64, PageAsked>,
}

enum PageAsked {
    First,
    After(String),
    /// Some page after the first: the request's cursor was masked.
    Later,
}

// Deriving `Default` would require `T: Default`.
impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self {
            ended: None,
            under_way: None,
            asked: BTreeMap::new(),
        }
    }
}

impl<T: PartialEq + Send + Sync> Pages<T> {
    fn ask(&mut self, request: &Frame) {
        let params = request.member("params").to_value();
        let page = match params["cursor"].as_str() {
            _ if params["cursor"].is_null() => PageAsked::First,
            _ if request.lost_a_value() => PageAsked::Later,
            Some(cursor) => PageAsked::After(cursor.to_owned()),
            None => return,
        };
        if self.asked.len() >= MOST_OPEN_REQUESTS {
            self.asked.pop_first();
        }
        self.asked.insert(request.number, page);
    }

    /// A page that does not follow the last one, as when a client asks for one twice, is left out.
    fn take(&mut self, list: List, reply: &Frame, read: fn(Served) -> T) {
        let asked = (reply.answers).and_then(|pairing| self.asked.remove(&pairing.request));
        let pager = match asked {
            Some(PageAsked::First) => Some(Pager::new(list, read)),
            Some(PageAsked::After(cursor)) => {
                (self.under_way).take_if(|pager| pager.cursor() == Some(&cursor))
            }
            Some(PageAsked::Later) => self.under_way.take(),
            None => None,
        };
        let Some(mut pager) = pager else {
            return;
        };
        let end = match reply.kind {
            Kind::Error => Some(ListingEnd::Refused(reply.member("error").to_value())),
            _ => pager.take(&reply.member("result"), reply.bytes.len()),
        };
        match end {
            Some(end) => (self.ended, self.under_way) = (Some(pager.finish(end)), None),
            None => self.under_way = Some(pager),
        }
    }

    fn listing(&self, unfinished: UnfinishedList) -> Listing<T> {
        let so_far = self.under_way.as_ref().map(Pager::so_far);
        let partial = |end| Listing {
            end,
            ..so_far.cloned().unwrap_or_default()
        };
        match (&self.ended, unfinished) {
            (Some(ended), _) => ended.clone(),
            (None, _) if so_far.is_none() && self.asked.is_empty() => Listing::default(),
            (None, UnfinishedList::ClientsChoice) if so_far.is_none() => Listing::default(),
            (None, UnfinishedList::ClientsChoice) => partial(ListingEnd::Limit(unfinished.cause())),
            (None, UnfinishedList::Failure) => partial(ListingEnd::Failed(unfinished.cause())),
        }
    }
}

impl UnfinishedList {
    fn cause(self) -> Message {
        match self {
            Self::Failure => crate::msg!("recording-list-unfinished"),
            Self::ClientsChoice => crate::msg!("usage-list-unfinished"),
        }
    }
}
