//! Streamable HTTP. rmcp's own client for it hides statuses and headers, and reads only messages
//! that fit its types.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use http::Method;
use tokio::time::{sleep, timeout};

use super::Ticket;
use super::headers::standard_headers;
use super::inbox::{Carrier, Outgoing, read};
use super::remote::{Call, Remote};
use super::web::Reply;
use crate::session::{Event, Failure, List, lock};
use crate::wire::framing::{EventStream, Piece};
use crate::wire::{Flaw, Frame, Id, Kind, LARGEST_MESSAGE};

const SESSION_ID: &str = "mcp-session-id";
/// How long a stream is still read after its reply, and how long a DELETE may take.
const LINGER: Duration = Duration::from_secs(2);
const MOST_RETRIES: u32 = 12;

pub(super) struct Streamable {
    remote: Remote,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    session: Option<String>,
    last_status: Option<u16>,
    /// The session, if any, for which the server's own stream is open.
    listening: Option<Option<String>>,
}

/// Waits longer and longer between attempts to get a stream back.
#[derive(Default)]
pub(in crate::session) struct Backoff {
    failures: u32,
    opened: Option<Instant>,
}

impl Backoff {
    /// False once it is time to give up. The first wait is the one that the server `asked` for.
    pub async fn wait(&mut self, asked: Option<Duration>) -> bool {
        // A stream that closes as soon as it opens is no success.
        if self
            .opened
            .take()
            .is_some_and(|opened| opened.elapsed() > LINGER)
        {
            self.failures = 0;
        }
        self.failures += 1;
        let usual = Duration::from_millis(250 << self.failures.min(7));
        let asked = asked.filter(|_| self.failures == 1);
        if self.failures <= MOST_RETRIES {
            sleep(asked.unwrap_or(usual).max(Duration::from_millis(50))).await;
        }
        self.failures <= MOST_RETRIES
    }

    pub fn succeeded(&mut self) {
        self.opened = Some(Instant::now());
    }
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

    /// An error counts only if the request has had no answer by then.
    async fn exchange(&self, outgoing: &Outgoing) -> Result<(), Failure> {
        let Outgoing {
            message,
            request,
            ticket,
        } = outgoing;
        let (inbox, tap) = (&self.remote.inbox, self.remote.tap(ticket));
        let initializes = message["method"] == "initialize";
        let mut headers = vec![("accept", "application/json, text/event-stream".to_owned())];
        if !initializes {
            headers.extend(standard_headers(message, inbox.revision()));
            headers.extend(self.session().map(|session| (SESSION_ID, session)));
        }
        let has_session = headers.iter().any(|(name, _)| *name == SESSION_ID);
        let frame = Some(Frame::of(message));
        let call = Call {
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
        if let (Some(id), true) = (request, reply.is_event_stream()) {
            return self.read_reply_stream(reply, id, ticket).await;
        }
        if reply.is_event_stream() {
            ticket.was_answered(&reply.log(&tap, Vec::new()));
            return Ok(());
        }

        let (frame, body) = read(reply.body(LARGEST_MESSAGE).await);
        let has_expired =
            has_session && !ticket.once && is_expiry(status, &frame, request.as_ref());
        let is_message = frame.kind != Kind::Stray || frame.flaws.contains(&Flaw::TooLarge);
        let is_broken_json = status == 200 && frame.bytes.trim_ascii_start().starts_with(b"{");
        if request.is_some() && !has_expired && (is_message || is_broken_json) {
            let failure = match frame.flaws.first() {
                Some(flaw) if !is_message => inbox.broken(*flaw, &frame),
                _ => Failure::StreamEnded,
            };
            let carrier = Carrier {
                head: Some(&reply.head),
                sent: Some(&reply.sent),
            };
            inbox.receive_read(frame, body, carrier);
            return Err(failure);
        }
        let frame = reply.log(&tap, frame.bytes);
        ticket.was_answered(&frame);
        match request {
            _ if has_expired => Err(Failure::SessionExpired),
            None if status < 300 => Ok(()),
            Some(_) if status < 300 && frame.bytes.is_empty() => Err(Failure::StreamEnded),
            _ => Err(self.remote.refusal(&frame)),
        }
    }

    /// Reads the stream of one request, and resumes it if a legacy server closes it early.
    async fn read_reply_stream(
        &self,
        mut reply: Reply,
        id: &Id,
        ticket: &Ticket,
    ) -> Result<(), Failure> {
        let (inbox, mut backoff) = (&self.remote.inbox, Backoff::default());
        let (sent, mut events) = (Arc::clone(&reply.sent), EventStream::new(LARGEST_MESSAGE));
        loop {
            let resumed_from = events.last_id.clone();
            if !self
                .read_events(&mut reply, &mut events, Some((id, &sent)))
                .await
            {
                ticket.was_answered(&reply.log(&self.remote.tap(ticket), Vec::new()));
            }
            if events.last_id != resumed_from {
                backoff = Backoff::default();
            }
            let can_resume = events.last_id.is_some() && !inbox.is_modern() && inbox.waits_for(id);
            if !can_resume || !backoff.wait(events.retry).await {
                return Err(Failure::StreamEnded);
            }
            reply = self.get(&mut events, ticket).await?;
        }
    }

    /// Whether any message came.
    async fn read_events(
        &self,
        reply: &mut Reply,
        events: &mut EventStream,
        request: Option<(&Id, &Arc<Frame>)>,
    ) -> bool {
        let (inbox, mut any) = (&self.remote.inbox, false);
        let carrier = Carrier {
            head: Some(&reply.head),
            sent: request.map(|(_, sent)| sent),
        };
        loop {
            let is_over = request.is_some_and(|(id, _)| !inbox.waits_for(id));
            let chunk = timeout(
                if is_over { LINGER } else { Duration::MAX },
                reply.response.chunk(),
            );
            let Ok(Ok(Some(chunk))) = chunk.await else {
                return any;
            };
            for event in events.feed(&chunk) {
                if is_message_event(&event.name, &event.data) {
                    inbox.receive(event.data, carrier);
                    any = true;
                }
            }
            tokio::task::yield_now().await;
        }
    }

    /// Opens an event stream, from where `events` left off.
    async fn get(&self, events: &mut EventStream, ticket: &Ticket) -> Result<Reply, Failure> {
        events.restart();
        let mut headers = self.session_headers();
        headers.push(("accept", "text/event-stream".to_owned()));
        headers.extend(events.last_id.clone().map(|id| ("last-event-id", id)));
        let call = Call {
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
        let frame = reply.log_document(&self.remote.tap(ticket)).await;
        Err(self.remote.refusal(&frame))
    }

    /// Keeps the server's own stream open for this session. `None` where that is being done.
    pub fn listen(self: &Arc<Self>) -> Option<impl Future<Output = ()> + use<>> {
        let (this, session) = (Arc::clone(self), self.session());
        let earlier = lock(&self.state).listening.replace(session.clone());
        (earlier.as_ref() != Some(&session)).then_some(async move {
            // A stream that we open by ourselves must not bring up a login.
            let ticket = Ticket {
                once: true,
                ..Ticket::default()
            };
            let (mut events, mut backoff) = (EventStream::new(LARGEST_MESSAGE), Backoff::default());
            // Changes were missed while the stream was lost. Listing also renews a lost session.
            let outbox = &this.remote.inbox.connector.outbox;
            let suspect = || outbox.send(Event::ListChanged(List::Tools));
            let mut was_lost = false;
            while this.session() == session {
                match this.get(&mut events, &ticket).await {
                    Ok(mut reply) => {
                        reply.log(&this.remote.inbox.tap, Vec::new());
                        backoff.succeeded();
                        if std::mem::take(&mut was_lost) {
                            suspect();
                        }
                        this.read_events(&mut reply, &mut events, None).await;
                    }
                    Err(Failure::Unreachable { .. }) => was_lost = true,
                    Err(_) if was_lost => return suspect(),
                    Err(_) => return,
                }
                if !backoff.wait(events.retry).await {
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
        let call = Call {
            method: Method::DELETE,
            url: &self.remote.url,
            headers,
            frame: None,
            ticket,
        };
        if let Ok(Ok(reply)) = timeout(LINGER, self.remote.send(call)).await {
            reply.log(&self.remote.inbox.tap, Vec::new());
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

/// Events with other names are keep-alives and the like.
pub(super) fn is_message_event(name: &str, data: &Piece) -> bool {
    let is_blank = matches!(data, Piece::Whole(bytes) if bytes.trim_ascii().is_empty());
    matches!(name, "" | "message") && !is_blank
}

/// The protocol says 404. Many servers say 400, and name the session in their complaint. An error
/// under the request's own id may be the tool's, which must not be run again on a guess.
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
