//! The calls in a recording's frames.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;

use super::{Call, CallStatus, Caller, Sent};
use crate::judge::cost::Tokenizer;
use crate::judge::rules::evidence::task_begun;
use crate::msg;
use crate::protocol::answer::{Answer, Failure, is_task};
use crate::protocol::catalog::Catalog;
use crate::protocol::content::Reply;
use crate::protocol::json::Json;
use crate::protocol::wire::{Direction, Frame, Kind, Masker, Origin};

/// Oldest first. Counts tokens, which is too slow for the drawing thread.
pub fn recorded_calls(
    frames: &[Arc<Frame>],
    catalog: &Catalog,
    tokenizer: Tokenizer,
) -> Vec<Arc<Call>> {
    let calls = frames
        .iter()
        .filter(|it| it.method.as_deref() == Some("tools/call") && it.origin != Origin::Ask);
    let replies = calls.clone().filter(|it| it.is_reply());
    let replies: HashMap<_, _> = replies
        .filter_map(|it| Some((it.answers?.request, it)))
        .collect();
    let task_replies = frames.iter().filter(|it| {
        it.is_reply() && matches!(it.method.as_deref(), Some("tasks/get" | "tasks/result"))
    });
    // The last of each task stays.
    let task_replies: HashMap<_, _> = task_replies
        .filter_map(|it| Some(((it.connection, it.subject.as_deref()?), it)))
        .collect();
    let tools = catalog.tools.entries.iter().rev();
    let tools: HashMap<_, _> = tools
        .filter_map(|tool| Some((tool.name()?, tool)))
        .collect();
    let masker = Masker::default();
    let call = |request: &Arc<Frame>| {
        let params = request.member("params").to_value();
        let tool = params["name"].as_str()?.to_owned();
        let mut reply = replies.get(&request.number).copied();
        let mut answer = reply.and_then(|it| answer_in(it));
        let result = answer.as_ref().and_then(Answer::result);
        let sent = params.as_object()?;
        let begun = result.filter(|it| is_task(sent, *it)).map(Json::to_value);
        if let Some(task) = begun.as_ref().and_then(task_begun) {
            reply = task_replies.get(&(request.connection, task)).copied();
            answer = reply.and_then(|it| answer_in(it));
        }
        let is_unanswered = answer.is_none();
        let answer = answer.unwrap_or(Answer::Failed(Failure::Cancelled));
        // The next round of the same call follows.
        if answer
            .result()
            .is_some_and(|it| it.says("resultType", "input_required"))
        {
            return None;
        }
        let sent = Sent {
            definition: tools.get(tool.as_str()).map(|it| Arc::clone(it)),
            tool,
            arguments: params
                .get("arguments")
                .cloned()
                .unwrap_or_else(|| Value::Object(Default::default())),
            caller: if request.origin == Origin::Probe {
                Caller::Probe
            } else {
                Caller::Screen
            },
        };
        let duration = reply.and_then(|it| (it.time - request.time).to_std().ok());
        let mut call = Call::new(
            sent,
            &answer,
            duration.unwrap_or_default(),
            tokenizer,
            &masker,
        );
        call.time = request.time;
        if is_unanswered {
            call.status = CallStatus::Failed;
            call.reply = Some(Arc::new(Reply::Failed(msg!("recording-no-reply"))));
        }
        Some(Arc::new(call))
    };
    calls
        .filter(|it| it.kind == Kind::Request && it.direction == Direction::Sent)
        .filter_map(call)
        .collect()
}

fn answer_in(reply: &Frame) -> Option<Answer> {
    let result = || reply.conclusion("result").map(Answer::Result);
    let error = || reply.conclusion("error").map(Answer::Error);
    match reply.kind {
        Kind::Error => error(),
        _ => result().or_else(error),
    }
}
