//! What the first line of a tap's recording says about the tap.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::base::i18n::Message;
use crate::base::text::MASK;
use crate::msg;
use crate::protocol::wire::stored::StoredAllowances;
use crate::system::target::{Command, Target};

/// More than the longest command line that a system accepts.
const LONGEST_HEADER: u64 = 8 << 20;

/// The `tap` member of a recording's header.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TapHeader {
    pub name: String,
    /// When the connection began.
    pub started: DateTime<Utc>,
    /// The tap's own process.
    pub pid: u32,
    /// How many times the file was replaced by a shorter one.
    pub part: u32,
    pub server: TappedServer,
}

/// The server behind a tap, with its secrets masked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TappedServer {
    Command {
        words: Vec<String>,
        folder: Option<PathBuf>,
        /// The names of the variables whose values are masked.
        secret_variables: Vec<String>,
        /// What the sandbox allows, if the server is confined. Any copy of the server is confined in the same way.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        sandbox: Option<StoredAllowances>,
    },
    Url {
        address: String,
        listen: String,
    },
}

impl TapHeader {
    /// `None` unless the line is the header of a tap's recording.
    pub fn read(first_line: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct FirstLine {
            tap: TapHeader,
        }
        let line = serde_json::from_str::<FirstLine>(first_line).ok()?;
        Some(line.tap)
    }

    pub(super) fn of_file(path: &Path) -> Option<Self> {
        let mut line = String::new();
        let mut file = BufReader::new(File::open(path).ok()?.take(LONGEST_HEADER));
        file.read_line(&mut line).ok()?;
        Self::read(&line)
    }
}

impl TappedServer {
    pub fn label(&self) -> String {
        match self {
            Self::Command { words, .. } => shell_words::join(words),
            Self::Url { address, .. } => address.clone(),
        }
    }

    /// A separate copy of the server. It gets our variables, since the client's are not stored.
    pub fn target(&self) -> Result<Target, Message> {
        if self.label().contains(MASK) {
            return Err(msg!("tap-copy-needs-secret", server = self.label()));
        }
        let bad_address = || msg!("target-bad-address", address = self.label());
        self.masked_target().ok_or_else(bad_address)
    }

    /// The target with its masks left in. It serves only to identify the server, as for its saved calls.
    pub fn masked_target(&self) -> Option<Target> {
        match self {
            Self::Command {
                words,
                folder,
                sandbox,
                ..
            } => {
                let mut command = Command {
                    cwd: folder.clone(),
                    ..Command::new(words)
                };
                sandbox
                    .iter()
                    .for_each(|allowed| command.confine(allowed.clone().into()));
                Some(Target::Stdio(command))
            }
            Self::Url { address, .. } => Url::parse(address).ok().map(Target::url),
        }
    }
}
