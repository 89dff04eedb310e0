//! Output that holds a reply, and may be only a log of one that is about to be sent properly.

use std::sync::Arc;

use tokio::time::Instant;

use crate::protocol::wire::framing::Piece;
use crate::protocol::wire::{Flaw, Frame, Id, Kind, salvage};
use crate::sources::session::link::inbox::{Carrier, GRACE, Inbox, read};

pub(super) const MOST_DOUBTS: usize = 64;

/// How stray output would be read, should it turn out to be a misframed reply and not a log line.
pub(super) enum DoubtfulReading {
    Messages(Vec<Frame>),
    Unreadable(Id, Flaw),
}

pub(super) struct Doubts {
    inbox: Arc<Inbox>,
    open: Vec<Doubt>,
    /// Whether the server logs copies of its replies on this stream. If so, a misframed reply there proves nothing.
    stdout_has_copies: bool,
    stderr_has_copies: bool,
}

struct Doubt {
    reading: DoubtfulReading,
    source: OutputStream,
    due: Instant,
}

enum OutputStream {
    /// Holds the output, which is not logged until the doubt is settled.
    Stdout(Vec<u8>),
    Stderr,
}

impl Doubts {
    pub fn new(inbox: Arc<Inbox>) -> Self {
        Self {
            inbox,
            open: Vec::new(),
            stdout_has_copies: false,
            stderr_has_copies: false,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    /// Takes lines of stdout that are no message, and came at `since`.
    pub fn add_output(
        &mut self,
        output: Vec<u8>,
        reading: Option<DoubtfulReading>,
        since: Instant,
    ) {
        match reading.filter(|_| !self.stdout_has_copies) {
            Some(reading) => self.add(reading, OutputStream::Stdout(output), since),
            None => self.log_as_stray(&output),
        }
    }

    pub fn add_stderr(&mut self, reply: Frame) {
        let is_awaited = self.inbox.awaits(&reply);
        let reading = DoubtfulReading::Messages(vec![reply]);
        self.stderr_has_copies |= !is_awaited && !reading.is_habit(&self.inbox);
        if is_awaited && !self.stderr_has_copies {
            self.add(reading, OutputStream::Stderr, Instant::now());
        }
    }

    /// Drops the doubts that hold `message`: it has now come properly, so they were only logs of it.
    pub fn dismiss_copies_of(&mut self, message: &Frame) {
        let is_copy = |doubt: &mut Doubt| doubt.reading.holds(message);
        for copy in Vec::from_iter(self.open.extract_if(.., is_copy)) {
            match copy.source {
                OutputStream::Stderr => self.stderr_has_copies = true,
                OutputStream::Stdout(output) => {
                    self.stdout_has_copies = true;
                    self.log_as_stray(&output);
                }
            }
        }
    }

    /// Treats as real replies the doubts whose grace is over by `now`.
    pub fn settle(&mut self, now: Instant) {
        let mut due = Vec::from_iter(self.open.extract_if(.., |doubt| doubt.due <= now));
        // A reply that is on both streams is read from stdout.
        due.sort_by_key(|doubt| matches!(doubt.source, OutputStream::Stderr));
        for doubt in due {
            let is_only_there = |frame: &Frame| {
                self.inbox.awaits(frame) && !self.open.iter().any(|it| it.reading.holds(frame))
            };
            match (doubt.source, doubt.reading) {
                (OutputStream::Stdout(output), reading) => reading.act(output, &self.inbox),
                (_, DoubtfulReading::Messages(frames)) if !frames.iter().all(is_only_there) => {}
                (OutputStream::Stderr, reading) => reading.act(Vec::new(), &self.inbox),
            }
        }
    }

    fn add(&mut self, reading: DoubtfulReading, source: OutputStream, since: Instant) {
        let is_settled = reading.is_habit(&self.inbox) || self.open.len() == MOST_DOUBTS;
        match source {
            OutputStream::Stdout(output) if is_settled => reading.act(output, &self.inbox),
            OutputStream::Stderr if is_settled => reading.act(Vec::new(), &self.inbox),
            source => self.open.push(Doubt {
                reading,
                source,
                due: since + GRACE,
            }),
        }
    }

    fn log_as_stray(&self, output: &[u8]) {
        let lines = output.split(|byte| *byte == b'\n');
        for line in lines.filter(|line| !line.trim_ascii().is_empty()) {
            let (frame, _) = read(Piece::Whole(line.to_vec()));
            self.inbox.logger.push(match frame.kind {
                Kind::Stray => frame,
                // An indented line of a longer log may look like a message.
                _ => salvage::stray_frame(frame.bytes, Flaw::NotMessage),
            });
        }
    }
}

impl DoubtfulReading {
    /// Whether the server has already shown every fault of this reading, which leaves no doubt.
    pub fn is_habit(&self, inbox: &Inbox) -> bool {
        let flaws = match self {
            Self::Messages(frames) => {
                let misframings = frames.iter().flat_map(Frame::misframings);
                misframings.map(Flaw::Framing).collect()
            }
            Self::Unreadable(_, flaw) => vec![*flaw],
        };
        !flaws.is_empty() && flaws.into_iter().all(|flaw| inbox.has_shown(flaw))
    }

    pub fn act(self, output: Vec<u8>, inbox: &Inbox) {
        let carrier = Carrier::default();
        match self {
            Self::Messages(frames) => {
                for frame in frames {
                    inbox.receive_found(frame, carrier);
                }
            }
            Self::Unreadable(id, flaw) => {
                inbox.reject(salvage::stray_frame(output, flaw), &id, carrier);
            }
        }
    }

    fn holds(&self, message: &Frame) -> bool {
        let is_same =
            |frame: &Frame| frame.is_reply() == message.is_reply() && frame.id == message.id;
        match self {
            Self::Messages(frames) => message.id.is_some() && frames.iter().any(is_same),
            Self::Unreadable(id, _) => message.is_reply() && message.id.as_ref() == Some(id),
        }
    }
}
