//! Following a list through its pages.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::Value;

use super::channel::META;
use super::{Answer, Failure, Request, Session, lock};
use crate::catalog::{Catalog, Listing, ListingEnd, Page, Tool};
use crate::i18n::Message;
use crate::msg;

const MOST_ENTRIES: usize = 100_000;
const MOST_PAGES: usize = 10_000;
const MOST_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum List {
    Tools,
    Resources,
    Templates,
    Prompts,
}

impl List {
    pub fn method(self) -> &'static str {
        match self {
            Self::Tools => "tools/list",
            Self::Resources => "resources/list",
            Self::Templates => "resources/templates/list",
            Self::Prompts => "prompts/list",
        }
    }

    pub fn capability(self) -> &'static str {
        match self {
            Self::Tools => "tools",
            Self::Resources | Self::Templates => "resources",
            Self::Prompts => "prompts",
        }
    }

    /// The member of a result that holds the entries.
    fn member(self) -> &'static str {
        match self {
            Self::Templates => "resourceTemplates",
            other => other.capability(),
        }
    }
}

impl Session {
    /// Every tool, whether or not the server declares that it has any. It is an error only when
    /// the first page gets no usable reply.
    pub async fn tools(&self) -> Result<Listing<Tool>, Failure> {
        let mut listing = self
            .tools_with(Request::new(List::Tools.method(), Value::Null))
            .await?;
        let is_declared = self.declares(List::Tools);
        if !is_declared && matches!(&listing.end, ListingEnd::Refused(it) if it["code"] == -32601) {
            // It said that it has none, and it has none: no more wrong than a list left unasked.
            listing.end = ListingEnd::NotAsked;
        }
        lock(&self.0.tools).clone_from(&listing.entries);
        Ok(listing)
    }

    /// The tools again, asked for in a language such as `fr`. A server may ignore that.
    pub async fn tools_in(&self, language: &str) -> Result<Listing<Tool>, Failure> {
        let request = Request::ask(List::Tools.method(), Value::Null)
            .with_meta(&format!("{META}acceptLanguage"), language.into())
            .with_header("accept-language", Some(language));
        self.tools_with(request).await
    }

    /// The tools, with each page asked for as `request` is: on another's behalf, or anonymously.
    pub async fn tools_with(&self, request: Request) -> Result<Listing<Tool>, Failure> {
        self.pages(List::Tools, request, Tool::new).await
    }

    /// Resources, templates or prompts. One that the server does not declare is not asked for.
    pub async fn list(&self, list: List) -> Listing<Value> {
        if !self.declares(list) {
            return Listing::default();
        }
        let listed = self.pages(list, Request::new(list.method(), Value::Null), |entry| {
            entry
        });
        listed.await.unwrap_or_else(|failure| Listing {
            end: ListingEnd::Failed(failure.message()),
            ..Listing::default()
        })
    }

    /// The tools and then the other lists.
    pub async fn catalog(&self) -> Result<Catalog, Failure> {
        Ok(self.catalog_of(self.tools().await?).await)
    }

    /// Adds the other lists to tools that were listed, and shown, first.
    pub async fn catalog_of(&self, tools: Listing<Tool>) -> Catalog {
        let (resources, templates, prompts) = tokio::join!(
            self.list(List::Resources),
            self.list(List::Templates),
            self.list(List::Prompts),
        );
        Catalog {
            server: self.server(),
            tools,
            resources,
            templates,
            prompts,
        }
    }

    fn declares(&self, list: List) -> bool {
        self.server().capability(list.capability()).is_some()
    }

    async fn pages<T: PartialEq>(
        &self,
        list: List,
        request: Request,
        read: fn(Value) -> T,
    ) -> Result<Listing<T>, Failure> {
        let mut listing = Listing::default();
        let (mut cursor, mut seen, mut bytes) = (None::<String>, HashSet::new(), 0);
        listing.end = loop {
            let mut request = request.clone();
            request
                .params
                .extend(cursor.clone().map(|it| ("cursor".to_owned(), it.into())));
            let outcome = self.request(request).await;
            bytes += outcome.reply.map_or(0, |frame| frame.bytes.len());
            let mut rest = match outcome.answer {
                Answer::Result(Value::Object(result)) => result,
                Answer::Result(_) => break malformed(list),
                Answer::Error(error) => break ListingEnd::Refused(error),
                Answer::Failed(failure) if listing.pages.is_empty() => return Err(failure),
                Answer::Failed(failure) => break ListingEnd::Failed(failure.message()),
            };
            let Some(Value::Array(served)) = rest.shift_remove(list.member()) else {
                listing.pages.push(Page {
                    cursor,
                    entry_count: 0,
                    rest,
                });
                break malformed(list);
            };
            let room = MOST_ENTRIES - listing.entries.len();
            let overflows = served.len() > room;
            let mut entries: Vec<_> = served
                .into_iter()
                .take(room)
                .map(read)
                .map(Arc::new)
                .collect();
            let next = rest
                .get("nextCursor")
                .filter(|next| !next.is_null())
                .cloned();
            let repeats = next
                .as_ref()
                .and_then(Value::as_str)
                .is_some_and(|it| !seen.insert(it.to_owned()));
            if repeats && has_page(&listing, &entries) {
                // Our own request brought these twice; the server did not list them twice.
                entries.clear();
            }
            listing.pages.push(Page {
                cursor,
                entry_count: entries.len(),
                rest,
            });
            listing.entries.append(&mut entries);
            cursor = match next {
                _ if overflows => {
                    break limit(msg!("session-too-many-entries", limit = MOST_ENTRIES));
                }
                None => break ListingEnd::Complete,
                Some(Value::String(next)) if repeats => break ListingEnd::RepeatedCursor(next),
                Some(Value::String(next)) => Some(next),
                Some(_) => break ListingEnd::Malformed(msg!("session-bad-cursor")),
            };
            if listing.pages.len() >= MOST_PAGES {
                break limit(msg!("session-too-many-pages", limit = MOST_PAGES));
            }
            if bytes > MOST_BYTES {
                break limit(msg!("session-list-too-large", limit = MOST_BYTES >> 20));
            }
        };
        Ok(listing)
    }
}

fn has_page<T: PartialEq>(listing: &Listing<T>, entries: &[Arc<T>]) -> bool {
    let mut rest = listing.entries.as_slice();
    listing
        .pages
        .iter()
        .any(|page| rest.split_off(..page.entry_count) == Some(entries))
}

fn malformed(list: List) -> ListingEnd {
    ListingEnd::Malformed(msg!("session-no-list", member = list.member()))
}

fn limit(which: Message) -> ListingEnd {
    ListingEnd::Limit(which)
}
