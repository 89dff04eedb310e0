//! Numbers, pairs and masks each frame on its way to the sink.

use std::collections::HashMap;
use std::sync::Arc;

use chrono::{DateTime, Utc};

use crate::protocol::catalog::Tool;
use crate::protocol::json::Node;
use crate::protocol::wire::framing::Piece;
use crate::protocol::wire::{
    Direction, Frame, FrameSink, GapCause, Kind, Masker, Note, WireLog, sniff_id,
};

/// A larger frame is forwarded, and a gap stands for it.
pub(super) const LARGEST_RECORDED: usize = 16 << 20;
/// A definition with none of these words marks no field as private.
const PRIVATE_MARKS: [&str; 3] = ["pii", "writeOnly", "password"];
const MOST_TOOLS: usize = 4096;

pub(super) struct Transcript {
    /// When the bytes that are being read crossed the tap.
    pub now: DateTime<Utc>,
    /// This log keeps no frames: it is here for its numbers, its pairing and its masker.
    log: WireLog,
    sink: Box<dyn FrameSink>,
    open: Vec<u32>,
    /// The listed tools whose schemas may mark a field as private.
    private_tools: HashMap<String, Arc<Tool>>,
}

impl Transcript {
    pub fn open(open: impl FnOnce(&Masker) -> Box<dyn FrameSink>) -> Self {
        let log = WireLog::with_capacity(0);
        Self {
            now: Utc::now(),
            sink: open(log.masker()),
            log,
            open: Vec::new(),
            private_tools: HashMap::new(),
        }
    }

    pub fn masker(&self) -> &Masker {
        self.log.masker()
    }

    pub fn begin(&mut self) -> u32 {
        let connection = self.log.next_connection();
        self.open.push(connection);
        self.sink.begin(connection);
        connection
    }

    pub fn end(&mut self, connection: u32) {
        self.open.retain(|open| *open != connection);
        self.sink.end(connection);
    }

    pub fn end_all(mut self) {
        self.open.iter().for_each(|open| self.sink.end(*open));
    }

    pub fn flush(&mut self) {
        self.sink.flush();
    }

    pub fn mark_overflow(&mut self) {
        let cause = GapCause::Overflow;
        for connection in self.open.clone() {
            self.write(connection, Frame::note(Note::Gap { cause }));
        }
    }

    /// Gives the frame back with its number. The members of a batch are written one by one.
    pub fn write(&mut self, connection: u32, mut frame: Frame) -> Arc<Frame> {
        (frame.connection, frame.time) = (connection, self.now);
        if frame.kind == Kind::Batch
            && let Some(first_request) = self.write_members(&frame)
        {
            return first_request;
        }
        let frame = self.log.push(frame);
        self.learn_private_values(&frame);
        self.sink.write(&self.log.masker().frame(&frame));
        frame
    }

    /// Writes a gap for a frame that is too large, as the reply to its request if `head` has the id.
    pub fn write_too_large(&mut self, connection: u32, mut frame: Frame) -> Arc<Frame> {
        (frame.connection, frame.time) = (connection, self.now);
        frame.id = sniff_id(&std::mem::take(&mut frame.bytes));
        frame.kind = Kind::Result;
        let paired = self.log.push(frame);
        let cause = GapCause::TooLarge;
        let gap = Arc::new(Frame {
            kind: Kind::Note(Note::Gap { cause }),
            ..Frame::clone(&paired)
        });
        self.sink.write(&self.log.masker().frame(&gap));
        gap
    }

    /// Writes what should be a message, once `prepare` has said how it crossed.
    pub fn write_message(
        &mut self,
        connection: u32,
        direction: Direction,
        piece: Piece,
        prepare: impl FnOnce(&mut Frame),
    ) -> Arc<Frame> {
        match piece {
            Piece::Whole(bytes) => {
                let mut frame = Frame::message(direction, bytes);
                prepare(&mut frame);
                self.write(connection, frame)
            }
            Piece::TooLarge(head) => {
                let mut frame = Frame::new(direction, Kind::Stray, head);
                prepare(&mut frame);
                self.write_too_large(connection, frame)
            }
        }
    }

    fn write_members(&mut self, batch: &Frame) -> Option<Arc<Frame>> {
        let member = |text: &str| Frame::message(batch.direction, text.into());
        let members: Vec<_> =
            batch.look(|it| Some(it.items().map(|it| member(it.text())).collect()))?;
        let count = members.len();
        let note = Frame::new(
            batch.direction,
            Kind::Note(Note::Batch { count }),
            Vec::new(),
        );
        self.write(batch.connection, note);
        let written = members.into_iter().map(|mut member| {
            member.http.clone_from(&batch.http);
            member.flaws.extend(&batch.flaws);
            self.write(batch.connection, member)
        });
        written.min_by_key(|frame| frame.kind == Kind::Notification)
    }

    fn learn_private_values(&mut self, frame: &Frame) {
        match (&frame.kind, frame.method.as_deref()) {
            (Kind::Result, Some("tools/list")) => self.learn_tools(frame),
            (Kind::Request, Some("tools/call")) => {
                let name = frame.subject.as_deref().unwrap_or_default();
                if let Some(tool) = self.private_tools.get(name) {
                    let arguments = frame.member("params").get("arguments");
                    let arguments = arguments.unwrap_or_default().to_value();
                    self.log.masker().remember_call(tool, &arguments);
                }
            }
            _ => {}
        }
    }

    fn learn_tools(&mut self, listing: &Frame) {
        listing.look(|reply| {
            for definition in reply.pointer("/result/tools")?.items() {
                let is_marked = PRIVATE_MARKS
                    .iter()
                    .any(|it| definition.text().contains(it));
                if let Some(name) = definition.string_at("name")
                    && is_marked
                    && self.private_tools.len() < MOST_TOOLS
                {
                    let tool = Tool::new(definition.to_value());
                    self.private_tools.insert(name.into(), Arc::new(tool));
                }
            }
            Some(())
        });
    }
}
