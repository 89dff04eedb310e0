use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;
use tokio::sync::watch;

use super::logger::FrameLogger;
use super::{Progress, Request, lock};
use crate::protocol::answer::{Answer, Failure, RequestOutcome};
use crate::protocol::wire::{Frame, Origin};

/// What travels through rmcp beside a message, for the link.
#[derive(Clone)]
pub(super) struct Ticket {
    pub origin: Origin,
    pub headers: Vec<(String, Option<String>)>,
    pub once: bool,
    pub envelope: bool,
    pub credentials: bool,
    pub tracker: Tracker,
}

/// What the link learns about a request, over all its rounds.
#[derive(Clone, Default)]
pub(super) struct Tracker {
    pub progress: watch::Sender<Progress>,
    pub trace: Arc<Mutex<Trace>>,
}

#[derive(Default)]
pub(super) struct Trace {
    pub sent: Option<u64>,
    pub reply: Option<Arc<Frame>>,
    /// The raw answer. It bypasses rmcp, whose messages hold parsed values, so rmcp only signals that it has come.
    pub answer: Option<Answer>,
    pub failure: Option<Failure>,
}

impl Ticket {
    pub fn new(request: &Request, tracker: &Tracker) -> Self {
        Self {
            origin: request.origin,
            headers: request.headers.clone(),
            once: request.once,
            envelope: request.envelope,
            credentials: request.credentials,
            tracker: tracker.clone(),
        }
    }

    pub fn was_sent(&self, frame: &Frame) {
        lock(&self.tracker.trace).sent.get_or_insert(frame.number);
    }

    pub fn was_answered(&self, frame: &Arc<Frame>) {
        lock(&self.tracker.trace).reply = Some(Arc::clone(frame));
    }
}

impl Default for Ticket {
    fn default() -> Self {
        Self::new(&Request::new("", Value::Null), &Tracker::default())
    }
}

impl Tracker {
    pub fn outcome(
        &self,
        answer: Answer,
        duration: Duration,
        logger: &FrameLogger,
    ) -> RequestOutcome {
        let (sent, reply) = {
            let mut trace = lock(&self.trace);
            (trace.sent, trace.reply.take())
        };
        let last_round = reply.as_ref().and_then(|it| Some(it.answers?.request));
        RequestOutcome {
            answer,
            duration,
            sent,
            reply,
            acts: logger.take_acts(sent.into_iter().chain(last_round)),
        }
    }
}
