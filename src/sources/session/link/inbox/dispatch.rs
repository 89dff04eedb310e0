//! Acting on what a transport receives. rmcp is handed only what it can digest, and a request whose
//! reply is broken fails at once instead of timing out.

use std::sync::Arc;

use rmcp::model::{
    CustomRequest, CustomResult, JsonRpcMessage, RequestId, ServerRequest, ServerResult,
};
use serde_json::Value;

use super::{Inbox, request_id};
use crate::protocol::answer::{Answer, Failure, excerpt};
use crate::protocol::json::{Node, Served};
use crate::protocol::wire::framing::Piece;
use crate::protocol::wire::{Direction, Flaw, Frame, Http, Id, Kind, LOG_METHOD, META, sniff_id};
use crate::sources::session::{List, LogEntry, Progress, SessionEvent, lock};

/// The limit on the server's requests that await our answer. Any more are only logged.
const MOST_OWED: usize = 64;

/// The HTTP exchange in which something arrived.
#[derive(Clone, Copy, Default)]
pub(in crate::sources::session::link) struct Carrier<'a> {
    pub head: Option<&'a Arc<Http>>,
    /// The request of this POST. An error that has no id is taken as its reply.
    pub sent: Option<&'a Arc<Frame>>,
}

impl Inbox {
    /// Logs and acts on what should be a message.
    pub(in crate::sources::session::link) fn receive_read(
        &self,
        mut frame: Frame,
        message: Option<Served>,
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
        let frame = self.logger.push(frame);
        self.notice_orphan(&frame, carrier.sent);
        match (&frame.kind, message) {
            (Kind::Batch, Some(batch)) => {
                for message in batch.json().items() {
                    let part = Frame::message(Direction::Received, message.text().into());
                    self.dispatch(&part, part.id.clone(), batch.share(message), &frame);
                }
            }
            (_, Some(message)) => {
                self.dispatch(&frame, posted.or(frame.id.clone()), message, &frame)
            }
            (_, None) => self.unreadable(&frame, posted),
        }
    }

    /// `part` describes the message; `frame` is what was logged, which may be a batch.
    fn dispatch(&self, part: &Frame, id: Option<Id>, message: Served, frame: &Arc<Frame>) {
        match part.kind {
            Kind::Result | Kind::Error => {
                let Some((waiting, id)) = id.and_then(|id| Some((self.forget(&id)?, id))) else {
                    return;
                };
                lock(&waiting.tracker.trace).reply = Some(Arc::clone(frame));
                // A result with no flaw has no error, and is not read through in search of one.
                let may_have_error = part.kind == Kind::Error || !part.flaws.is_empty();
                let error = may_have_error.then(|| message.get("error")).flatten();
                let error = error.filter(|it| !it.json().is_null());
                let is_fatal = |flaw: &&Flaw| match flaw {
                    Flaw::BadError => !error.as_ref().is_some_and(|it| it.json().is_object()),
                    other => **other == Flaw::NoResultOrError,
                };
                match (part.flaws.iter().find(is_fatal), &id) {
                    (Some(flaw), _) => {
                        self.deliver_failure(&id, &waiting.tracker, self.broken(*flaw, frame));
                    }
                    (None, Id::Number(id)) => {
                        let served = || Answer::Result(message.get("result").unwrap_or_default());
                        let answer = error.map_or_else(served, Answer::Error);
                        lock(&waiting.tracker.trace).answer = Some(answer);
                        let result = ServerResult::CustomResult(CustomResult(Value::Null));
                        self.deliver(JsonRpcMessage::response(result, RequestId::Number(*id)));
                    }
                    (None, Id::Text(_)) => {}
                }
            }
            Kind::Request => self.asked(message.to_value()),
            Kind::Notification => self.notified(&message.to_value(), frame.number),
            _ => {}
        }
    }

    fn unreadable(&self, frame: &Arc<Frame>, posted: Option<Id>) {
        let flaw = frame.flaws.first().copied().unwrap_or(Flaw::NotJson);
        let ids = match posted.or_else(|| sniff_id(&frame.bytes)) {
            Some(id) => vec![id],
            // The reply's id is in the part that was thrown away, so any request may have lost its reply.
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

    pub(in crate::sources::session::link) fn broken(&self, flaw: Flaw, frame: &Frame) -> Failure {
        let excerpt = self
            .logger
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
            "notifications/tools/list_changed" => SessionEvent::ListChanged(List::Tools),
            "notifications/resources/list_changed" => SessionEvent::ListChanged(List::Resources),
            "notifications/prompts/list_changed" => SessionEvent::ListChanged(List::Prompts),
            "notifications/resources/updated" => {
                SessionEvent::ResourceUpdated(params["uri"].as_str().unwrap_or_default().to_owned())
            }
            LOG_METHOD => SessionEvent::Log(LogEntry::new(params, frame)),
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

    /// Acts on a cancellation: of the server's own request or, in the modern era, of our `subscriptions/listen`.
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
}

pub(in crate::sources::session::link) fn read(piece: Piece) -> (Frame, Option<Served>) {
    match piece {
        Piece::Whole(bytes) => Frame::parse(Direction::Received, bytes),
        Piece::TooLarge(head) => {
            let mut frame = Frame::new(Direction::Received, Kind::Stray, head);
            frame.flaws.push(Flaw::TooLarge);
            (frame, None)
        }
    }
}
