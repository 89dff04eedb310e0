//! What the observer tells the inspector.

use std::fs;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::protocol::wire::stored::StoredAct;

/// One line to the inspector.
#[derive(Debug, Serialize, Deserialize)]
pub enum Sighting {
    Act(StoredAct),
    /// A file is open for writing, and had this stamp then.
    Opened(String, Stamp),
    /// The launcher has become the server.
    Started,
}

pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp(path: &str) -> Stamp {
    let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((file.modified().ok()?, file.len()))
}
