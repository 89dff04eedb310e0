//! OAuth 2.1. rmcp does discovery, registration, PKCE and tokens; we decide when, ask the operator,
//! and keep the result.

mod assertion;
mod authority;
mod browser;
mod callback;
mod challenge;
mod client_authentication;
mod logout;
mod renewal;
mod store;
mod traffic;

use std::sync::{Arc, Mutex};

use chrono::{DateTime, Utc};

pub use browser::open_address;
pub(super) use challenge::{Attempts, Challenge};
pub use logout::{LoggedOut, log_out};

use self::authority::Authority;
use self::renewal::{Grant, Renewal, Renewed};
use self::store::{Scopes, StoredLogin};
use super::clock::Clock;
use super::events::Outbox;
use super::logger::FrameLogger;
use super::{Options, lock};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::answer::Failure;
use crate::protocol::wire::WireLog;
use crate::system::target::{Endpoint, Target};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum LoginState {
    /// The server has not asked for a login.
    #[default]
    NotAsked,
    /// The server has asked for a login, and we have none.
    Needed,
    LoggedIn {
        issuer: String,
        client_id: String,
        scopes: Vec<String>,
        expires: Option<DateTime<Utc>>,
        /// Why the login could not be stored, if it was meant to outlive this run.
        unsaved: Option<Message>,
    },
}

/// What a login needs of the connector that it serves.
#[derive(Clone, Copy)]
pub(super) struct LoginContext<'a> {
    pub target: &'a Target,
    pub options: &'a Options,
    pub log: &'a WireLog,
    pub clock: &'a Clock,
    /// Where prompts go, if anybody acts on them.
    pub prompts: Option<&'a Outbox>,
}

/// The login that all of a connector's connections share.
#[derive(Default)]
pub(super) struct Login {
    /// Held for a whole login, so that requests refused together prompt once.
    held: tokio::sync::Mutex<Held>,
    state: Mutex<LoginState>,
}

#[derive(Default)]
struct Held {
    grant: Option<Grant>,
    /// The access token of the last login that could not be renewed, which is not tried again.
    dead_token: Option<String>,
    /// Why that login could not be renewed. `None` if it simply ran out.
    renewal_failure: Option<Message>,
}

impl Login {
    pub fn state(&self) -> LoginState {
        lock(&self.state).clone()
    }

    /// The access token, renewed if it is about to expire.
    pub async fn token(&self, context: LoginContext<'_>) -> Result<Option<String>, Failure> {
        let mut held = self.held.lock().await;
        match held.grant.clone() {
            Some(grant) if grant.login.is_fresh() => Ok(grant.login.access_token()),
            Some(grant) => {
                let renewal = Renewal {
                    refused_token: None,
                    may_refresh: true,
                };
                self.take_up(context, &mut held, grant, renewal).await
            }
            None => Ok(None),
        }
    }

    /// Gets a token that is worth trying: a stored one, a refreshed one, or a new one. `refusal` is
    /// the failure where OAuth turns out not to be what the server wants.
    pub async fn meet(
        &self,
        context: LoginContext<'_>,
        logger: &FrameLogger,
        challenge: &Challenge,
        attempts: &mut Attempts,
        refusal: Failure,
    ) -> Result<(), Failure> {
        if !attempts.allow_another() {
            let cause = msg!("login-still-refused", cause = refusal.message());
            return Err(Failure::LoginFailed(cause));
        }
        let Target::Http(endpoint) = context.target else {
            return Err(refusal);
        };
        let _pause = context.clock.pause();
        let mut held = self.held.lock().await;
        let is_newer = |it: &Grant| it.login.access_token() != challenge.refused_token;
        if held.grant.as_ref().is_some_and(is_newer) {
            return Ok(());
        }
        if challenge.lacking.is_none() {
            *lock(&self.state) = LoginState::Needed;
        }

        // The server may have moved to another issuer, so discovery is never skipped.
        let authority = Arc::new(Authority::discover(endpoint, logger, challenge).await?);
        let earlier = (held.grant.clone()).filter(|it| it.authority.issuer == authority.issuer);
        let mut scopes = Scopes::new(&endpoint.oauth.scopes);
        if let Some(lacking) = &challenge.lacking {
            let granted = (earlier.iter()).flat_map(|it| &it.login.credentials.granted_scopes);
            scopes = Scopes::new(scopes.iter().chain(granted).chain([lacking]));
        }
        if endpoint.oauth.uses_client_credentials {
            attempts.logins += 1;
            let login = authority.client_credentials(scopes).await?;
            self.adopt(context, &mut held, Grant::in_memory(authority, login));
            return Ok(());
        }

        let known = match earlier.filter(|_| challenge.lacking.is_none()) {
            Some(earlier) => Some(earlier),
            None => stored_grant(context, endpoint, &authority, &scopes)?,
        };
        if let Some(known) = known.filter(|it| it.login.access_token() != held.dead_token) {
            let is_refused = !is_newer(&known);
            let renewal = Renewal {
                refused_token: challenge.refused_token.clone(),
                // A refresh brings no wider scope.
                may_refresh: !is_refused || (challenge.lacking.is_none() && !attempts.refreshed),
            };
            attempts.refreshed |= is_refused;
            if !(is_refused && challenge.lacking.is_some())
                && (self.take_up(context, &mut held, known, renewal).await?).is_some()
            {
                return Ok(());
            }
        }

        attempts.logins += 1;
        let authorized = authority.authorize(context, scopes, refusal).await;
        let login =
            authorized.map_err(|failure| match (failure, held.renewal_failure.clone()) {
                (Failure::LoginNeeded, Some(cause)) => Failure::LoginRefused {
                    cause,
                    advice: msg!("login-try-anew"),
                },
                (failure, _) => failure,
            })?;
        let grant = Grant::saved(authority, login, context.options.logins.clone()).await;
        self.adopt(context, &mut held, grant);
        Ok(())
    }

    /// Forgets the login here and on disk, and revokes its tokens.
    pub async fn log_out(&self, context: LoginContext<'_>) -> Result<LoggedOut, Message> {
        let grant = std::mem::take(&mut *self.held.lock().await).grant;
        *lock(&self.state) = LoginState::NotAsked;
        let Target::Http(endpoint) = context.target else {
            return Ok(LoggedOut::default());
        };
        let mut done = match &context.options.logins {
            Some(folder) => log_out(folder, Some(endpoint), context.log).await?,
            None => LoggedOut::default(),
        };
        if let Some(grant) = grant.filter(|grant| grant.folder.is_none()) {
            let issuer = &grant.authority.issuer;
            done.revoke(issuer, &grant.login, endpoint, context.log)
                .await;
        }
        Ok(done)
    }

    /// Makes a grant the active one, renewed if need be. `None` where it is of no more use.
    async fn take_up(
        &self,
        context: LoginContext<'_>,
        held: &mut Held,
        grant: Grant,
        renewal: Renewal,
    ) -> Result<Option<String>, Failure> {
        let token = grant.login.access_token();
        let renewed = match grant.renewed(renewal).await? {
            Renewed::Usable(renewed) => *renewed,
            Renewed::Ended(cause) => {
                (held.grant, held.dead_token, held.renewal_failure) = (None, token, cause);
                *lock(&self.state) = LoginState::Needed;
                return Ok(None);
            }
        };
        let token = renewed.login.access_token();
        self.adopt(context, held, renewed);
        Ok(token)
    }

    fn adopt(&self, context: LoginContext<'_>, held: &mut Held, grant: Grant) {
        let login = &grant.login;
        (login.secrets()).for_each(|secret| context.log.masker().remember(&secret));
        *lock(&self.state) = LoginState::LoggedIn {
            issuer: grant.authority.issuer.clone(),
            client_id: login.credentials.client_id.clone(),
            scopes: login.credentials.granted_scopes.clone(),
            expires: login.expires(),
            unsaved: grant.unsaved.clone(),
        };
        (held.grant, held.renewal_failure) = (Some(grant), None);
    }
}

/// The stored login that suits what the operator asks for now.
fn stored_grant(
    context: LoginContext<'_>,
    endpoint: &Endpoint,
    authority: &Arc<Authority>,
    scopes: &Scopes,
) -> Result<Option<Grant>, Failure> {
    let Some(folder) = &context.options.logins else {
        return Ok(None);
    };
    let mut logins = store::load(folder, &authority.issuer).map_err(Failure::Settings)?;
    logins.retain(|login| login.is_for(endpoint));
    let suits = |login: &&StoredLogin| scopes.is_empty() || login.was_granted(scopes);
    let asked = logins.iter().filter(|login| login.asked_scopes == *scopes);
    // With no client named, the login that was made with none comes first.
    let asked = asked.min_by_key(|login| login.has_given_client);
    let login = asked.or(logins.iter().rfind(suits)).cloned();
    Ok(login.map(|login| Grant {
        folder: Some(folder.clone()),
        ..Grant::in_memory(Arc::clone(authority), login)
    }))
}
