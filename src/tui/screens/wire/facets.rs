//! Narrowing the frames by tool, method, direction and outcome.

use std::collections::HashMap;

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::content;
use crate::protocol::json::Node;
use crate::protocol::wire::{Direction, Frame, Id, Kind, Note};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facets {
    pub tool: Option<String>,
    pub method: Option<String>,
    pub direction: Option<Direction>,
    /// Filtering by outcome keeps a request together with the frame that ended it.
    pub outcome: Option<ExchangeOutcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExchangeOutcome {
    Success,
    ToolError,
    ProtocolError,
    Cancelled,
    Unanswered,
}

/// Finds how each request ends, from the frames in their order.
#[derive(Debug, Default)]
pub struct RequestOutcomes {
    /// The frame of each request that is still open. A cancellation names it only by its id.
    open: HashMap<(u32, Direction, Id), u64>,
}

impl Facets {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether a frame passes every facet but the outcome, which spans frames and is left to [`RequestOutcomes`].
    pub fn keeps(&self, frame: &Frame) -> bool {
        let has_direction =
            |wanted| !matches!(frame.kind, Kind::Note(_)) && frame.direction == wanted;
        (self.tool.as_deref()).is_none_or(|tool| tool_of(frame) == Some(tool))
            && (self.method.is_none() || self.method == frame.method)
            && self.direction.is_none_or(has_direction)
    }

    pub fn labels(&self) -> Vec<Message> {
        let labels = [
            self.tool.as_ref().map(Message::verbatim),
            self.method.as_ref().map(Message::verbatim),
            self.direction.map(direction_label),
            self.outcome.map(ExchangeOutcome::label),
        ];
        labels.into_iter().flatten().collect()
    }
}

pub fn tool_of(frame: &Frame) -> Option<&str> {
    (frame.subject.as_deref()).filter(|_| frame.method.as_deref() == Some("tools/call"))
}

pub fn direction_label(direction: Direction) -> Message {
    match direction {
        Direction::Sent => msg!("wire-facet-sent"),
        Direction::Received => msg!("wire-facet-received"),
    }
}

impl ExchangeOutcome {
    pub const ALL: [Self; 5] = [
        Self::Success,
        Self::ToolError,
        Self::ProtocolError,
        Self::Cancelled,
        Self::Unanswered,
    ];

    pub fn label(self) -> Message {
        match self {
            Self::Success => msg!("history-status-ok"),
            Self::ToolError => msg!("history-status-tool-error"),
            Self::ProtocolError => msg!("history-status-protocol-error"),
            Self::Cancelled => msg!("history-status-cancelled"),
            Self::Unanswered => msg!("history-status-failed"),
        }
    }
}

impl RequestOutcomes {
    /// The request that this frame ends, and how.
    pub fn ended_by(&mut self, frame: &Frame) -> Option<(u64, ExchangeOutcome)> {
        let request = frame.answers.map(|pairing| pairing.request);
        let outcome = match &frame.kind {
            Kind::Request => {
                let key = (frame.connection, frame.direction, frame.id.clone()?);
                self.open.insert(key, frame.number);
                return None;
            }
            Kind::Notification if frame.method.as_deref() == Some("notifications/cancelled") => {
                let id = Id::of(&frame.member("params").to_value()["requestId"])?;
                let request = self.open.remove(&(frame.connection, frame.direction, id))?;
                return Some((request, ExchangeOutcome::Cancelled));
            }
            Kind::Note(Note::StreamClosed) => ExchangeOutcome::Cancelled,
            Kind::Result if is_tool_error(frame) => ExchangeOutcome::ToolError,
            Kind::Result => ExchangeOutcome::Success,
            Kind::Error => ExchangeOutcome::ProtocolError,
            _ if frame.status() >= Some(400) => ExchangeOutcome::ProtocolError,
            _ => return None,
        };
        let asked = match frame.direction {
            Direction::Sent => Direction::Received,
            Direction::Received => Direction::Sent,
        };
        if let Some(id) = frame.id.clone() {
            self.open.remove(&(frame.connection, asked, id));
        }
        Some((request?, outcome))
    }

    /// Forgets the requests up to frame `dropped`, which the log no longer holds.
    pub fn forget_up_to(&mut self, dropped: u64) {
        self.open.retain(|_, request| *request > dropped);
    }
}

/// Most results are ruled out without being parsed.
fn is_tool_error(frame: &Frame) -> bool {
    let says_so = || frame.look(|message| Some(content::is_error(message.get("result")?)));
    crate::pattern!(r#""isError"\s*:\s*true"#).is_match(&frame.text()) && says_so() == Some(true)
}
