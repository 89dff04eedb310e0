//! rmcp's OAuth requests, sent through our client so that they use its TLS and proxy, and are logged.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use rmcp::transport::auth::{
    OAuthAddressPolicy, OAuthHttpClient, OAuthHttpClientError, OAuthHttpClientFuture,
    OAuthHttpRedirectPolicy, OAuthHttpRequest,
};
use serde_json::Value;
use url::Url;

use super::client_authentication::{Method, RegisteredClient, with_parameter};
use crate::base::i18n::Locales;
use crate::msg;
use crate::protocol::answer::{Failure, Step, excerpt};
use crate::protocol::wire::{Purpose, mask_address};
use crate::sources::session::lock;
use crate::sources::session::logger::FrameLogger;
use crate::sources::session::web::{Sending, Web};
use crate::system::target::{Endpoint, is_loopback};

pub(super) const PATIENCE: Duration = Duration::from_secs(30);
const PROXY_VARIABLES: [&str; 6] = [
    "HTTPS_PROXY",
    "https_proxy",
    "HTTP_PROXY",
    "http_proxy",
    "ALL_PROXY",
    "all_proxy",
];

pub(super) struct LoginTraffic {
    web: Web,
    logger: FrameLogger,
    server: Url,
    /// The resource indicator that the operator gave.
    given_resource: Option<String>,
    uses_client_credentials: bool,
    state: Mutex<LoginFacts>,
}

/// The facts of a login that rmcp learns but does not expose, or that it has no way to be given.
#[derive(Default)]
struct LoginFacts {
    client: Option<RegisteredClient>,
    registration: Registration,
    published_resource: Option<String>,
    outage: Option<Failure>,
    last_post: Option<Posted>,
}

/// How the authorization server answered a POST.
pub(super) enum Posted {
    /// The server gave this 2xx status, even if the body then proved unusable.
    Accepted(u16),
    Refused(Failure),
}

#[derive(Clone, Default)]
pub(super) struct Registration {
    pub secret: Option<String>,
    pub method: Option<Method>,
}

impl LoginTraffic {
    pub fn new(endpoint: &Endpoint, logger: &FrameLogger) -> Self {
        let proxies = PROXY_VARIABLES
            .iter()
            .filter_map(|name| std::env::var(name).ok()?.parse().ok());
        let chosen = proxies
            .chain(endpoint.network.proxy.clone())
            .chain([endpoint.url.clone()]);
        let resolver = Guard {
            // A private name is reached over https only, where its certificate vouches for it.
            policy: OAuthAddressPolicy::new(&endpoint.url).allowing_private_addresses(),
            chosen: chosen
                .filter_map(|url: Url| url.host_str().map(str::to_owned))
                .collect(),
        };
        Self {
            web: Web::new(endpoint.network.clone()).resolving_with(Arc::new(resolver)),
            logger: logger.clone(),
            server: endpoint.url.clone(),
            given_resource: endpoint.oauth.resource.clone(),
            uses_client_credentials: endpoint.oauth.uses_client_credentials,
            state: Mutex::default(),
        }
    }

    /// Every form that is posted from now on carries this client's credentials.
    pub fn authenticate_as(&self, client: RegisteredClient) {
        let mut state = lock(&self.state);
        (state.client, state.outage, state.last_post) = (Some(client), None, None);
    }

    pub fn registration(&self) -> Registration {
        lock(&self.state).registration.clone()
    }

    /// The `resource` of the protected resource metadata.
    pub fn published_resource(&self) -> Option<String> {
        lock(&self.state).published_resource.clone()
    }

    /// The last request that failed because its server was down or busy, which no login would mend.
    pub fn take_outage(&self) -> Option<Failure> {
        lock(&self.state).outage.take()
    }

    pub fn take_last_post(&self) -> Option<Posted> {
        lock(&self.state).last_post.take()
    }

    pub fn masked(&self, text: &str) -> String {
        self.logger.log.masker().text(text).into_owned()
    }

    pub fn refusal(&self, reply: &http::Response<Vec<u8>>) -> Failure {
        Failure::Status {
            status: reply.status().as_u16(),
            body: excerpt(
                self.masked(&String::from_utf8_lossy(reply.body()))
                    .as_bytes(),
            ),
        }
    }

    /// Whether we may contact `url`. A server's metadata must not steer us to this machine's own services,
    /// nor send a token over an unencrypted network.
    fn allows(&self, url: &Url) -> bool {
        let is_safe = match is_loopback(url) {
            true => is_loopback(&self.server),
            false => url.scheme() == "https",
        };
        url.origin() == self.server.origin()
            || (is_safe && OAuthAddressPolicy::new(&self.server).allows_url(url))
    }

    pub async fn send(
        &self,
        request: http::Request<Vec<u8>>,
        follows_redirects: bool,
    ) -> Result<http::Response<Vec<u8>>, Failure> {
        let (address, is_post) = (
            request.uri().to_string(),
            request.method() == http::Method::POST,
        );
        let sent = tokio::time::timeout(PATIENCE, self.exchange(request, follows_redirects)).await;
        let sent = sent.unwrap_or(Err(Failure::TimedOut(PATIENCE)));
        let cause = match &sent {
            // A 500 is an outage only for a POST: some servers answer it at any unknown address, as in discovery.
            Ok(reply) => match reply.status().as_u16() {
                408 | 429 | 502..=504 => Some(self.refusal(reply)),
                500.. if is_post => Some(self.refusal(reply)),
                400.. if says_unavailable(reply.body()) => Some(self.refusal(reply)),
                _ => None,
            },
            Err(failure @ (Failure::Unreachable { .. } | Failure::TimedOut(_))) => {
                Some(failure.clone())
            }
            Err(_) => None,
        };
        if let Some(cause) = cause {
            let advice = match &cause {
                Failure::Unreachable { advice, .. } => advice.clone(),
                _ => msg!("login-try-later"),
            };
            let (address, cause) = (self.masked(&address), cause.message());
            lock(&self.state).outage = Some(Failure::Unreachable {
                step: Step::Login,
                cause: msg!("login-outage", address = address, cause = cause),
                advice,
            });
        }
        sent
    }

    async fn exchange(
        &self,
        request: http::Request<Vec<u8>>,
        follows_redirects: bool,
    ) -> Result<http::Response<Vec<u8>>, Failure> {
        let (head, body) = request.into_parts();
        let (address, is_post) = (head.uri.to_string(), head.method == http::Method::POST);
        let url = Url::parse(&address).ok().filter(|url| self.allows(url));
        let refused = || {
            Failure::Protocol(msg!(
                "login-unsafe-address",
                address = mask_address(&address)
            ))
        };
        let mut sending = Sending::bodiless(head.method, url.ok_or_else(refused)?, Purpose::Login);
        sending.headers = head.headers;
        sending.frame.bytes = body;
        self.amend_form(&mut sending)?;
        let mut reply = match follows_redirects {
            true => self.web.send(&self.logger, sending).await?,
            false => self.web.send_once(&self.logger, &sending).await?,
        };
        let status = reply.response.status();
        if is_post && status.is_success() {
            lock(&self.state).last_post = Some(Posted::Accepted(status.as_u16()));
        }
        let frame = reply.log_document(&self.logger).await;
        let mut json = frame.json().unwrap_or_default();
        self.learn(&json);
        let mut response = http::Response::new(frame.bytes.clone());
        // RFC 8414 lets a server for machines alone have no authorization endpoint, but rmcp requires one.
        let is_for_machines =
            json["token_endpoint"].is_string() && json["authorization_endpoint"].is_null();
        if self.uses_client_credentials && is_for_machines {
            json["authorization_endpoint"] = json["token_endpoint"].clone();
            *response.body_mut() = json.to_string().into_bytes();
        }
        // Some servers write the lifetime as a string, which rmcp refuses.
        if let Some(Ok(seconds)) = json["expires_in"].as_str().map(str::parse::<u64>) {
            json["expires_in"] = seconds.into();
            *response.body_mut() = json.to_string().into_bytes();
        }
        *response.status_mut() = status;
        if is_post && !status.is_success() {
            let refusal = self.refusal(&response);
            lock(&self.state).last_post = Some(Posted::Refused(refusal));
        }
        response.headers_mut().clone_from(reply.response.headers());
        Ok(response)
    }

    /// Gives a token or revocation request our credentials, and the operator's resource indicator.
    fn amend_form(&self, sending: &mut Sending) -> Result<(), Failure> {
        let content_type = sending.headers.get(http::header::CONTENT_TYPE);
        let is_form = content_type.is_some_and(|it| it == "application/x-www-form-urlencoded");
        let Some(client) = lock(&self.state).client.clone().filter(|_| is_form) else {
            return Ok(());
        };
        let (form, masker) = (&sending.frame.bytes, self.logger.log.masker());
        let authenticated = client.authenticate(form, &mut sending.headers, masker);
        let mut form = authenticated.map_err(Failure::Settings)?;
        if let Some(resource) =
            (self.given_resource.as_deref()).filter(|_| form.contains("grant_type="))
        {
            form = with_parameter(form.as_bytes(), "resource", Some(resource));
        }
        sending.frame.bytes = form.into_bytes();
        Ok(())
    }

    fn learn(&self, reply: &Value) {
        let text = |member: &str| reply[member].as_str().filter(|it| !it.is_empty());
        for member in ["access_token", "refresh_token", "id_token", "client_secret"] {
            text(member).inspect(|secret| self.logger.log.masker().remember(secret));
        }
        let mut state = lock(&self.state);
        if text("client_id").is_some() && text("access_token").is_none() {
            let method = reply["token_endpoint_auth_method"].clone();
            state.registration = Registration {
                secret: text("client_secret").map(str::to_owned),
                method: serde_json::from_value(method).ok(),
            };
        }
        if reply["authorization_servers"].is_array() {
            state.published_resource = text("resource").map(str::to_owned);
        }
    }
}

fn says_unavailable(body: &[u8]) -> bool {
    let body: Value = serde_json::from_slice(body).unwrap_or_default();
    body["error"] == "temporarily_unavailable" || body["error"] == "server_error"
}

impl OAuthHttpClient for LoginTraffic {
    fn execute(&self, request: OAuthHttpRequest) -> OAuthHttpClientFuture<'_> {
        Box::pin(async move {
            let follows = matches!(request.redirect_policy, OAuthHttpRedirectPolicy::Follow);
            let sent = self.send(request.request, follows).await;
            // The failure is worded in English, since it ends up inside rmcp's own English sentence.
            let in_english =
                |failure: Failure| Locales::built_in().english().say(&failure.message());
            sent.map_err(|failure| OAuthHttpClientError::from(in_english(failure)))
        })
    }
}

/// Resolves only to addresses that the policy allows, bar the hosts that the operator chose.
struct Guard {
    policy: OAuthAddressPolicy,
    chosen: Vec<String>,
}

impl Resolve for Guard {
    fn resolve(&self, name: Name) -> Resolving {
        let (policy, host) = (self.policy, name.as_str().to_owned());
        let is_chosen = self.chosen.contains(&host);
        Box::pin(async move {
            let found = tokio::net::lookup_host((host, 0)).await?;
            let allowed =
                |address: &SocketAddr| is_chosen || policy.allows_resolved_ip(address.ip());
            Ok(Box::new(found.filter(allowed).collect::<Vec<_>>().into_iter()) as Addrs)
        })
    }
}
