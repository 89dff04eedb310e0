//! The frames of HTTP exchanges: a request's body, then its reply's body or events.

use std::collections::HashMap;
use std::sync::Arc;
use std::{io, mem};

use url::Url;

use super::super::queue::{Crossing, Stream, StreamEnd};
use super::connections::{Connections, Handshake, SESSION_ID, is_handshake};
use super::transcript::{LARGEST_RECORDED, Transcript};
use crate::protocol::wire::framing::{Bounded, EventStream, Piece, StreamEvent};
use crate::protocol::wire::{Direction, Frame, GapCause, Http, Kind, Masker, Note, Purpose};

/// The starts of the names of headers that hold no secret of the client's own.
const ORDINARY_HEADERS: [&str; 15] = [
    "accept",
    "baggage",
    "cache-control",
    "connection",
    "content-",
    "host",
    "last-event-id",
    "mcp-",
    "origin",
    "pragma",
    "referer",
    "sec-",
    "trace",
    "transfer-encoding",
    "user-agent",
];
/// A header that has had more values than this is taken for a request id, not a secret. Tokens are always learnt.
const MOST_HEADER_VALUES: usize = 8;
const MOST_HEADER_NAMES: usize = 64;

pub(super) struct Exchanges {
    open: HashMap<u64, TappedExchange>,
    connections: Connections,
    /// The last value of each header that the masker was told of, and how many it has had.
    told: HashMap<String, (String, usize)>,
}

struct TappedExchange {
    /// The head of the request, until that of the reply replaces it.
    head: Arc<Http>,
    body: ExchangeBody,
    /// The request's frame without its bytes, once it is written.
    request: Option<Frame>,
    is_answered: bool,
    /// Whether this is the stream of an HTTP+SSE connection.
    carries_connection: bool,
}

enum ExchangeBody {
    Plain(Bounded),
    Events(Box<EventStream>),
    TooLarge,
    /// The body is not at hand: it was not copied whole, could not be read, or was already taken.
    Lost,
}

impl Exchanges {
    pub fn new(first_connection: u32) -> Self {
        Self {
            open: HashMap::new(),
            connections: Connections::new(first_connection),
            told: HashMap::new(),
        }
    }

    pub fn read(&mut self, seen: Crossing, transcript: &mut Transcript) {
        let Some(stream @ (Stream::Request(serial) | Stream::Reply(serial))) = seen.stream() else {
            return;
        };
        if let Crossing::Head(Stream::Request(_), head) = seen {
            self.tell_headers(&head, transcript.masker());
            self.open.insert(serial, TappedExchange::new(*head));
            return;
        }
        let Some(exchange) = self.open.get_mut(&serial) else {
            return;
        };
        let connections = &mut self.connections;
        let is_request = stream == Stream::Request(serial);
        // A server may reply before the request's body has ended.
        if !is_request && exchange.request.is_none() {
            exchange.body = ExchangeBody::Lost;
            exchange.write_request(connections, transcript);
        }
        match seen {
            _ if is_request && exchange.request.is_some() => {}
            Crossing::Head(_, head) => exchange.begin_reply(*head, connections, transcript),
            Crossing::Bytes(_, bytes) => exchange.feed(&bytes, connections, transcript),
            Crossing::Torn(_) => exchange.tear(),
            Crossing::End(_, end) if is_request => {
                if end != StreamEnd::Whole {
                    exchange.body = ExchangeBody::Lost;
                }
                exchange.write_request(connections, transcript);
            }
            Crossing::End(_, end) => {
                exchange.end_reply(end, connections, transcript);
                self.open.remove(&serial);
            }
            Crossing::Note(_) | Crossing::Finish => {}
        }
    }

    pub fn finish(&mut self, transcript: &mut Transcript) {
        self.connections.finish(transcript);
    }

    /// Tells the masker of the headers: the client's config may put a key in any of them, and the server may repeat it.
    fn tell_headers(&mut self, head: &Http, masker: &Masker) {
        for (name, value) in &head.headers {
            let is_ordinary = ORDINARY_HEADERS.iter().any(|it| name.starts_with(it));
            if is_ordinary
                || (self.told.len() >= MOST_HEADER_NAMES && !self.told.contains_key(name))
            {
                continue;
            }
            let (last, count) = self.told.entry(name.clone()).or_default();
            if last != value && (*count < MOST_HEADER_VALUES || name == "authorization") {
                masker.remember_header(name, value);
                (*last, *count) = (value.clone(), *count + 1);
            }
        }
    }
}

impl TappedExchange {
    fn new(head: Http) -> Self {
        Self {
            head: Arc::new(head),
            body: ExchangeBody::Plain(Bounded::new(LARGEST_RECORDED)),
            request: None,
            is_answered: false,
            carries_connection: false,
        }
    }

    fn connection(&self) -> u32 {
        self.request.as_ref().map_or(0, |it| it.connection)
    }

    fn feed(&mut self, bytes: &[u8], connections: &mut Connections, transcript: &mut Transcript) {
        match &mut self.body {
            ExchangeBody::Plain(body) => {
                if body.extend(bytes).is_some() {
                    self.body = ExchangeBody::TooLarge;
                }
            }
            ExchangeBody::Events(stream) => {
                for event in stream.feed(bytes) {
                    self.write_event(event, connections, transcript);
                }
            }
            ExchangeBody::TooLarge | ExchangeBody::Lost => {}
        }
    }

    fn tear(&mut self) {
        // The reply may have been in the bytes that were not copied, so the request counts as answered.
        self.is_answered = self.request.is_some();
        match &mut self.body {
            ExchangeBody::Events(stream) => stream.restart(),
            body => *body = ExchangeBody::Lost,
        }
    }

    /// The body as a frame, which is plain HTTP unless it is a message or `is_owed_message`.
    fn take_body(&mut self, direction: Direction, is_owed_message: bool) -> Frame {
        let mut frame = match mem::replace(&mut self.body, ExchangeBody::Lost) {
            ExchangeBody::Plain(mut body) => {
                Frame::message(direction, body.take().unwrap_or_default())
            }
            ExchangeBody::TooLarge => {
                let cause = GapCause::TooLarge;
                Frame::new(direction, Kind::Note(Note::Gap { cause }), Vec::new())
            }
            ExchangeBody::Events(_) | ExchangeBody::Lost => {
                Frame::new(direction, Kind::Http, Vec::new())
            }
        };
        if frame.kind == Kind::Stray && (!is_owed_message || frame.bytes.is_empty()) {
            (frame.kind, frame.flaws) = (Kind::Http, Vec::new());
        }
        frame.http = Some(Arc::clone(&self.head));
        frame
    }

    fn write_request(&mut self, connections: &mut Connections, transcript: &mut Transcript) {
        let frame = self.take_body(Direction::Sent, self.head.purpose == Purpose::Mcp);
        let connection = connections.enter(&self.head, &frame, transcript);
        let written = transcript.write(connection, frame);
        let mut request = Arc::unwrap_or_clone(written);
        request.bytes = Vec::new();
        self.request = Some(request);
    }

    fn begin_reply(&mut self, head: Http, connections: &mut Connections, to: &mut Transcript) {
        let asked = mem::replace(&mut self.head, Arc::new(head));
        let (head, status) = (&self.head, self.head.status.unwrap_or_default());
        let is_success = (200..300).contains(&status);
        let encoding = head.header("content-encoding");
        self.body = if encoding.is_some_and(|it| !it.eq_ignore_ascii_case("identity")) {
            self.is_answered = true;
            let cause = GapCause::Compressed;
            self.write_answer(Frame::note(Note::Gap { cause }), to);
            ExchangeBody::Lost
        } else if is_success && head.is_event_stream() {
            ExchangeBody::Events(Box::new(EventStream::new(LARGEST_RECORDED)))
        } else {
            ExchangeBody::Plain(Bounded::new(LARGEST_RECORDED))
        };
        let Some(connection) = connections.get(self.connection()) else {
            return;
        };
        let session = (self.head.header(SESSION_ID)).or(asked.header(SESSION_ID));
        if is_success && connection.session.is_none() {
            connection.session = session.map(str::to_owned);
        }
        let is_own = session.is_some() && connection.session.as_deref() == session;
        let is_expired = status == 404 && asked.method == "POST";
        connection.is_closed |= is_own && (asked.method == "DELETE" || is_expired);
    }

    fn write_event(&mut self, event: StreamEvent, all: &mut Connections, to: &mut Transcript) {
        match (event.name.as_str(), event.data) {
            (_, Piece::Whole(data)) if data.trim_ascii().is_empty() => {}
            ("" | "message", data) => {
                let written =
                    to.write_message(self.connection(), Direction::Received, data, |it| {
                        it.http = Some(Arc::clone(&self.head));
                        it.add_misframing(event.misframing);
                    });
                self.notice(&written, all);
            }
            ("endpoint", Piece::Whole(address)) => {
                let mut frame = Frame::new(Direction::Received, Kind::Http, address);
                let endpoint =
                    Url::parse(&self.head.url).and_then(|it| it.join(frame.text().trim()));
                if let Some(connection) = all.get(self.connection()) {
                    connection.session = endpoint.ok().map(String::from);
                }
                self.carries_connection = true;
                frame.http = Some(Arc::clone(&self.head));
                self.write_answer(frame, to);
            }
            // Events of other names are keep-alives and the like, which clients ignore.
            _ => {}
        }
    }

    fn end_reply(&mut self, end: StreamEnd, connections: &mut Connections, to: &mut Transcript) {
        let is_awaited = (self.request.as_ref()).is_some_and(|it| it.kind == Kind::Request);
        let status = self.head.status.unwrap_or_default();
        let is_whole = end == StreamEnd::Whole
            && !matches!(self.body, ExchangeBody::Events(_) | ExchangeBody::Lost);
        if is_whole {
            let mut frame = self.take_body(Direction::Received, is_awaited && status == 200);
            // A server that refuses a request before reading it makes an id up, or gives none.
            if let Some(request) = &self.request
                && (frame.id.is_none() || status >= 400)
            {
                frame.time = to.now;
                frame.answer(request);
            }
            let written = to.write(self.connection(), frame);
            self.notice(&written, connections);
        }
        let is_broken = matches!(end, StreamEnd::Broken(_));
        let is_resumable = matches!(&self.body, ExchangeBody::Events(it) if it.last_id.is_some());
        let mut connection = connections.get(self.connection());
        // A server that no longer answers will resume nothing.
        if let Some(connection) = connection.as_mut().filter(|_| is_broken && status == 0) {
            connection.give_up_resuming(to);
        }
        let note = match end {
            StreamEnd::Broken(cause) if !self.is_answered => Some(Note::Unreachable { cause }),
            // The server ended the stream, so the note must not say that the client left.
            StreamEnd::Whole if self.carries_connection => Some(Note::Unreachable {
                cause: io::ErrorKind::UnexpectedEof.to_string(),
            }),
            StreamEnd::Abandoned if is_awaited && !self.is_answered => Some(Note::StreamClosed),
            _ => None,
        };
        let is_ended = self.head.method == "DELETE" || self.carries_connection;
        match (note.map(Frame::note), &mut connection) {
            (Some(note), Some(connection)) if is_broken && is_awaited && is_resumable => {
                connection.await_resuming(self.answer(note, to), to);
            }
            (Some(note), _) => self.write_answer(note, to),
            (None, _) if is_ended => drop(to.write(self.connection(), Frame::note(Note::Closed))),
            (None, _) => {}
        }
        if let Some(connection) = connection {
            connection.is_closed |= self.carries_connection;
            let has_failed = self.request.as_ref().is_some_and(is_handshake) && status != 202;
            if has_failed && connection.handshake == Handshake::UnderWay {
                connection.handshake = Handshake::Owed;
            }
        }
        connections.leave(self.connection(), to);
    }

    fn answer(&self, mut frame: Frame, transcript: &Transcript) -> Frame {
        frame.time = transcript.now;
        self.request.iter().for_each(|it| frame.answer(it));
        frame
    }

    fn write_answer(&self, frame: Frame, transcript: &mut Transcript) {
        transcript.write(self.connection(), self.answer(frame, transcript));
    }

    fn notice(&mut self, received: &Frame, connections: &mut Connections) {
        self.is_answered |= received.answers.is_some() && !self.carries_connection;
        if let Some(connection) = connections.get(self.connection()) {
            connection.notice(received);
        }
    }
}
