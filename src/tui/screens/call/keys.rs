use std::sync::Arc;

use serde_json::Value;

use super::{log_view, result, running};
use crate::base::i18n::Message;
use crate::msg;
use crate::system::history::{Caller, Sent};
use crate::tui::keymap::{KeyGroup, bind};
use crate::tui::widgets::Side;
use crate::tui::widgets::form::{self, FormEditor};
use crate::tui::{Motion, State};

pub static KEY_GROUPS: &[&KeyGroup] = &[&SEND, &PANES, &log_view::KEYS, &form::FORM, &form::LIST];

pub(super) static SEND: KeyGroup = KeyGroup {
    name: "call",
    bindings: &[
        bind("call-send", "ctrl+s", |state| {
            submit(state, FormEditor::ready)
        })
        .footer(),
        bind("call-send-unchecked", "ctrl+f", |state| {
            submit(state, FormEditor::as_it_is)
        }),
    ],
};

pub(super) static PANES: KeyGroup = KeyGroup {
    name: "call-panes",
    bindings: &[
        bind("call-to-result", "ctrl+o f6", |state| {
            state.screens.call.focus = Side::Right
        })
        .when(|state| has_result(state) && state.screens.call.focus == Side::Left)
        .footer(),
        bind("call-to-form", "ctrl+o f6 tab", |state| {
            state.screens.call.focus = Side::Left
        })
        .when(|state| state.screens.call.focus == Side::Right)
        .footer(),
        bind("call-log", "f8 ctrl+b", log_view::open)
            .when(|state| log_view::shown(state).is_some())
            .footer(),
        bind("call-page-down", "pagedown", |state| {
            page(state, Motion::PageDown)
        }),
        bind("call-page-up", "pageup", |state| {
            page(state, Motion::PageUp)
        }),
    ],
};

fn has_result(state: &State) -> bool {
    state
        .screens
        .call
        .workspace()
        .is_some_and(|workspace| workspace.result.is_some())
}

/// Pages through the result without leaving the form; with no result yet, through the form.
fn page(state: &mut State, motion: Motion) {
    match state.screens.call.workspace_mut() {
        Some(workspace) if workspace.result.is_none() => workspace.editor.page(motion),
        _ => result::scroll(state, motion),
    }
}

fn submit(state: &mut State, arguments: fn(&mut FormEditor) -> Result<Value, Message>) {
    let tool = state
        .screens
        .call
        .shown
        .as_ref()
        .map(|key| key.name.clone());
    let (Some(tool), Some(workspace)) = (tool, state.screens.call.workspace_mut()) else {
        return;
    };
    let (arguments, definition) = (
        arguments(&mut workspace.editor),
        Some(Arc::clone(&workspace.tool)),
    );
    super::outgoing::recount(state);
    match arguments {
        Ok(arguments) => {
            let caller = Caller::Screen;
            running::send(
                state,
                Sent {
                    tool,
                    definition,
                    arguments,
                    caller,
                },
            );
        }
        Err(problem) => {
            state.screens.call.focus = Side::Left;
            result::yield_to_form(state);
            let can_force = state
                .screens
                .call
                .workspace()
                .is_some_and(|it| it.editor.form().arguments().is_some());
            state.warn(match state.key_for("call-send-unchecked") {
                key if can_force => msg!("calls-refused-or-force", problem = problem, key = key),
                _ => msg!("calls-refused", problem = problem),
            });
        }
    }
}
