//! The folder in which taps leave their recordings, one for each connection.

mod header;
mod lines;
mod live;
mod naming;

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use chrono::{DateTime, Utc};

use super::storage::{self, Home};
pub use header::{TapHeader, TappedServer};
pub use lines::TapLines;
pub use live::{LiveMarker, TapState};

const LONGEST_KEPT: Duration = Duration::from_secs(7 * 24 * 60 * 60);
const MOST_ENDED: usize = 200;
const MOST_ENDED_BYTES: u64 = 256 << 20;
const RECORDING: &str = "jsonl";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TapStore {
    folder: PathBuf,
}

/// One connection that a tap recorded, or is recording.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tap {
    pub path: PathBuf,
    pub header: TapHeader,
    pub state: TapState,
    pub bytes: u64,
    pub last_written: DateTime<Utc>,
}

impl TapStore {
    pub fn of(home: &Home) -> Self {
        Self {
            folder: home.state.join("taps"),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Every recorded connection, the newest first.
    pub fn list(&self) -> Vec<Tap> {
        let paths = storage::files_in(&self.folder, RECORDING).into_iter();
        let mut taps: Vec<_> = paths.filter_map(Tap::at).collect();
        taps.sort_by_key(|tap| Reverse(tap.header.started));
        taps
    }

    /// The connections of one tap, the newest first.
    pub fn connections_of(&self, name: &str) -> Vec<Tap> {
        let mut taps = self.list();
        taps.retain(|tap| tap.header.name == name);
        taps
    }

    /// The newest connection of that name that is still in use, or else the newest.
    pub fn newest(&self, name: &str) -> Option<Tap> {
        let mut names = self.by_name().into_iter().map(|(tap, _)| tap);
        names.find(|tap| tap.header.name == name)
    }

    /// [`Self::newest`] for each name, with its number of connections. Live ones come first.
    pub fn by_name(&self) -> Vec<(Tap, usize)> {
        let mut taps = self.list();
        let mut ended = taps.clone();
        ended.retain(|tap| tap.state != TapState::Live);
        taps.sort_by_cached_key(|tap| {
            tap.state != TapState::Live || ended.iter().any(|other| other.supersedes(tap))
        });
        let mut names: Vec<(Tap, usize)> = Vec::new();
        for tap in taps {
            let mut known = names.iter_mut();
            match known.find(|(newest, _)| newest.header.name == tap.header.name) {
                Some((_, connections)) => *connections += 1,
                None => names.push((tap, 1)),
            }
        }
        names
    }

    /// Where a connection of this process is recorded.
    pub fn path_for(&self, header: &TapHeader, connection: u32) -> PathBuf {
        let (millis, pid) = (header.started.timestamp_millis(), header.pid);
        (self.folder).join(format!("{millis}-{pid}-{connection}.{RECORDING}"))
    }

    /// Deletes the ended recordings that are too old, and the oldest of those that take too much room.
    pub fn prune(&self) {
        let ended = |path: PathBuf| {
            let found = fs::metadata(&path).ok()?;
            let written = found.modified().ok()?;
            (TapState::of(&path) != TapState::Live).then_some((written, found.len(), path))
        };
        let paths = storage::files_in(&self.folder, RECORDING).into_iter();
        let mut recordings: Vec<_> = paths.filter_map(ended).collect();
        recordings.sort_by_key(|(written, ..)| Reverse(*written));
        let (now, mut total) = (SystemTime::now(), 0);
        for (rank, (written, bytes, path)) in recordings.into_iter().enumerate() {
            total += bytes;
            let is_old = (now.duration_since(written)).is_ok_and(|age| age > LONGEST_KEPT);
            if is_old || rank >= MOST_ENDED || total > MOST_ENDED_BYTES {
                // Errors are ignored: another tap may be pruning too, and most recordings have no draft or marker.
                for path in [draft_of(&path), live::marker_of(&path), path] {
                    let _ = fs::remove_file(path);
                }
            }
        }
    }
}

/// Where the shorter file that will replace a recording is written.
pub fn draft_of(recording: &Path) -> PathBuf {
    recording.with_extension("partial")
}

impl Tap {
    /// Few HTTP clients say that they leave, so their connections stay live as long as the tap.
    /// One that has been silent since a later one ended must not hide it.
    fn supersedes(&self, other: &Self) -> bool {
        self.header.pid == other.header.pid
            && self.header.started > other.header.started
            && self.last_written >= other.last_written
    }

    fn at(path: PathBuf) -> Option<Self> {
        let found = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
        Some(Self {
            header: TapHeader::of_file(&path)?,
            state: TapState::of(&path),
            bytes: found.len(),
            last_written: found.modified().ok()?.into(),
            path,
        })
    }
}
