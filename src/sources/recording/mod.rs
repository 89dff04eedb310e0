//! A connection in a file, one JSON line for each frame, and what `--from` makes of it.

mod essentials;
mod file;
mod file_lines;
mod line;
mod pages;
mod reader;
mod recorder;
mod remarks;
mod served;
mod tap_file;
mod tap_recorder;

use std::fs;
use std::path::Path;
use std::sync::Arc;

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::Catalog;
use crate::protocol::catalog::setup_snapshot::{self, StoredMember};
use crate::protocol::catalog::snapshot::{self, FileKind};
use crate::protocol::wire::WireLog;
use crate::system::storage;

pub use file::Replacing;
pub use file_lines::FileLines;
pub use reader::RecordingReader;
pub use recorder::Recorder;
pub use served::ServedSoFar;
pub use tap_recorder::TapRecorder;

pub enum OpenedFile {
    Snapshot(Box<Catalog>),
    /// A reader that has seen the header, and the remaining lines to feed it.
    Recording(Box<RecordingReader>, Box<FileLines>),
}

/// Opens a snapshot or a recording, whose frames will go to `log`. The error is a clause that says what is wrong.
pub fn open_file(path: &Path, log: WireLog) -> Result<OpenedFile, Message> {
    let (mut lines, mut start, mut count) = (FileLines::open(path)?, String::new(), 0);
    let first = loop {
        count += 1;
        match lines.next_line()? {
            Some(blank) if blank.trim().is_empty() => start.push('\n'),
            Some(line) => break line + "\n",
            None => break lines.unfinished_line(),
        }
    };
    // A snapshot is one JSON value over many lines, so anything but a recording is read whole.
    if snapshot::kind_of(&first) != Ok(FileKind::Recording) {
        let text = lines.append_rest(start + &first)?;
        return match snapshot::kind_of(&text)? {
            FileKind::Snapshot => Ok(OpenedFile::Snapshot(snapshot::parse(&text)?.into())),
            FileKind::Setup => Err(msg!("stored-is-setup")),
            FileKind::Recording => Err(msg!("stored-cut", line = count.to_string())),
        };
    }
    let reader = RecordingReader::new(&first, count, log)?;
    Ok(OpenedFile::Recording(reader.into(), lines.into()))
}

/// What a snapshot or a recording says was served, as for `--baseline`.
pub fn open_catalog(path: &Path) -> Result<Catalog, Message> {
    open_catalog_warning(path, drop)
}

/// As [`open_catalog`], and tells `warn` if the file was cut short.
pub fn open_catalog_warning(path: &Path, warn: impl Fn(Message)) -> Result<Catalog, Message> {
    let unreadable = |cause| msg!("file-unreadable", path = path, cause = cause);
    let (_, catalog) = load(path, warn).map_err(unreadable)?;
    catalog.ok_or_else(|| msg!("recording-no-handshake", path = path))
}

/// Reads a file that `snapshot --all` wrote.
pub fn open_setup(path: &Path) -> Result<Vec<StoredMember>, Message> {
    load_setup(path).map_err(|cause| msg!("file-unreadable", path = path, cause = cause))
}

/// The servers in the file that a set-up's snapshot would replace. A file of another kind is an error.
pub fn replaced_setup(path: &Path) -> Result<Vec<StoredMember>, Message> {
    if !holds_something(path) {
        return Ok(Vec::new());
    }
    load_setup(path).map_err(|cause| msg!("stored-not-replaced", path = path, cause = cause))
}

fn load_setup(path: &Path) -> Result<Vec<StoredMember>, Message> {
    setup_snapshot::parse(&FileLines::open(path)?.append_rest(String::new())?)
}

/// Only a sound file of the same kind is ever replaced: any other may hold what nothing else does.
pub fn check_replaceable(path: &Path, kind: FileKind) -> Result<(), Message> {
    if !holds_something(path) {
        return Ok(());
    }
    let cause = match load(path, drop).map(|(kind, _)| kind) {
        Ok(found) if found == kind => return Ok(()),
        Ok(FileKind::Snapshot) => msg!("stored-is-snapshot"),
        Ok(FileKind::Recording) => msg!("stored-is-recording"),
        Ok(FileKind::Setup) => msg!("stored-is-setup"),
        Err(cause) => cause,
    };
    Err(msg!("stored-not-replaced", path = path, cause = cause))
}

fn holds_something(path: &Path) -> bool {
    let is_filled = fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0);
    is_filled && !storage::is_stream(path)
}

/// Reads the file to its end for its kind and its catalog, and keeps no frame.
fn load(path: &Path, warn: impl Fn(Message)) -> Result<(FileKind, Option<Catalog>), Message> {
    let (mut reader, mut lines) = match open_file(path, WireLog::with_capacity(0))? {
        OpenedFile::Snapshot(catalog) => return Ok((FileKind::Snapshot, Some(*catalog))),
        OpenedFile::Recording(reader, lines) => (reader, lines),
    };
    while let Some(line) = lines.next_line()? {
        reader.take(&line)?;
        reader.log.trim();
    }
    reader.take(&lines.unfinished_line())?;
    reader.cut_short(path).into_iter().for_each(warn);
    let catalog = reader.served().map(|served| Arc::clone(&served.catalog));
    Ok((FileKind::Recording, catalog.map(Arc::unwrap_or_clone)))
}
