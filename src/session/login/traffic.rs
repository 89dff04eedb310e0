//! rmcp's OAuth requests, sent through our client so that they use its TLS and proxy, and are logged.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use rmcp::transport::auth::{
    OAuthAddressPolicy, OAuthHttpClient, OAuthHttpClientError, OAuthHttpClientFuture,
    OAuthHttpRedirectPolicy, OAuthHttpRequest,
};
use url::Url;

use super::secrets_in;
use crate::i18n::Locales;
use crate::msg;
use crate::session::link::{Sending, Tap, Web};
use crate::session::target::is_loopback;
use crate::session::{Endpoint, Failure, lock};
use crate::wire::{Purpose, mask_address};

const PATIENCE: Duration = Duration::from_secs(30);
const PROXY_VARIABLES: [&str; 6] = [
    "HTTPS_PROXY",
    "https_proxy",
    "HTTP_PROXY",
    "http_proxy",
    "ALL_PROXY",
    "all_proxy",
];

pub(super) struct Traffic {
    web: Web,
    tap: Tap,
    server: Url,
    registered_secret: Mutex<Option<String>>,
}

impl Traffic {
    pub fn new(endpoint: &Endpoint, tap: &Tap) -> Self {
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
            tap: tap.clone(),
            server: endpoint.url.clone(),
            registered_secret: Mutex::default(),
        }
    }

    /// rmcp uses the secret of a client that it registered, but does not hand it over.
    pub fn registered_secret(&self) -> Option<String> {
        lock(&self.registered_secret).clone()
    }

    /// A server's metadata must not steer us to this machine's own services, nor a token onto an
    /// unencrypted network.
    fn allows(&self, url: &Url) -> bool {
        let is_safe = match is_loopback(url) {
            true => is_loopback(&self.server),
            false => url.scheme() == "https",
        };
        url.origin() == self.server.origin()
            || (is_safe && OAuthAddressPolicy::new(&self.server).allows_url(url))
    }

    async fn send(&self, asked: OAuthHttpRequest) -> Result<http::Response<Vec<u8>>, Failure> {
        let (head, body) = asked.request.into_parts();
        let address = head.uri.to_string();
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
        let mut reply = match asked.redirect_policy {
            OAuthHttpRedirectPolicy::Follow => self.web.send(&self.tap, sending).await?,
            _ => self.web.send_once(&self.tap, &sending).await?,
        };
        let frame = reply.log_document(&self.tap).await;
        let json = frame.json().unwrap_or_default();
        secrets_in(&json).for_each(|secret| self.tap.log.masker().remember(secret));
        if let Some(secret) = json["client_secret"].as_str().filter(|it| !it.is_empty()) {
            *lock(&self.registered_secret) = Some(secret.to_owned());
        }
        let mut response = http::Response::new(frame.bytes.clone());
        *response.status_mut() = reply.response.status();
        response.headers_mut().clone_from(reply.response.headers());
        Ok(response)
    }
}

impl OAuthHttpClient for Traffic {
    fn execute(&self, request: OAuthHttpRequest) -> OAuthHttpClientFuture<'_> {
        Box::pin(async move {
            let sent = tokio::time::timeout(PATIENCE, self.send(request)).await;
            sent.unwrap_or(Err(Failure::TimedOut(PATIENCE)))
                .map_err(|failure| {
                    // It ends up inside rmcp's own English sentence.
                    OAuthHttpClientError::from(
                        Locales::built_in().english().say(&failure.message()),
                    )
                })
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
