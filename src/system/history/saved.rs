//! Calls saved under a name, with their results: one file each, so that none can damage another.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::file_name::file_name;
use super::{Call, FORMAT, StoredCall};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::content::Reply;
use crate::protocol::json::Served;
use crate::protocol::wire::Masker;
use crate::system::storage::{self, Access};

/// Room for a message of the largest size, and for the rest of the file.
const LARGEST_FILE: usize = 80 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct SavedCall {
    pub name: String,
    pub call: Arc<Call>,
}

#[derive(Serialize, Deserialize)]
struct SavedCallFile {
    format: u32,
    name: String,
    call: StoredCall,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    result: Option<Served>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    error: Option<Served>,
}

#[derive(Deserialize)]
struct FormatOnly {
    format: u32,
}

/// Replaces an earlier call of that name, but never a file that cannot be read.
pub fn write(
    folder: &Path,
    saved: &SavedCall,
    tool: Option<&Tool>,
    masker: &Masker,
) -> Result<(), Message> {
    let path = path_of(folder, &saved.name);
    if path.exists() {
        read_one(&path)?;
    }
    let masked = |served| Some(masker.result(served, tool.and_then(Tool::output_schema)));
    let (result, error) = match saved.call.reply.as_deref() {
        Some(Reply::Result(result)) => (masked(result), None),
        Some(Reply::Error(error)) => (None, masked(error)),
        Some(Reply::Failed(_)) | None => (None, None),
    };
    let file = SavedCallFile {
        format: FORMAT,
        name: saved.name.clone(),
        call: Call::clone(&saved.call).into(),
        result,
        error,
    };
    let bytes = serde_json::to_vec(&file)
        .map_err(|error| msg!("file-unwritable", path = &path, cause = error.to_string()))?;
    storage::write_atomically(&path, &bytes, Access::Private)
}

pub fn remove(folder: &Path, name: &str) -> Result<(), Message> {
    let path = path_of(folder, name);
    fs::remove_file(&path).map_err(|error| msg!("file-unwritable", path = &path, cause = &error))
}

/// The saved calls, sorted by name.
pub fn read(folder: &Path, problems: &mut Vec<Message>) -> Vec<SavedCall> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let paths = entries.map(|entry| entry.path());
    let mut saved: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|found| found == "json"))
        .filter_map(|path| {
            read_one(&path)
                .map_err(|problem| problems.push(problem))
                .ok()
        })
        .collect();
    saved.sort_by(|left, right| left.name.cmp(&right.name));
    saved
}

fn read_one(path: &Path) -> Result<SavedCall, Message> {
    let text = storage::read_text_within(path, LARGEST_FILE)?;
    if serde_json::from_str::<FormatOnly>(&text).is_ok_and(|header| header.format > FORMAT) {
        return Err(msg!("history-saved-newer", path = path));
    }
    let file: SavedCallFile =
        serde_json::from_str(&text).map_err(|_| msg!("history-saved-damaged", path = path))?;
    let reply = file
        .result
        .map(Reply::Result)
        .or(file.error.map(Reply::Error));
    let call = Call {
        reply: reply.map(Arc::new),
        ..file.call.into()
    };
    Ok(SavedCall {
        name: file.name,
        call: Arc::new(call),
    })
}

fn path_of(folder: &Path, name: &str) -> PathBuf {
    folder.join(file_name(name, name) + ".json")
}
