//! The result on show as the chosen client would pass it on, computed away from the drawing thread.

use std::sync::Arc;

use super::ToolWorkspace;
use super::result::Passed;
use crate::judge::cost::Tokenizer;
use crate::judge::counted_view::CountedResult;
use crate::judge::views::{ClientView, RealClient};
use crate::protocol::catalog::Catalog;
use crate::protocol::content::Reply;
use crate::protocol::json::Served;
use crate::report::document::{Annotated, DocumentSubject};
use crate::report::seen::documents;
use crate::tui::{Screen, State};

#[derive(Clone, Copy, Debug)]
struct PassingRequest {
    call: u64,
    client: RealClient,
    tokenizer: Tokenizer,
}

impl PassingRequest {
    fn is_for(self, passed: &Passed) -> bool {
        (self.client, self.tokenizer) == (passed.client, passed.tokenizer)
    }
}

#[derive(Debug)]
pub struct PassingJob {
    request: PassingRequest,
    catalog: Arc<Catalog>,
    entry: Option<String>,
    index: Option<usize>,
    result: Served,
}

#[derive(Debug)]
pub struct PassedResult {
    request: PassingRequest,
    document: Arc<Annotated>,
    tokens: usize,
}

impl PassingJob {
    /// Computes the client's version of the result. It is slow, and does no I/O.
    pub fn compute(self) -> PassedResult {
        let (request, catalog) = (self.request, &self.catalog);
        let view = ClientView::of(request.client, catalog, self.entry.as_deref());
        let result = self.result.json();
        let counted = CountedResult::of(&view, catalog, self.index, result, request.tokenizer);
        PassedResult {
            request,
            document: Arc::new(documents::result(&counted)),
            tokens: counted.tokens,
        }
    }
}

/// Asks for the chosen client's version of the result on show, unless it is already there.
pub(super) fn follow(state: &mut State) {
    let (client, inspection) = (state.client, &state.inspection);
    let workspace = state.screens.call.workspace_mut();
    let Some(ToolWorkspace {
        tool,
        result: Some(shown),
        ..
    }) = workspace.filter(|_| state.screens.shown == Screen::Call)
    else {
        return;
    };
    // Client views do not cover protocol errors, so one is shown as it was served.
    let (Some(client), Some(Reply::Result(result))) = (client, shown.call.reply.as_deref()) else {
        shown.passed = None;
        return;
    };
    let request = PassingRequest {
        call: shown.id,
        client,
        tokenizer: inspection.evidence.tokenizer,
    };
    if shown.passed.as_ref().is_some_and(|it| request.is_for(it)) {
        return;
    }
    let mut tools = inspection.catalog.tools.entries.iter();
    let job = PassingJob {
        request,
        catalog: Arc::clone(&inspection.catalog),
        entry: inspection.evidence.entry_name().map(str::to_owned),
        index: tools.position(|listed| Arc::ptr_eq(listed, tool)),
        result: result.clone(),
    };
    shown.passed = Some(Passed {
        client,
        tokenizer: request.tokenizer,
        ready: None,
    });
    state.request(job);
}

pub fn take_passed(state: &mut State, result: PassedResult) {
    let viewer = state.viewer_of(DocumentSubject::Annotated(result.document));
    let workspaces = state.screens.call.workspaces.values_mut();
    let mut results = workspaces.filter_map(|workspace| workspace.result.as_mut());
    let shown = results.find(|shown| shown.id == result.request.call);
    let passed = shown.and_then(|shown| shown.passed.as_mut());
    if let Some(passed) = passed.filter(|passed| result.request.is_for(passed)) {
        passed.ready = Some((viewer, result.tokens));
    }
}
