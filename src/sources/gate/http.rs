//! One kind of request: a bounded GET of some JSON, with no credentials.

use std::time::Duration;

use reqwest::StatusCode;
use reqwest::header::ACCEPT;
use serde_json::Value;

use crate::base::i18n::Message;
use crate::judge::rules::evidence::LookUp;
use crate::msg;
use crate::system::config::gate::WebAddress;
use crate::system::network::{asked_wait, web_client};
use crate::system::target::Network;

const LARGEST_REPLY: usize = 64 << 20;

pub struct GateClient {
    inner: Result<reqwest::Client, Message>,
    timeout: Duration,
}

impl GateClient {
    pub fn new(timeout: Duration) -> Self {
        Self {
            inner: web_client(&Network::default()).and_then(|it| it.build().map_err(cause)),
            timeout,
        }
    }

    /// `None` where the service says that there is no such thing. Each part of `path` is escaped,
    /// so a name from a project cannot lead elsewhere.
    pub async fn get(
        &self,
        base: &WebAddress,
        path: &[&str],
        accept: &str,
    ) -> LookUp<Option<Value>> {
        let mut address = url(base)?;
        if let Ok(mut segments) = address.path_segments_mut() {
            segments.pop_if_empty().extend(path);
        }
        let reply = self.fetch(address, accept).await;
        reply.map_err(|cause| failure(base, cause))
    }

    async fn fetch(&self, address: url::Url, accept: &str) -> LookUp<Option<Value>> {
        let request = self.inner.clone()?.get(address).timeout(self.timeout);
        let request = request.header(ACCEPT, accept);
        let mut reply = request.send().await.map_err(cause)?;
        match reply.status() {
            StatusCode::NOT_FOUND | StatusCode::GONE => return Ok(None),
            status if status.is_success() => {}
            status => {
                let refusal = || msg!("gate-status", status = status.as_str());
                return Err(rate_limit(reply).await.unwrap_or_else(refusal));
            }
        }
        let mut body = Vec::new();
        while let Some(chunk) = reply.chunk().await.map_err(cause)? {
            if body.len() + chunk.len() > LARGEST_REPLY {
                return Err(msg!("file-too-large", limit = LARGEST_REPLY >> 20));
            }
            body.extend_from_slice(&chunk);
        }
        let value = serde_json::from_slice(&body);
        value.map(Some).map_err(|_| msg!("gate-unexpected"))
    }
}

/// GitHub tells of a rate limit with 403 as well as 429, and at times only in the body.
async fn rate_limit(mut reply: reqwest::Response) -> Option<Message> {
    let header = |name: &str| reply.headers().get(name)?.to_str().ok();
    let number = |name| header(name)?.parse::<u64>().ok();
    let is_spent = number("x-ratelimit-remaining") == Some(0);
    let now = chrono::Utc::now().timestamp().unsigned_abs();
    let until_reset = number("x-ratelimit-reset").and_then(|reset| reset.checked_sub(now));
    let wait = asked_wait(header).or(until_reset.filter(|_| is_spent).map(Duration::from_secs));
    let is_limited = match reply.status() {
        StatusCode::TOO_MANY_REQUESTS => true,
        StatusCode::FORBIDDEN if is_spent || wait.is_some() => true,
        StatusCode::FORBIDDEN => {
            String::from_utf8_lossy(&reply.chunk().await.ok()??).contains("rate limit")
        }
        _ => false,
    };
    is_limited.then(|| match wait {
        Some(wait) => msg!("gate-rate-limited-for", wait = wait),
        None => msg!("gate-rate-limited"),
    })
}

/// Names the service by its origin alone, since a mirror's address may hold a password.
pub fn failure(service: &WebAddress, cause: Message) -> Message {
    let service = service.url().map(|url| url.origin().ascii_serialization());
    msg!(
        "gate-failed",
        service = service.unwrap_or_default(),
        cause = cause
    )
}

pub fn url(service: &WebAddress) -> LookUp<url::Url> {
    service.url().ok_or_else(|| msg!("gate-bad-address"))
}

fn cause(error: reqwest::Error) -> Message {
    if error.is_timeout() {
        return msg!("io-timed-out");
    }
    let error = error.without_url();
    let first: &dyn std::error::Error = &error;
    let deepest = std::iter::successors(Some(first), |it| it.source()).last();
    let deepest = deepest.unwrap_or(first);
    let system = deepest.downcast_ref::<std::io::Error>();
    system.map_or_else(|| Message::verbatim(deepest.to_string()), Message::from)
}
