//! Where a recording's lines go, and when they take the place of an earlier recording.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::{check_replaceable, holds_something};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::snapshot::FileKind;
use crate::system::storage::{self, Access};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replacing {
    /// The earlier recording is replaced when the first frame is written.
    AtOnce,
    /// The earlier recording is replaced at the end.
    /// Until then the lines go to `NAME.XXXXXX.partial`, which a crash leaves behind.
    AtTheEnd,
}

pub(super) struct RecordingFile {
    pub path: PathBuf,
    replacing: Replacing,
    /// The file at `path`, locked so that no other inspector replaces it meanwhile.
    claim: Option<File>,
    open: Option<File>,
    draft: Option<TempPath>,
}

impl RecordingFile {
    /// Locks `path` and checks that it may be replaced. Nothing is written yet.
    pub fn claim(path: &Path, replacing: Replacing) -> Result<Self, Message> {
        let claim = lock(path)?;
        check_replaceable(path, FileKind::Recording)?;
        storage::check_writable(path)?;
        Ok(Self {
            path: path.to_owned(),
            replacing,
            claim,
            open: None,
            draft: None,
        })
    }

    pub fn append(
        &mut self,
        header: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Message> {
        let mut file = match self.open.take() {
            Some(file) => file,
            None => self.create(header)?,
        };
        let mut buffered = io::BufWriter::with_capacity(64 << 10, &mut file);
        let written = write(&mut buffered).and_then(|()| buffered.flush());
        drop(buffered);
        self.open = Some(file);
        written.map_err(|error| self.unwritable(&error))
    }

    /// Puts a draft in the place of the earlier recording. The file stays open: a write that was
    /// already queued would otherwise create it anew.
    pub fn commit(&mut self) -> Result<(), Message> {
        let Some((draft, file)) = self.draft.take().zip(self.open.as_ref()) else {
            return Ok(());
        };
        let rename = || {
            file.sync_all()?;
            Ok(draft.persist(storage::real_path(&self.path)?)?)
        };
        rename().map_err(|error| self.unwritable(&error))
    }

    /// Deletes the draft. True if there was one, which means that the earlier recording is still there.
    pub fn discard(&mut self) -> bool {
        self.draft.take().is_some()
    }

    fn create(&mut self, header: &str) -> Result<File, Message> {
        let opened = if storage::is_stream(&self.path) {
            storage::open_stream(&self.path)
        } else if self.replacing == Replacing::AtTheEnd
            && self.claim.is_some()
            && holds_something(&self.path)
        {
            self.create_draft()
        } else {
            return self.replace(header);
        };
        let begun = opened.and_then(|mut file| file.write_all(header.as_bytes()).map(|()| file));
        begun.map_err(|error| self.unwritable(&error))
    }

    fn create_draft(&mut self) -> io::Result<File> {
        let real = storage::real_path(&self.path)?;
        let prefix = format!("{}.", real.file_name().unwrap_or_default().display());
        let mut builder = tempfile::Builder::new();
        let draft = builder.prefix(&prefix).suffix(".partial");
        let (file, path) = draft.tempfile_in(real.with_file_name(""))?.into_parts();
        self.draft = Some(path);
        Ok(file)
    }

    fn replace(&mut self, header: &str) -> Result<File, Message> {
        let _folder = storage::lock_for_update(&self.path)?;
        // Another inspector may have created the file since this one started.
        if self.claim.is_none() {
            lock(&self.path)?;
        }
        self.claim = None;
        storage::write_atomically(&self.path, header.as_bytes(), Access::Private)?;
        self.claim = lock(&self.path)?;
        let file = File::options().append(true).open(&self.path);
        file.map_err(|error| self.unwritable(&error))
    }

    fn unwritable(&self, error: &io::Error) -> Message {
        msg!("file-unwritable", path = &self.path, cause = error)
    }
}

/// Opens and locks the file. `None` if there is no file yet, or if `path` is a stream.
fn lock(path: &Path) -> Result<Option<File>, Message> {
    let file = (!storage::is_stream(path)).then(|| File::open(path).ok());
    match file.flatten() {
        // On Windows a lock would keep readers out too.
        Some(file) if cfg!(unix) && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) => {
            let cause = msg!("recording-in-use");
            Err(msg!("overwrite-refused", path = path, cause = cause))
        }
        file => Ok(file),
    }
}
