//! A connection in a file, one JSON line for each frame, and what `--from` makes of it.

mod essentials;
mod file;
mod line;
mod recorder;
mod remarks;
mod replay;
mod tap_file;
mod tap_recorder;

use std::fs;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crate::base::encoding;
use crate::base::i18n::Message;
use crate::judge::rules::evidence::{Asks, Probes};
use crate::msg;
use crate::protocol::catalog::Catalog;
use crate::protocol::catalog::snapshot::{self, FileKind};
use crate::protocol::catalog::translation::ListedTranslations;
use crate::protocol::wire::WireLog;
use crate::system::storage;

pub use file::Replacing;
pub use recorder::Recorder;
pub use tap_recorder::TapRecorder;

const LARGEST_FILE: usize = 1 << 30;

/// A snapshot or a recording, opened with no server.
#[derive(Clone, Debug)]
pub struct Replay {
    pub kind: FileKind,
    /// Of the last connection that got through its handshake. `None` if none did.
    pub catalog: Option<Catalog>,
    /// What that connection's second listings gave.
    pub listed: ListedTranslations,
    pub asks: Option<Arc<Asks>>,
    pub probes: Option<Arc<Probes>>,
    /// The frames up to this one belong to earlier connections.
    pub after_frame: u64,
    /// A snapshot adds nothing to it.
    pub log: WireLog,
    /// Whether the file ends in the middle of a frame, which was left out.
    pub cut_short: bool,
    /// Whether a run of asks or probes was left out for want of a frame.
    pub lost_a_run: bool,
}

impl Replay {
    pub fn into_catalog(self, path: &Path) -> Result<Catalog, Message> {
        self.catalog
            .ok_or_else(|| msg!("recording-no-handshake", path = path))
    }

    /// What the operator should know before trusting it.
    pub fn warnings(&self, path: &Path) -> Vec<Message> {
        let frames = self.log.last();
        let warnings = [
            (self.cut_short).then(|| msg!("recording-cut-short", path = path, count = frames)),
            (self.lost_a_run).then(|| msg!("recording-incomplete-runs", path = path)),
        ];
        warnings.into_iter().flatten().collect()
    }
}

pub fn open(path: &Path) -> Result<Replay, Message> {
    open_into(path, WireLog::new())
}

/// As [`open`], with the frames added to a log that may have others.
pub fn open_into(path: &Path, log: WireLog) -> Result<Replay, Message> {
    load(path, log).map_err(|cause| msg!("file-unreadable", path = path, cause = cause))
}

/// What a snapshot or a recording says was served, as for `--baseline`.
pub fn open_catalog(path: &Path) -> Result<Catalog, Message> {
    open(path)?.into_catalog(path)
}

/// Only a sound file of the same kind is ever replaced: any other may hold what nothing else does.
pub fn check_replaceable(path: &Path, kind: FileKind) -> Result<(), Message> {
    if !holds_something(path) {
        return Ok(());
    }
    let cause = match load(path, WireLog::new()).map(|found| found.kind) {
        Ok(found) if found == kind => return Ok(()),
        Ok(FileKind::Snapshot) => msg!("stored-is-snapshot"),
        Ok(FileKind::Recording) => msg!("stored-is-recording"),
        Err(cause) => cause,
    };
    Err(msg!("stored-not-replaced", path = path, cause = cause))
}

fn holds_something(path: &Path) -> bool {
    let is_filled = fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0);
    is_filled && !storage::is_stream(path)
}

fn load(path: &Path, log: WireLog) -> Result<Replay, Message> {
    let (text, torn) = read(path)?;
    match snapshot::kind_of(&text)? {
        FileKind::Snapshot => Ok(Replay {
            kind: FileKind::Snapshot,
            catalog: Some(snapshot::parse(&text)?),
            listed: ListedTranslations::default(),
            asks: None,
            probes: None,
            after_frame: log.last(),
            log,
            cut_short: false,
            lost_a_run: false,
        }),
        FileKind::Recording => replay::replay(&text, log).map(|replay| Replay {
            cut_short: replay.cut_short || torn,
            ..replay
        }),
    }
}

/// The text, and whether a last line that ends in the middle of a character was left out.
fn read(path: &Path) -> Result<(String, bool), Message> {
    let mut bytes = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Message::from(&error))?;
    if bytes.len() > LARGEST_FILE {
        return Err(msg!("file-too-large", limit = LARGEST_FILE >> 20));
    }
    encoding::decode(&bytes)
        .map(|text| (text, false))
        .or_else(|cause| {
            let end = bytes.iter().rposition(|byte| *byte == b'\n');
            let whole_lines = end.and_then(|end| encoding::decode(&bytes[..=end]).ok());
            whole_lines.map(|text| (text, true)).ok_or(cause)
        })
}
