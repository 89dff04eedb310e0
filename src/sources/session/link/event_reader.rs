//! Reading the events of an HTTP body, for both HTTP transports.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::time::timeout;

use super::Inbox;
use super::inbox::{Carrier, Enclosure, read};
use crate::protocol::wire::framing::{EventStream, Piece, StreamEvent};
use crate::protocol::wire::salvage::{Boundary, find_messages, is_whole_json};
use crate::protocol::wire::{Flaw, Frame, Id, LARGEST_MESSAGE, Misframing, sniff_id};
use crate::sources::session::web::HttpReply;

/// A reader outlives one body, since it holds what is needed to resume the stream.
pub(super) struct EventReader {
    pub stream: EventStream,
    /// The wait that the server asked for when it last refused to reopen the stream.
    pub retry_after: Option<Duration>,
    unread: VecDeque<StreamEvent>,
}

impl EventReader {
    pub fn new() -> Self {
        Self {
            stream: EventStream::new(LARGEST_MESSAGE),
            retry_after: None,
            unread: VecDeque::new(),
        }
    }

    /// The least that the server wants us to wait before the next attempt to reopen the stream.
    pub fn take_asked_wait(&mut self) -> Option<Duration> {
        self.stream.retry.max(self.retry_after.take())
    }

    /// The next event, or `None` at the body's end. An event that is whole but for its blank line is
    /// given after a grace.
    pub async fn next(&mut self, reply: &mut HttpReply, inbox: &Inbox) -> Option<StreamEvent> {
        loop {
            if let Some(mut event) = self.unread.pop_front() {
                event.misframing = reply.reading.misframing.or(event.misframing);
                return Some(event);
            }
            let grace = inbox.grace(Flaw::Framing(Misframing::OpenEvent));
            let chunk = match timeout(grace, reply.chunk()).await {
                Ok(chunk) => chunk,
                Err(_) => match self.stream.open_event() {
                    Some(event) if is_whole(&event) => {
                        self.stream.feed(b"\n\n");
                        self.unread.push_back(event);
                        continue;
                    }
                    Some(StreamEvent {
                        data: Piece::Whole(bytes),
                        ..
                    }) => {
                        let _mark = inbox.mark_unfinished(&bytes);
                        drop(bytes);
                        reply.chunk().await
                    }
                    _ => reply.chunk().await,
                },
            }?;
            self.unread.extend(self.stream.feed(&chunk));
            // Under a flood every read is ready at once, so other tasks would never get to run.
            tokio::task::yield_now().await;
        }
    }
}

/// Whether an event that has not ended has all its data.
pub(super) fn is_whole(event: &StreamEvent) -> bool {
    let holds_a_reply = |data: &[u8]| {
        let frames = find_messages(data, Boundary::Enclosure).frames;
        frames.iter().any(Frame::is_reply)
    };
    event.name == "endpoint"
        || matches!(&event.data, Piece::Whole(data) if is_whole_json(data) || holds_a_reply(data))
}

pub(super) fn answers(event: &StreamEvent, request: &Id) -> bool {
    let (Piece::Whole(bytes) | Piece::TooLarge(bytes)) = &event.data;
    sniff_id(bytes).as_ref() == Some(request)
}

/// Acts on an event, and tells whether it held a message.
/// An event with a name other than `message` is ignored as a keep-alive, unless it holds an awaited reply.
pub(super) fn receive_event(
    event: StreamEvent,
    enclosure: Enclosure,
    inbox: &Inbox,
    carrier: Carrier<'_>,
) -> bool {
    let (Piece::Whole(bytes) | Piece::TooLarge(bytes)) = &event.data;
    let misframing = match event.name.as_str() {
        _ if bytes.trim_ascii().is_empty() => return false,
        "" | "message" => event.misframing,
        _ if sniff_id(bytes).is_some_and(|id| inbox.waits_for(&id)) => Some(Misframing::EventName),
        _ => return false,
    };
    inbox.receive_enclosed(read(event.data), misframing, enclosure, carrier);
    true
}
