//! Seeing one request through: what its tool demands, and the rounds in which a server asks back.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Session, tasks};
use crate::msg;
use crate::protocol::answer::{Answer, Failure, is_task};
use crate::protocol::catalog::{Era, Tool, Transport};
use crate::sources::session::answering::respond;
use crate::sources::session::link::parameter_headers;
use crate::sources::session::ticket::Tracker;
use crate::sources::session::{Request, lock};

const MOST_ROUNDS: usize = 32;

pub(super) async fn run(session: &Session, mut request: Request, tracker: &Tracker) -> Answer {
    if let Err(failure) = prepare_call(session, &mut request) {
        return Answer::Failed(failure);
    }
    for _ in 0..MOST_ROUNDS {
        let answer = session.exchange(&request, tracker).await;
        // `tasks/get` describes a task in the same words as a call that starts one.
        let goes_on = request.runs() && !request.once && !request.method.starts_with("tasks/");
        let Some(result) = answer.result().filter(|_| goes_on) else {
            return answer;
        };
        if is_task(&request.params, result) {
            return tasks::follow(session, &request, result, tracker).await;
        }
        if !result.says("resultType", "input_required") {
            return answer;
        }
        let result = result.to_value();
        let responses = match respond(session.connector(), &request, &result["inputRequests"]).await
        {
            Ok(responses) => responses,
            Err(failure) => return Answer::Failed(failure),
        };
        let state = result
            .get("requestState")
            .filter(|state| !state.is_null())
            .cloned();
        if responses.is_empty() && state.is_none() {
            return Answer::Failed(Failure::Protocol(msg!("session-asks-nothing")));
        }
        let responses = (!responses.is_empty()).then_some(Value::Object(responses));
        for (key, value) in [("inputResponses", responses), ("requestState", state)] {
            request.params.shift_remove(key);
            request
                .params
                .extend(value.map(|value| (key.to_owned(), value)));
        }
    }
    Answer::Failed(Failure::Protocol(msg!(
        "session-too-many-rounds",
        limit = MOST_ROUNDS
    )))
}

fn prepare_call(session: &Session, request: &mut Request) -> Result<(), Failure> {
    let (server, arguments) = (session.server(), request.params.get("arguments"));
    let arguments = arguments.unwrap_or(&Value::Null);
    let masker = session.connector().log().masker();
    let Some(tool) = called_tool(session, request) else {
        for sent in [arguments].into_iter().chain(request.params.get("uri")) {
            masker.remember_arguments(sent, None);
        }
        return Ok(());
    };
    masker.remember_call(&tool, arguments);
    match (server.era, server.transport) {
        (Era::Modern, Transport::Http) => {
            let headers = parameter_headers(&tool, arguments).map_err(Failure::Protocol)?;
            request
                .headers
                .splice(..0, headers.into_iter().map(|(name, it)| (name, Some(it))));
        }
        (Era::Legacy, _) if tool.definition()["execution"]["taskSupport"] == "required" => {
            request.params.entry("task").or_insert_with(|| json!({}));
        }
        _ => {}
    }
    Ok(())
}

fn called_tool(session: &Session, request: &Request) -> Option<Arc<Tool>> {
    let name = request
        .subject()
        .filter(|_| request.method == "tools/call")?;
    lock(&session.0.tools)
        .iter()
        .find(|tool| tool.name() == Some(name))
        .cloned()
}
