//! Logins on disk: one private file for each issuer, with an entry for each server.

use std::fs;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use rmcp::transport::auth::StoredCredentials;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use url::Url;

use crate::i18n::Message;
use crate::msg;
use crate::storage::{self, Access};

const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
struct IssuerFile {
    format: u64,
    issuer: String,
    logins: Vec<StoredLogin>,
}

/// A token is for one server only, even where several share an issuer.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct StoredLogin {
    pub resource: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub client_secret: Option<String>,
    pub credentials: StoredCredentials,
}

impl StoredLogin {
    pub fn expires(&self) -> Option<DateTime<Utc>> {
        let token = serde_json::to_value(self.credentials.token_response.as_ref()?).ok()?;
        let at = self
            .credentials
            .token_received_at?
            .checked_add(token["expires_in"].as_u64()?)?;
        DateTime::from_timestamp(at.try_into().ok()?, 0)
    }
}

pub(super) fn load(
    folder: &Path,
    issuer: &str,
    server: &Url,
) -> Result<Option<StoredLogin>, Message> {
    let file = read(&path_of(folder, issuer))?.filter(|file| file.issuer == issuer);
    let mut logins = file.into_iter().flat_map(|file| file.logins);
    Ok(logins.find(|login| login.resource == server.as_str()))
}

pub(super) fn save(folder: &Path, issuer: &str, login: &StoredLogin) -> Result<(), Message> {
    let path = path_of(folder, issuer);
    let mut logins = read(&path)?.map(|file| file.logins).unwrap_or_default();
    logins.retain(|other| other.resource != login.resource);
    logins.push(login.clone());
    write(
        &path,
        &IssuerFile {
            format: FORMAT,
            issuer: issuer.to_owned(),
            logins,
        },
    )
}

/// Removes the stored logins for one server, or all of them, and says how many there were.
pub fn forget_logins(folder: &Path, server: Option<&Url>) -> Result<usize, Message> {
    let paths = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut forgotten = 0;
    for path in paths.filter(|path| path.extension().is_some_and(|found| found == "json")) {
        let Some(server) = server else {
            // This is also the way out of a damaged file.
            forgotten += read(&path)
                .ok()
                .flatten()
                .map_or(1, |file| file.logins.len());
            remove(&path)?;
            continue;
        };
        let Some(mut file) = read(&path)? else {
            continue;
        };
        let removed = file
            .logins
            .extract_if(.., |login| login.resource == server.as_str())
            .count();
        match (removed, file.logins.is_empty()) {
            (0, _) => {}
            (_, true) => remove(&path)?,
            (_, false) => write(&path, &file)?,
        }
        forgotten += removed;
    }
    Ok(forgotten)
}

fn path_of(folder: &Path, issuer: &str) -> PathBuf {
    let digest = Sha256::digest(issuer);
    let name: String = digest
        .iter()
        .take(12)
        .map(|byte| format!("{byte:02x}"))
        .collect();
    folder.join(name + ".json")
}

fn read(path: &Path) -> Result<Option<IssuerFile>, Message> {
    if !path.exists() {
        return Ok(None);
    }
    let text = storage::read_text(path)?;
    // The parser's own complaint could quote a token.
    let damaged = |_| msg!("login-file-damaged", path = path);
    let json: Value = serde_json::from_str(&text).map_err(damaged)?;
    if json["format"]
        .as_u64()
        .is_some_and(|format| format > FORMAT)
    {
        return Err(msg!("login-file-newer", path = path));
    }
    serde_json::from_str(&text).map(Some).map_err(damaged)
}

fn write(path: &Path, file: &IssuerFile) -> Result<(), Message> {
    let text =
        serde_json::to_vec_pretty(file).map_err(|error| Message::verbatim(error.to_string()))?;
    storage::write_atomically(path, &text, Access::Private)
}

fn remove(path: &Path) -> Result<(), Message> {
    fs::remove_file(path).map_err(|error| msg!("file-unwritable", path = path, cause = &error))
}
