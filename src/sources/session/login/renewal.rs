//! Renewing a login that other inspectors may share. A refresh token may be good for one use only,
//! and a second use can revoke the whole grant.

use std::path::PathBuf;
use std::sync::Arc;

use super::authority::{Authority, RefreshError};
use super::store::{Store, StoredLogin};
use crate::base::i18n::Message;
use crate::protocol::answer::Failure;

/// A login in use.
#[derive(Clone)]
pub(super) struct Grant {
    pub authority: Arc<Authority>,
    pub login: StoredLogin,
    /// The folder where the login is stored. The stored copy wins, since another inspector may change it.
    pub folder: Option<PathBuf>,
    /// Why the login could not be stored.
    pub unsaved: Option<Message>,
}

pub(super) enum Renewed {
    Usable(Box<Grant>),
    /// A new login is needed. The cause is `None` if the old one simply ran out.
    Ended(Option<Message>),
}

pub(super) struct Renewal {
    pub refused_token: Option<String>,
    pub may_refresh: bool,
}

impl Grant {
    pub fn in_memory(authority: Arc<Authority>, login: StoredLogin) -> Self {
        Self {
            authority,
            login,
            folder: None,
            unsaved: None,
        }
    }

    pub async fn saved(
        authority: Arc<Authority>,
        login: StoredLogin,
        folder: Option<PathBuf>,
    ) -> Self {
        let mut grant = Self::in_memory(authority, login);
        if let Some(folder) = folder {
            match Store::lock(&folder).await {
                Ok(store) => grant.save(&store),
                Err(cause) => grant.unsaved = Some(cause),
            }
        }
        grant
    }

    /// The same login with a token that is worth sending.
    pub async fn renewed(self, renewal: Renewal) -> Result<Renewed, Failure> {
        if renewal.accepts(&self.login) && self.login.is_fresh() {
            return Ok(self.usable());
        }
        // A task of its own stores the new refresh token even if the request is cancelled meanwhile.
        let renewed = tokio::spawn(self.renew(renewal)).await;
        renewed.unwrap_or(Err(Failure::Closed))
    }

    async fn renew(mut self, renewal: Renewal) -> Result<Renewed, Failure> {
        if self.authority.uses_client_credentials() {
            let scopes = self.login.asked_scopes.clone();
            self.login = self.authority.client_credentials(scopes).await?;
            return Ok(self.usable());
        }
        let issuer = self.authority.issuer.clone();
        let store = match &self.folder {
            Some(folder) => Some(Store::lock(folder).await.map_err(Failure::Settings)?),
            None => None,
        };
        if let Some(store) = &store {
            let stored = store.reload(&issuer, &self.login);
            let stored = stored.map_err(Failure::Settings)?;
            match stored.filter(|login| self.authority.is_meant(login)) {
                Some(login) => self.login = login,
                None => return Ok(Renewed::Ended(None)),
            }
        }
        let still_works = renewal.accepts(&self.login) && !self.login.has_expired();
        let can_refresh = renewal.may_refresh && self.login.refresh_token().is_some();
        if (still_works && self.login.is_fresh()) || !can_refresh {
            return Ok(if still_works {
                self.usable()
            } else {
                Renewed::Ended(None)
            });
        }
        match self.authority.refresh(&self.login).await {
            Ok(login) => {
                self.login = login;
                store.inspect(|store| self.save(store));
                Ok(self.usable())
            }
            Err(RefreshError::Outage(_)) if still_works => Ok(self.usable()),
            Err(RefreshError::Outage(failure)) => Err(failure),
            Err(RefreshError::Unsuitable) => Ok(Renewed::Ended(None)),
            Err(RefreshError::Refused(cause)) => Ok(Renewed::Ended(Some(cause))),
            Err(RefreshError::Unreadable(cause)) => {
                let removed = store.map(|store| store.remove(&issuer, &self.login));
                removed.transpose().map_err(Failure::Settings)?;
                Ok(Renewed::Ended(Some(cause)))
            }
            Err(RefreshError::InvalidGrant) => {
                // If the file cannot be written, no harm is done: the next run gets the same refusal.
                let _ = store.map(|store| store.remove(&issuer, &self.login));
                Ok(Renewed::Ended(None))
            }
        }
    }

    fn usable(self) -> Renewed {
        Renewed::Usable(Box::new(self))
    }

    fn save(&mut self, store: &Store) {
        self.unsaved = store.save(&self.authority.issuer, &self.login).err();
        self.folder = self.unsaved.is_none().then(|| store.folder.clone());
    }
}

impl Renewal {
    fn accepts(&self, login: &StoredLogin) -> bool {
        let token = login.access_token();
        token.is_some() && token != self.refused_token
    }
}
