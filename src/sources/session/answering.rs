//! Answers what a server asks of its client, by itself or through the operator.

use serde_json::{Map, Value, json};
use url::Url;

use super::events::Outbox;
use super::questions::{Question, QuestionKind, QuestionReply, Refusal};
use super::{Connector, Offers, Options, Request, SessionEvent};
use crate::msg;
use crate::protocol::answer::Failure;
use crate::protocol::wire::Origin;
use crate::system::storage;

/// The result for one of the server's requests. Without an `operator`, questions are declined.
pub(super) async fn answer(
    connector: &Connector,
    method: &str,
    params: Value,
    during: Option<&str>,
    operator: bool,
) -> QuestionReply {
    let kind = match method {
        "ping" => return Ok(json!({})),
        "roots/list" => return Ok(roots(connector.options())),
        "sampling/createMessage" => QuestionKind::Sampling,
        "elicitation/create" if params["mode"] == "url" => QuestionKind::Url,
        "elicitation/create" => QuestionKind::Form,
        _ => return Err(Refusal::UnknownMethod),
    };
    if !(operator && connector.options().answers_questions) {
        return kind.refusal("decline");
    }
    let (question, answer) = Question::new(kind, params, during);
    let _pause = connector.clock.pause();
    let mut open = OpenQuestion(Some(question.id), &connector.outbox);
    connector.outbox.send(SessionEvent::Question(question));
    let reply = answer.await.unwrap_or_else(|_| kind.refusal("cancel"));
    open.0 = None;
    reply
}

/// Withdraws a question whose asker has stopped waiting.
struct OpenQuestion<'a>(Option<u64>, &'a Outbox);

impl Drop for OpenQuestion<'_> {
    fn drop(&mut self) {
        if let Some(id) = self.0 {
            self.1.send(SessionEvent::Withdrawn(id));
        }
    }
}

fn roots(options: &Options) -> Value {
    let roots = options.roots.iter().filter_map(|folder| {
        let folder = storage::real_path(folder).ok()?;
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        Some(json!({"uri": Url::from_file_path(&folder).ok()?.as_str(), "name": name}))
    });
    json!({"roots": roots.collect::<Vec<_>>()})
}

/// The capabilities that we advertise. A modern request that `runs` something lists nothing,
/// so it can offer all that we support without changing the server's lists.
pub(super) fn capabilities(options: &Options, runs: bool) -> Value {
    let Offers {
        elicitation,
        sampling,
        roots,
    } = options.offers;
    let attended = runs && options.answers_questions;
    let offered = [
        (
            "elicitation",
            elicitation || attended,
            json!({"form": {}, "url": {}}),
        ),
        ("sampling", sampling || attended, json!({})),
        (
            "roots",
            roots || runs || !options.roots.is_empty(),
            json!({}),
        ),
        (
            "extensions",
            runs,
            json!({"io.modelcontextprotocol/tasks": {}}),
        ),
    ];
    let offered = offered.into_iter().filter(|(_, is_offered, _)| *is_offered);
    Value::Object(
        offered
            .map(|(name, _, value)| (name.to_owned(), value))
            .collect::<Map<_, _>>(),
    )
}

/// The responses to a modern server's `inputRequests`, under the same keys.
pub(super) async fn respond(
    connector: &Connector,
    request: &Request,
    asked: &Value,
) -> Result<Map<String, Value>, Failure> {
    let operator = request.origin == Origin::Operator;
    let mut responses = Map::new();
    for (key, asked) in asked.as_object().into_iter().flatten() {
        let (method, params) = (
            asked["method"].as_str().unwrap_or_default(),
            asked["params"].clone(),
        );
        let answer = answer(connector, method, params, request.subject(), operator);
        let response = answer.await.map_err(|refusal| match refusal {
            // These rounds have no way to say no to sampling, so the request ends here.
            Refusal::Declined => Failure::Protocol(msg!("session-sampling-declined")),
            Refusal::UnknownMethod => {
                Failure::Protocol(msg!("session-asks-unknown", method = method))
            }
        })?;
        responses.insert(key.clone(), response);
    }
    Ok(responses)
}
