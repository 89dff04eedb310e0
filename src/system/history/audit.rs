//! `--audit-log`: who called what, and never with which values.
//!
//! A call's line is on disk before the call is sent. It is padded, so that the outcome can be written
//! over it: that keeps one line for each call, and needs no more room on a disk that has filled since.

use std::collections::HashSet;
use std::env;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use chrono::{DateTime, Utc};
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::recorded::RecordedCall;
use super::stored::{StoredCallStatus, StoredCaller};
use super::{CallStatus, FORMAT, Sent, journal};
use crate::base::i18n::Message;
use crate::base::text;
use crate::msg;
use crate::protocol::answer::{Answer, Failure, RequestOutcome};
use crate::system::storage::{self, Writing};

/// Spaces after a line, as room for the outcome: the longest status, and a year in milliseconds.
const PADDING: usize = 24;

/// The audit log of one server. The default one writes nothing.
#[derive(Clone, Debug, Default)]
pub struct AuditLog {
    pub(super) path: Option<PathBuf>,
    pub(super) server: String,
}

/// The line of a call that has not ended. Dropping it logs the call as cancelled.
#[derive(Debug)]
pub struct AuditLine(Option<UnfinishedLine>);

#[derive(Debug)]
struct UnfinishedLine {
    path: PathBuf,
    entry: AuditEntry,
    /// Where the line is in the file. `None` in a stream or an append-only file, where the outcome is a second line.
    place: Option<LinePlace>,
    started: Instant,
    _writing: Writing,
}

#[derive(Debug)]
struct LinePlace {
    file: File,
    offset: u64,
    line: String,
}

#[derive(Debug, Serialize)]
struct AuditEntry {
    format: u32,
    time: DateTime<Utc>,
    /// The user of this machine.
    caller: Option<String>,
    via: StoredCaller,
    server: String,
    tool: String,
    /// The hash of the arguments' compact JSON, as it was sent.
    arguments_sha256: String,
    status: Stage,
    duration_ms: f64,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
enum Stage {
    Sent,
    #[serde(untagged)]
    Ended(StoredCallStatus),
}

impl AuditLog {
    /// Fails early for any reason that [`AuditLog::begin`] would, except a full disk.
    pub fn check(&self) -> Result<(), Message> {
        // Opening and closing a named pipe would end its reader.
        let Some(path) = self.path.as_ref().filter(|it| !storage::is_stream(it)) else {
            return Ok(());
        };
        let opened = journal::open_private(path);
        opened.map(drop).map_err(|error| refusal(path, &error))
    }

    /// Writes the call's line, and blocks on the disk. The call may be sent only if this succeeds.
    pub fn begin(&self, sent: &Sent) -> Result<AuditLine, Message> {
        let Some(path) = &self.path else {
            return Ok(AuditLine(None));
        };
        let entry = AuditEntry {
            format: FORMAT,
            time: Utc::now(),
            caller: user(),
            via: sent.caller.into(),
            server: self.server.clone(),
            tool: sent.tool.clone(),
            arguments_sha256: digest(&sent.arguments),
            status: Stage::Sent,
            duration_ms: 0.0,
        };
        let place = entry.json().and_then(|json| append(path, &json, PADDING));
        Ok(AuditLine(Some(UnfinishedLine {
            place: place.map_err(|error| refusal(path, &error))?,
            path: path.clone(),
            entry,
            started: Instant::now(),
            _writing: Writing::begin(),
        })))
    }
}

/// Adds the calls that a tap saw. A line that the log already has is not written again, so several
/// commands may read one tap.
#[derive(Debug)]
pub struct TappedAudit {
    path: PathBuf,
    server: String,
    hasher: RandomState,
    /// The hashes of the lines that the log had when it was opened.
    known: HashSet<u64>,
}

impl TappedAudit {
    pub fn open(path: &Path, server: String) -> Result<Self, Message> {
        let (hasher, mut known) = (RandomState::new(), HashSet::new());
        if !storage::is_stream(path) {
            let file = journal::open_private(path).map_err(|error| unwritable(path, &error))?;
            let lines = BufReader::new(file).split(b'\n').map_while(Result::ok);
            known.extend(lines.map(|line| hasher.hash_one(line.trim_ascii_end())));
        }
        Ok(Self {
            path: path.to_owned(),
            server,
            hasher,
            known,
        })
    }

    pub fn add(&mut self, calls: &[RecordedCall]) -> Result<(), Message> {
        let lines = calls.iter().filter_map(|it| self.entry(it).json().ok());
        let is_new = |line: &String| !self.known.contains(&self.hasher.hash_one(line.as_bytes()));
        let lines: Vec<_> = lines.filter(is_new).collect();
        if lines.is_empty() {
            return Ok(());
        }
        let written = append(&self.path, &lines.join("\n"), 0);
        written
            .map(drop)
            .map_err(|error| unwritable(&self.path, &error))
    }

    fn entry(&self, recorded: &RecordedCall) -> AuditEntry {
        let call = &recorded.call;
        AuditEntry {
            format: FORMAT,
            time: call.time,
            caller: user(),
            via: call.caller.into(),
            server: self.server.clone(),
            tool: call.tool.clone(),
            arguments_sha256: digest(call.unmasked.as_ref().unwrap_or(&call.arguments)),
            status: match recorded.is_outcome_known {
                true => Stage::Ended(call.status.into()),
                false => Stage::Sent,
            },
            duration_ms: call.duration.as_micros() as f64 / 1e3,
        }
    }
}

impl AuditLine {
    /// Writes the call's outcome. An error says that only the outcome is missing from the log.
    pub fn end(mut self, outcome: &RequestOutcome) -> Result<(), Message> {
        let status = match &outcome.answer {
            // We closed the connection, by quitting or by restarting the server.
            Answer::Failed(Failure::Closed) => CallStatus::Cancelled,
            answer => CallStatus::of(answer),
        };
        let milliseconds = outcome.duration.as_micros() as f64 / 1e3;
        (self.0.take()).map_or(Ok(()), |line| line.finish(status, milliseconds))
    }
}

impl Drop for AuditLine {
    fn drop(&mut self) {
        if let Some(line) = self.0.take() {
            let milliseconds = line.started.elapsed().as_micros() as f64 / 1e3;
            // There is no longer anywhere to tell of a failed write.
            let _ = line.finish(CallStatus::Cancelled, milliseconds);
        }
    }
}

impl UnfinishedLine {
    fn finish(mut self, status: CallStatus, milliseconds: f64) -> Result<(), Message> {
        (self.entry.status, self.entry.duration_ms) = (Stage::Ended(status.into()), milliseconds);
        let written = self.entry.json().and_then(|json| {
            let is_in_place = self
                .place
                .take()
                .is_some_and(|it| it.rewrite(&json).is_ok());
            match is_in_place {
                true => Ok(()),
                false => append(&self.path, &json, 0).map(drop),
            }
        });
        written.map_err(|error| {
            msg!(
                "history-audit-unfinished",
                path = &self.path,
                cause = &error
            )
        })
    }
}

impl LinePlace {
    /// Fails if the line is no longer there, as after a rotation that truncates the log.
    fn rewrite(mut self, json: &str) -> io::Result<()> {
        let mut found = vec![0; self.line.len()];
        self.file.seek(SeekFrom::Start(self.offset))?;
        self.file.read_exact(&mut found)?;
        let spare = self.line.len().checked_sub(json.len() + 1);
        let spare = spare.filter(|_| found == self.line.as_bytes());
        let line = padded(json, spare.ok_or(io::ErrorKind::NotFound)?);
        self.file.seek(SeekFrom::Start(self.offset))?;
        self.file.write_all(line.as_bytes())
    }
}

impl AuditEntry {
    fn json(&self) -> io::Result<String> {
        Ok(text::inert_json(&serde_json::to_string(self)?).into_owned())
    }
}

fn append(path: &Path, json: &str, padding: usize) -> io::Result<Option<LinePlace>> {
    if storage::is_stream(path) {
        let written = storage::open_stream(path)?.write_all(padded(json, 0).as_bytes());
        return written.map(|()| None);
    }
    let (mut file, line) = (journal::open_private(path)?, padded(json, padding));
    // Where the file system has no locks, a single appending write is still whole.
    let _ = file.lock();
    journal::append_line(&mut file, line.as_bytes())?;
    file.sync_data()?;
    let offset = file.stream_position()?.saturating_sub(line.len() as u64);
    let reopened = File::options().read(true).write(true).open(path);
    Ok(reopened.ok().map(|file| LinePlace { file, offset, line }))
}

fn padded(json: &str, padding: usize) -> String {
    format!("{json}{}\n", " ".repeat(padding))
}

fn user() -> Option<String> {
    let variables = ["USER", "LOGNAME", "USERNAME"];
    variables.iter().find_map(|it| env::var(it).ok())
}

fn digest(arguments: &serde_json::Value) -> String {
    format!("{:x}", Sha256::digest(arguments.to_string()))
}

fn unwritable(path: &Path, error: &io::Error) -> Message {
    msg!("file-unwritable", path = path, cause = error)
}

fn refusal(path: &Path, error: &io::Error) -> Message {
    msg!("history-audit-unwritable", path = path, cause = error)
}
