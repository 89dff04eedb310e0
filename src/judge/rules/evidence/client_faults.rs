//! Tells which of the server's frames only answer a mistake of the client's.

use serde_json::Value;

use crate::protocol::wire::{Direction, Frame, Kind, Note};

const REVISION: &str = "io.modelcontextprotocol/protocolVersion";

#[derive(Debug, Default)]
pub(super) struct ClientFaults {
    /// Each message that the server could not tie to an id may bring a reply that has none.
    unpaired_replies_due: usize,
    sent_a_batch: bool,
    /// A process has started, and has not answered `initialize`.
    awaits_handshake: bool,
}

impl ClientFaults {
    /// Whether this frame only answers a mistake of the client's. Every frame must pass through here, in order.
    pub fn excuse(&mut self, frame: &Frame) -> bool {
        let is_batch = matches!(frame.kind, Kind::Batch | Kind::Note(Note::Batch { .. }));
        match (frame.direction, &frame.kind) {
            (Direction::Sent, kind) => {
                self.sent_a_batch |= is_batch;
                let is_unreadable = is_batch || *kind == Kind::Stray || !frame.flaws.is_empty();
                self.unpaired_replies_due += usize::from(is_unreadable);
                false
            }
            (_, Kind::Note(Note::Started { .. })) => {
                self.awaits_handshake = true;
                false
            }
            _ if frame.is_reply() && frame.answers.is_none() => {
                let was_due = self.unpaired_replies_due > 0;
                self.unpaired_replies_due -= usize::from(was_due);
                was_due
            }
            (_, Kind::Result) if frame.method.as_deref() == Some("initialize") => {
                self.awaits_handshake = false;
                false
            }
            _ => is_batch && self.sent_a_batch,
        }
    }

    /// Excuses one unpaired reply: of two open requests with one id, only one can be paired.
    pub fn note_reused_id(&mut self) {
        self.unpaired_replies_due += 1;
    }

    /// Whether the server may rightly refuse this request, whatever it asks for.
    pub fn deserves_refusal(&self, request: &Frame, params: &Value) -> bool {
        let is_opening = matches!(request.method.as_deref(), Some("initialize" | "ping"));
        let is_stateless = params["_meta"].get(REVISION).is_some();
        !request.flaws.is_empty() || (self.awaits_handshake && !is_opening && !is_stateless)
    }
}
