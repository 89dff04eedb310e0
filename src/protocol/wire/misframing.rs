//! The ways in which a server wraps a message wrongly, whatever the message itself says.

use crate::base::i18n::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Misframing {
    /// Text came before a message. This frame holds the text, and the message has a frame of its own.
    TextBefore,
    /// Text came after a message. This frame holds the text, and the message has a frame of its own.
    TextAfter,
    RunTogether,
    SeveralLines,
    NoLineEnd,
    CarriageReturn,
    Nul,
    /// The framing of the Language Server Protocol.
    LengthHeader,
    OnStderr,
    Utf16,
    /// A language's own way of printing an object, such as Python's `repr`.
    Printed,
    EncodedTwice,
    Truncated,
    OpenEvent,
    LinesWithoutData,
    EventName,
    JsonAsEvents,
    EventsAsJson,
    WrongLength,
    WrongEncoding,
    UnknownEncoding,
}

impl Misframing {
    /// What is wrong, as a clause that can follow a colon.
    pub fn message(self) -> Message {
        Message::new(format!("misframing-{}", self.id()))
    }

    /// What the server's author should change.
    pub fn fix(self) -> Message {
        Message::new(format!("misframing-{}-fix", self.id()))
    }

    fn id(self) -> &'static str {
        match self {
            Self::TextBefore => "text-before",
            Self::TextAfter => "text-after",
            Self::RunTogether => "run-together",
            Self::SeveralLines => "several-lines",
            Self::NoLineEnd => "no-line-end",
            Self::CarriageReturn => "carriage-return",
            Self::Nul => "nul",
            Self::LengthHeader => "length-header",
            Self::OnStderr => "on-stderr",
            Self::Utf16 => "utf16",
            Self::Printed => "printed",
            Self::EncodedTwice => "encoded-twice",
            Self::Truncated => "truncated",
            Self::OpenEvent => "open-event",
            Self::LinesWithoutData => "lines-without-data",
            Self::EventName => "event-name",
            Self::JsonAsEvents => "json-as-events",
            Self::EventsAsJson => "events-as-json",
            Self::WrongLength => "wrong-length",
            Self::WrongEncoding => "wrong-encoding",
            Self::UnknownEncoding => "unknown-encoding",
        }
    }
}
