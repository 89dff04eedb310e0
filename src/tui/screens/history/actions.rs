//! What can be done with the selected call.

use std::sync::Arc;

use super::{HistoryJob, request};
use crate::base::text::MASK;
use crate::judge::eval;
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::json::Served;
use crate::report::document::DocumentSubject;
use crate::system::history::{Call, Caller, SavedCall};
use crate::tui::State;

/// Sends the selected call again. If a value was not kept, the form opens at that field instead.
pub fn replay(state: &mut State) {
    let Some(selected) = state.screens.history.selected().cloned() else {
        return;
    };
    match selected.replayable() {
        Ok(arguments) if is_known_only_to_a_copy(state, &selected) => {
            state.send_to_copy(&selected.tool, arguments.clone());
        }
        Ok(arguments) => state.send_call(&selected.tool, arguments.clone(), Caller::Screen),
        Err(_) => edit(state),
    }
}

pub fn edit(state: &mut State) {
    let Some(selected) = state.screens.history.selected().cloned() else {
        return;
    };
    if is_known_only_to_a_copy(state, &selected) {
        return state.open_on_copy(&selected.tool, selected.known_arguments());
    }
    let lost = selected.replayable().err();
    let faulty = selected.violations.first().map(|it| it.pointer.as_str());
    state.open_form_with(&selected.tool, &selected.known_arguments(), lost.or(faulty));
    if lost.is_some() && state.toast.is_none() {
        state.tell(msg!(
            "history-values-lost",
            pointers = selected.withheld.clone()
        ));
    }
}

/// Whether only a copy of the server can know this tool: a tapped client may call one that it never listed.
fn is_known_only_to_a_copy(state: &State, call: &Call) -> bool {
    tool_of(state, call).is_none() && state.inspection.evidence.unasked_tools().is_some()
}

pub fn compare(state: &mut State) {
    let Some(selected) = state.screens.history.selected().cloned() else {
        return;
    };
    if selected.reply.is_none() {
        return state.warn(msg!("history-compare-no-result"));
    }
    let Some(marked) = state.screens.history.marked.take() else {
        state.screens.history.marked = Some(selected);
        return state.tell(msg!(
            "history-compare-next",
            key = state.key_for("history-compare")
        ));
    };
    if Arc::ptr_eq(&marked, &selected) {
        return;
    }
    let mut pair = [marked, selected];
    pair.sort_by_key(|call| call.time);
    let [before, after] = pair.each_ref().map(|call| {
        let time = super::draw::when(state, call);
        msg!("history-call-at", tool = &call.tool, time = time)
    });
    if let [Some(earlier), Some(later)] = pair.map(|call| call.reply.clone()) {
        let viewer = state.viewer_of(DocumentSubject::Comparison(earlier, later));
        state.view(
            msg!("history-compare-title", before = before, after = after),
            viewer,
        );
    }
}

pub fn copy_command(state: &mut State) {
    let (Some(selected), Some(recorder)) = (state.screens.history.selected(), state.recorder())
    else {
        return;
    };
    let line = recorder.command_line(selected);
    let is_masked = line.contains(MASK);
    state.copy(line);
    if is_masked {
        state.tell(msg!("history-command-masked", mask = MASK));
    }
}

pub fn view_arguments(state: &mut State) {
    if let Some(selected) = state.screens.history.selected().cloned() {
        let title = msg!("history-arguments-title", tool = &selected.tool);
        state.view_json(title, Served::from(&selected.arguments));
    }
}

pub fn save(state: &mut State) {
    state.screens.history.asked_about = state.screens.history.entry().cloned();
    let Some(tool) = state
        .screens
        .history
        .selected()
        .map(|call| call.tool.clone())
    else {
        return;
    };
    let mut names = (1..).map(|number| format!("{tool} {number}"));
    let free = names
        .find(|name| !is_taken(state, name))
        .unwrap_or_default();
    state.ask_text(
        msg!("history-save-title"),
        msg!("history-save-text"),
        &free,
        |state, name| {
            let is_taken = is_taken(state, &name);
            let question = msg!("history-replace-text", name = &name);
            state
                .screens
                .history
                .asked_about
                .iter_mut()
                .for_each(|it| it.name = Some(name.clone()));
            if is_taken {
                state.confirm(msg!("history-save-title"), question, write_saved);
            } else {
                write_saved(state);
            }
        },
    );
}

pub fn forget(state: &mut State) {
    state.screens.history.asked_about = state.screens.history.entry().cloned();
    let Some(name) = state
        .screens
        .history
        .entry()
        .and_then(|entry| entry.name.clone())
    else {
        return;
    };
    let question = msg!("history-forget-text", name = name);
    state.confirm(msg!("history-forget-title"), question, |state| {
        if let Some(name) = state
            .screens
            .history
            .asked_about
            .take()
            .and_then(|entry| entry.name)
        {
            request(state, HistoryJob::Forget(name));
        }
    });
}

pub fn add_case(state: &mut State) {
    state.screens.history.asked_about = state.screens.history.entry().cloned();
    let (title, text) = (msg!("history-eval-title"), msg!("history-eval-text"));
    state.ask_text(title, text, eval::DEFAULT_PATH, |state, path| {
        if let Some(entry) = state.screens.history.asked_about.take() {
            let tool = tool_of(state, &entry.call);
            request(state, HistoryJob::AddCase(path.into(), entry.call, tool));
        }
    });
}

fn write_saved(state: &mut State) {
    let entry = state.screens.history.asked_about.take();
    if let Some((name, call)) = entry.and_then(|entry| Some((entry.name?, entry.call))) {
        let tool = tool_of(state, &call);
        request(state, HistoryJob::Save(SavedCall { name, call }, tool));
    }
}

fn is_taken(state: &State, name: &str) -> bool {
    state
        .screens
        .history
        .calls
        .saved
        .iter()
        .any(|saved| saved.name == name)
}

fn tool_of(state: &State, call: &Call) -> Option<Arc<Tool>> {
    state
        .inspection
        .catalog
        .tool_named(&call.tool)
        .map(|(_, tool)| Arc::clone(tool))
}
