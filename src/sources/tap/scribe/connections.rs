//! Which connection an HTTP request belongs to.
//!
//! A session's id, or the address that HTTP+SSE posts to, says so. Without either, a connection is
//! one client's requests from one handshake to the next.

use super::transcript::Transcript;
use crate::protocol::wire::{Frame, Http, Kind, Purpose};

/// Few clients end their sessions, so past this the one that was idle longest is taken as ended.
const MOST_OPEN: usize = 32;
const MOST_INTERRUPTED: usize = 256;
pub(super) const SESSION_ID: &str = "mcp-session-id";

pub(super) struct Connections {
    /// The most recently used is last.
    open: Vec<Connection>,
    /// The connection on which a client last sent a message.
    speaking: u32,
}

pub(super) struct Connection {
    number: u32,
    client: Option<String>,
    pub session: Option<String>,
    pub handshake: Handshake,
    /// Whether the connection is to end once its last exchange has.
    pub is_closed: bool,
    exchanges: usize,
    /// The notes of the reply streams that broke and may yet be resumed. Each is written only if its reply never comes.
    interrupted: Vec<Frame>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Handshake {
    /// No handshake has been made yet, or it failed.
    Owed,
    UnderWay,
    Done,
}

impl Connections {
    pub fn new(first: u32) -> Self {
        Self {
            open: vec![Connection::new(first)],
            speaking: first,
        }
    }

    pub fn get(&mut self, number: u32) -> Option<&mut Connection> {
        self.open.iter_mut().find(|it| it.number == number)
    }

    /// The connection of a request, which stays open until [`Self::leave`].
    pub fn enter(&mut self, head: &Http, request: &Frame, transcript: &mut Transcript) -> u32 {
        let (client, is_handshake) = (head.header("user-agent"), is_handshake(request));
        let mut connection = match self.find(head, is_handshake) {
            Some(index) => self.open.remove(index),
            None => {
                let own = (self.open.iter_mut()).filter(|it| it.client.as_deref() == client);
                let earlier = own.filter(|it| it.session.is_none() && is_handshake);
                earlier.for_each(|it| it.is_closed |= it.handshake == Handshake::Done);
                Connection::new(transcript.begin())
            }
        };
        // A health check or a browser must not take the connection that awaits a client.
        if matches!(
            request.kind,
            Kind::Request | Kind::Notification | Kind::Batch
        ) {
            connection.client = client.map(str::to_owned);
            self.speaking = connection.number;
        }
        if is_handshake {
            connection.handshake = Handshake::UnderWay;
        }
        connection.exchanges += 1;
        let number = connection.number;
        self.open.push(connection);
        if self.open.len() > MOST_OPEN {
            transcript.end(self.open.remove(0).number);
        }
        self.end_closed(transcript);
        number
    }

    pub fn leave(&mut self, number: u32, transcript: &mut Transcript) {
        if let Some(connection) = self.get(number) {
            connection.exchanges -= 1;
        }
        self.end_closed(transcript);
    }

    /// No stream can be resumed once the tap has ended.
    pub fn finish(&mut self, transcript: &mut Transcript) {
        (self.open.iter_mut()).for_each(|it| it.give_up_resuming(transcript));
    }

    fn find(&self, head: &Http, is_handshake: bool) -> Option<usize> {
        let newest = |fits: &dyn Fn(&Connection) -> bool| self.open.iter().rposition(fits);
        let session = head.header(SESSION_ID).unwrap_or(&head.url);
        let is_free = |it: &Connection| it.session.is_none() && !it.is_closed;
        // A GET that is under way may yet turn out to be an HTTP+SSE connection, which no other can share.
        let is_unused = |it: &Connection| {
            let is_shareable = it.exchanges == 0 || head.method != "GET";
            it.client.is_none() && it.handshake == Handshake::Owed && is_shareable
        };
        let is_speaking = |it: &Connection| it.number == self.speaking && !it.is_closed;
        let first_unused = || {
            let all = self.open.iter().enumerate();
            let unused = all.filter(|(_, it)| is_free(it) && is_unused(it));
            unused.min_by_key(|(_, it)| it.number).map(|(at, _)| at)
        };
        let is_own = |it: &Connection| it.client.as_deref() == head.header("user-agent");
        let may_go_on = |it: &Connection| {
            it.handshake == Handshake::Owed || !(is_handshake || head.header(SESSION_ID).is_some())
        };
        newest(&|it| it.session.as_deref() == Some(session))
            .or_else(|| newest(&|it| head.purpose == Purpose::Login && is_speaking(it)))
            .or_else(|| newest(&|it| is_free(it) && is_own(it) && may_go_on(it)))
            .or_else(first_unused)
    }

    fn end_closed(&mut self, transcript: &mut Transcript) {
        for ended in (self.open).extract_if(.., |it| it.is_closed && it.exchanges == 0) {
            transcript.end(ended.number);
        }
    }
}

impl Connection {
    fn new(number: u32) -> Self {
        Self {
            number,
            client: None,
            session: None,
            handshake: Handshake::Owed,
            is_closed: false,
            exchanges: 0,
            interrupted: Vec::new(),
        }
    }

    pub fn await_resuming(&mut self, note: Frame, transcript: &mut Transcript) {
        if self.interrupted.len() >= MOST_INTERRUPTED {
            transcript.write(self.number, self.interrupted.remove(0));
        }
        self.interrupted.push(note);
    }

    pub fn give_up_resuming(&mut self, transcript: &mut Transcript) {
        for note in self.interrupted.drain(..) {
            transcript.write(self.number, note);
        }
    }

    pub fn notice(&mut self, received: &Frame) {
        let request = |frame: &Frame| frame.answers.map(|pairing| pairing.request);
        self.interrupted
            .retain(|it| request(it) != request(received));
        if received.kind == Kind::Result && is_handshake(received) {
            self.handshake = Handshake::Done;
        }
    }
}

pub(super) fn is_handshake(frame: &Frame) -> bool {
    matches!(
        frame.method.as_deref(),
        Some("initialize" | "server/discover")
    )
}
