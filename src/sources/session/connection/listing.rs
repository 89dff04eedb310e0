//! Following a list through its pages.

use std::sync::Arc;

use serde_json::Value;

use super::Session;
use crate::protocol::answer::{Answer, Failure};
use crate::protocol::catalog::translation::{self, SubjectKind};
use crate::protocol::catalog::{Catalog, Era, List, Listing, ListingEnd, Pager, Tool};
use crate::protocol::json::{Parsed, Served};
use crate::protocol::wire::{META, Origin};
use crate::sources::session::{Request, lock};

impl Session {
    /// Lists the tools, whether or not the server declares any. Fails only if the first page gets no usable reply.
    pub async fn tools(&self) -> Result<Listing<Tool>, Failure> {
        self.tools_for(Origin::Operator).await
    }

    /// As [`Self::tools`]. A recording takes only the operator's own list for what was served.
    pub async fn tools_for(&self, origin: Origin) -> Result<Listing<Tool>, Failure> {
        let request = Request::new(List::Tools.method(), Value::Null);
        let mut listing = self.tools_with(Request { origin, ..request }).await?;
        let is_declared = self.declares(List::Tools);
        if !is_declared && listing.end.is_unknown_method() {
            // The server declared no tools and has none, which is no fault: the list counts as not asked for.
            listing.end = ListingEnd::NotAsked;
        }
        lock(&self.0.tools).clone_from(&listing.entries);
        Ok(listing)
    }

    /// Asks again, in `language`, for the parts of the `first` catalog that are not wholly in it.
    /// A server may ignore the language, and what it does not answer is left empty.
    pub async fn catalog_in(
        &self,
        language: &str,
        kinds: &[SubjectKind],
        first: &Catalog,
    ) -> Catalog {
        let request = |method: &str| {
            Request::ask(method, Value::Null)
                .with_meta(&format!("{META}acceptLanguage"), language.into())
                .with_header("accept-language", Some(language))
        };
        let entries = async |list: List| {
            let listing = self.pages(list, request(list.method()), Parsed::from).await;
            listing.unwrap_or_default()
        };
        let mut again = Catalog::default();
        for &kind in kinds {
            match kind {
                _ if !translation::is_missing(first, kind, language) => {}
                SubjectKind::Entry(List::Tools) => {
                    again.tools = self
                        .tools_with(request(List::Tools.method()))
                        .await
                        .unwrap_or_default();
                }
                SubjectKind::Entry(list @ List::Resources) => again.resources = entries(list).await,
                SubjectKind::Entry(list @ List::Templates) => again.templates = entries(list).await,
                SubjectKind::Entry(list @ List::Prompts) => again.prompts = entries(list).await,
                // `initialize` cannot be sent twice.
                SubjectKind::Server if first.server.era == Era::Modern => {
                    let outcome = self.request(request("server/discover")).await;
                    Arc::make_mut(&mut again.server).handshake =
                        outcome.answer.into_result().unwrap_or_default().into();
                }
                SubjectKind::Server | SubjectKind::Question => {}
            }
        }
        again
    }

    /// Lists the tools with `request` as the model for each page, so that it can be on another's behalf, or anonymous.
    pub async fn tools_with(&self, request: Request) -> Result<Listing<Tool>, Failure> {
        self.pages(List::Tools, request, Tool::new).await
    }

    /// Resources, templates or prompts. One that the server does not declare is not asked for.
    pub async fn list(&self, list: List) -> Listing<Parsed> {
        if !self.declares(list) {
            return Listing::default();
        }
        let listed = self.pages(list, Request::new(list.method(), Value::Null), Parsed::from);
        listed.await.unwrap_or_else(|failure| Listing {
            end: ListingEnd::Failed(failure.message()),
            ..Listing::default()
        })
    }

    /// The tools and then the other lists.
    pub async fn catalog(&self) -> Result<Catalog, Failure> {
        let others = [List::Resources, List::Templates, List::Prompts];
        Ok(self.catalog_of(self.tools().await?, &others).await)
    }

    /// Completes a catalog whose `tools` are already listed, by asking for the `wanted` other lists.
    pub async fn catalog_of(&self, tools: Listing<Tool>, wanted: &[List]) -> Catalog {
        let list = async |list| match wanted.contains(&list) {
            true => self.list(list).await,
            false => Listing::default(),
        };
        let (resources, templates, prompts) = tokio::join!(
            list(List::Resources),
            list(List::Templates),
            list(List::Prompts),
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

    async fn pages<T: PartialEq + Send + Sync>(
        &self,
        list: List,
        request: Request,
        read: fn(Served) -> T,
    ) -> Result<Listing<T>, Failure> {
        let mut pager = Pager::new(list, read);
        loop {
            let mut request = request.clone();
            let cursor = pager.cursor().map(|it| ("cursor".to_owned(), it.into()));
            request.params.extend(cursor);
            let outcome = self.request(request).await;
            let size = outcome.reply.map_or(0, |frame| frame.bytes.len());
            let end = match outcome.answer {
                Answer::Result(result) => pager.take(&result, size),
                Answer::Error(error) => Some(ListingEnd::Refused(error.to_value())),
                Answer::Failed(failure) if pager.cursor().is_none() => return Err(failure),
                Answer::Failed(failure) => Some(ListingEnd::Failed(failure.message())),
            };
            if let Some(end) = end {
                return Ok(pager.finish(end));
            }
        }
    }
}
