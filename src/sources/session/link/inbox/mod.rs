//! What a connection waits for and owes, shared by its transport and by rmcp's bridge.

mod dispatch;
mod misframed;
mod orphans;

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use rmcp::RoleClient;
use rmcp::model::{
    CancelledNotification, CancelledNotificationParam, ErrorData, JsonRpcMessage, RequestId,
};
use rmcp::service::RxJsonRpcMessage;
use serde_json::Value;
use tokio::sync::{Notify, mpsc};
use tokio::task::AbortHandle;

pub(super) use self::dispatch::{Carrier, read};
pub(super) use self::misframed::{Enclosure, GRACE};
use self::orphans::Orphan;
use crate::protocol::answer::Failure;
use crate::protocol::catalog::Era;
use crate::protocol::wire::{Flaw, Id, Origin};
use crate::sources::session::logger::FrameLogger;
use crate::sources::session::options::era_of;
use crate::sources::session::ticket::{Ticket, Tracker};
use crate::sources::session::{Connector, LogLevel, SessionEvent, lock};

pub(in crate::sources::session) type Deliveries =
    mpsc::UnboundedSender<RxJsonRpcMessage<RoleClient>>;

pub(super) struct Outgoing {
    pub message: Value,
    /// The message's id, if it is a request.
    pub request: Option<Id>,
    pub ticket: Ticket,
}

pub(super) struct WaitingRequest {
    pub origin: Origin,
    pub stream: Option<AbortHandle>,
    tracker: Tracker,
    progress_token: Option<Id>,
    /// Whether the request is `subscriptions/listen`, which has no reply to wait for.
    listens: bool,
    /// Whether the request is `server/discover`.
    probes: bool,
}

pub(in crate::sources::session) struct Inbox {
    pub connector: Connector,
    pub logger: FrameLogger,
    pub log_level: Mutex<Option<LogLevel>>,
    deliveries: Deliveries,
    state: Mutex<InboxState>,
    orphan_came: Notify,
}

#[derive(Default)]
struct InboxState {
    waiting: HashMap<Id, WaitingRequest>,
    owed: Vec<RequestId>,
    revision: Option<String>,
    ended: Option<Failure>,
    announces_death: bool,
    orphans: Vec<Orphan>,
    shown_flaws: HashSet<Flaw>,
}

impl Inbox {
    pub fn new(connector: &Connector, deliveries: Deliveries) -> Self {
        Self {
            connector: connector.clone(),
            logger: FrameLogger::new(connector.log(), connector.origin),
            log_level: Mutex::default(),
            deliveries,
            state: Mutex::default(),
            orphan_came: Notify::new(),
        }
    }

    /// The revision agreed on, once there is one.
    pub fn revision(&self) -> Option<String> {
        lock(&self.state).revision.clone()
    }

    pub fn is_modern(&self) -> bool {
        self.revision()
            .is_some_and(|revision| era_of(&revision) == Era::Modern)
    }

    pub fn set_revision(&self, revision: &str) {
        lock(&self.state).revision = Some(revision.to_owned());
    }

    pub fn ended(&self) -> Option<Failure> {
        lock(&self.state).ended.clone()
    }

    /// Reports the server's death as an event from now on. Before this call, a death only fails the handshake.
    pub fn announce_death(&self) {
        let mut state = lock(&self.state);
        state.announces_death = true;
        if let Some(Failure::Died(ending)) = &state.ended {
            self.connector
                .outbox
                .send(SessionEvent::Died(ending.clone()));
        }
    }

    /// Ends the connection and fails every open request. False if it had ended already.
    pub(super) fn end(&self, failure: Failure) -> bool {
        let (waiting, owed) = {
            let mut state = lock(&self.state);
            if state.ended.is_some() {
                return false;
            }
            if let (Failure::Died(ending), true) = (&failure, state.announces_death) {
                self.connector
                    .outbox
                    .send(SessionEvent::Died(ending.clone()));
            }
            state.ended = Some(failure.clone());
            (
                std::mem::take(&mut state.waiting),
                std::mem::take(&mut state.owed),
            )
        };
        waiting
            .iter()
            .for_each(|(id, it)| self.deliver_failure(id, &it.tracker, failure.clone()));
        owed.into_iter().for_each(|id| self.withdraw(id));
        true
    }

    /// Takes note of a message on its way out. `None` once the connection has ended.
    pub(super) fn admit(&self, message: Value, ticket: Ticket) -> Option<Outgoing> {
        let request = message
            .get("method")
            .and(message.get("id"))
            .and_then(Id::of);
        let mut state = lock(&self.state);
        if let Some(failure) = &state.ended {
            lock(&ticket.tracker.trace).failure = Some(failure.clone());
            request.inspect(|id| self.deliver_failure(id, &ticket.tracker, failure.clone()));
            return None;
        }
        if let Some(id) = &request {
            let waiting = WaitingRequest {
                origin: ticket.origin,
                stream: None,
                tracker: ticket.tracker.clone(),
                progress_token: message
                    .pointer("/params/_meta/progressToken")
                    .and_then(Id::of),
                listens: message["method"] == "subscriptions/listen",
                probes: message["method"] == "server/discover",
            };
            state.waiting.insert(id.clone(), waiting);
        }
        Some(Outgoing {
            message,
            request,
            ticket,
        })
    }

    /// Says that a message has left, or never will. Until then, a reply is still owed.
    pub(super) fn settle(&self, outgoing: &Outgoing, result: Result<(), Failure>) {
        if outgoing.message.get("method").is_none() {
            let answered = request_id(&outgoing.message["id"]);
            lock(&self.state)
                .owed
                .retain(|id| Some(id) != answered.as_ref());
        }
        match (result, &outgoing.request) {
            (Ok(()), _) => {}
            (Err(failure), Some(id)) => self.fail(id, failure),
            (Err(failure), None) => lock(&outgoing.ticket.tracker.trace).failure = Some(failure),
        }
    }

    pub(super) fn carried_by(&self, id: &Id, stream: AbortHandle) {
        if let Some(waiting) = lock(&self.state).waiting.get_mut(id) {
            waiting.stream = Some(stream);
        }
    }

    pub(super) fn waits_for(&self, id: &Id) -> bool {
        lock(&self.state).waiting.contains_key(id)
    }

    pub(super) fn forget(&self, id: &Id) -> Option<WaitingRequest> {
        lock(&self.state).waiting.remove(id)
    }

    fn fail(&self, id: &Id, failure: Failure) {
        if let Some(waiting) = self.forget(id) {
            self.deliver_failure(id, &waiting.tracker, failure);
        }
    }

    fn withdraw(&self, id: RequestId) {
        let cancelled = CancelledNotification::new(CancelledNotificationParam::new(Some(id), None));
        self.deliver(JsonRpcMessage::notification(cancelled.into()));
    }

    fn deliver_failure(&self, id: &Id, tracker: &Tracker, failure: Failure) {
        lock(&tracker.trace).failure = Some(failure);
        if let Id::Number(id) = id {
            let error = ErrorData::internal_error("", None);
            self.deliver(JsonRpcMessage::error(error, Some(RequestId::Number(*id))));
        }
    }

    fn deliver(&self, message: RxJsonRpcMessage<RoleClient>) {
        // Sending fails only once the session is dropped, and then nobody waits for the message.
        let _ = self.deliveries.send(message);
    }
}

/// The id of a server's request, exactly as the server wrote it, since we echo it.
fn request_id(id: &Value) -> Option<RequestId> {
    let text = || Some(RequestId::String(id.as_str()?.into()));
    id.as_i64().map(RequestId::Number).or_else(text)
}
