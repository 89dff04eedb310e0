//! The Rules screen, and the overlay that shows the same verdicts for one tool.

pub mod amend;
mod browser;
mod detail;
mod detail_cursor;
mod filter;
mod headline;
mod keys;
mod list;
mod matrix;
mod overlay;
mod panes;
mod place;
mod source;
mod waiting;

use std::path::PathBuf;
use std::sync::Arc;

use browser::Browser;
pub use keys::KEY_GROUPS;
use overlay::Overlay;

use crate::base::i18n::Message;
use crate::system::config::Amendment;
use crate::tui::{Notice, State};
pub use panes::RulesScreen;

#[derive(Debug, Default)]
pub struct RulesModel {
    screen: Browser,
    overlay: Browser,
    /// The matrix, while it is shown in place of the list.
    matrix: Option<matrix::MatrixModel>,
    source: Option<source::SourceModel>,
}

#[derive(Debug)]
pub enum RulesEvent {
    Amended(Result<Amendment, Message>),
    SourceRead(Result<source::SourceModel, Message>),
}

#[derive(Debug)]
pub enum RulesEffect {
    Amend(PathBuf, Amendment),
    ReadSource(source::SourceRequest),
}

pub fn update(state: &mut State, event: RulesEvent) {
    match event {
        RulesEvent::Amended(Ok(amendment)) => amend::apply(state, amendment),
        RulesEvent::SourceRead(Ok(source)) => source::open(state, source),
        RulesEvent::Amended(Err(problem)) | RulesEvent::SourceRead(Err(problem)) => {
            state.warn(problem)
        }
    }
}

pub fn notice(state: &mut State, notice: &Notice) {
    match notice {
        Notice::CatalogChanged(previous) => {
            overlay::follow_tool(state, previous);
            refresh(state);
        }
        Notice::Analysed(_) | Notice::LanguageChanged => refresh(state),
        _ => {}
    }
}

/// Lays the rows out again, after the verdicts or a filter have changed.
fn refresh(state: &mut State) {
    let analysis = state.inspection.analysis.as_ref().map(Arc::as_ref);
    let verdicts = analysis.map(|analysis| &analysis.verdicts);
    state.screens.rules.screen.refresh(verdicts, &state.locale);
    state.screens.rules.overlay.refresh(verdicts, &state.locale);
}

/// The browser that keys and clicks go to.
fn browser(state: &State) -> &Browser {
    if state.is_open(&Overlay) {
        &state.screens.rules.overlay
    } else {
        &state.screens.rules.screen
    }
}

fn browser_mut(state: &mut State) -> &mut Browser {
    if state.is_open(&Overlay) {
        &mut state.screens.rules.overlay
    } else {
        &mut state.screens.rules.screen
    }
}

impl State {
    /// The tool whose verdicts are on show, in the overlay or under the matrix's cursor.
    pub fn judged_tool(&self) -> Option<usize> {
        let in_matrix = || Some(self.screens.rules.matrix.as_ref()?.cursor.selected);
        browser(self)
            .tool
            .or_else(in_matrix)
            .filter(|tool| *tool < self.inspection.catalog.tools.entries.len())
    }
}
