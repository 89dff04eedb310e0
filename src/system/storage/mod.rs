//! Where the user's files live, and how they are written without ever being left half done.

mod pending;
mod streams;

use std::collections::BTreeSet;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, fs};

use etcetera::BaseStrategy;

use crate::base::encoding;
use crate::base::i18n::Message;
use crate::msg;
pub use pending::{Writing, lock_for_update, lock_within, writes_finished};
pub use streams::{is_same_file, is_stream, open_stream};

const APPLICATION: &str = "mcp-inspect";
const LARGEST_TEXT_FILE: usize = 32 << 20;

static FILES_READ: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// The user's folders for settings and for state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home {
    /// Holds `config.toml`, `themes/` and `i18n/`.
    pub config: PathBuf,
    /// Holds history, saved calls, logins and recent servers.
    pub state: PathBuf,
}

impl Home {
    /// `MCP_INSPECT_HOME`, else the XDG folders. `None` where the user has no home folder.
    pub fn locate() -> Option<Self> {
        if let Some(root) = env::var_os("MCP_INSPECT_HOME").filter(|root| !root.is_empty()) {
            return Some(Self::at(root));
        }
        let base = etcetera::choose_base_strategy().ok()?;
        let state = base.state_dir().unwrap_or_else(|| base.data_dir());
        Some(Self {
            config: base.config_dir().join(APPLICATION),
            state: state.join(APPLICATION),
        })
    }

    pub fn at(root: impl Into<PathBuf>) -> Self {
        let root = root.into();
        Self {
            config: root.clone(),
            state: root,
        }
    }
}

/// A file that a person edits, such as settings: at most 32 MiB, in UTF-8 or UTF-16.
pub fn read_text(path: &Path) -> Result<String, Message> {
    read_text_within(path, LARGEST_TEXT_FILE)
}

pub fn read_text_within(path: &Path, limit: usize) -> Result<String, Message> {
    files_read().insert(path.to_owned());
    read_opened(fs::File::open(path), path, limit)
}

/// As [`read_text`], for what is piped in.
pub fn read_stdin() -> Result<String, Message> {
    files_read().insert("/dev/stdin".into());
    read_opened(Ok(std::io::stdin()), Path::new("stdin"), LARGEST_TEXT_FILE)
}

/// Whether this run has read that file, under any name.
pub fn was_read(path: &Path) -> bool {
    path.is_file() && files_read().iter().any(|read| is_same_file(path, read))
}

fn files_read() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    FILES_READ.lock().unwrap_or_else(PoisonError::into_inner)
}

fn read_opened(
    opened: std::io::Result<impl Read>,
    path: &Path,
    limit: usize,
) -> Result<String, Message> {
    let unreadable = |cause| msg!("file-unreadable", path = path, cause = cause);
    let mut bytes = Vec::new();
    opened
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(Message::from(&error)))?;
    if bytes.len() > limit {
        return Err(unreadable(msg!("file-too-large", limit = limit >> 20)));
    }
    encoding::decode(&bytes).map_err(unreadable)
}

/// What a folder holds, sorted. One that cannot be read holds nothing.
pub fn entries_of(folder: &Path) -> Vec<PathBuf> {
    let found = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = found.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut paths = entries_of(folder);
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Mode 0600.
    Private,
    /// As the umask allows, or as the file already was.
    Shared,
}

/// Replaces `path` whole or not at all, creating its folder if need be. A stream is added to.
pub fn write_atomically(path: &Path, bytes: &[u8], access: Access) -> Result<(), Message> {
    write_atomically_with(path, access, |file| file.write_all(bytes))
}

/// As [`write_atomically`], for contents that are too large to be held whole.
pub fn write_atomically_with(
    path: &Path,
    access: Access,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Message> {
    replace(path, access, write)
        .map_err(|error| msg!("file-unwritable", path = path, cause = &error))
}

/// The absolute path, with its links followed as far as they lead, whether or not the file exists yet.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| {
        let last = streams::link_chain(path).last().unwrap_or_default();
        let whole = std::path::absolute(last)?;
        let resolved = whole.ancestors().skip(1).find_map(|folder| {
            let rest = whole.strip_prefix(folder).ok()?;
            Some(fs::canonicalize(folder).ok()?.join(rest))
        });
        Ok(resolved.unwrap_or(whole))
    })
}

/// Whether [`write_atomically`] is likely to succeed, found out without leaving anything behind.
pub fn check_writable(path: &Path) -> Result<(), Message> {
    let tried = || {
        if is_stream(path) {
            return streams::check_direction(path);
        }
        let whole = real_path(path)?;
        refuse_read_only(&whole)?;
        let folder = whole.ancestors().skip(1).find(|folder| folder.exists());
        tempfile::tempfile_in(folder.unwrap_or(&whole)).map(drop)
    };
    tried().map_err(|error| msg!("file-unwritable", path = path, cause = &error))
}

/// Refuses a folder or a read-only file. A rename would otherwise replace a file that its owner has protected.
fn refuse_read_only(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if found.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
        _ => Ok(()),
    }
}

fn replace(
    path: &Path,
    access: Access,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if is_stream(path) {
        return match write(&mut open_stream(path)?) {
            // A reader that has seen enough, such as `head`, is no failure.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written,
        };
    }
    let _writing = Writing::begin();
    // Renaming over a link would replace it rather than write through it.
    let path = real_path(path)?;
    refuse_read_only(&path)?;
    let existing = fs::metadata(&path).ok();
    let folder = create_folder_of(&path)?;

    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    if access == Access::Shared {
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let mut draft = builder.prefix(".mcp-inspect-").tempfile_in(folder)?;
    if let (Some(existing), Access::Shared) = (existing, access) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    write(&mut draft)?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map_err(|failed| failed.error)?;
    Ok(())
}

fn create_folder_of(real_path: &Path) -> io::Result<&Path> {
    let folder = real_path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    // The system says "file exists" where a file stands in the way of a folder.
    fs::create_dir_all(folder).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => io::ErrorKind::NotADirectory.into(),
        _ => error,
    })?;
    Ok(folder)
}
