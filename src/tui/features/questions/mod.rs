//! What a server asks the operator: a form to fill, an address to visit, or a model's reply. The
//! questions wait in line, and the first is a dialog.

mod view;

use std::cell::Cell;
use std::collections::VecDeque;

use serde_json::{Value, json};
use url::Url;

use crate::base::i18n::Message;
use crate::protocol::catalog::translation::TextOwner;
use crate::protocol::form::Form;
use crate::sources::session::{self, Question, QuestionKind};
use crate::tui::keymap::{KeyGroup, bind};
use crate::tui::widgets::Scroll;
use crate::tui::widgets::form::FormEditor;
use crate::tui::{Motion, Notice, State};
use crate::{msg, t};
use view::Asked;

pub static KEY_GROUPS: &[&KeyGroup] = &[&KEYS];

// A question opens while the operator may be typing, so no plain key answers it, and the
// key that sent the call does not open an address.
static KEYS: KeyGroup = KeyGroup {
    name: "asked",
    bindings: &[
        bind("asked-answer", "ctrl+s", |state| {
            answer(state, FormEditor::ready)
        })
        .when(has_form)
        .footer(),
        bind("asked-open", "ctrl+o", open)
            .when(|state| first(state).is_some_and(|it| it.address.is_some()))
            .footer(),
        bind("asked-decline", "ctrl+k", |state| {
            finish(state, Question::decline)
        })
        .footer(),
        bind("asked-copy", "ctrl+y", copy)
            .when(|state| !has_form(state))
            .footer(),
        bind("asked-accept", "ctrl+a", |state| {
            finish(state, |it| it.accept(None))
        })
        .when(|state| !has_form(state))
        .footer(),
        bind("asked-answer-unchecked", "ctrl+f", |state| {
            answer(state, FormEditor::as_it_is)
        })
        .when(has_form),
        bind("asked-page-down", "pagedown", |state| {
            scroll(state, Motion::PageDown)
        }),
        bind("asked-page-up", "pageup", |state| {
            scroll(state, Motion::PageUp)
        }),
    ],
};

#[derive(Debug, Default)]
pub struct QuestionsModel {
    waiting: VecDeque<WaitingQuestion>,
}

#[derive(Debug)]
struct WaitingQuestion {
    question: Question,
    /// The form to fill, or `None` if the question is an address to visit.
    editor: Option<FormEditor>,
    /// The address to visit, only if it is http or https.
    address: Option<Url>,
    scroll: Scroll,
    /// The end of the text, where the address is, has been on screen.
    was_read: Cell<bool>,
}

pub fn notice(state: &mut State, notice: &Notice) {
    match notice {
        Notice::Session(session::SessionEvent::Question(question)) => {
            let waiting = WaitingQuestion::new(question.clone(), state);
            state.screens.questions.waiting.push_back(waiting);
            if !state.is_open(&Asked) {
                state.open(&Asked);
            }
        }
        Notice::Session(session::SessionEvent::Withdrawn(id)) => {
            state
                .screens
                .questions
                .waiting
                .retain(|waiting| waiting.question.id != *id);
        }
        Notice::StatusChanged if !state.inspection.is_connected() => {
            state.screens.questions.waiting.clear()
        }
        _ => return,
    }
    if state.screens.questions.waiting.is_empty() {
        state.close(&Asked);
    }
}

impl WaitingQuestion {
    fn new(question: Question, state: &State) -> Self {
        let form = match question.kind {
            QuestionKind::Form => Some(Form::for_elicitation(
                question.params.get("requestedSchema"),
            )),
            QuestionKind::Sampling => {
                let name = t!(state.locale, "asked-reply");
                let reply =
                    json!({"type": "string", "description": t!(state.locale, "asked-reply-about")});
                Some(Form::new(Some(
                    &json!({"properties": {&name: reply}, "required": [name]}),
                )))
            }
            QuestionKind::Url => None,
        };
        let address = question.params["url"]
            .as_str()
            .and_then(|it| Url::parse(it).ok());
        let is_the_servers = question.kind == QuestionKind::Form;
        let mut editor = form.map(FormEditor::new);
        if let Some(editor) = editor.as_mut().filter(|_| is_the_servers) {
            editor.belong_to(TextOwner::question(&question.params));
        }
        Self {
            address: address
                .filter(|it| editor.is_none() && ["http", "https"].contains(&it.scheme())),
            editor,
            question,
            scroll: Scroll::default(),
            was_read: Cell::new(false),
        }
    }

    /// The address as it would be opened, or as served if it cannot be opened.
    fn address_text(&self) -> &str {
        let served = self.question.params["url"].as_str().unwrap_or_default();
        self.address.as_ref().map_or(served, Url::as_str)
    }
}

fn first(state: &State) -> Option<&WaitingQuestion> {
    state.screens.questions.waiting.front()
}

fn has_form(state: &State) -> bool {
    first(state).is_some_and(|waiting| waiting.editor.is_some())
}

fn finish(state: &mut State, reply: impl FnOnce(&Question)) {
    if let Some(waiting) = state.screens.questions.waiting.pop_front() {
        reply(&waiting.question);
    }
    if state.screens.questions.waiting.is_empty() {
        state.close(&Asked);
    }
}

fn answer(state: &mut State, content: fn(&mut FormEditor) -> Result<Value, Message>) {
    let editor = state
        .screens
        .questions
        .waiting
        .front_mut()
        .and_then(|it| it.editor.as_mut());
    match editor.map(content) {
        Some(Ok(content)) => finish(state, |question| match question.kind {
            QuestionKind::Sampling => {
                let mut members = content.as_object().into_iter().flat_map(|it| it.values());
                question.say(members.find_map(Value::as_str).unwrap_or_default());
            }
            _ => question.accept(Some(content)),
        }),
        Some(Err(problem)) => state.warn(msg!("calls-refused", problem = problem)),
        None => {}
    }
}

fn open(state: &mut State) {
    match first(state).and_then(|it| it.address.clone().filter(|_| it.was_read.get())) {
        Some(address) => {
            state.open_in_browser(address);
            finish(state, |question| question.accept(None));
        }
        None => state.warn(msg!(
            "asked-read-first",
            key = state.key_for("asked-page-down")
        )),
    }
}

fn copy(state: &mut State) {
    if let Some(address) = first(state).map(|waiting| waiting.address_text().to_owned()) {
        state.copy(address);
    }
}

fn scroll(state: &mut State, motion: Motion) {
    if let Some(waiting) = state.screens.questions.waiting.front_mut() {
        waiting.scroll.moved(motion);
    }
}
