//! What can go wrong on our side of a request, as opposed to an error that the server sent.

use std::time::Duration;

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::json::{Node, Served};
use crate::protocol::wire::{Flaw, ProcessExit};

const LONGEST_EXCERPT: usize = 300;

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// Neither a reply nor progress came for this long.
    TimedOut(Duration),
    /// As `TimedOut`, but something came meanwhile that may have been meant as the reply.
    Unpaired {
        after: Duration,
        excerpt: String,
    },
    /// As `TimedOut`, but the start of a message came meanwhile.
    Unfinished {
        after: Duration,
        excerpt: String,
    },
    /// A reply came that can only answer this request, but it has another id, or none.
    WrongId {
        id: Option<String>,
        excerpt: String,
    },
    /// Progress kept coming, but no reply came within the longest wait allowed.
    TooLong(Duration),
    Cancelled,
    Died(Disconnection),
    /// We closed the connection.
    Closed,
    /// The server cannot be started or reached.
    Unreachable {
        step: Step,
        cause: Message,
        advice: Message,
    },
    /// An HTTP status that came with no JSON-RPC reply.
    Status {
        status: u16,
        body: String,
    },
    /// A redirect to another origin, which our headers must not follow.
    Redirected(String),
    /// The stream that should have carried the reply ended without it.
    StreamEnded,
    BrokenReply {
        flaw: Flaw,
        excerpt: String,
    },
    SessionExpired,
    LoginNeeded,
    LoginFailed(Message),
    /// The login failed, and unlike with `LoginFailed` we know what to advise.
    LoginRefused {
        cause: Message,
        advice: Message,
    },
    /// An option cannot be used as given, so nothing was sent.
    Settings(Message),
    /// The server's replies lead nowhere, as the message says.
    Protocol(Message),
}

/// How a connection ended by itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Disconnection {
    /// `None` where the server closed its output or its stream, yet no process was seen to end.
    pub exit: Option<ProcessExit>,
    /// The last lines of the server's stderr, oldest first, with credentials masked.
    pub stderr: Vec<String>,
}

/// How far a connection got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Settings,
    Spawn,
    Dns,
    Connect,
    Tls,
    HttpStatus,
    Login,
    Handshake,
}

impl Failure {
    /// What happened.
    pub fn message(&self) -> Message {
        match self {
            Self::TimedOut(after) => msg!("session-timed-out", after = *after),
            Self::Unpaired { after, excerpt } => {
                msg!("session-unpaired", after = *after, excerpt = excerpt)
            }
            Self::Unfinished { after, excerpt } => {
                msg!("session-unfinished", after = *after, excerpt = excerpt)
            }
            Self::WrongId { id, excerpt } => match id {
                Some(id) => msg!("session-other-id", id = id, excerpt = excerpt),
                None => msg!("session-no-id", excerpt = excerpt),
            },
            Self::TooLong(after) => msg!("session-too-long", after = *after),
            Self::Cancelled => msg!("session-cancelled"),
            Self::Died(ending) => ending.message(),
            Self::Closed => msg!("session-closed"),
            Self::Status { status, body } => {
                let reason = http::StatusCode::from_u16(*status).ok();
                let reason = reason
                    .and_then(|code| code.canonical_reason())
                    .unwrap_or_default();
                let status = format!("{status} {reason}");
                match body.as_str() {
                    "" => msg!("session-status", status = status.trim_end()),
                    _ => msg!(
                        "session-status-body",
                        status = status.trim_end(),
                        body = body
                    ),
                }
            }
            Self::Redirected(to) => msg!("session-redirected", to = to),
            Self::StreamEnded => msg!("session-stream-ended"),
            Self::BrokenReply { flaw, excerpt } => {
                msg!(
                    "session-broken-reply",
                    flaw = flaw.message(),
                    excerpt = excerpt
                )
            }
            Self::SessionExpired => msg!("session-expired"),
            Self::LoginNeeded => msg!("session-login-needed"),
            Self::LoginFailed(cause) | Self::LoginRefused { cause, .. } => {
                msg!("session-login-failed", cause = cause)
            }
            Self::Unreachable { cause, .. } | Self::Settings(cause) | Self::Protocol(cause) => {
                cause.clone()
            }
        }
    }

    /// What to try, where something is worth trying.
    pub fn advice(&self) -> Option<Message> {
        Some(match self {
            Self::TimedOut(_) => msg!("session-try-timeout"),
            Self::Unpaired { .. } => msg!("session-try-pairing"),
            Self::Unfinished { .. } => msg!("session-try-finishing"),
            Self::WrongId { .. } => msg!("session-try-id"),
            Self::BrokenReply { flaw, .. } => match flaw {
                Flaw::Framing(misframing) => misframing.fix(),
                Flaw::TooDeep | Flaw::TooLarge => return None,
                _ => msg!("session-try-json-rpc"),
            },
            Self::TooLong(_) => msg!("session-try-max-timeout"),
            Self::Unreachable { advice, .. } | Self::LoginRefused { advice, .. } => advice.clone(),
            Self::Status { status, .. } => match status {
                400 => msg!("session-try-protocol"),
                401 | 403 => msg!("session-try-credentials"),
                404 | 405 | 200..=399 => msg!("session-try-path"),
                429 => msg!("session-try-later"),
                500.. => msg!("session-try-server-logs"),
                _ => msg!("session-try-protocol"),
            },
            Self::Redirected(_) => msg!("session-try-redirect"),
            Self::LoginNeeded => msg!("session-try-login"),
            Self::LoginFailed(_) => msg!("session-try-oauth-client"),
            _ => return None,
        })
    }

    /// The last stderr of a server that died.
    pub fn stderr(&self) -> &[String] {
        match self {
            Self::Died(ending) => &ending.stderr,
            _ => &[],
        }
    }

    pub fn needs_login(&self) -> bool {
        matches!(
            self,
            Self::LoginNeeded
                | Self::LoginFailed(_)
                | Self::LoginRefused { .. }
                | Self::Status { status: 401, .. }
        )
    }
}

impl Disconnection {
    pub fn message(&self) -> Message {
        self.exit
            .map_or_else(|| msg!("session-hung-up"), ProcessExit::message)
    }
}

impl Step {
    pub fn message(self) -> Message {
        match self {
            Self::Settings => msg!("session-step-settings"),
            Self::Spawn => msg!("session-step-spawn"),
            Self::Dns => msg!("session-step-dns"),
            Self::Connect => msg!("session-step-connect"),
            Self::Tls => msg!("session-step-tls"),
            Self::HttpStatus => msg!("session-step-http-status"),
            Self::Login => msg!("session-step-login"),
            Self::Handshake => msg!("session-step-handshake"),
        }
    }
}

/// `-32601 Method not found`, from a JSON-RPC error as served.
pub fn describe_error(error: &Served) -> String {
    let code = error.get("code").unwrap_or_default();
    let message = error.json().string_at("message").unwrap_or_default();
    excerpt(format!("{code} {message}").as_bytes())
}

/// The start of some bytes, on one line.
pub fn excerpt(bytes: &[u8]) -> String {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST_EXCERPT)]);
    let words: Vec<_> = head.split_whitespace().collect();
    words.join(" ")
        + if bytes.len() > LONGEST_EXCERPT {
            "…"
        } else {
            ""
        }
}
