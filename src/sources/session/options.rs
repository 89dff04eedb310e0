use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::{Era, MODERN_REVISION};

/// The protocol revisions that we speak, oldest first.
pub const REVISIONS: [&str; 5] = [
    "2024-11-05",
    "2025-03-26",
    "2025-06-18",
    LATEST_LEGACY,
    MODERN_REVISION,
];
pub(super) const LATEST_LEGACY: &str = "2025-11-25";

/// How to behave towards any server.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub protocol: Protocol,
    pub connect_timeout: Duration,
    /// How long a request may go without a reply or progress.
    pub timeout: Duration,
    /// How long a request may take in all, however much progress it reports.
    pub max_timeout: Duration,
    pub offers: Offers,
    /// Folders given to the server as roots.
    pub roots: Vec<PathBuf>,
    pub log_level: Option<LogLevel>,
    /// Somebody answers [`super::SessionEvent::Question`]. Otherwise questions are declined.
    pub answers_questions: bool,
    /// Somebody acts on [`super::SessionEvent::Login`]. Otherwise a needed login is a failure.
    pub logs_in: bool,
    /// Open the stream on which list changes arrive. A command that lists once needs none.
    pub follows_changes: bool,
    /// The folder of stored logins. Without it, a login lasts as long as its connector.
    pub logins: Option<PathBuf>,
}

/// Capabilities that are advertised on every request.
/// All are off by default, since servers list more tools to a client that has them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offers {
    pub elicitation: bool,
    pub sampling: bool,
    /// Also advertised whenever `Options::roots` has a folder.
    pub roots: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Auto,
    Legacy,
    Modern,
    Revision(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LogLevel {
    Debug,
    Info,
    Notice,
    Warning,
    Error,
    Critical,
    Alert,
    Emergency,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            protocol: Protocol::Auto,
            connect_timeout: Duration::from_secs(60),
            timeout: Duration::from_secs(60),
            max_timeout: Duration::from_secs(600),
            offers: Offers::default(),
            roots: Vec::new(),
            log_level: None,
            answers_questions: false,
            logs_in: false,
            follows_changes: false,
            logins: None,
        }
    }
}

impl Protocol {
    /// `auto`, `legacy`, `modern` or a known revision.
    pub fn parse(text: &str) -> Result<Self, Message> {
        match text {
            "auto" => Ok(Self::Auto),
            "legacy" => Ok(Self::Legacy),
            "modern" => Ok(Self::Modern),
            _ if REVISIONS.contains(&text) => Ok(Self::Revision(text.to_owned())),
            _ => Err(msg!(
                "session-unknown-protocol",
                text = text,
                known = REVISIONS.to_vec()
            )),
        }
    }

    /// The revision to ask for, unless the era is to be detected.
    pub(super) fn revision(&self) -> Option<&str> {
        match self {
            Self::Auto => None,
            Self::Legacy => Some(LATEST_LEGACY),
            Self::Modern => Some(MODERN_REVISION),
            Self::Revision(revision) => Some(revision),
        }
    }
}

/// Revisions are dates, so they sort as text.
pub(super) fn era_of(revision: &str) -> Era {
    if revision >= MODERN_REVISION {
        Era::Modern
    } else {
        Era::Legacy
    }
}

impl LogLevel {
    pub const ALL: [Self; 8] = [
        Self::Debug,
        Self::Info,
        Self::Notice,
        Self::Warning,
        Self::Error,
        Self::Critical,
        Self::Alert,
        Self::Emergency,
    ];

    /// The level's name, as the protocol spells it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Debug => "debug",
            Self::Info => "info",
            Self::Notice => "notice",
            Self::Warning => "warning",
            Self::Error => "error",
            Self::Critical => "critical",
            Self::Alert => "alert",
            Self::Emergency => "emergency",
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.id() == id)
    }
}
