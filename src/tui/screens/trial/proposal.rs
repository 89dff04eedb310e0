//! A proposed call goes through its tool's form. Nothing here sends one: only the operator does, from there.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::exchange::{PromptTrial, ProposalFate};
use super::{trial, trial_mut};
use crate::system::history::Caller;
use crate::t;
use crate::tui::widgets::canvas::below;
use crate::tui::widgets::spans;
use crate::tui::{Canvas, Screen, State};

/// The pause before the next form opens, so that a key pressed twice cannot send a call that nobody has read.
pub(super) const BETWEEN_FORMS: Duration = Duration::from_secs(1);

/// Whether the form on screen is that of the call that waits.
pub(super) fn is_in_form(state: &State) -> bool {
    let waiting = trial(state).and_then(PromptTrial::waiting);
    waiting.is_some_and(|it| state.form_opened_from(Screen::Try) == Some(&it.name))
}

pub(super) fn open(state: &mut State) {
    let Some(trial) = trial_mut(state) else {
        return;
    };
    trial.is_unattended = false;
    if let Some(proposal) = trial.current_mut().filter(|it| it.is_undecided()) {
        proposal.fate = ProposalFate::Waiting;
        let (name, arguments) = (proposal.name.clone(), proposal.arguments.clone());
        state.open_form_with(&name, &arguments, None);
    }
}

/// Opens the proposed call's form, only once, and only if the operator is looking at the exchange.
pub(super) fn open_if_due(state: &mut State) {
    let is_looking = state.screens.shown == Screen::Try
        && state.screens.dialogs.is_empty()
        && state.screens.trial.is_reading;
    let now = state.now;
    let Some(trial) = trial_mut(state) else {
        return;
    };
    let (may_open, quiet_until) = (is_looking && !trial.is_unattended, trial.quiet_until);
    let current = trial.current_mut();
    let Some(proposal) = current.filter(|it| matches!(it.fate, ProposalFate::Unseen)) else {
        return;
    };
    match quiet_until.filter(|time| *time > now) {
        _ if !may_open => proposal.fate = ProposalFate::Waiting,
        Some(time) => state.wake_in(time - now),
        None => open(state),
    }
}

/// Hears of every call that is sent. It counts as the proposed call if it was sent from that proposal's form.
pub fn call_sent(state: &mut State, id: u64, caller: Caller) {
    if caller != Caller::Screen || !is_in_form(state) {
        return;
    }
    let now = state.now;
    if let Some(trial) = trial_mut(state) {
        trial.quiet_until = Some(now + BETWEEN_FORMS);
        if let Some(proposal) = trial.current_mut() {
            proposal.fate = ProposalFate::Running(id);
        }
    }
    state.leave_form();
}

/// Says above the form whose call it is, and returns what is left.
pub fn draw_banner(state: &State, canvas: &mut Canvas, area: Rect) -> Rect {
    if !is_in_form(state) {
        return area;
    }
    let (send, back) = (state.key_for("call-send"), state.key_for("back"));
    let text = t!(state.locale, "try-banner", send = send, back = back);
    let lead = vec![Span::styled(" ◆ ", state.theme.accent)];
    let lines = spans::hanging(lead, &text, state.theme.strong, area.width.into());
    let rest = below(area, lines.len());
    canvas.lines(area, lines);
    rest
}
