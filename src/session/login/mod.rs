//! OAuth 2.1. rmcp does discovery, registration, PKCE and tokens; we decide when, ask the operator,
//! and keep the result.

mod browser;
mod callback;
mod store;
mod traffic;

use std::sync::{Arc, Mutex};

use chrono::{DateTime, Utc};
use rmcp::transport::auth::{
    AuthError, AuthorizationManager, AuthorizationMetadata, AuthorizationRequest,
    AuthorizationSession, CredentialStore, InMemoryCredentialStore, OAuthClientConfig,
    WWWAuthenticateParams,
};
use serde_json::Value;
use url::Url;

pub use browser::open_address;
pub use callback::LoginPrompt;
pub use store::forget_logins;

use self::callback::Callback;
use self::store::StoredLogin;
use self::traffic::Traffic;
use super::failure::excerpt;
use super::link::Tap;
use super::{Connector, Endpoint, Failure, Target, lock};
use crate::i18n::Message;
use crate::msg;
use crate::wire::Http;

/// For one request: a first login, and one with a wider scope.
const MOST_LOGINS: usize = 2;
const MOST_CHALLENGES: usize = 5;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum LoginState {
    /// The server has not asked for a login.
    #[default]
    NotAsked,
    /// It has, and we have none.
    Needed,
    LoggedIn {
        issuer: String,
        client_id: String,
        scopes: Vec<String>,
        expires: Option<DateTime<Utc>>,
        /// Why it will not outlive this run, if it was meant to.
        unsaved: Option<Message>,
    },
}

/// A refusal that a login may lift.
pub(super) struct Challenge {
    header: Option<String>,
    /// The scopes that were lacking, where that is the complaint.
    lacking: Option<String>,
    refused_token: Option<String>,
}

/// What one request has tried so far, so that it tries nothing twice.
#[derive(Default)]
pub(super) struct Attempts {
    challenges: usize,
    refreshed: bool,
    logins: usize,
}

/// The login that all of a connector's connections share.
#[derive(Default)]
pub(super) struct Login {
    /// Held for a whole login, so that requests refused together prompt once.
    active: tokio::sync::Mutex<Option<Active>>,
    state: Mutex<LoginState>,
}

struct Active {
    manager: AuthorizationManager,
    credentials: InMemoryCredentialStore,
    issuer: String,
    /// The secret that registration gave us. One from the operator is never stored.
    registered_secret: Option<String>,
    /// The last access token seen, which tells when rmcp has refreshed it.
    token: Option<String>,
}

impl Challenge {
    pub fn of(reply: &Http, refused_token: Option<String>) -> Option<Self> {
        let offered = reply
            .headers
            .iter()
            .filter(|(name, _)| name == "www-authenticate");
        let offered: Vec<_> = offered.map(|(_, value)| value.as_str()).collect();
        let header = (!offered.is_empty()).then(|| offered.join(", "));
        let is_bearer = header
            .as_ref()
            .is_none_or(|it| it.to_ascii_lowercase().contains("bearer"));
        let lacking = match reply.status? {
            401 if is_bearer => None,
            403 => {
                let said = WWWAuthenticateParams::parse(header.as_ref()?, &reply.url.parse().ok()?);
                Some(
                    said.is_insufficient_scope()
                        .then_some(said.scope)?
                        .unwrap_or_default(),
                )
            }
            _ => return None,
        };
        Some(Self {
            header,
            lacking,
            refused_token,
        })
    }
}

impl Login {
    pub fn state(&self) -> LoginState {
        lock(&self.state).clone()
    }

    /// The access token, refreshed if it is about to expire.
    pub async fn token(&self, connector: &Connector) -> Option<String> {
        let mut active = self.active.lock().await;
        self.current_token(connector, active.as_mut()?).await
    }

    pub async fn forget(&self) {
        *self.active.lock().await = None;
        *lock(&self.state) = LoginState::NotAsked;
    }

    /// Gets a token that is worth trying: a stored one, a refreshed one, or a new one. `refusal` is
    /// the failure where OAuth turns out not to be what the server wants.
    pub async fn meet(
        &self,
        connector: &Connector,
        tap: &Tap,
        challenge: &Challenge,
        attempts: &mut Attempts,
        refusal: Failure,
    ) -> Result<(), Failure> {
        attempts.challenges += 1;
        if attempts.challenges > MOST_CHALLENGES || attempts.logins >= MOST_LOGINS {
            return Err(Failure::LoginFailed(msg!(
                "login-still-refused",
                cause = refusal.message()
            )));
        }
        let Target::Http(endpoint) = connector.target() else {
            return Err(refusal);
        };
        let _pause = connector.clock.pause();
        let mut active = self.active.lock().await;
        if let Some(active) = active.as_mut() {
            let token = self.current_token(connector, active).await;
            if token.is_some() && token != challenge.refused_token {
                return Ok(());
            }
        }
        if challenge.lacking.is_none() {
            *lock(&self.state) = LoginState::Needed;
        }

        // The server may have moved to another issuer, so discovery is never skipped.
        let traffic = Arc::new(Traffic::new(endpoint, tap));
        let manager =
            AuthorizationManager::new_with_oauth_http_client(endpoint.address(), traffic.clone());
        let mut manager = manager.await.map_err(failed)?;
        let found = manager
            .resolve_metadata_from_challenge(challenge.header.as_deref())
            .await;
        let found = found.map_err(failed)?;
        let issuer = issuer_of(&found.metadata);
        let credentials = InMemoryCredentialStore::new();
        manager.set_credential_store(credentials.clone());
        manager.set_metadata(found.metadata);
        let mut next = Active {
            manager,
            credentials,
            issuer,
            registered_secret: None,
            token: None,
        };

        let earlier = match active
            .as_ref()
            .filter(|active| active.issuer == next.issuer)
        {
            Some(active) => active.stored(endpoint).await,
            None => stored_login(connector, endpoint, &next.issuer)?,
        };
        let mut scopes = endpoint.oauth.scopes.clone();
        if let Some(earlier) = earlier {
            if let Some(lacking) = &challenge.lacking {
                scopes.extend(earlier.credentials.granted_scopes.iter().cloned());
                scopes.extend(lacking.split_whitespace().map(str::to_owned));
            }
            if next.resume(earlier, endpoint, challenge, attempts).await {
                self.current_token(connector, active.insert(next)).await;
                return Ok(());
            }
        }

        let is_oauth = found.source.is_discovered();
        attempts.logins += 1;
        let Some(prompts) = &connector.prompts else {
            return Err(if is_oauth {
                Failure::LoginNeeded
            } else {
                refusal
            });
        };
        let callback = Callback::listen(endpoint.oauth.callback_port).await?;
        let request = authorization_request(endpoint, callback.address(), scopes);
        let session = match AuthorizationSession::new(next.manager, request).await {
            Ok(session) => session,
            Err(_) if !is_oauth => return Err(refusal),
            Err((_, error)) => return Err(failed(error)),
        };
        let returned = callback
            .wait(session.get_authorization_url(), prompts)
            .await?;
        session
            .handle_callback_url(returned.as_str())
            .await
            .map_err(failed)?;
        next.manager = session.auth_manager;
        next.registered_secret = traffic.registered_secret();
        self.current_token(connector, active.insert(next)).await;
        Ok(())
    }

    /// A token that is new to us is masked, saved and shown in the state.
    async fn current_token(&self, connector: &Connector, active: &mut Active) -> Option<String> {
        let token = active.manager.get_access_token().await.ok()?;
        let Target::Http(endpoint) = connector.target() else {
            return None;
        };
        if active.token.replace(token.clone()).as_ref() != Some(&token) {
            connector.log().masker().remember(&token);
            let login = active.stored(endpoint).await?;
            let folder = connector.options().logins.as_deref();
            let unsaved = folder.and_then(|it| store::save(it, &active.issuer, &login).err());
            *lock(&self.state) = LoginState::LoggedIn {
                issuer: active.issuer.clone(),
                expires: login.expires(),
                client_id: login.credentials.client_id,
                scopes: login.credentials.granted_scopes,
                unsaved,
            };
        }
        Some(token)
    }
}

impl Active {
    async fn stored(&self, endpoint: &Endpoint) -> Option<StoredLogin> {
        Some(StoredLogin {
            resource: endpoint.address().into(),
            client_secret: self.registered_secret.clone(),
            credentials: self.credentials.load().await.ok()??,
        })
    }

    /// Takes up an earlier login. False unless it yields a token that was not just refused.
    async fn resume(
        &mut self,
        earlier: StoredLogin,
        endpoint: &Endpoint,
        challenge: &Challenge,
        attempts: &mut Attempts,
    ) -> bool {
        let mut client = OAuthClientConfig::new(&earlier.credentials.client_id, endpoint.address());
        client.client_secret = earlier
            .client_secret
            .clone()
            .or(endpoint.oauth.client_secret.clone());
        self.registered_secret = earlier.client_secret;
        let is_ready = self.manager.configure_client(client).is_ok()
            && self.credentials.save(earlier.credentials).await.is_ok();
        match self
            .manager
            .get_access_token()
            .await
            .ok()
            .filter(|_| is_ready)
        {
            None => false,
            token if token != challenge.refused_token => true,
            _ if challenge.lacking.is_some() || attempts.refreshed => false,
            _ => {
                attempts.refreshed = true;
                self.manager.refresh_token().await.is_ok()
            }
        }
    }
}

/// One made under another client id than the operator now gives is not theirs to use.
fn stored_login(
    connector: &Connector,
    endpoint: &Endpoint,
    issuer: &str,
) -> Result<Option<StoredLogin>, Failure> {
    let Some(folder) = &connector.options().logins else {
        return Ok(None);
    };
    let login = store::load(folder, issuer, &endpoint.address()).map_err(Failure::Settings)?;
    let wanted = endpoint.oauth.client_id.as_ref();
    Ok(login.filter(|login| wanted.is_none_or(|id| *id == login.credentials.client_id)))
}

fn authorization_request(
    endpoint: &Endpoint,
    back_to: &Url,
    mut scopes: Vec<String>,
) -> AuthorizationRequest {
    scopes.sort();
    scopes.dedup();
    let mut request = AuthorizationRequest::new(back_to.as_str())
        .with_client_name(env!("CARGO_PKG_NAME"))
        .with_initial_scope_selection()
        .with_scopes(scopes);
    request.client_id.clone_from(&endpoint.oauth.client_id);
    request
        .client_secret
        .clone_from(&endpoint.oauth.client_secret);
    request
        .client_metadata_url
        .clone_from(&endpoint.oauth.metadata_url);
    request
}

fn issuer_of(metadata: &AuthorizationMetadata) -> String {
    metadata
        .issuer
        .as_ref()
        .unwrap_or(&metadata.token_endpoint)
        .clone()
}

/// rmcp words its errors in English, so the stage is said in ours and its words come as detail.
fn failed(error: AuthError) -> Failure {
    let detail = excerpt(error.to_string().as_bytes());
    Failure::LoginFailed(match error {
        AuthError::PkceUnsupported => msg!("login-no-pkce"),
        AuthError::RegistrationFailed(_) => msg!("login-registration", detail = detail),
        AuthError::TokenExchangeFailed(_) => msg!("login-token", detail = detail),
        AuthError::AuthorizationServerMismatch { .. }
        | AuthError::AuthorizationServerMissingIssuer { .. } => {
            msg!("login-wrong-issuer", detail = detail)
        }
        _ => msg!("login-discovery", detail = detail),
    })
}

/// The members of a token or registration reply that are credentials.
fn secrets_in(reply: &Value) -> impl Iterator<Item = &str> {
    let members = ["access_token", "refresh_token", "id_token", "client_secret"];
    members
        .into_iter()
        .filter_map(|member| reply[member].as_str())
}
