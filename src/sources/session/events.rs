use std::collections::VecDeque;
use std::sync::{Arc, Mutex, Weak};

use serde_json::Value;
use tokio::sync::Notify;

use super::{BrokenOutput, List, LogLevel, LoginPrompt, Question, lock};
use crate::protocol::answer::Disconnection;

/// Past this many unread events, logs and resource updates are left to the wire log alone.
const MOST_UNREAD: usize = 256;

/// What a server does that answers no request.
#[derive(Clone, Debug, PartialEq)]
pub enum SessionEvent {
    /// This list should be fetched again. A change of resources concerns their templates too.
    ListChanged(List),
    /// The URI of a resource that was subscribed to.
    ResourceUpdated(String),
    Log(LogEntry),
    Question(Question),
    /// The question with this id no longer waits for an answer.
    Withdrawn(u64),
    Login(LoginPrompt),
    /// The login prompt no longer waits, whether it succeeded or not.
    LoginEnded,
    /// The HTTP session had expired, and a new one is open.
    SessionRenewed,
    /// The first sign of a fault that fails no request here, and would in a client.
    BrokenOutput(BrokenOutput),
    /// The connection died. Never sent for one that failed to open or that we closed.
    Died(Disconnection),
}

#[derive(Clone, Debug, PartialEq)]
pub struct LogEntry {
    pub level: Option<LogLevel>,
    pub logger: Option<String>,
    /// The start of the message. The frame has the whole of it.
    pub text: String,
    pub frame: u64,
}

/// The events of every connection that one connector opens. It need not be read.
pub struct Events(Arc<Queue>);

/// Where events go. The default one leads nowhere.
#[derive(Clone, Default)]
pub(super) struct Outbox(Weak<Queue>);

#[derive(Default)]
struct Queue {
    unread: Mutex<VecDeque<SessionEvent>>,
    arrived: Notify,
}

impl Events {
    pub(super) fn new() -> (Outbox, Self) {
        let queue = Arc::default();
        (Outbox(Arc::downgrade(&queue)), Self(queue))
    }

    /// Waits for the next event. Safe to use in `select!`.
    pub async fn next(&mut self) -> SessionEvent {
        loop {
            if let Some(event) = lock(&self.0.unread).pop_front() {
                return event;
            }
            self.0.arrived.notified().await;
        }
    }
}

impl Outbox {
    pub fn send(&self, event: SessionEvent) {
        let Some(queue) = self.0.upgrade() else {
            return;
        };
        let mut unread = lock(&queue.unread);
        let is_full = unread.len() >= MOST_UNREAD;
        let is_needless = match &event {
            SessionEvent::Log(_) | SessionEvent::BrokenOutput(_) => is_full,
            SessionEvent::ResourceUpdated(_) => is_full || unread.contains(&event),
            SessionEvent::ListChanged(_) | SessionEvent::SessionRenewed => unread.contains(&event),
            SessionEvent::Withdrawn(id) => {
                let before = unread.len();
                unread.retain(|it| !matches!(it, SessionEvent::Question(asked) if asked.id == *id));
                unread.len() < before
            }
            _ => false,
        };
        if !is_needless {
            unread.push_back(event);
            queue.arrived.notify_one();
        }
    }
}

impl LogEntry {
    pub(super) fn new(params: &Value, frame: u64) -> Self {
        let start = |text: &str| text.chars().take(1000).collect::<String>();
        Self {
            level: params["level"].as_str().and_then(LogLevel::from_id),
            logger: params["logger"].as_str().map(start),
            text: match &params["data"] {
                Value::String(text) => start(text),
                other => start(&other.to_string()),
            },
            frame,
        }
    }
}
