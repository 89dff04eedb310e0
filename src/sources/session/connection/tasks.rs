//! Calls that become tasks: the modern extension, and the different design of 2025-11-25.

use std::collections::HashSet;
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::Session;
use crate::msg;
use crate::protocol::answer::{Answer, Failure};
use crate::protocol::catalog::Era;
use crate::protocol::json::{Json, Node, Served};
use crate::sources::session::answering::respond;
use crate::sources::session::ticket::Tracker;
use crate::sources::session::{Progress, Request};

const USUAL_INTERVAL_MS: u64 = 1000;

/// Polls the task that `created` announces, and gives what the call would have given.
pub(super) async fn follow(
    session: &Session,
    call: &Request,
    created: Json<'_>,
    tracker: &Tracker,
) -> Answer {
    let mut state = Served::from(created.get("task").unwrap_or(created));
    let mut task = without_result(&state);
    let id = task["taskId"].clone();
    let about = |method| call.follow_up(method, json!({"taskId": id}));
    let mut running = FollowedTask(session, Some(about("tasks/cancel")));
    let (mut answered, mut polled) = (HashSet::new(), false);
    let answer = loop {
        let message = task["statusMessage"].as_str().map(str::to_owned);
        tracker
            .progress
            .send_modify(|known: &mut Progress| known.message = message);
        let status = task["status"].as_str().unwrap_or("working");
        if session.era() == Era::Legacy && status != "working" {
            // `tasks/result` waits for the task's end, and carries the server's questions meanwhile.
            let longest = Some(session.connector().options().max_timeout);
            let request = Request {
                timeout: longest,
                ..about("tasks/result")
            };
            break session.exchange(&request, tracker).await;
        }
        match status {
            "completed" if polled => break Answer::Result(state.get("result").unwrap_or_default()),
            "failed" if polled && task["error"].is_object() => {
                break Answer::Error(state.get("error").unwrap_or_default());
            }
            "failed" | "cancelled" if polled => {
                let reason = task["statusMessage"].as_str().unwrap_or(status);
                break Answer::Failed(Failure::Protocol(msg!(
                    "session-task-ended",
                    reason = reason
                )));
            }
            "input_required" => {
                // A poll may repeat a request that was already answered.
                let asked = task["inputRequests"]
                    .as_object()
                    .cloned()
                    .unwrap_or_default();
                let new: Map<_, _> = asked
                    .into_iter()
                    .filter(|it| answered.insert(it.0.clone()))
                    .collect();
                if !new.is_empty() {
                    let responses = match respond(session.connector(), call, &new.into()).await {
                        Ok(responses) => responses,
                        Err(failure) => return Answer::Failed(failure),
                    };
                    let update = about("tasks/update").with("inputResponses", responses.into());
                    match session.exchange(&update, tracker).await {
                        Answer::Result(_) => {}
                        refusal => return refusal,
                    }
                }
            }
            _ => {}
        }
        if polled || status == "working" {
            tokio::time::sleep(interval(&task)).await;
        }
        match session.exchange(&about("tasks/get"), tracker).await {
            Answer::Result(newer) if newer.json().is_object() => {
                (task, state, polled) = (without_result(&newer), newer, true);
            }
            other => return other,
        }
    };
    running.1 = None;
    answer
}

/// A task's state, parsed without its result, which may be large and must stay as it was served.
fn without_result(state: &Served) -> Value {
    let own = state.json().members().filter(|(key, _)| key != "result");
    own.map(|(key, member)| (key, member.to_value())).collect()
}

fn interval(task: &Value) -> Duration {
    let asked = task["pollIntervalMs"]
        .as_u64()
        .or(task["pollInterval"].as_u64());
    Duration::from_millis(asked.unwrap_or(USUAL_INTERVAL_MS).clamp(50, 30_000))
}

/// Cancels a task that nobody follows any more.
struct FollowedTask<'a>(&'a Session, Option<Request>);

impl Drop for FollowedTask<'_> {
    fn drop(&mut self) {
        if let Some(cancel) = self.1.take() {
            let channel = self.0.channel().clone();
            self.0.channel().link.spawn_cleanup(async move {
                channel.exchange(&cancel, &Tracker::default()).await;
            });
        }
    }
}
