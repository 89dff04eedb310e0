//! Writes under way, which neither the program's exit nor another inspector may cut across.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{io, thread};

use tokio::sync::watch;

use super::{create_folder_of, real_path};
use crate::base::i18n::Message;
use crate::msg;

const LONGEST_WAIT: Duration = Duration::from_secs(20);
const BETWEEN_TRIES: Duration = Duration::from_millis(5);

static WRITES: LazyLock<watch::Sender<()>> = LazyLock::new(watch::Sender::default);

/// While one exists, [`writes_finished`] waits.
#[derive(Debug)]
pub struct Writing {
    _counted: watch::Receiver<()>,
}

impl Writing {
    pub fn begin() -> Self {
        Self {
            _counted: WRITES.subscribe(),
        }
    }
}

pub async fn writes_finished() {
    WRITES.closed().await;
}

/// Hold the result from reading `path` until it is written again, so that no other inspector's
/// change is lost. The lock is on the folder, since each write puts a new file in place.
pub fn lock_for_update(path: &Path) -> Result<File, Message> {
    let locked = lock_within(path, LONGEST_WAIT)?;
    locked.ok_or_else(|| msg!("file-busy", path = path, after = LONGEST_WAIT))
}

/// As [`lock_for_update`]. `None` where another program still has the lock after `patience`.
pub fn lock_within(path: &Path, patience: Duration) -> Result<Option<File>, Message> {
    let lock = |file| lock_before(file, Instant::now() + patience);
    let locked = real_path(path).and_then(|real| {
        let folder = create_folder_of(&real)?;
        // Windows and some network file systems lock no folder.
        let on_a_file = |_| File::create(folder.join(".mcp-inspect.lock")).and_then(lock);
        File::open(folder).and_then(lock).or_else(on_a_file)
    });
    locked.map_err(|error| msg!("file-unwritable", path = path, cause = &error))
}

fn lock_before(file: File, deadline: Instant) -> io::Result<Option<File>> {
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(_) if Instant::now() > deadline => return Ok(None),
            Err(TryLockError::WouldBlock) => thread::sleep(BETWEEN_TRIES),
        }
    }
}
