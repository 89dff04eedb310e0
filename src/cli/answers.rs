//! What a server asks during a call, with nobody at the keyboard. `--answer` replies, in order,
//! and a question with no answer left is declined.

use std::convert::Infallible;

use crate::cli::Context;
use crate::msg;
use crate::protocol::form::{Form, read_json};
use crate::sources::session::{Events, Question, QuestionKind, SessionEvent};

/// Answers the server's questions and prints its log messages, for as long as the call runs.
pub async fn attend(events: &mut Events, answers: &[String], context: &Context) -> Infallible {
    let mut answers = answers.iter();
    loop {
        match events.next().await {
            SessionEvent::Question(question) => reply(&question, answers.next(), context),
            SessionEvent::Log(entry) => context.note(&msg!("call-log", text = entry.text)),
            _ => {}
        }
    }
}

fn reply(question: &Question, answer: Option<&String>, context: &Context) {
    let text = |member: &str| question.params[member].as_str().unwrap_or_default();
    let masker = context.wire.masker();
    match question.kind {
        QuestionKind::Form => context.note(&msg!("call-asks", message = text("message"))),
        QuestionKind::Url => context.invite(&msg!(
            "call-asks-visit",
            message = masker.text(text("message")),
            url = masker.credentials(text("url"))
        )),
        QuestionKind::Sampling => context.note(&msg!("call-asks-sampling")),
    }
    match (answer.map(String::as_str), question.kind) {
        (None, _) => {
            context.warn(&msg!("call-declined"));
            question.decline();
        }
        (Some(text), QuestionKind::Sampling) => question.say(text),
        (Some("decline"), _) => question.decline(),
        (Some("cancel"), _) => question.dismiss(),
        (Some("accept"), QuestionKind::Url) => question.accept(None),
        (Some(_), QuestionKind::Url) => {
            context.warn(&msg!("call-answer-not-action"));
            question.dismiss();
        }
        (Some("accept"), QuestionKind::Form) => fill(question, "{}", context),
        (Some(json), QuestionKind::Form) => fill(question, json, context),
    }
}

fn fill(question: &Question, json: &str, context: &Context) {
    let mut form = Form::for_elicitation(question.params.get("requestedSchema"));
    let problems = match read_json(json) {
        Ok(content) => {
            form.overlay(&content);
            form.problems()
                .iter()
                .map(|problem| problem.located())
                .collect()
        }
        Err(problem) => vec![msg!(
            "call-json-unreadable",
            origin = "--answer",
            problem = problem
        )],
    };
    for problem in &problems {
        context.warn(&msg!("call-answer-refused", problem = problem));
    }
    match form.arguments().filter(|_| problems.is_empty()) {
        Some(content) => question.accept(Some(content.clone())),
        None => question.dismiss(),
    }
}
