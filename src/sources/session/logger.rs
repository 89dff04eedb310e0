use std::sync::Arc;

use crate::protocol::wire::{Frame, Note, Origin, WireLog};

/// Writes one connection's frames to the log.
#[derive(Clone)]
pub(super) struct FrameLogger {
    pub log: WireLog,
    pub connection: u32,
    origin: Origin,
}

impl FrameLogger {
    pub fn new(log: &WireLog, origin: Origin) -> Self {
        Self {
            log: log.clone(),
            connection: log.next_connection(),
            origin,
        }
    }

    /// All that crosses a connection made for asks is an ask.
    pub fn on_behalf(&self, origin: Origin) -> Self {
        let origin = if origin == Origin::Operator {
            self.origin
        } else {
            origin
        };
        Self {
            origin,
            ..self.clone()
        }
    }

    pub fn push(&self, mut frame: Frame) -> Arc<Frame> {
        frame.connection = self.connection;
        if frame.origin == Origin::Operator {
            frame.origin = self.origin;
        }
        self.log.push(frame)
    }

    pub fn note(&self, note: Note) {
        self.push(Frame::note(note));
    }
}
