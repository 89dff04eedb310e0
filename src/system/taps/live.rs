//! How a reader tells a live tap from an ended one: a file that the tap keeps locked.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::base::i18n::Message;
use crate::msg;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TapState {
    Live,
    Ended,
    /// The tap could not finish its recording, which may lack its last frames.
    Killed,
}

/// Marks a recording as live. If dropped without [`LiveMarker::end`], the recording looks killed.
/// The lock is on a separate file, since a recording gets replaced, and Windows keeps readers out of a locked file.
pub struct LiveMarker {
    path: PathBuf,
    _lock: File,
}

impl TapState {
    pub fn of(recording: &Path) -> Self {
        let marker = marker_of(recording);
        match File::open(&marker).map(|file| file.try_lock_shared()) {
            Ok(Err(TryLockError::WouldBlock)) => Self::Live,
            // The tap may have ended since the marker was opened.
            Ok(_) if marker.exists() => Self::Killed,
            _ => Self::Ended,
        }
    }

    pub fn message(self) -> Message {
        match self {
            Self::Live => msg!("tap-state-live"),
            Self::Ended => msg!("tap-state-ended"),
            Self::Killed => msg!("tap-state-killed"),
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Live => "●",
            Self::Ended => "○",
            Self::Killed => "✗",
        }
    }
}

impl LiveMarker {
    /// Creates the private folder too, if need be.
    pub fn begin(recording: &Path) -> io::Result<Self> {
        let path = marker_of(recording);
        let mut folder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(path.with_file_name(""))?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options.append(true).read(true).create(true).open(&path)?;
        // On a file system with no locks, the frames are still worth recording.
        let _ = file.lock();
        Ok(Self { path, _lock: file })
    }

    pub fn end(self) {
        // A marker that stays only makes the tap look killed.
        let _ = fs::remove_file(&self.path);
    }
}

pub(super) fn marker_of(recording: &Path) -> PathBuf {
    recording.with_extension("live")
}
