//! The stored form of what was read from a frame's bytes.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::note::StoredNote;
use crate::protocol::wire::{Direction, Flaw, Http, Kind, Misframing, Origin, Pairing, Purpose};
use crate::stored_enum;

stored_enum!(pub StoredOrigin for Origin {
    Operator = "operator",
    Ask = "ask",
    Probe = "probe",
});

stored_enum!(pub StoredDirection for Direction {
    Sent = "sent",
    Received = "received",
});

stored_enum!(pub StoredKind for Kind {
    Request = "request",
    Notification = "notification",
    Result = "result",
    Error = "error",
    Batch = "batch",
    Stray = "stray",
    Stderr = "stderr",
    Http = "http",
    Note(note: StoredNote) = "note",
});

stored_enum!(pub StoredFlaw for Flaw {
    NotJson = "not-json",
    BadText = "bad-text",
    TooDeep = "too-deep",
    TooLarge = "too-large",
    NotMessage = "not-message",
    NoVersion = "no-version",
    BadId = "bad-id",
    BadMethod = "bad-method",
    BadParams = "bad-params",
    ResultAndError = "result-and-error",
    NoResultOrError = "no-result-or-error",
    BadError = "bad-error",
    #[serde(untagged)]
    Framing(misframing: StoredMisframing),
});

stored_enum!(pub StoredMisframing for Misframing {
    TextBefore = "text-before",
    TextAfter = "text-after",
    RunTogether = "run-together",
    SeveralLines = "several-lines",
    NoLineEnd = "no-line-end",
    CarriageReturn = "carriage-return",
    Nul = "nul",
    LengthHeader = "length-header",
    OnStderr = "on-stderr",
    Utf16 = "utf16",
    Printed = "printed",
    EncodedTwice = "encoded-twice",
    Truncated = "truncated",
    OpenEvent = "open-event",
    LinesWithoutData = "lines-without-data",
    EventName = "event-name",
    JsonAsEvents = "json-as-events",
    EventsAsJson = "events-as-json",
    WrongLength = "wrong-length",
    WrongEncoding = "wrong-encoding",
    UnknownEncoding = "unknown-encoding",
});

stored_enum!(StoredPurpose for Purpose {
    Mcp = "mcp",
    Login = "login",
    Fetch = "fetch",
});

#[derive(Serialize, Deserialize)]
pub struct StoredPairing {
    request: u64,
    after: Duration,
}

#[derive(Serialize, Deserialize)]
pub struct StoredHttp {
    purpose: StoredPurpose,
    method: String,
    url: String,
    status: Option<u16>,
    headers: Vec<(String, String)>,
}

impl From<Pairing> for StoredPairing {
    fn from(Pairing { request, after }: Pairing) -> Self {
        Self { request, after }
    }
}

impl From<StoredPairing> for Pairing {
    fn from(StoredPairing { request, after }: StoredPairing) -> Self {
        Self { request, after }
    }
}

impl From<Http> for StoredHttp {
    fn from(http: Http) -> Self {
        Self {
            purpose: http.purpose.into(),
            method: http.method,
            url: http.url,
            status: http.status,
            headers: http.headers,
        }
    }
}

impl From<StoredHttp> for Http {
    fn from(stored: StoredHttp) -> Self {
        Self {
            purpose: stored.purpose.into(),
            method: stored.method,
            url: stored.url,
            status: stored.status,
            headers: stored.headers,
        }
    }
}
