//! The server's proposals for the field being typed. One request is out at a time, and the next
//! asks about whatever is typed by then.

use serde_json::{Value, json};

use super::{BrowserEffect, BrowserScreen, collection};
use crate::protocol::schema::pointer;
use crate::sources::session::Request;
use crate::tui::{Pane, Screen, State};

/// The one revision with completion but no capability to declare it.
const FIRST_REVISION: &str = "2024-11-05";

#[derive(Debug, Default)]
pub struct CompletionModel {
    asked: Option<Request>,
    is_waiting: bool,
}

pub fn ask(state: &mut State) {
    let Some((_, request)) = wish(state) else {
        return;
    };
    let model = &mut state.screens.browser.completion;
    if !model.is_waiting && model.asked.as_ref() != Some(&request) {
        (model.asked, model.is_waiting) = (Some(request.clone()), true);
        state.request(BrowserEffect::Complete(Box::new(request)));
    }
}

pub fn take(state: &mut State, values: Vec<String>) {
    state.screens.browser.completion.is_waiting = false;
    match wish(state) {
        Some((field, request))
            if state.screens.browser.completion.asked.as_ref() == Some(&request) =>
        {
            if let Some(editor) = BrowserScreen.form_mut(state) {
                editor.suggest(&field, values);
            }
        }
        _ => {
            state.screens.browser.completion.asked = None;
            ask(state);
        }
    }
}

/// The focused field's pointer, and the request that would complete it. No secret is sent before
/// the operator sends the form.
fn wish(state: &State) -> Option<(String, Request)> {
    let server = &state.inspection.catalog.server;
    let completes = server.capability("completions").is_some() || server.revision == FIRST_REVISION;
    let is_shown = matches!(state.screens.shown, Screen::Resources | Screen::Prompts);
    if !(completes && is_shown && state.inspection.is_connected()) {
        return None;
    }
    let editor = BrowserScreen.form(state)?;
    let field = editor.field().filter(|field| !field.secret)?;
    let (_, name) = pointer::split(&field.pointer)?;
    let mut others = editor
        .form()
        .masked_arguments()
        .unwrap_or_else(|| json!({}));
    let members = others.as_object_mut()?;
    let typed = members.shift_remove(&*name);
    members.retain(|_, value| {
        value
            .as_str()
            .is_some_and(|text| text != crate::base::text::MASK)
    });
    let typed = typed.as_ref().and_then(Value::as_str).unwrap_or_default();
    let request = Request::complete(
        collection(state).selected()?.reference(),
        &name,
        typed,
        others,
    );
    Some((field.pointer.clone(), request))
}
