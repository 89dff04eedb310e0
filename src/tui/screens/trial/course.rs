//! Starts a trial, and takes it from one turn to the next.

use std::sync::Arc;
use std::time::Duration;

use super::exchange::{PromptTrial, ProposalFate, TrialStage, TrialStep};
use super::movement;
use super::{TrialJob, TrialNews, proposal, request, trial, trial_mut};
use crate::judge::eval::ModelTurn;
use crate::msg;
use crate::system::history::{Call, CallStatus};
use crate::tui::{Screen, State};

/// How often the time spent waiting is redrawn.
const BEAT: Duration = Duration::from_millis(250);

/// Starts a trial in place of the one on screen, and tells whether it could start.
pub(super) fn start(state: &mut State, prompt: String) -> bool {
    if state.inspection.catalog.tools.entries.is_empty() {
        state.warn(msg!("try-no-tools", key = state.key_for("reload")));
        return false;
    }
    request(state, TrialJob::Stop);
    let (source, model) = (state.offer_source(), &mut state.screens.trial);
    let last = model.trial.take().filter(|last| last.prompt == prompt);
    model.trial = Some(PromptTrial {
        earlier: last.and_then(|last| movement::earlier_try(last, &source)),
        prompt,
        source: source.clone(),
        offer: None,
        steps: Vec::new(),
        stage: TrialStage::asking(state.now),
        is_outdated: false,
        is_unattended: false,
        quiet_until: None,
    });
    model.started += 1;
    model.is_scrolled = false;
    // During a restart this try uses the old list, so the new list is still owed its retry.
    model.may_retry &= !(state.inspection.is_connected() && state.inspection.is_settled());
    request(state, TrialJob::Offer(source));
    keep_time(state);
    true
}

pub(super) fn try_again(state: &mut State) {
    if let Some(prompt) = trial(state).map(|trial| trial.prompt.clone()) {
        start(state, prompt);
    }
}

/// With `--watch`, tries the prompt again once a save has changed what the model is told.
pub(super) fn retry_if_due(state: &mut State) {
    let is_due = state.screens.trial.may_retry && state.inspection.is_settled();
    let outdated = trial(state).filter(|trial| is_due && trial.is_outdated);
    let Some(prompt) = outdated.map(|trial| trial.prompt.clone()) else {
        return;
    };
    state.screens.trial.may_retry = false;
    if proposal::is_in_form(state) {
        state.leave_form();
    }
    if start(state, prompt)
        && let Some(trial) = trial_mut(state)
    {
        trial.is_unattended = true;
    }
}

pub(super) fn stop(state: &mut State) {
    if let Some(trial) = trial_mut(state) {
        trial.stage = TrialStage::Stopped;
    }
    request(state, TrialJob::Stop);
}

pub(super) fn keep_time(state: &mut State) {
    if trial(state).is_some_and(|trial| matches!(trial.stage, TrialStage::Asking { .. })) {
        state.wake_in(BEAT);
    }
}

pub(super) fn hear(state: &mut State, news: TrialNews) {
    let Some(trial) = trial_mut(state).filter(|trial| trial.is_under_way()) else {
        return;
    };
    match (news, &mut trial.stage) {
        (TrialNews::Offered(offer), _) => {
            trial.offer = Some(offer);
            ask(state);
        }
        (TrialNews::Streamed(turn), TrialStage::Asking { so_far, delay, .. }) => {
            (*so_far, *delay) = (turn, None);
        }
        (TrialNews::Delayed(why), TrialStage::Asking { so_far, delay, .. }) => {
            (*so_far, *delay) = (ModelTurn::default(), Some(why));
        }
        (TrialNews::Streamed(_) | TrialNews::Delayed(_), _) => {}
        (TrialNews::Replied(Ok(turn)), _) => take_turn(state, turn),
        (TrialNews::Replied(Err(problem)), stage) => {
            *stage = TrialStage::Failed(problem.clone());
            if state.screens.shown != Screen::Try {
                state.warn(problem);
            }
        }
        (TrialNews::Responded(mut response), _) => {
            if let Some(proposal) = trial.current_mut() {
                // The model is told of changed arguments, or it would take the result for that of its own.
                if let Some(arguments) = proposal.amended() {
                    let note = format!("[The user changed the arguments to {arguments}.]\n");
                    response.text.insert_str(0, &note);
                }
                proposal.response = Some(response);
            }
            advance(state);
        }
    }
}

pub(super) fn decline(state: &mut State) {
    let now = state.now;
    let Some(trial) = trial_mut(state) else {
        return;
    };
    trial.quiet_until = Some(now + proposal::BETWEEN_FORMS);
    if let Some(proposal) = trial.current_mut() {
        proposal.decline();
        advance(state);
    }
}

/// Takes note of a call that has ended, and tells whether it was a proposed one.
pub fn call_ended(state: &mut State, id: u64, call: &Arc<Call>) -> bool {
    let Some(trial) = trial_mut(state) else {
        return false;
    };
    let offer = trial.offer.clone();
    let mut proposals = trial.steps.iter_mut().flat_map(|step| &mut step.proposals);
    let own = proposals.find(|it| matches!(it.fate, ProposalFate::Running(own) if own == id));
    let Some(proposal) = own else { return false };
    proposal.fate = ProposalFate::Made(Arc::clone(call));
    match (offer, proposal.tool.clone(), call.reply.clone()) {
        (Some(offer), Some(tool), Some(reply)) if call.status != CallStatus::Cancelled => {
            request(state, TrialJob::Respond(offer, tool, reply));
        }
        _ => stop(state),
    }
    true
}

fn take_turn(state: &mut State, turn: ModelTurn) {
    let Some(trial) = trial_mut(state) else {
        return;
    };
    let Some(offer) = &trial.offer else { return };
    trial.stage = match (turn.is_cut, turn.calls.is_empty()) {
        (true, _) => TrialStage::Failed(msg!("attempt-cut")),
        (false, true) => TrialStage::Answered,
        (false, false) => TrialStage::Calling,
    };
    trial.steps.push(TrialStep::new(turn, offer));
    let moved = movement::verdict(trial).filter(|_| trial.is_unattended && trial.steps.len() == 1);
    let is_calling = matches!(trial.stage, TrialStage::Calling);
    if let Some((_, moved)) = moved.filter(|_| state.screens.shown != Screen::Try) {
        let key = state.key_for("show-try");
        state.tell(msg!("try-retried", moved = moved, key = key));
    }
    if is_calling {
        advance(state);
    }
}

/// Goes on to the turn's next call, or else back to the model.
pub(super) fn advance(state: &mut State) {
    match trial(state).and_then(PromptTrial::current) {
        Some(_) => proposal::open_if_due(state),
        None => ask(state),
    }
}

fn ask(state: &mut State) {
    let limit = state.model_endpoint.as_ref().map_or(0, |it| it.max_turns);
    let now = state.now;
    let Some(trial) = trial_mut(state) else {
        return;
    };
    let Some(offer) = &trial.offer else { return };
    if trial.steps.len() >= limit {
        trial.stage = TrialStage::Failed(msg!("attempt-too-many-turns", limit = limit));
        return;
    }
    let job = TrialJob::Ask(Arc::clone(offer), trial.conversation(offer));
    trial.stage = TrialStage::asking(now);
    request(state, job);
    keep_time(state);
}
