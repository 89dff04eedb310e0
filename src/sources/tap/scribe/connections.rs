//! Which connection an HTTP request belongs to.
//!
//! A session's id, or the address that HTTP+SSE posts to, says so. Without either, a connection is
//! one client's requests from one handshake to the next.

use super::transcript::Transcript;
use crate::protocol::wire::{Http, Purpose};

/// Few clients end their sessions, so past this the one that was idle longest is taken as ended.
const MOST_OPEN: usize = 32;
pub(super) const SESSION_ID: &str = "mcp-session-id";

/// The open connections, the most recently used last.
pub(super) struct Connections(Vec<Connection>);

pub(super) struct Connection {
    number: u32,
    client: Option<String>,
    pub session: Option<String>,
    pub handshake: Handshake,
    /// Whether the connection is to end once its last exchange has.
    pub is_closed: bool,
    exchanges: usize,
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
        Self(vec![Connection::new(first)])
    }

    pub fn get(&mut self, number: u32) -> Option<&mut Connection> {
        self.0.iter_mut().find(|it| it.number == number)
    }

    /// The connection of a request, which stays open until [`Self::leave`].
    pub fn enter(&mut self, head: &Http, is_handshake: bool, transcript: &mut Transcript) -> u32 {
        let client = head.header("user-agent");
        let mut connection = match self.find(head, is_handshake) {
            Some(index) => self.0.remove(index),
            None => {
                let own = (self.0.iter_mut()).filter(|it| it.client.as_deref() == client);
                let earlier = own.filter(|it| it.session.is_none() && is_handshake);
                earlier.for_each(|it| it.is_closed |= it.handshake == Handshake::Done);
                Connection::new(transcript.begin())
            }
        };
        if head.purpose == Purpose::Mcp {
            connection.client = client.map(str::to_owned);
        }
        if is_handshake {
            connection.handshake = Handshake::UnderWay;
        }
        connection.exchanges += 1;
        let number = connection.number;
        self.0.push(connection);
        if self.0.len() > MOST_OPEN {
            transcript.end(self.0.remove(0).number);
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

    fn find(&self, head: &Http, is_handshake: bool) -> Option<usize> {
        let newest = |fits: &dyn Fn(&Connection) -> bool| self.0.iter().rposition(fits);
        let session = head.header(SESSION_ID).unwrap_or(&head.url);
        let is_free = |it: &Connection| it.session.is_none() && !it.is_closed;
        let is_unused = |it: &Connection| it.client.is_none() && it.handshake == Handshake::Owed;
        let is_own = |it: &Connection| it.client.as_deref() == head.header("user-agent");
        let may_go_on = |it: &Connection| {
            it.handshake == Handshake::Owed || !(is_handshake || head.header(SESSION_ID).is_some())
        };
        newest(&|it| it.session.as_deref() == Some(session))
            .or_else(|| newest(&|it| head.purpose != Purpose::Mcp && !it.is_closed))
            .or_else(|| newest(&|it| is_free(it) && is_own(it) && may_go_on(it)))
            .or_else(|| newest(&|it| is_free(it) && is_unused(it)))
    }

    fn end_closed(&mut self, transcript: &mut Transcript) {
        for ended in (self.0).extract_if(.., |it| it.is_closed && it.exchanges == 0) {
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
        }
    }
}
