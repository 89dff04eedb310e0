//! Logins on disk: one private file for each issuer, with an entry for each server, client and choice of scopes.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::ops::Not;
use std::path::{Path, PathBuf};
use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};
use rmcp::transport::auth::StoredCredentials;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use url::Url;

use super::client_authentication::Method;
use super::traffic::PATIENCE;
use crate::base::i18n::Message;
use crate::msg;
use crate::system::storage::{self, Access, Writing};
use crate::system::target::Endpoint;

const FORMAT: u64 = 1;
/// How long to wait for the lock. It is held for a whole refresh, and another inspector may be next in line.
const LONGEST_WAIT: Duration = PATIENCE.saturating_mul(3);
/// How long before its end a token is renewed, unless that is more than half its life.
const RENEWAL_MARGIN: TimeDelta = TimeDelta::seconds(30);

#[derive(Serialize, Deserialize)]
struct IssuerFile {
    format: u64,
    issuer: String,
    logins: Vec<StoredLogin>,
}

/// A token is for one server only, even where several share an issuer.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct StoredLogin {
    /// The server's address.
    pub resource: String,
    /// The resource indicator, where the operator gave one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub audience: Option<String>,
    /// Empty where the operator left the scopes to the server.
    #[serde(default, skip_serializing_if = "Scopes::is_empty")]
    pub asked_scopes: Scopes,
    /// The secret that registration gave us. One from the operator is never stored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub client_secret: Option<String>,
    /// The method that registration gave us.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub authentication: Option<Method>,
    /// Whether the operator named the client. Each such client has a login of its own.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub has_given_client: bool,
    /// Whether that client proves who it is with the operator's secret or key.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub needs_given_secret: bool,
    pub credentials: StoredCredentials,
}

#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Scopes(BTreeSet<String>);

/// The folder of logins, which no other inspector changes until this is dropped.
pub(super) struct Store {
    pub folder: PathBuf,
    _lock: File,
    _writing: Writing,
}

#[derive(Default)]
pub(super) struct Taken {
    /// The removed logins, each with its issuer.
    pub logins: Vec<(String, StoredLogin)>,
    pub damaged_files: usize,
}

impl Scopes {
    /// Each text is a scope, or several with spaces between.
    pub fn new<'a>(texts: impl IntoIterator<Item = &'a String>) -> Self {
        let names = texts.into_iter().flat_map(|text| text.split_whitespace());
        Self(names.map(str::to_owned).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &String> {
        self.0.iter()
    }
}

impl StoredLogin {
    /// Whether the login suits `endpoint`. One made under another client id or for another audience does not.
    pub fn is_for(&self, endpoint: &Endpoint) -> bool {
        let oauth = &endpoint.oauth;
        self.resource == endpoint.address().as_str()
            && self.audience == oauth.resource
            && (oauth.client_id.as_ref()).is_none_or(|id| *id == self.credentials.client_id)
    }

    /// Whether the login has these scopes and no other, since a wider login may be shown more tools.
    pub fn was_granted(&self, scopes: &Scopes) -> bool {
        let granted = Scopes::new(&self.credentials.granted_scopes);
        (granted.0.symmetric_difference(&scopes.0)).all(|scope| scope == "offline_access")
    }

    pub fn access_token(&self) -> Option<String> {
        self.token()["access_token"].as_str().map(str::to_owned)
    }

    pub fn refresh_token(&self) -> Option<String> {
        self.token()["refresh_token"].as_str().map(str::to_owned)
    }

    pub fn secrets(&self) -> impl Iterator<Item = String> {
        let secrets = [
            self.access_token(),
            self.refresh_token(),
            self.client_secret.clone(),
        ];
        secrets.into_iter().flatten()
    }

    pub fn expires(&self) -> Option<DateTime<Utc>> {
        let received = self.credentials.token_received_at?.try_into().ok()?;
        DateTime::from_timestamp(received, 0)?.checked_add_signed(self.lifetime()?)
    }

    pub fn has_expired(&self) -> bool {
        self.expires().is_some_and(|end| end <= Utc::now())
    }

    pub fn is_fresh(&self) -> bool {
        let margin = (self.lifetime().unwrap_or_default() / 2).min(RENEWAL_MARGIN);
        self.expires().is_none_or(|end| end - Utc::now() > margin)
    }

    fn lifetime(&self) -> Option<TimeDelta> {
        TimeDelta::try_seconds(self.token()["expires_in"].as_i64()?)
    }

    fn token(&self) -> Value {
        serde_json::to_value(&self.credentials.token_response).unwrap_or_default()
    }

    fn has_the_place_of(&self, other: &Self) -> bool {
        // Each registration gives a new id, so the clients that we registered count as one.
        let is_same_client = self.credentials.client_id == other.credentials.client_id
            || !(self.has_given_client || other.has_given_client);
        is_same_client
            && self.resource == other.resource
            && self.audience == other.audience
            && self.asked_scopes == other.asked_scopes
    }
}

/// An issuer's logins, oldest first. Files are replaced whole, so reading one needs no lock.
pub(super) fn load(folder: &Path, issuer: &str) -> Result<Vec<StoredLogin>, Message> {
    let file = read(&path_of(folder, issuer))?.filter(|file| file.issuer == issuer);
    Ok(file.map(|file| file.logins).unwrap_or_default())
}

impl Store {
    pub async fn lock(folder: &Path) -> Result<Self, Message> {
        let inside = folder.join("*.json");
        let locking =
            tokio::task::spawn_blocking(move || storage::lock_within(&inside, LONGEST_WAIT));
        let locked = locking
            .await
            .map_err(|error| Message::verbatim(error.to_string()))??;
        Ok(Self {
            folder: folder.to_owned(),
            _lock: locked.ok_or_else(|| msg!("login-busy", path = folder, after = LONGEST_WAIT))?,
            _writing: Writing::begin(),
        })
    }

    /// What is stored now in the place of `login`.
    pub fn reload(
        &self,
        issuer: &str,
        login: &StoredLogin,
    ) -> Result<Option<StoredLogin>, Message> {
        let mut logins = load(&self.folder, issuer)?.into_iter();
        Ok(logins.find(|other| other.has_the_place_of(login)))
    }

    pub fn save(&self, issuer: &str, login: &StoredLogin) -> Result<(), Message> {
        let mut logins = load(&self.folder, issuer)?;
        match logins
            .iter_mut()
            .find(|other| other.has_the_place_of(login))
        {
            Some(other) => other.clone_from(login),
            None => logins.push(login.clone()),
        }
        write(&path_of(&self.folder, issuer), issuer, logins)
    }

    pub fn remove(&self, issuer: &str, login: &StoredLogin) -> Result<(), Message> {
        let mut logins = load(&self.folder, issuer)?;
        logins.retain(|other| !other.has_the_place_of(login));
        write(&path_of(&self.folder, issuer), issuer, logins)
    }

    /// Removes the logins of one server, or all of them.
    pub fn take(&self, server: Option<&Url>) -> Result<Taken, Message> {
        let mut taken = Taken::default();
        for path in storage::files_in(&self.folder, "json") {
            let file = match read(&path) {
                Ok(Some(file)) => file,
                Ok(None) => continue,
                Err(cause) if server.is_some() => return Err(cause),
                // Logging out of everything removes a damaged file too, so that there is a way to be rid of one.
                Err(_) => {
                    remove(&path)?;
                    taken.damaged_files += 1;
                    continue;
                }
            };
            let is_named =
                |login: &StoredLogin| server.is_none_or(|it| login.resource == it.as_str());
            let (named, kept): (Vec<_>, _) = file.logins.into_iter().partition(is_named);
            if !named.is_empty() {
                write(&path, &file.issuer, kept)?;
            }
            let with_issuer = |login| (file.issuer.clone(), login);
            taken.logins.extend(named.into_iter().map(with_issuer));
        }
        Ok(taken)
    }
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

fn write(path: &Path, issuer: &str, logins: Vec<StoredLogin>) -> Result<(), Message> {
    if logins.is_empty() {
        return remove(path);
    }
    let file = IssuerFile {
        format: FORMAT,
        issuer: issuer.to_owned(),
        logins,
    };
    let text =
        serde_json::to_vec_pretty(&file).map_err(|error| Message::verbatim(error.to_string()))?;
    storage::write_atomically(path, &text, Access::Private)
}

fn remove(path: &Path) -> Result<(), Message> {
    fs::remove_file(path).map_err(|error| msg!("file-unwritable", path = path, cause = &error))
}
