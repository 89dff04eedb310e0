//! The HTTP client that every part of the program starts from.

use std::time::Duration;

use chrono::{DateTime, Utc};
use reqwest::{Certificate, Client, ClientBuilder, Proxy};

use super::storage;
use super::target::Network;
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::wire::mask_address;

/// A client with the system's roots, the given authorities, and the given or the usual proxy.
pub fn web_client(network: &Network) -> Result<ClientBuilder, Message> {
    // Installing the provider fails only when one is installed already.
    #[allow(
        deprecated,
        reason = "ring lacks post-quantum key exchange, but builds with no CMake"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let mut builder = Client::builder().user_agent(concat!(
        env!("CARGO_PKG_NAME"),
        "/",
        env!("CARGO_PKG_VERSION")
    ));
    for path in &network.ca_certs {
        let found = Certificate::from_pem_bundle(storage::read_text(path)?.as_bytes());
        let found = found.ok().filter(|certificates| !certificates.is_empty());
        builder = builder.tls_certs_merge(found.ok_or(msg!("session-bad-ca-cert", path = path))?);
    }
    if let Some(url) = &network.proxy {
        let is_usable = matches!(url.scheme(), "http" | "https");
        let proxy = Proxy::all(url.clone()).ok().filter(|_| is_usable);
        let address = mask_address(url.as_str());
        builder = builder.proxy(proxy.ok_or(msg!("session-bad-proxy", address = address))?);
    }
    Ok(builder)
}

/// How long a reply with these headers asks us to wait. `Retry-After` is a number of seconds or a date, and OpenAI adds
/// a finer header.
pub fn asked_wait<'a>(header: impl Fn(&str) -> Option<&'a str>) -> Option<Duration> {
    let text = |name| header(name).map(str::trim);
    let seconds = |text: &str| Duration::try_from_secs_f64(text.parse().ok()?).ok();
    let until = |text: &str| {
        let date = DateTime::parse_from_rfc2822(text).ok()?.to_utc();
        Some((date - Utc::now()).to_std().unwrap_or_default())
    };
    let finer = text("retry-after-ms").and_then(seconds).map(|it| it / 1000);
    finer.or_else(|| text("retry-after").and_then(|it| seconds(it).or_else(|| until(it))))
}
