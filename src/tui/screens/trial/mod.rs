//! The Try screen: a prompt goes to the model, and each call that it proposes waits for the operator.

mod course;
mod exchange;
mod keys;
mod movement;
mod proposal;
mod transcript;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

pub use keys::KEY_GROUPS;
pub(in crate::tui) use proposal::{call_sent, draw_banner};
pub use view::TrialScreen;

use crate::base::i18n::Message;
use crate::inspection::Status;
use crate::inspection::eval::PromptDraft;
use crate::judge::eval::{Conversation, ModelTurn, OfferSource, ToolOffer, ToolResponse};
use crate::protocol::catalog::Tool;
use crate::protocol::content::Reply;
use crate::tui::widgets::{Scroll, TextInput};
use crate::tui::{Notice, State};
pub(in crate::tui) use course::call_ended;
use exchange::PromptTrial;

#[derive(Debug, Default)]
pub struct TrialModel {
    prompt: TextInput,
    /// The keys go to the exchange, and not to the prompt.
    is_reading: bool,
    trial: Option<PromptTrial>,
    /// How many trials were started. The last one is the only one whose news counts.
    started: u64,
    scroll: Scroll,
    /// The operator has scrolled, so new lines no longer move the page.
    is_scrolled: bool,
    /// A restart allows one new try, so a server that keeps changing its list cannot run up a bill.
    may_retry: bool,
    /// The case that waits for the name of its file.
    draft: Option<PromptDraft>,
}

#[derive(Debug)]
pub struct TrialEvent {
    pub trial: u64,
    pub news: TrialNews,
}

#[derive(Debug)]
pub enum TrialNews {
    Offered(Arc<ToolOffer>),
    /// The turn so far.
    Streamed(ModelTurn),
    /// Why the request is put off.
    Delayed(Message),
    Replied(Result<ModelTurn, Message>),
    /// What the model will be told of the call that was just made.
    Responded(ToolResponse),
}

#[derive(Debug)]
pub struct TrialEffect {
    pub trial: u64,
    pub job: TrialJob,
}

#[derive(Debug)]
pub enum TrialJob {
    Offer(OfferSource),
    Ask(Arc<ToolOffer>, Conversation),
    /// Drops the request under way, if there is one.
    Stop,
    Respond(Arc<ToolOffer>, Arc<Tool>, Arc<Reply>),
    AddCase(PathBuf, PromptDraft),
}

impl State {
    /// The list on screen, through the chosen client.
    pub fn offer_source(&self) -> OfferSource {
        OfferSource {
            catalog: Arc::clone(&self.inspection.catalog),
            client: self.client,
            entry: self.inspection.evidence.entry_name().map(str::to_owned),
        }
    }
}

fn trial(state: &State) -> Option<&PromptTrial> {
    state.screens.trial.trial.as_ref()
}

fn trial_mut(state: &mut State) -> Option<&mut PromptTrial> {
    state.screens.trial.trial.as_mut()
}

fn request(state: &mut State, job: TrialJob) {
    let trial = state.screens.trial.started;
    state.request(TrialEffect { trial, job });
}

pub fn update(state: &mut State, TrialEvent { trial, news }: TrialEvent) {
    if trial == state.screens.trial.started {
        course::hear(state, news);
    }
}

pub fn notice(state: &mut State, notice: &Notice) {
    match notice {
        Notice::CatalogChanged(_) => {
            if let Some(trial) = &mut state.screens.trial.trial {
                trial.is_outdated = trial.source.differs_from(&state.inspection.catalog);
            }
            course::retry_if_due(state);
        }
        Notice::Analysed(_) => course::retry_if_due(state),
        Notice::StatusChanged if state.inspection.status == Status::Connecting => {
            state.screens.trial.may_retry = state.screens.watch.is_watching();
        }
        Notice::Tick => {
            course::keep_time(state);
            proposal::open_if_due(state);
        }
        _ => {}
    }
}
