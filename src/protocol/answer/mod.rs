//! How a request ended, as data: a live session, a recording and the history all speak of it.

mod failure;

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value};

pub use failure::{Disconnection, Failure, Step, describe_error, excerpt};

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::json::{Json, Node, Served};
use crate::protocol::wire::Frame;
use crate::protocol::wire::sandbox::Acts;

/// How a request ended.
#[derive(Clone, Debug, PartialEq)]
pub struct RequestOutcome {
    pub answer: Answer,
    pub duration: Duration,
    /// The number of the first frame sent for the request.
    pub sent: Option<u64>,
    /// The last frame received for the request, with its HTTP status and headers.
    pub reply: Option<Arc<Frame>>,
    /// What the server did meanwhile, where it is confined.
    pub acts: Option<Acts>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// The result as served, even if it has `isError` set.
    Result(Served),
    /// The JSON-RPC error object, as served.
    Error(Served),
    Failed(Failure),
}

impl RequestOutcome {
    /// The HTTP status of the reply.
    pub fn status(&self) -> Option<u16> {
        self.reply.as_ref()?.status()
    }

    /// The outcome of a request that was never sent.
    pub fn unsent(failure: Failure) -> Self {
        Self {
            answer: Answer::Failed(failure),
            duration: Duration::ZERO,
            sent: None,
            reply: None,
            acts: None,
        }
    }
}

impl Answer {
    pub fn result(&self) -> Option<Json<'_>> {
        match self {
            Self::Result(result) => Some(result.json()),
            _ => None,
        }
    }

    pub fn error_code(&self) -> Option<i64> {
        match self {
            Self::Error(error) => error.json().get("code")?.as_i64(),
            _ => None,
        }
    }

    /// The result, or why there is none.
    pub fn into_result(self) -> Result<Served, Message> {
        match self {
            Self::Result(result) => Ok(result),
            Self::Error(error) => Err(msg!("session-refused", error = describe_error(&error))),
            Self::Failed(failure) => Err(failure.message()),
        }
    }
}

/// Whether `result` announces a task, in answer to a request with these parameters.
pub fn is_task(params: &Map<String, Value>, result: Json) -> bool {
    let has_id = || result.pointer("/task/taskId").is_some_and(Json::is_string);
    result.says("resultType", "task") || (params.contains_key("task") && has_id())
}
