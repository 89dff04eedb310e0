//! One authorization server, and the three ways of getting a token from it.

use std::sync::Arc;

use rmcp::transport::auth::{
    AuthError, AuthorizationManager, AuthorizationMetadata, AuthorizationRequest,
    AuthorizationSession, ClientCredentialsConfig, CredentialStore, InMemoryCredentialStore,
    OAuthClientConfig,
};
use serde_json::Value;
use tokio::sync::Mutex;
use url::Url;

use super::callback::Callback;
use super::client_authentication::{Method, RegisteredClient, with_parameter};
use super::store::{Scopes, StoredLogin};
use super::traffic::{LoginTraffic, Posted};
use super::{Challenge, LoginContext};
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::answer::{Failure, excerpt};
use crate::sources::session::logger::FrameLogger;
use crate::sources::session::login_prompt::parameter;
use crate::system::target::Endpoint;

pub(super) struct Authority {
    pub issuer: String,
    endpoint: Endpoint,
    metadata: AuthorizationMetadata,
    /// False where the server publishes nothing, and the addresses are those of 2025-03-26.
    is_discovered: bool,
    traffic: Arc<LoginTraffic>,
    /// `None` while rmcp holds the manager for a login in the browser.
    manager: Mutex<Option<AuthorizationManager>>,
    /// The store in which rmcp's manager reads and writes tokens.
    credentials: InMemoryCredentialStore,
}

pub(super) enum RefreshError {
    /// The refresh token is expired, revoked or already used.
    InvalidGrant,
    /// The server took the refresh token, which may now be spent, and its answer cannot be read.
    Unreadable(Message),
    /// Any other refusal, such as that of a server which has forgotten our registration.
    Refused(Message),
    /// Nothing was sent, as when the login is from another token endpoint.
    Unsuitable,
    /// The authorization server is down or busy. The login itself may work again in a moment.
    Outage(Failure),
}

impl Authority {
    pub async fn discover(
        endpoint: &Endpoint,
        logger: &FrameLogger,
        challenge: &Challenge,
    ) -> Result<Self, Failure> {
        let traffic = Arc::new(LoginTraffic::new(endpoint, logger));
        let failed = |error| failed(error, &traffic);
        let manager =
            AuthorizationManager::new_with_oauth_http_client(endpoint.address(), traffic.clone());
        let mut manager = manager.await.map_err(failed)?;
        let found = manager.resolve_metadata_from_challenge(challenge.header.as_deref());
        let found = found.await.map_err(failed)?;
        let is_discovered = found.source.is_discovered();
        if let Some(outage) = traffic.take_outage().filter(|_| !is_discovered) {
            return Err(outage);
        }
        let (metadata, credentials) = (found.metadata, InMemoryCredentialStore::new());
        manager.set_credential_store(credentials.clone());
        manager.set_metadata(metadata.clone());
        Ok(Self {
            issuer: (metadata.issuer.clone()).unwrap_or_else(|| metadata.token_endpoint.clone()),
            endpoint: endpoint.clone(),
            metadata,
            is_discovered,
            traffic,
            manager: Mutex::new(Some(manager)),
            credentials,
        })
    }

    pub fn uses_client_credentials(&self) -> bool {
        self.endpoint.oauth.uses_client_credentials
    }

    pub fn is_meant(&self, login: &StoredLogin) -> bool {
        login.is_for(&self.endpoint)
    }

    /// The authorization code grant. `refusal` is the failure where the server has no OAuth at all.
    pub async fn authorize(
        &self,
        context: LoginContext<'_>,
        scopes: Scopes,
        refusal: Failure,
    ) -> Result<StoredLogin, Failure> {
        let oauth = &self.endpoint.oauth;
        let mut methods = self
            .metadata
            .code_challenge_methods_supported
            .iter()
            .flatten();
        if self.is_discovered && !methods.any(|method| method == "S256") {
            return Err(Failure::LoginRefused {
                cause: msg!("login-no-pkce", issuer = &self.issuer),
                advice: msg!("login-try-pkce"),
            });
        }
        let prompts = match context.prompts {
            Some(prompts) => prompts,
            None if self.is_discovered => return Err(Failure::LoginNeeded),
            None => return Err(refusal),
        };
        let callback = Callback::listen(oauth).await?;
        let mut request = AuthorizationRequest::new(callback.address().as_str())
            .with_client_name(env!("CARGO_PKG_NAME"))
            .with_initial_scope_selection()
            .with_scopes(scopes.iter());
        request.client_id.clone_from(&oauth.client_id);
        request.client_secret.clone_from(&oauth.client_secret);
        request.client_metadata_url.clone_from(&oauth.metadata_url);
        let mut slot = self.manager.lock().await;
        let manager = slot.take().ok_or(Failure::LoginNeeded)?;
        let session = match AuthorizationSession::new(manager, request).await {
            Ok(session) => session,
            Err(_) if !self.is_discovered => return Err(refusal),
            Err((_, error)) => return Err(failed(error, &self.traffic)),
        };
        let address = Url::parse(session.get_authorization_url());
        let mut address = address.map_err(|error| failed(error.into(), &self.traffic))?;
        if let Some(resource) = &oauth.resource {
            let query = address.query().unwrap_or_default().as_bytes();
            address.set_query(Some(&with_parameter(query, "resource", Some(resource))));
        }
        let registration = self.traffic.registration();
        let client_id = parameter(&address, "client_id").unwrap_or_default();
        self.authenticate_as(client_id, registration.secret.clone(), registration.method)?;

        let returned = callback.wait(address, prompts).await?;
        self.check_response(&returned)?;
        let exchanged = session.handle_callback_url(returned.as_str()).await;
        *slot = Some(session.auth_manager);
        exchanged.map_err(|error| failed(error, &self.traffic))?;
        // If the operator named no scope, none is stored,
        // so a wider login that the server demands replaces the earlier one.
        let asked_scopes = match oauth.scopes.is_empty() {
            true => Scopes::default(),
            false => scopes,
        };
        let has_proof = oauth.client_secret.is_some() || oauth.client_key.is_some();
        Ok(StoredLogin {
            has_given_client: oauth.client_id.is_some(),
            needs_given_secret: oauth.client_id.is_some() && has_proof,
            client_secret: registration.secret,
            authentication: registration.method,
            ..self.latest_login(asked_scopes).await?
        })
    }

    pub async fn refresh(&self, login: &StoredLogin) -> Result<StoredLogin, RefreshError> {
        let client_id = login.credentials.client_id.clone();
        let mut slot = self.manager.lock().await;
        let manager = slot.as_mut().ok_or(RefreshError::Unsuitable)?;
        let client = OAuthClientConfig::new(&client_id, self.endpoint.address());
        self.authenticate_as(client_id, login.client_secret.clone(), login.authentication)
            .map_err(RefreshError::Outage)?;
        let refreshed = async {
            manager.configure_client(client)?;
            self.credentials.save(login.credentials.clone()).await?;
            manager.refresh_token().await?;
            self.credentials.load().await
        };
        let (refreshed, address) = (
            refreshed.await,
            self.traffic.masked(&self.metadata.token_endpoint),
        );
        let refused = |cause: Message| {
            RefreshError::Refused(msg!("login-not-renewed", address = &address, cause = cause))
        };
        match (
            refreshed,
            self.traffic.take_outage(),
            self.traffic.take_last_post(),
        ) {
            (Ok(Some(credentials)), ..) => Ok(StoredLogin {
                credentials,
                ..login.clone()
            }),
            (_, _, Some(Posted::Accepted(status))) => {
                let status = status.to_string();
                Err(RefreshError::Unreadable(msg!(
                    "login-renewal-unreadable",
                    address = &address,
                    status = status
                )))
            }
            (_, Some(outage), _) => Err(RefreshError::Outage(outage)),
            (Err(AuthError::TokenRefreshRejected(_)), ..) => Err(RefreshError::InvalidGrant),
            (_, _, Some(Posted::Refused(refusal))) => Err(refused(refusal.message())),
            (Err(AuthError::TokenRefreshFailed(detail)), ..) => {
                Err(refused(Message::verbatim(self.traffic.masked(&detail))))
            }
            _ => Err(RefreshError::Unsuitable),
        }
    }

    /// The client credentials grant, which needs no person.
    pub async fn client_credentials(&self, scopes: Scopes) -> Result<StoredLogin, Failure> {
        let oauth = &self.endpoint.oauth;
        let client_id = oauth.client_id.clone().unwrap_or_default();
        self.authenticate_as(client_id.clone(), None, None)?;
        let mut slot = self.manager.lock().await;
        let manager = slot.as_mut().ok_or(Failure::LoginNeeded)?;
        let mut wanted = Vec::from_iter(scopes.iter().cloned());
        if wanted.is_empty() {
            wanted = manager.select_initial_scopes(&[]).await;
            // This grant has no refresh token.
            wanted.retain(|scope| scope != "offline_access");
        }
        let published = self.traffic.published_resource();
        let config = ClientCredentialsConfig::ClientSecret {
            client_id,
            // `LoginTraffic` adds the secret or the assertion, in the way that the server takes it.
            client_secret: String::new(),
            scopes: wanted.clone(),
            resource: published.or(Some(self.endpoint.address().into())),
        };
        let exchanged = async {
            manager.configure_client_credentials(&config)?;
            manager.exchange_client_credentials(&config).await
        };
        if let Err(error) = exchanged.await {
            return Err(match failed(error, &self.traffic) {
                Failure::LoginFailed(cause) => Failure::LoginRefused {
                    cause,
                    advice: msg!("login-try-client-credentials"),
                },
                outage => outage,
            });
        }
        let mut login = self.latest_login(scopes).await?;
        if login.credentials.granted_scopes.is_empty() {
            login.credentials.granted_scopes = wanted;
        }
        Ok(login)
    }

    fn authenticate_as(
        &self,
        id: String,
        registered_secret: Option<String>,
        registered_method: Option<Method>,
    ) -> Result<(), Failure> {
        let offered =
            (self.metadata.additional_fields).get("token_endpoint_auth_methods_supported");
        let client =
            RegisteredClient::new(id, registered_secret, &self.endpoint.oauth, &self.issuer);
        let client = client.map_err(Failure::Settings)?;
        let client = client.choosing(registered_method, offered.unwrap_or(&Value::Null));
        self.traffic.authenticate_as(client);
        Ok(())
    }

    async fn latest_login(&self, asked_scopes: Scopes) -> Result<StoredLogin, Failure> {
        let credentials = self.credentials.load().await.ok().flatten();
        Ok(StoredLogin {
            resource: self.endpoint.address().into(),
            audience: self.endpoint.oauth.resource.clone(),
            asked_scopes,
            client_secret: None,
            authentication: None,
            has_given_client: false,
            needs_given_secret: false,
            credentials: credentials.ok_or(Failure::LoginNeeded)?,
        })
    }

    /// Checks the issuer of the browser's answer (RFC 9207). An error from another issuer is distrusted, as a code is.
    fn check_response(&self, returned: &Url) -> Result<(), Failure> {
        let fields = &self.metadata.additional_fields;
        let promise = fields.get("authorization_response_iss_parameter_supported");
        let expected = &self.issuer;
        let cause = match (parameter(returned, "iss"), parameter(returned, "error")) {
            (Some(named), _) if Some(&named) != self.metadata.issuer.as_ref() => {
                msg!("login-other-issuer", named = named, expected = expected)
            }
            (None, _) if promise == Some(&Value::Bool(true)) => {
                msg!("login-no-issuer", expected = expected)
            }
            (_, Some(error)) => {
                let said = [Some(error), parameter(returned, "error_description")];
                let said = Vec::from_iter(said.into_iter().flatten());
                return Err(Failure::LoginFailed(msg!("login-denied", said = said)));
            }
            (_, None) => return Ok(()),
        };
        let advice = msg!("login-try-issuer");
        Err(Failure::LoginRefused { cause, advice })
    }
}

/// rmcp's errors are in English only, so our own message names the stage, and quotes rmcp's as a detail.
fn failed(error: AuthError, traffic: &LoginTraffic) -> Failure {
    let detail = excerpt(traffic.masked(&error.to_string()).as_bytes());
    let cause = match error {
        AuthError::RegistrationFailed(_) => msg!("login-registration", detail = detail),
        AuthError::TokenExchangeFailed(_) | AuthError::ClientCredentialsError(_) => {
            msg!("login-token", detail = detail)
        }
        AuthError::AuthorizationServerMismatch { .. }
        | AuthError::AuthorizationServerMissingIssuer { .. } => {
            msg!("login-wrong-issuer", detail = detail)
        }
        _ => msg!("login-discovery", detail = detail),
    };
    traffic.take_outage().unwrap_or(Failure::LoginFailed(cause))
}
