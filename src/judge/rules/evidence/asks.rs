//! What the server answered to requests that run no listed tool.

use std::collections::BTreeSet;
use std::net::IpAddr;

use serde_json::Value;

use super::{ObservedAnswer, ObservedReply};
use crate::base::i18n::Message;
use crate::judge::rules::{EvidenceKind, Outcome};
use crate::msg;
use crate::protocol::catalog::Server;

/// Made-up names and values say where they come from, for whoever finds them in a server's log.
pub const UNKNOWN_NAME: &str = "mcp_inspect_unknown";
pub const UNKNOWN_REVISION: &str = "2099-01-01";
pub const BAD_CURSOR: &str = "mcp-inspect-bad-cursor";
/// The oldest revision that the standard wants served.
pub const OLDEST_EXPECTED_REVISION: &str = "2025-06-18";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ask {
    /// The first page of this list method, again, on the operator's connection.
    ListAgain(&'static str),
    /// The first page of tools, on another connection.
    ListElsewhere,
    /// The first page of tools, in this language.
    ListIn(String),
    Ping,
    ReadUi(String),
    /// The completions of this argument, with nothing typed.
    Complete(String),
    UnknownCompletion,
    UnknownMethod,
    UnknownTool,
    UnknownResource,
    /// A bad cursor, on this list method.
    BadCursor(&'static str),
    /// A modern request whose envelope names [`UNKNOWN_REVISION`].
    UnknownEnvelope,
    MismatchedHeader,
    BadVersionHeader,
    ForeignOrigin,
    /// A handshake that asks for this revision.
    Handshake(String),
    /// One more handshake, to compare session ids.
    NewSession,
    /// A list request without credentials, in a session that was opened with them.
    SessionAlone,
    AnonymousHandshake,
    AnonymousList,
    /// A handshake, then a list, with a made-up token. The reply is the first refusal, or the list.
    MadeUpToken,
    ResourceMetadata,
    AuthorizationServer,
    Health,
    CloseStdin,
    Sockets,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Asks {
    pub replies: Vec<(Ask, ObservedReply)>,
    pub authentication: Authentication,
    /// The session ids that the handshakes were given, in order.
    pub session_ids: Vec<String>,
    /// What [`Ask::CloseStdin`] showed.
    pub shutdown: Option<Result<Shutdown, Message>>,
    /// What [`Ask::Sockets`] showed: the addresses on which the server's port listens.
    pub bound: Option<Result<Vec<IpAddr>, Message>>,
    /// The rules that a recording's asks were sent for. Any other rule would find only some of the asks that it needs.
    pub only_for: Option<BTreeSet<String>>,
}

/// How the operator's connection differed from an anonymous one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Authentication {
    #[default]
    Anonymous,
    /// A login or a credential, and nothing else.
    Credentials,
    /// Headers that a server may need for other reasons than a login.
    Headers,
}

/// What a server's process did once its stdin was closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shutdown {
    Left,
    /// The process was still running after this long.
    Stayed(std::time::Duration),
}

impl Ask {
    /// What is sent, as the subject of a sentence: "an unknown method".
    pub fn what(&self) -> Message {
        match self {
            Self::ListAgain(method) => msg!("ask-list-again", method = *method),
            Self::ListElsewhere => msg!("ask-list-elsewhere"),
            Self::ListIn(language) => msg!("ask-list-in", language = language),
            Self::Ping => msg!("ask-ping"),
            Self::ReadUi(uri) => msg!("ask-read-ui", uri = uri),
            Self::Complete(argument) => msg!("ask-complete", argument = argument),
            Self::UnknownCompletion => msg!("ask-unknown-completion"),
            Self::UnknownMethod => msg!("ask-unknown-method"),
            Self::UnknownTool => msg!("ask-unknown-tool"),
            Self::UnknownResource => msg!("ask-unknown-resource"),
            Self::BadCursor(method) => msg!("ask-bad-cursor", method = *method),
            Self::UnknownEnvelope => msg!("ask-unknown-envelope", revision = UNKNOWN_REVISION),
            Self::MismatchedHeader => msg!("ask-mismatched-header"),
            Self::BadVersionHeader => msg!("ask-bad-version-header"),
            Self::ForeignOrigin => msg!("ask-foreign-origin"),
            Self::Handshake(revision) => msg!("ask-handshake", revision = revision),
            Self::NewSession => msg!("ask-new-session"),
            Self::SessionAlone => msg!("ask-session-alone"),
            Self::AnonymousHandshake => msg!("ask-anonymous-handshake"),
            Self::AnonymousList => msg!("ask-anonymous-list"),
            Self::MadeUpToken => msg!("ask-made-up-token"),
            Self::ResourceMetadata => msg!("ask-resource-metadata"),
            Self::AuthorizationServer => msg!("ask-authorization-server"),
            Self::Health => msg!("ask-health"),
            Self::CloseStdin => msg!("ask-close-stdin"),
            Self::Sockets => msg!("ask-sockets"),
        }
    }

    /// The ids of the rules that read the answer to this ask.
    pub fn rules(&self) -> &'static [&'static str] {
        match self {
            Self::ListAgain("tools/list") => &["P-9", "S-6"],
            Self::ListAgain(_) => &["S-26"],
            Self::ListElsewhere => &["P-9", "S-6", "E-2"],
            Self::ListIn(_) => &["C-20"],
            Self::Ping | Self::UnknownMethod => &["P-10"],
            Self::ReadUi(_) => &["A-2", "A-3", "A-5"],
            Self::Complete(_) | Self::UnknownCompletion => &["S-15"],
            Self::UnknownTool => &["S-11"],
            Self::UnknownResource => &["P-12"],
            Self::BadCursor(_) => &["S-12"],
            Self::UnknownEnvelope | Self::MismatchedHeader => &["P-11"],
            Self::BadVersionHeader => &["S-23"],
            Self::ForeignOrigin | Self::Sockets => &["S-22"],
            Self::Handshake(_) => &["S-14"],
            Self::NewSession | Self::SessionAlone => &["S-18"],
            Self::AnonymousHandshake | Self::AnonymousList => {
                &["S-5", "S-16", "S-6", "S-7", "S-18", "S-19", "S-20", "H-9"]
            }
            Self::MadeUpToken => &["S-5"],
            Self::ResourceMetadata => &["S-5", "S-19", "S-20", "H-9"],
            Self::AuthorizationServer => &["S-5", "S-19"],
            Self::Health => &["S-7"],
            Self::CloseStdin => &["P-15"],
        }
    }
}

impl Asks {
    pub fn are_for(&self, rule: &str) -> bool {
        self.only_for.as_ref().is_none_or(|ids| ids.contains(rule))
    }

    /// Whether the handshake tells a caller with no credentials which version runs.
    pub fn gives_version_to_anyone(&self) -> bool {
        let server = |handshake: &Value| Server {
            handshake: handshake.clone().into(),
            ..Server::default()
        };
        let server = self.result(&Ask::AnonymousHandshake).map(server);
        server.is_some_and(|server| server.version().is_some_and(|it| !it.is_empty()))
    }

    pub fn get(&self, ask: &Ask) -> Option<&ObservedReply> {
        let found = self.replies.iter().find(|(asked, _)| asked == ask);
        found.map(|(_, reply)| reply)
    }

    pub fn result(&self, ask: &Ask) -> Option<&Value> {
        self.get(ask)?.result()
    }

    /// See [`ObservedReply::judge`].
    pub fn judge(&self, ask: &Ask, check: impl FnOnce(&ObservedReply) -> Outcome) -> Outcome {
        match self.get(ask) {
            Some(reply) => reply.judge(ask.what(), check),
            None => Outcome::unjudged(EvidenceKind::Ask.missing()),
        }
    }

    /// See [`ObservedReply::judge_if_alive`].
    pub fn judge_if_alive(
        &self,
        ask: &Ask,
        check: impl FnOnce(&ObservedReply) -> Outcome,
    ) -> Outcome {
        match self.get(ask) {
            Some(reply) => reply.judge_if_alive(ask.what(), check),
            None => Outcome::unjudged(EvidenceKind::Ask.missing()),
        }
    }

    /// Holds if the reply `is_due`. Anything else is a finding, silence included.
    pub fn expect(
        &self,
        ask: &Ask,
        due: Message,
        is_due: impl Fn(&ObservedReply) -> bool,
    ) -> Outcome {
        let compare = |reply: &ObservedReply| {
            Outcome::checked((!is_due(reply)).then(|| reply.instead_of(ask.what(), due)))
        };
        match self.get(ask) {
            Some(reply) if matches!(reply.answer, ObservedAnswer::Silent(_)) => compare(reply),
            _ => self.judge(ask, compare),
        }
    }

    pub fn expect_code(&self, ask: &Ask, code: i64) -> Outcome {
        let due = msg!("evidence-got-error", code = code.to_string());
        self.expect(ask, due, |reply| reply.code() == Some(code))
    }

    /// How far a caller with no credentials got: its first refusal, or its list.
    pub fn anonymous(&self) -> Option<(Ask, &ObservedReply)> {
        let asks = [Ask::AnonymousList, Ask::AnonymousHandshake];
        (asks.into_iter()).find_map(|ask| Some((ask.clone(), self.get(&ask)?)))
    }

    /// Runs `check` on the reply from [`Self::anonymous`], if the server answered.
    pub fn judge_anonymous(&self, check: impl FnOnce(&Ask, &ObservedReply) -> Outcome) -> Outcome {
        match self.anonymous() {
            Some((ask, reply)) => reply.judge_if_alive(ask.what(), |reply| check(&ask, reply)),
            None => Outcome::unjudged(EvidenceKind::Ask.missing()),
        }
    }

    /// The pages that [`Ask::ReadUi`] gave, each with its URI.
    pub fn ui_replies(&self) -> impl Iterator<Item = (&Ask, &str, &ObservedReply)> {
        self.replies.iter().filter_map(|(ask, reply)| match ask {
            Ask::ReadUi(uri) => Some((ask, uri.as_str(), reply)),
            _ => None,
        })
    }
}
