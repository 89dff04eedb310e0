//! The calls made to one server, one JSON line each.
//! Lines are only ever added: a full file is set aside whole, and replaces the one that was set aside before.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Call, FORMAT, StoredCall};
use crate::base::i18n::Message;
use crate::base::text::MASK;
use crate::msg;
use crate::protocol::schema::pointer;

const CURRENT: &str = "calls.jsonl";
const EARLIER: &str = "calls.earlier.jsonl";
const LOCK: &str = "calls.lock";
const FULL: u64 = 2 << 20;
const LARGEST_ARGUMENTS: usize = 64 << 10;
const MOST_ACTS: usize = 20;

#[derive(Serialize, Deserialize)]
struct JournalEntry {
    format: u32,
    call: StoredCall,
}

pub fn append(folder: &Path, call: &Call) -> Result<(), Message> {
    let path = folder.join(CURRENT);
    let entry = JournalEntry {
        format: FORMAT,
        call: bounded(call).into(),
    };
    let write = || {
        fs::create_dir_all(folder)?;
        // Held until the line is written, so that two instances never both set the file aside.
        let lock = open_private(&folder.join(LOCK))?;
        lock.lock()?;
        if fs::metadata(&path).is_ok_and(|file| file.len() >= FULL) {
            fs::rename(&path, folder.join(EARLIER))?;
        }
        let line = serde_json::to_string(&entry)? + "\n";
        append_line(&mut open_private(&path)?, line.as_bytes())
    };
    write().map_err(|error| msg!("file-unwritable", path = &path, cause = &error))
}

/// The stored calls, oldest first. What cannot be read is left as it is, and named in `problems`.
pub fn read(folder: &Path, problems: &mut Vec<Message>) -> Vec<Call> {
    let lock = File::open(folder.join(LOCK));
    let _ = lock.as_ref().map(File::lock_shared);
    let mut calls = Vec::new();
    for path in [EARLIER, CURRENT].map(|name| folder.join(name)) {
        let bytes = match read_end(&path) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            Err(error) => {
                problems.push(msg!("file-unreadable", path = &path, cause = &error));
                continue;
            }
        };
        let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&bytes);
        let lines = bytes.split(|byte| *byte == b'\n');
        let mut skipped = 0_usize;
        for line in lines.filter(|line| !line.trim_ascii().is_empty()) {
            match serde_json::from_slice(line) {
                Ok(JournalEntry {
                    format: FORMAT,
                    call,
                }) => calls.push(Call::from(call)),
                _ => skipped += 1,
            }
        }
        if skipped > 0 {
            problems.push(msg!("history-lines-skipped", count = skipped, path = &path));
        }
    }
    calls.sort_by_key(|call| call.time);
    calls
}

/// Adds one line in one write, or none of it. A line that a kill left unfinished is ended first.
pub fn append_line(file: &mut File, line: &[u8]) -> io::Result<()> {
    let (length, mut last) = (file.metadata()?.len(), *b"\n");
    if length > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    let start: &[u8] = if last == *b"\n" { b"" } else { b"\n" };
    file.write_all(&[start, line].concat()).inspect_err(|_| {
        let _ = file.set_len(length);
    })
}

pub fn open_private(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).append(true).create(true).open(path)
}

/// Reads at most the last `2 * FULL` bytes: all of a file that we wrote, and a bounded part of any other.
fn read_end(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    file.seek(SeekFrom::Start(length.saturating_sub(2 * FULL)))?;
    let mut bytes = Vec::new();
    file.take(2 * FULL).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The call without the arguments that would crowd out the rest of the history.
fn bounded(call: &Call) -> Call {
    let mut call = call.clone();
    if let Some(acts) = call.sandbox.as_mut().filter(|it| it.acts.len() > MOST_ACTS) {
        acts.acts = acts
            .gravest_first()
            .into_iter()
            .take(MOST_ACTS)
            .cloned()
            .collect();
        acts.cut = true;
    }
    let size = |value: &Value| value.to_string().len();
    if size(&call.arguments) > LARGEST_ARGUMENTS {
        let members = call.arguments.as_object_mut().into_iter().flatten();
        for (name, value) in members.filter(|(_, value)| size(value) > LARGEST_ARGUMENTS / 8) {
            *value = MASK.into();
            call.withheld.push(pointer::join("", name));
        }
    }
    if size(&call.arguments) > LARGEST_ARGUMENTS {
        call.arguments = Value::Object(serde_json::Map::new());
        call.withheld = vec![String::new()];
    }
    call
}
