//! Streamable HTTP. rmcp's own client for it hides statuses and headers, and reads only messages
//! that fit its types.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use http::Method;
use tokio::time::timeout;

use super::Backoff;
use super::event_reader::{EventReader, answers, is_whole, receive_event};
use super::headers::standard_headers;
use super::inbox::{Carrier, Enclosure, Outgoing, read};
use super::remote::{HttpCall, Remote};
use crate::protocol::answer::Failure;
use crate::protocol::wire::framing::StreamEvent;
use crate::protocol::wire::{Flaw, Frame, Id, Kind, salvage};
use crate::sources::session::ticket::Ticket;
use crate::sources::session::web::HttpReply;
use crate::sources::session::{List, SessionEvent, lock};
use crate::system::network::asked_wait;

const SESSION_ID: &str = "mcp-session-id";
/// How long a stream is still read after its reply, and how long a DELETE may take.
const LINGER: Duration = Duration::from_secs(2);

pub(super) struct Streamable {
    remote: Remote,
    state: Mutex<StreamableState>,
}

#[derive(Default)]
struct StreamableState {
    session: Option<String>,
    last_status: Option<u16>,
    /// `Some` once the server's own stream is open, with the id of that stream's session if it has one.
    listening: Option<Option<String>>,
}

impl Streamable {
    pub fn new(remote: Remote) -> Self {
        Self {
            remote,
            state: Mutex::default(),
        }
    }

    pub fn last_status(&self) -> Option<u16> {
        lock(&self.state).last_status
    }

    pub async fn post(self: Arc<Self>, outgoing: Outgoing) {
        let result = self.exchange(&outgoing).await;
        self.remote.inbox.settle(&outgoing, result);
    }

    /// Posts a message and reads the response. An error counts only if the request has had no answer by then.
    async fn exchange(&self, outgoing: &Outgoing) -> Result<(), Failure> {
        let Outgoing {
            message,
            request,
            ticket,
        } = outgoing;
        let (inbox, logger) = (&self.remote.inbox, self.remote.logger(ticket));
        let initializes = message["method"] == "initialize";
        let mut headers = vec![("accept", "application/json, text/event-stream".to_owned())];
        if !initializes {
            headers.extend(standard_headers(message, inbox.revision()));
            headers.extend(self.session().map(|session| (SESSION_ID, session)));
        }
        let has_session = headers.iter().any(|(name, _)| *name == SESSION_ID);
        let frame = Some(Frame::of(message));
        let call = HttpCall {
            method: Method::POST,
            url: &self.remote.url,
            headers,
            frame,
            ticket,
        };
        let mut reply = self.remote.send(call).await?;
        let status = reply.status();
        {
            let mut state = lock(&self.state);
            state.last_status = Some(status);
            if initializes && status < 300 {
                state.session = reply.head.header(SESSION_ID).map(str::to_owned);
            }
        }
        match request {
            Some(id) if reply.holds_events().await => {
                return self.read_reply_stream(reply, id, ticket).await;
            }
            None if reply.is_event_stream() => {
                ticket.was_answered(&reply.log(&logger, Vec::new()));
                return Ok(());
            }
            _ => {}
        }

        let (frame, body) = read(reply.message_body(inbox).await);
        let has_expired =
            has_session && !ticket.once && is_expiry(status, &frame, request.as_ref());
        let is_message = frame.kind != Kind::Stray || frame.flaws.contains(&Flaw::TooLarge);
        if let Some(id) = request
            && !has_expired
            && (is_message || self.is_broken_reply(&reply, &frame))
        {
            let carrier = Carrier {
                head: Some(&reply.head),
                sent: Some(&reply.sent),
            };
            let wrapping = reply.reading.misframing.filter(|_| status < 300);
            inbox.receive_enclosed((frame, body), wrapping, Enclosure::Last, carrier);
            return Err(inbox.unanswered(id));
        }
        let frame = reply.log(&logger, frame.bytes);
        ticket.was_answered(&frame);
        match request {
            _ if has_expired => Err(Failure::SessionExpired),
            None if status < 300 => Ok(()),
            Some(_) if status == 202 || (status < 300 && frame.bytes.is_empty()) => {
                Err(Failure::StreamEnded)
            }
            _ => Err(self.remote.refusal(&frame)),
        }
    }

    /// Whether a body that is no message was meant as one, and is not a page at a wrong address.
    fn is_broken_reply(&self, reply: &HttpReply, body: &Frame) -> bool {
        let bytes = body.bytes.trim_ascii_start();
        let is_meant = || {
            self.remote.inbox.revision().is_some()
                || bytes.starts_with(b"{")
                || reply.reading.misframing.is_some()
                || salvage::unreadable_reply(bytes).is_some()
                || salvage::is_gzip(bytes)
        };
        reply.status() == 200 && !bytes.is_empty() && is_meant()
    }

    /// Reads the stream of one request, and resumes it if a legacy server closes it early.
    async fn read_reply_stream(
        &self,
        mut reply: HttpReply,
        id: &Id,
        ticket: &Ticket,
    ) -> Result<(), Failure> {
        let (inbox, mut backoff) = (&self.remote.inbox, Backoff::for_a_reply());
        let (sent, head) = (Arc::clone(&reply.sent), Arc::clone(&reply.head));
        let mut events = EventReader::new();
        // The event inside which the stream ended. It is used only if resuming brings nothing.
        let mut cut: Option<StreamEvent> = None;
        let failure = loop {
            let resumed_from = events.stream.last_id.clone();
            let has_fallback = cut.as_ref().is_some_and(is_whole);
            let reading =
                self.read_events(&mut reply, &mut events, Some((id, &sent)), has_fallback);
            let had_message = reading.await;
            let has_advanced = events.stream.last_id != resumed_from;
            if has_advanced {
                (backoff, cut) = (Backoff::for_a_reply(), None);
            }
            let can_resume = events.stream.last_id.is_some() && !inbox.is_modern();
            if !has_fallback || has_advanced {
                // A whole message other than the reply is not kept: the server sends it again on resuming.
                let may_be_reply =
                    |event: &StreamEvent| !can_resume || !is_whole(event) || answers(event, id);
                cut = events.stream.open_event().or(cut).filter(may_be_reply);
            }
            if let Some(event) = &mut cut {
                event.misframing = reply.reading.misframing.or(event.misframing);
            } else if !had_message {
                ticket.was_answered(&reply.log(&self.remote.logger(ticket), Vec::new()));
            }
            if !can_resume || !inbox.waits_for(id) || (has_fallback && !has_advanced) {
                break inbox.unanswered(id);
            }
            match self.resume(&mut events, &mut backoff, id, ticket).await {
                Ok(resumed) => reply = resumed,
                Err(failure) => break failure,
            }
        };
        let Some(event) = cut.filter(|_| inbox.waits_for(id)) else {
            return Err(failure);
        };
        let carrier = Carrier {
            head: Some(&head),
            sent: Some(&sent),
        };
        receive_event(event, Enclosure::Last, inbox, carrier);
        Err(inbox.unanswered(id))
    }

    /// Reopens a reply's stream, and tries again while the server is unreachable or says that it is busy.
    async fn resume(
        &self,
        events: &mut EventReader,
        backoff: &mut Backoff,
        id: &Id,
        ticket: &Ticket,
    ) -> Result<HttpReply, Failure> {
        let mut failure = Failure::StreamEnded;
        while backoff.wait(events.take_asked_wait()).await && self.remote.inbox.waits_for(id) {
            failure = match self.get(events, ticket).await {
                Ok(reply) => {
                    backoff.succeeded();
                    return Ok(reply);
                }
                Err(failure) if is_passing(&failure) => failure,
                // The path is right, since the request went there,
                // so this status means that the server does not resume.
                Err(Failure::Status { status, .. }) if !matches!(status, 401 | 403) => {
                    return Err(self.remote.inbox.unanswered(id));
                }
                Err(failure) => return Err(failure),
            };
        }
        Err(failure)
    }

    /// Reads events, and tells whether any message came.
    /// With `has_fallback`, a silent stream is given up after `LINGER`.
    async fn read_events(
        &self,
        reply: &mut HttpReply,
        events: &mut EventReader,
        request: Option<(&Id, &Arc<Frame>)>,
        has_fallback: bool,
    ) -> bool {
        let (inbox, head, mut any) = (&self.remote.inbox, Arc::clone(&reply.head), false);
        let carrier = Carrier {
            head: Some(&head),
            sent: request.map(|(_, sent)| sent),
        };
        loop {
            let is_over = request.is_some_and(|(id, _)| !inbox.waits_for(id));
            let patience = match is_over || (has_fallback && !any) {
                true => LINGER,
                false => Duration::MAX,
            };
            let Ok(Some(event)) = timeout(patience, events.next(reply, inbox)).await else {
                return any;
            };
            any |= receive_event(event, Enclosure::Event, inbox, carrier);
        }
    }

    /// Opens an event stream, from where `events` left off.
    async fn get(&self, events: &mut EventReader, ticket: &Ticket) -> Result<HttpReply, Failure> {
        events.stream.restart();
        let mut headers = self.session_headers();
        headers.push(("accept", "text/event-stream".to_owned()));
        headers.extend(
            events
                .stream
                .last_id
                .clone()
                .map(|id| ("last-event-id", id)),
        );
        let call = HttpCall {
            method: Method::GET,
            url: &self.remote.url,
            headers,
            frame: None,
            ticket,
        };
        let mut reply = self.remote.send(call).await?;
        if reply.is_event_stream() {
            return Ok(reply);
        }
        events.retry_after = asked_wait(|name| reply.head.header(name));
        let frame = reply.log_document(&self.remote.logger(ticket)).await;
        Err(self.remote.refusal(&frame))
    }

    /// Gives a future that keeps the server's own stream open for this session. `None` if one was already given.
    pub fn listen(self: &Arc<Self>) -> Option<impl Future<Output = ()> + use<>> {
        let (this, session) = (Arc::clone(self), self.session());
        let earlier = lock(&self.state).listening.replace(session.clone());
        (earlier.as_ref() != Some(&session)).then_some(async move {
            // A stream that we open by ourselves must not bring up a login.
            let ticket = Ticket {
                once: true,
                ..Ticket::default()
            };
            let (mut events, mut backoff) = (EventReader::new(), Backoff::default());
            // Changes may be missed while the stream is lost, so we list again. That also renews a lost session.
            let outbox = &this.remote.inbox.connector.outbox;
            let suspect = || outbox.send(SessionEvent::ListChanged(List::Tools));
            let (mut has_opened, mut was_lost) = (false, false);
            while this.session() == session {
                match this.get(&mut events, &ticket).await {
                    Ok(mut reply) => {
                        reply.log(&this.remote.inbox.logger, Vec::new());
                        backoff.succeeded();
                        has_opened = true;
                        if std::mem::take(&mut was_lost) {
                            suspect();
                        }
                        this.read_events(&mut reply, &mut events, None, false).await;
                    }
                    Err(Failure::Unreachable { .. }) => was_lost = true,
                    Err(failure) if has_opened && is_passing(&failure) => was_lost = true,
                    Err(_) if was_lost => return suspect(),
                    Err(_) => return,
                }
                if !backoff.wait(events.take_asked_wait()).await {
                    return;
                }
            }
        })
    }

    pub async fn end_session(&self) {
        if self.session().is_none() {
            return;
        }
        let (ticket, headers) = (
            &Ticket {
                once: true,
                ..Ticket::default()
            },
            self.session_headers(),
        );
        let call = HttpCall {
            method: Method::DELETE,
            url: &self.remote.url,
            headers,
            frame: None,
            ticket,
        };
        if let Ok(Ok(reply)) = timeout(LINGER, self.remote.send(call)).await {
            reply.log(&self.remote.inbox.logger, Vec::new());
        }
    }

    fn session(&self) -> Option<String> {
        lock(&self.state).session.clone()
    }

    fn session_headers(&self) -> Vec<(&'static str, String)> {
        let revision = self
            .remote
            .inbox
            .revision()
            .map(|it| ("mcp-protocol-version", it));
        revision
            .into_iter()
            .chain(self.session().map(|it| (SESSION_ID, it)))
            .collect()
    }
}

/// Whether a retry may mend the failure. A server says 409 while it still holds the stream that broke.
fn is_passing(failure: &Failure) -> bool {
    match failure {
        Failure::Status { status, .. } => matches!(status, 408 | 409 | 429 | 500 | 502..=504),
        other => matches!(other, Failure::Unreachable { .. }),
    }
}

/// Whether the HTTP session has expired. The protocol says 404; many servers say 400 and mention the session.
/// An error under the request's own id may be the tool's, which must not be run again on a guess.
fn is_expiry(status: u16, body: &Frame, request: Option<&Id>) -> bool {
    let text = || body.text().to_ascii_lowercase();
    let is_own = body.kind == Kind::Error && body.id.is_some() && body.id.as_ref() == request;
    match status {
        404 => !is_own || text().contains("session"),
        400 if is_own => text().contains("no valid session id"),
        400 => text().contains("session"),
        _ => false,
    }
}
