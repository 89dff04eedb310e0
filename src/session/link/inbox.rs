//! Where every transport puts what it receives. rmcp is handed only what it can digest, and a
//! request whose reply is broken fails at once instead of timing out.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use rmcp::RoleClient;
use rmcp::model::{
    CancelledNotification, CancelledNotificationParam, CustomRequest, CustomResult, ErrorData,
    JsonRpcMessage, RequestId, ServerRequest, ServerResult,
};
use rmcp::service::RxJsonRpcMessage;
use serde_json::Value;
use tokio::sync::mpsc;
use tokio::task::AbortHandle;

use crate::catalog::Era;
use crate::session::channel::{META, Tracker};
use crate::session::failure::excerpt;
use crate::session::options::era_of;
use crate::session::{
    Connector, Event, Failure, List, LogEntry, LogLevel, Progress, Request, lock,
};
use crate::wire::framing::Piece;
use crate::wire::{Direction, Flaw, Frame, Http, Id, Kind, Note, Origin, WireLog, sniff_id};

/// The server's requests that we have not answered yet. More than these are only logged.
const MOST_OWED: usize = 64;

pub(in crate::session) type Deliveries = mpsc::UnboundedSender<RxJsonRpcMessage<RoleClient>>;

/// Writes one connection's frames to the log.
#[derive(Clone)]
pub(in crate::session) struct Tap {
    pub log: WireLog,
    pub connection: u32,
    origin: Origin,
}

/// What travels through rmcp beside a message, for the link.
#[derive(Clone)]
pub(in crate::session) struct Ticket {
    pub origin: Origin,
    pub headers: Vec<(String, Option<String>)>,
    pub once: bool,
    pub envelope: bool,
    pub credentials: bool,
    pub tracker: Tracker,
}

pub(super) struct Outgoing {
    pub message: Value,
    /// Its id, if it is a request.
    pub request: Option<Id>,
    pub ticket: Ticket,
}

pub(super) struct Waiting {
    pub origin: Origin,
    pub stream: Option<AbortHandle>,
    tracker: Tracker,
    progress_token: Option<Id>,
    /// A listen has no reply to wait for.
    listens: bool,
}

/// The HTTP exchange in which something arrived.
#[derive(Clone, Copy, Default)]
pub(super) struct Carrier<'a> {
    pub head: Option<&'a Arc<Http>>,
    /// What was posted. An error with no id answers it.
    pub sent: Option<&'a Arc<Frame>>,
}

pub(in crate::session) struct Inbox {
    pub connector: Connector,
    pub tap: Tap,
    pub log_level: Mutex<Option<LogLevel>>,
    deliveries: Deliveries,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    waiting: HashMap<Id, Waiting>,
    owed: Vec<RequestId>,
    revision: Option<String>,
    ended: Option<Failure>,
    announces_death: bool,
}

impl Tap {
    pub fn new(log: &WireLog, origin: Origin) -> Self {
        Self {
            log: log.clone(),
            connection: log.next_connection(),
            origin,
        }
    }

    /// All that crosses a connection made for asks is an ask.
    pub fn on_behalf(&self, origin: Origin) -> Self {
        let origin = if origin == Origin::Operator {
            self.origin
        } else {
            origin
        };
        Self {
            origin,
            ..self.clone()
        }
    }

    pub fn push(&self, mut frame: Frame) -> Arc<Frame> {
        frame.connection = self.connection;
        if frame.origin == Origin::Operator {
            frame.origin = self.origin;
        }
        self.log.push(frame)
    }

    pub fn note(&self, note: Note) {
        self.push(Frame::note(note));
    }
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

impl Inbox {
    pub fn new(connector: &Connector, deliveries: Deliveries) -> Self {
        Self {
            connector: connector.clone(),
            tap: Tap::new(connector.log(), connector.origin),
            log_level: Mutex::default(),
            deliveries,
            state: Mutex::default(),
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

    /// From now on, a death is an event. Until the handshake is done, it is the handshake's failure.
    pub fn announce_death(&self) {
        let mut state = lock(&self.state);
        state.announces_death = true;
        if let Some(Failure::Died(ending)) = &state.ended {
            self.connector.outbox.send(Event::Died(ending.clone()));
        }
    }

    /// Fails all that waits. False if the connection had ended already.
    pub(super) fn end(&self, failure: Failure) -> bool {
        let (waiting, owed) = {
            let mut state = lock(&self.state);
            if state.ended.is_some() {
                return false;
            }
            if let (Failure::Died(ending), true) = (&failure, state.announces_death) {
                self.connector.outbox.send(Event::Died(ending.clone()));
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
            let waiting = Waiting {
                origin: ticket.origin,
                stream: None,
                tracker: ticket.tracker.clone(),
                progress_token: message
                    .pointer("/params/_meta/progressToken")
                    .and_then(Id::of),
                listens: message["method"] == "subscriptions/listen",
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

    pub(super) fn forget(&self, id: &Id) -> Option<Waiting> {
        lock(&self.state).waiting.remove(id)
    }

    fn fail(&self, id: &Id, failure: Failure) {
        if let Some(waiting) = self.forget(id) {
            self.deliver_failure(id, &waiting.tracker, failure);
        }
    }

    /// Reads, logs and acts on what should be a message.
    pub(super) fn receive(&self, piece: Piece, carrier: Carrier<'_>) {
        let (frame, message) = read(piece);
        self.receive_read(frame, message, carrier);
    }

    pub(super) fn receive_read(
        &self,
        mut frame: Frame,
        message: Option<Value>,
        carrier: Carrier<'_>,
    ) {
        frame.http = carrier.head.cloned();
        let mut posted = None;
        if let Some(sent) = carrier.sent {
            frame.origin = sent.origin;
            // Servers that refuse a POST before reading it make an id up, or give none.
            let is_refusal = frame.status().is_some_and(|status| status >= 400);
            let is_ours = frame.kind == Kind::Error && (frame.id.is_none() || is_refusal);
            if is_ours || frame.flaws.contains(&Flaw::TooLarge) {
                frame.answer(sent);
                posted = sent.id.clone().filter(|_| sent.kind == Kind::Request);
            }
        }
        let frame = self.tap.push(frame);
        match (&frame.kind, message) {
            (Kind::Batch, Some(Value::Array(messages))) => {
                for message in messages {
                    let part = Frame::of(&message);
                    self.dispatch(&part, part.id.clone(), message, &frame);
                }
            }
            (_, Some(message)) => {
                self.dispatch(&frame, posted.or(frame.id.clone()), message, &frame)
            }
            (_, None) => self.unreadable(&frame, posted),
        }
    }

    /// `part` describes the message; `frame` is what was logged, which may be a batch.
    fn dispatch(&self, part: &Frame, id: Option<Id>, message: Value, frame: &Arc<Frame>) {
        match part.kind {
            Kind::Result | Kind::Error => {
                let Some((waiting, id)) = id.and_then(|id| Some((self.forget(&id)?, id))) else {
                    return;
                };
                lock(&waiting.tracker.trace).reply = Some(Arc::clone(frame));
                let is_fatal = |flaw: &&Flaw| match flaw {
                    Flaw::BadError => !message["error"].is_object(),
                    other => **other == Flaw::NoResultOrError,
                };
                match (part.flaws.iter().find(is_fatal), &id) {
                    (Some(flaw), _) => {
                        self.deliver_failure(&id, &waiting.tracker, self.broken(*flaw, frame));
                    }
                    (None, Id::Number(id)) => {
                        let result = ServerResult::CustomResult(CustomResult(message));
                        self.deliver(JsonRpcMessage::response(result, RequestId::Number(*id)));
                    }
                    (None, Id::Text(_)) => {}
                }
            }
            Kind::Request => self.asked(message),
            Kind::Notification => self.notified(&message, frame.number),
            _ => {}
        }
    }

    fn unreadable(&self, frame: &Arc<Frame>, posted: Option<Id>) {
        let flaw = frame.flaws.first().copied().unwrap_or(Flaw::NotJson);
        let ids = match posted.or_else(|| sniff_id(&frame.bytes)) {
            Some(id) => vec![id],
            // Its id is in the part that was thrown away, so any request may have lost its reply.
            None if flaw == Flaw::TooLarge => {
                let state = lock(&self.state);
                let requests = state.waiting.iter().filter(|(_, waiting)| !waiting.listens);
                requests.map(|(id, _)| id.clone()).collect()
            }
            None => return,
        };
        for id in ids {
            if let Some(waiting) = self.forget(&id) {
                lock(&waiting.tracker.trace).reply = Some(Arc::clone(frame));
                self.deliver_failure(&id, &waiting.tracker, self.broken(flaw, frame));
            }
        }
    }

    pub(super) fn broken(&self, flaw: Flaw, frame: &Frame) -> Failure {
        let excerpt = self
            .tap
            .log
            .masker()
            .text(&excerpt(&frame.bytes))
            .into_owned();
        Failure::BrokenReply { flaw, excerpt }
    }

    fn asked(&self, mut message: Value) {
        let Some(id) = request_id(&message["id"]) else {
            return;
        };
        let mut state = lock(&self.state);
        if state.owed.len() < MOST_OWED && state.ended.is_none() {
            state.owed.push(id.clone());
            let params = message.get_mut("params").map(Value::take);
            let request =
                CustomRequest::new(message["method"].as_str().unwrap_or_default(), params);
            self.deliver(JsonRpcMessage::request(
                ServerRequest::CustomRequest(request),
                id,
            ));
        }
    }

    fn notified(&self, message: &Value, frame: u64) {
        let params = &message["params"];
        let event = match message["method"].as_str().unwrap_or_default() {
            "notifications/tools/list_changed" => Event::ListChanged(List::Tools),
            "notifications/resources/list_changed" => Event::ListChanged(List::Resources),
            "notifications/prompts/list_changed" => Event::ListChanged(List::Prompts),
            "notifications/resources/updated" => {
                Event::ResourceUpdated(params["uri"].as_str().unwrap_or_default().to_owned())
            }
            "notifications/message" => Event::Log(LogEntry::new(params, frame)),
            "notifications/progress" => return self.progressed(params),
            "notifications/subscriptions/acknowledged" => return self.acknowledged(params),
            "notifications/cancelled" => return self.cancelled(&params["requestId"]),
            _ => return,
        };
        self.connector.outbox.send(event);
    }

    fn progressed(&self, params: &Value) {
        let Some(token) = Id::of(&params["progressToken"]) else {
            return;
        };
        let state = lock(&self.state);
        let mut requests = state.waiting.values();
        if let Some(waiting) = requests.find(|it| it.progress_token.as_ref() == Some(&token)) {
            waiting.tracker.progress.send_replace(Progress {
                progress: params["progress"].as_f64().unwrap_or_default(),
                total: params["total"].as_f64(),
                message: params["message"].as_str().map(str::to_owned),
            });
        }
    }

    fn acknowledged(&self, params: &Value) {
        let id = Id::of(&params["_meta"][format!("{META}subscriptionId")]);
        for (own, waiting) in &lock(&self.state).waiting {
            if waiting.listens && id.as_ref().is_none_or(|id| id == own) {
                waiting.tracker.progress.send_replace(Progress::default());
            }
        }
    }

    /// A server cancels its own request or, in the modern era, our listen.
    fn cancelled(&self, id: &Value) {
        let mut state = lock(&self.state);
        if let Some(at) = state
            .owed
            .iter()
            .position(|owed| Some(owed) == request_id(id).as_ref())
        {
            return self.withdraw(state.owed.remove(at));
        }
        let listen = Id::of(id).filter(|id| state.waiting.get(id).is_some_and(|it| it.listens));
        drop(state);
        listen.inspect(|id| self.fail(id, Failure::StreamEnded));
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
        // Nobody receives once the session is dropped, and then nobody waits either.
        let _ = self.deliveries.send(message);
    }
}

pub(super) fn read(piece: Piece) -> (Frame, Option<Value>) {
    match piece {
        Piece::Whole(bytes) => Frame::parse(Direction::Received, bytes),
        Piece::TooLarge(head) => {
            let mut frame = Frame::new(Direction::Received, Kind::Stray, head);
            frame.flaws.push(Flaw::TooLarge);
            (frame, None)
        }
    }
}

/// Exactly as the server wrote it, since we echo it.
fn request_id(id: &Value) -> Option<RequestId> {
    let text = || Some(RequestId::String(id.as_str()?.into()));
    id.as_i64().map(RequestId::Number).or_else(text)
}
