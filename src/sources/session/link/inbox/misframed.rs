//! Acting on messages that are wrapped wrongly. One that can be read is used, and its fault is told.

use std::sync::Arc;
use std::time::Duration;

use super::{Carrier, Inbox, read};
use crate::protocol::answer::Failure;
use crate::protocol::json::Served;
use crate::protocol::wire::framing::Piece;
use crate::protocol::wire::salvage::{self, Boundary};
use crate::protocol::wire::{Flaw, Frame, Id, Kind, Misframing, Origin};
use crate::sources::session::broken_output::{quote, quote_bytes};
use crate::sources::session::{BrokenOutput, SessionEvent, lock};

/// How long a server has to finish what it is writing, or to send the reply properly after a
/// copy of it in a log, before a fault is held against it.
pub(in crate::sources::session::link) const GRACE: Duration = Duration::from_millis(800);

/// The part of an HTTP response that holds a message.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sources::session::link) enum Enclosure {
    /// A whole body, or the last event of a stream.
    /// Nothing follows, so it is all the answer that the posted request gets.
    Last,
    Event,
}

impl Inbox {
    /// Whether the server has shown this fault before. If so, it gets no full grace when it repeats it.
    pub(in crate::sources::session::link) fn has_shown(&self, flaw: Flaw) -> bool {
        lock(&self.state).shown_flaws.contains(&flaw)
    }

    pub(in crate::sources::session::link) fn has_shown_a_fault(&self) -> bool {
        !lock(&self.state).shown_flaws.is_empty()
    }

    /// How long a pause must last to show this fault.
    pub(in crate::sources::session::link) fn grace(&self, flaw: Flaw) -> Duration {
        if self.has_shown(flaw) {
            GRACE / 32
        } else {
            GRACE
        }
    }

    /// Acts on a frame that [`salvage::find_messages`] gave.
    pub(in crate::sources::session::link) fn receive_found(
        &self,
        found: Frame,
        carrier: Carrier<'_>,
    ) {
        let (mut frame, message) = read(Piece::Whole(found.bytes));
        frame.flaws = found.flaws;
        self.receive_misframed(frame, message, carrier);
    }

    /// Acts on an HTTP body or an event's data. `wrapping` is a fault already found in how it was sent.
    pub(in crate::sources::session::link) fn receive_enclosed(
        &self,
        (mut frame, message): (Frame, Option<Served>),
        wrapping: Option<Misframing>,
        enclosure: Enclosure,
        carrier: Carrier<'_>,
    ) {
        let is_over_our_limits = matches!(frame.flaws[..], [Flaw::TooLarge | Flaw::TooDeep]);
        if frame.kind != Kind::Stray || is_over_our_limits {
            frame.add_misframing(wrapping);
            return self.receive_misframed(frame, message, carrier);
        }
        let found = salvage::find_messages(&frame.bytes, Boundary::Enclosure).frames;
        if found.iter().any(|frame| self.awaits(frame)) {
            for mut frame in found {
                frame.add_misframing(wrapping.filter(|_| frame.kind != Kind::Stray));
                self.receive_found(frame, carrier);
            }
            return;
        }
        let posted = carrier.sent.and_then(|sent| sent.id.clone());
        let reply = salvage::unreadable_reply(&frame.bytes);
        let request = match reply.filter(|reply| reply.flaw != Flaw::NotMessage) {
            Some(reply) => posted.or_else(|| self.request_among(&reply.ids)),
            None => posted.filter(|_| enclosure == Enclosure::Last),
        };
        let Some(request) = request else {
            return self.receive_read(frame, message, carrier);
        };
        let cause = match wrapping {
            Some(Misframing::WrongEncoding | Misframing::UnknownEncoding) => wrapping,
            _ => salvage::diagnose(&frame.bytes),
        };
        if let Some(cause) = cause {
            frame.flaws = vec![Flaw::Framing(cause)];
        }
        self.reject(frame, &request, carrier);
    }

    /// Logs a reply that cannot be read, and fails its request.
    pub(in crate::sources::session::link) fn reject(
        &self,
        mut frame: Frame,
        id: &Id,
        carrier: Carrier<'_>,
    ) {
        frame.http = carrier.head.cloned();
        let waiting = self.forget(id);
        match (carrier.sent, &waiting) {
            (Some(sent), _) => frame.answer(sent),
            (None, Some(waiting)) => frame.origin = waiting.origin,
            (None, None) => {}
        }
        let frame = self.logger.push(frame);
        let flaw = frame.flaws.first().copied().unwrap_or(Flaw::NotJson);
        lock(&self.state).shown_flaws.insert(flaw);
        if let Some(waiting) = waiting {
            lock(&waiting.tracker.trace).reply = Some(Arc::clone(&frame));
            let excerpt = quote(&frame, &self.logger.log);
            self.deliver_failure(id, &waiting.tracker, Failure::BrokenReply { flaw, excerpt });
        }
    }

    /// Whether a frame is the reply to an open request, or the server's own request.
    pub(in crate::sources::session::link) fn awaits(&self, frame: &Frame) -> bool {
        match frame.kind {
            Kind::Request | Kind::Batch => true,
            _ => frame.is_reply() && frame.id.as_ref().is_some_and(|id| self.waits_for(id)),
        }
    }

    /// The open request that has one of these ids. With no id, the only request that is open.
    pub(in crate::sources::session::link) fn request_among(&self, ids: &[Id]) -> Option<Id> {
        let mut open = lock(&self.state).open_requests();
        open.retain(|id| ids.is_empty() || ids.contains(id));
        open.pop().filter(|_| open.is_empty())
    }

    /// Until the result is dropped, a timeout quotes these bytes and does not advise a longer wait.
    pub(in crate::sources::session::link) fn mark_unfinished(&self, bytes: &[u8]) -> Arc<str> {
        let excerpt = quote_bytes(bytes, &self.logger.log);
        self.connector
            .unfinished
            .add(self.logger.connection, excerpt)
    }

    fn receive_misframed(&self, frame: Frame, message: Option<Served>, carrier: Carrier<'_>) {
        let mut is_new = false;
        for misframing in frame.misframings() {
            let shown_flaws = &mut lock(&self.state).shown_flaws;
            is_new |= shown_flaws.insert(Flaw::Framing(misframing));
        }
        let is_asked_for = carrier.sent.is_some_and(|sent| sent.origin == Origin::Ask);
        if is_new && !is_asked_for {
            for output in BrokenOutput::in_frame(&frame, &self.logger.log) {
                self.connector
                    .outbox
                    .send(SessionEvent::BrokenOutput(output));
            }
        }
        self.receive_read(frame, message, carrier);
    }
}
