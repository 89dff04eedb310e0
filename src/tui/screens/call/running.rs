//! Calls in flight. Any number run side by side, whatever is on screen.

use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::text::{Line, Span};
use serde_json::Value;

use super::WorkspaceKey;
use super::log::CallLog;
use super::result::Shown;
use crate::base::i18n::Message;
use crate::base::text::{fit, visible};
use crate::sources::session::Progress;
use crate::system::history::{Call, CallStatus, Caller, Sent};
use crate::tui::features::tap;
use crate::tui::screens::trial;
use crate::tui::widgets::spans;
use crate::tui::{Notice, Screen, State};
use crate::{msg, t};

/// How often the elapsed time is redrawn.
const BEAT: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub struct RunningCall {
    id: u64,
    pub tool: String,
    pub caller: Caller,
    started: Instant,
    progress: Option<Progress>,
    workspace: WorkspaceKey,
    pub(super) log: CallLog,
    pub(super) predates_restart: bool,
}

impl State {
    /// Calls a listed tool with these arguments as they are. One that says it is destructive asks
    /// first, once. [`Notice::CallEnded`] tells how it went.
    pub fn send_call(&mut self, name: &str, arguments: Value, caller: Caller) {
        let listed = self
            .inspection
            .catalog
            .tool_named(name)
            .map(|(_, tool)| Arc::clone(tool));
        let Some(definition) = listed else {
            return self.warn(msg!("calls-not-listed", tool = name));
        };
        let sent = Sent {
            tool: name.to_owned(),
            definition: Some(definition),
            arguments,
            caller,
        };
        send(self, sent);
    }
}

pub(super) fn send(state: &mut State, sent: Sent) {
    if tap::is_tapped(state) {
        return state.send_to_copy(&sent.tool, sent.arguments);
    }
    if let Some(reason) = state.cannot_send() {
        return state.warn(reason);
    }
    let is_destructive = sent
        .definition
        .as_ref()
        .is_some_and(|it| it.says_it_is_destructive());
    if is_destructive && !state.screens.call.confirmed.contains(&sent.tool) {
        return ask_first(state, sent);
    }
    let (tool, caller, workspace) = (sent.tool.clone(), sent.caller, workspace_of(state, &sent));
    let id = state.inspection.call(sent);
    let mut log = CallLog::begin(&state.inspection.wire);
    for other in &mut state.screens.call.running {
        (other.log.is_shared, log.is_shared) = (true, true);
    }
    state.screens.call.running.push(RunningCall {
        id,
        tool,
        caller,
        started: state.now,
        progress: None,
        workspace,
        log,
        predates_restart: false,
    });
    trial::call_sent(state, id, caller);
    keep_time(state);
}

/// The workspace of a call: the one on show if it has that very tool, and otherwise the first tool of that name.
fn workspace_of(state: &State, sent: &Sent) -> WorkspaceKey {
    let tools = state.screens.call.workspace().zip(sent.definition.as_ref());
    let is_shown = tools.is_some_and(|(workspace, tool)| Arc::ptr_eq(&workspace.tool, tool));
    let shown = state.screens.call.shown.clone().filter(|_| is_shown);
    shown.unwrap_or_else(|| WorkspaceKey {
        name: sent.tool.clone(),
        rank: 0,
    })
}

/// Asks before a destructive call. The question names one tool, so a yes sends only that tool's calls.
fn ask_first(state: &mut State, sent: Sent) {
    let is_still_asked = state.question.is_some();
    state
        .screens
        .call
        .awaiting
        .retain(|waiting| is_still_asked && waiting.tool == sent.tool);
    let text = msg!("calls-destructive", tool = &sent.tool);
    state.screens.call.awaiting.push(sent);
    state.confirm(msg!("calls-destructive-title"), text, |state| {
        for sent in mem::take(&mut state.screens.call.awaiting) {
            state.screens.call.confirmed.insert(sent.tool.clone());
            send(state, sent);
        }
    });
}

/// Cancels the newest call of the tool on show, or else the newest of all.
pub fn cancel(state: &mut State) {
    let newest_first = || state.screens.call.running.iter().rev();
    let on_show = newest_first().find(|call| is_on_show(state, &call.workspace));
    if let Some(id) = on_show
        .or_else(|| newest_first().next())
        .map(|call| call.id)
    {
        state.inspection.cancel_call(id);
    }
}

pub(super) fn keep_time(state: &mut State) {
    if !state.screens.call.running.is_empty() {
        state.wake_in(BEAT);
    }
}

pub fn progressed(state: &mut State, id: u64, progress: Progress) {
    if let Some(call) = state
        .screens
        .call
        .running
        .iter_mut()
        .find(|call| call.id == id)
    {
        call.progress = Some(progress);
    }
}

pub fn ended(state: &mut State, id: u64, call: Arc<Call>) {
    let Some(position) = state.screens.call.running.iter().position(|it| it.id == id) else {
        return;
    };
    let mut running = state.screens.call.running.remove(position);
    running.log.end(&state.inspection.wire, state.date);
    let caller = running.caller;
    let viewer = (caller == Caller::Screen)
        .then(|| state.viewer_of_call(&call))
        .flatten();
    // A slow call must not cover the result of one that was sent after it.
    let workspace = state.screens.call.workspaces.get_mut(&running.workspace);
    let workspace =
        workspace.filter(|workspace| workspace.result.as_ref().is_none_or(|shown| shown.id < id));
    let is_kept = workspace.is_some() && viewer.is_some();
    if let Some((workspace, viewer)) = workspace.zip(viewer) {
        let call = Arc::clone(&call);
        workspace.result = Some(Shown {
            id,
            call,
            viewer,
            passed: None,
            is_fresh: true,
            log: running.log,
            predates_restart: running.predates_restart,
        });
    }
    let is_in_exchange = trial::call_ended(state, id, &call) && state.screens.shown == Screen::Try;
    let is_in_sight = is_in_exchange || is_kept && is_on_show(state, &running.workspace);
    if caller == Caller::Screen && !is_in_sight {
        let status = call.status.message();
        let news = msg!(
            "calls-ended",
            tool = &call.tool,
            status = status,
            duration = call.duration
        );
        match call.status {
            CallStatus::Ok | CallStatus::Cancelled => state.tell(news),
            _ => state.warn(news),
        }
    }
    state.announce(Notice::CallEnded(call));
}

fn is_on_show(state: &State, workspace: &WorkspaceKey) -> bool {
    state.screens.shown == Screen::Call && state.screens.call.shown.as_ref() == Some(workspace)
}

impl RunningCall {
    /// A running call's line: its tool, its bar, the server's last word on it, and how long it has run.
    pub(super) fn line(&self, state: &State, columns: usize) -> Line<'static> {
        let (theme, locale) = (&state.theme, &state.locale);
        let elapsed = state.now.saturating_duration_since(self.started);
        let bar = (columns / 4).min(24);
        let name = visible(&fit(&self.tool, columns / 3)).into_owned();
        let mut line = Line::from(Span::styled(format!("{name} "), theme.strong));
        let total = self
            .progress
            .as_ref()
            .and_then(|it| it.total)
            .filter(|total| *total > 0.0);
        match (&self.progress, total) {
            (Some(progress), Some(total)) => {
                let share = (progress.progress / total).clamp(0.0, 1.0);
                line.extend(spans::gauge(share, bar, theme.accent, theme));
                let percent = t!(
                    locale,
                    "unit-percent",
                    value = (share * 100.0).round() as i64
                );
                line.push_span(Span::styled(format!(" {percent}"), theme.text));
            }
            (progress, _) => {
                line.extend(sweep(elapsed, bar, state));
                line.extend(
                    progress
                        .iter()
                        .map(|it| Span::styled(format!(" {}", it.progress), theme.text)),
                );
            }
        }
        let said = self
            .progress
            .as_ref()
            .and_then(|progress| progress.message.as_ref());
        line.extend(
            said.map(|it| Span::styled(format!(" {}", visible(&fit(it, columns))), theme.dim)),
        );
        let time = match elapsed.as_secs() {
            ..60 => msg!("unit-seconds", value = elapsed.as_secs_f64()),
            _ => Message::from(elapsed),
        };
        spans::justify(line, Line::styled(locale.say(&time), theme.text), columns)
    }
}

/// A short stroke that goes to and fro, where the server does not say how far along it is.
fn sweep(elapsed: Duration, columns: usize, state: &State) -> [Span<'static>; 3] {
    let stroke = columns.min(3);
    let room = columns - stroke;
    let beat = (elapsed.as_millis() / BEAT.as_millis()) as usize % (2 * room).max(1);
    let before = beat.min(2 * room - beat);
    [
        Span::styled("─".repeat(before), state.theme.border),
        Span::styled("━".repeat(stroke), state.theme.accent),
        Span::styled("─".repeat(room - before), state.theme.border),
    ]
}
