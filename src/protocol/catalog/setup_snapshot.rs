//! The snapshots of all of a client's servers, in one file.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::Catalog;
use super::snapshot::{self, FORMAT, FileKind, Snapshot};
use crate::base::i18n::Message;
use crate::base::text;
use crate::msg;
use crate::protocol::json::Served;

#[derive(Clone, Debug)]
pub struct StoredMember {
    pub entry: String,
    /// The server's catalog, or why it could not be listed, in words.
    pub catalog: Result<Catalog, String>,
}

/// What a command gives for one server of a set-up: its usual members, or an error.
#[derive(Serialize)]
pub struct MemberJson<'a, T> {
    entry: &'a str,
    #[serde(flatten)]
    result: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct SetupFile<T> {
    format: u32,
    kind: FileKind,
    servers: Vec<T>,
}

#[derive(Deserialize)]
struct MemberHead {
    entry: String,
    error: Option<String>,
}

impl<'a, T> MemberJson<'a, T> {
    pub fn new(entry: &'a str, result: Result<T, String>) -> Self {
        Self {
            entry,
            error: result.as_ref().err().cloned(),
            result: result.ok(),
        }
    }
}

pub fn text(members: &[StoredMember]) -> String {
    let servers = members.iter().map(|member| {
        let snapshot = member.catalog.as_ref().map(Snapshot::of);
        MemberJson::new(&member.entry, snapshot.map_err(Clone::clone))
    });
    let file = SetupFile {
        format: FORMAT,
        kind: FileKind::Setup,
        servers: servers.collect(),
    };
    // Serializing fails only on a map whose keys are not strings, and the file has none.
    let served = Served::of(&file).unwrap_or_default();
    format!("{}\n", served.json().indented(text::inert_json))
}

/// The error is a clause that says what is wrong with the text.
pub fn parse(text: &str) -> Result<Vec<StoredMember>, Message> {
    if snapshot::kind_of(text)? != FileKind::Setup {
        return Err(msg!("stored-is-one-server"));
    }
    let file: SetupFile<&RawValue> =
        serde_json::from_str(text).map_err(|error| snapshot::damage(&error, 0))?;
    let read = |(index, raw): (usize, &RawValue)| {
        let member = read_member(raw.get());
        member.map_err(|cause| msg!("stored-in-server", position = index + 1, cause = cause))
    };
    file.servers.into_iter().enumerate().map(read).collect()
}

fn read_member(text: &str) -> Result<StoredMember, Message> {
    let head: MemberHead =
        serde_json::from_str(text).map_err(|error| snapshot::damage(&error, 0))?;
    let catalog = match head.error {
        Some(error) => Err(error),
        None => Ok(snapshot::parse(text)?),
    };
    Ok(StoredMember {
        entry: head.entry,
        catalog,
    })
}
