//! Puts a list together from its pages, whether they come live or from a recording.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::{List, ListPage, Listing, ListingEnd, in_shares};
use crate::msg;
use crate::protocol::json::{Node, Served};

const MOST_ENTRIES: usize = 100_000;
const MOST_PAGES: usize = 10_000;
const MOST_BYTES: usize = 256 << 20;

pub struct Pager<T> {
    list: List,
    read: fn(Served) -> T,
    listing: Listing<T>,
    cursor: Option<String>,
    seen: HashSet<String>,
    bytes: usize,
}

impl<T: PartialEq + Send + Sync> Pager<T> {
    pub fn new(list: List, read: fn(Served) -> T) -> Self {
        Self {
            list,
            read,
            listing: Listing::default(),
            cursor: None,
            seen: HashSet::new(),
            bytes: 0,
        }
    }

    /// The cursor that asks for the next page. The first page has none.
    pub fn cursor(&self) -> Option<&str> {
        self.cursor.as_deref()
    }

    /// Adds the result of one request, which took `size` bytes on the wire. Returns why the list ends here, if it does.
    pub fn take(&mut self, result: &Served, size: usize) -> Option<ListingEnd> {
        let member = self.list.member();
        let no_list = || {
            Some(ListingEnd::Malformed(msg!(
                "session-no-list",
                member = member
            )))
        };
        if !result.json().is_object() {
            return no_list();
        }
        let (mut rest, mut served) = (Map::new(), None);
        for (key, value) in result.json().members() {
            if key == member {
                served = Some(value);
            } else {
                rest.insert(key.into_owned(), value.to_value());
            }
        }
        let cursor = self.cursor.take();
        let Some(served) = served.filter(|it| it.is_array()) else {
            self.listing.pages.push(ListPage {
                cursor,
                entry_count: 0,
                rest,
            });
            return no_list();
        };
        let room = MOST_ENTRIES - self.listing.entries.len();
        let mut served = served.items();
        let (texts, read) = (Vec::from_iter(served.by_ref().take(room)), self.read);
        let mut entries = in_shares(&texts, |share| {
            Vec::from_iter(share.iter().map(|it| Arc::new(read(result.share(*it)))))
        });
        let overflows = served.next().is_some();
        let next = rest.get("nextCursor").filter(|it| !it.is_null()).cloned();
        let next_text = next.as_ref().and_then(Value::as_str);
        let repeats = next_text.is_some_and(|it| !self.seen.insert(it.to_owned()));
        if repeats && self.has_page(&entries) {
            // Following a repeated cursor fetched this page again, so its entries are not
            // duplicates in the server's list.
            entries.clear();
        }
        let entry_count = entries.len();
        self.listing.pages.push(ListPage {
            cursor,
            entry_count,
            rest,
        });
        self.listing.entries.append(&mut entries);
        self.bytes += size;

        let limit = match next {
            _ if overflows => msg!("session-too-many-entries", limit = MOST_ENTRIES),
            None => return Some(ListingEnd::Complete),
            Some(Value::String(next)) if repeats => return Some(ListingEnd::RepeatedCursor(next)),
            Some(Value::String(_)) if self.listing.pages.len() >= MOST_PAGES => {
                msg!("session-too-many-pages", limit = MOST_PAGES)
            }
            Some(Value::String(_)) if self.bytes > MOST_BYTES => {
                msg!("session-list-too-large", limit = MOST_BYTES >> 20)
            }
            Some(Value::String(next)) => {
                self.cursor = Some(next);
                return None;
            }
            Some(_) => return Some(ListingEnd::Malformed(msg!("session-bad-cursor"))),
        };
        Some(ListingEnd::Limit(limit))
    }

    pub fn so_far(&self) -> &Listing<T> {
        &self.listing
    }

    pub fn finish(self, end: ListingEnd) -> Listing<T> {
        Listing {
            end,
            ..self.listing
        }
    }

    fn has_page(&self, entries: &[Arc<T>]) -> bool {
        let mut rest = self.listing.entries.as_slice();
        let mut pages = self.listing.pages.iter();
        pages.any(|page| rest.split_off(..page.entry_count) == Some(entries))
    }
}
