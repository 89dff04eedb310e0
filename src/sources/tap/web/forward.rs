//! One request and its reply.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use http::{HeaderMap, HeaderValue, Method, Request, Response, StatusCode, Uri, header};
use hyper::body::Incoming;
use reqwest::{Client, redirect};
use url::Url;

use super::super::queue::{CopyQueue, Crossing, Stream, StreamCopy, StreamEnd};
use super::addresses::{EndpointEvent, Origins};
use super::bodies::{self, ReplyBody};
use super::listening::ListenAddress;
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::wire::{Http, Purpose};
use crate::system::network::web_client;
use crate::system::target::{Network, is_loopback};

/// Headers that belong to one hop, and are not forwarded.
const HOP_BY_HOP: [&str; 9] = [
    "connection",
    "expect",
    "host",
    "keep-alive",
    "proxy-connection",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
];
const RESOURCE_METADATA: &str = "/.well-known/oauth-protected-resource";

pub(super) struct Forwarder {
    server: Url,
    listen: ListenAddress,
    bound: SocketAddr,
    client: Client,
    word: fn(&Message) -> String,
    exchanges: AtomicU64,
    /// Where the last challenge said that the resource's metadata is.
    metadata_path: Mutex<String>,
}

impl Forwarder {
    pub fn new(
        server: Url,
        listen: ListenAddress,
        bound: SocketAddr,
        word: fn(&Message) -> String,
    ) -> Result<Self, Message> {
        let mut client = web_client(&Network::default())?.redirect(redirect::Policy::none());
        if is_loopback(&server) {
            client = client.no_proxy();
        }
        // Reading the system's roots takes longer than all the rest of the start.
        if is_loopback(&server) && server.scheme() == "http" {
            client = client.tls_certs_only([]);
        }
        let unbuilt = |error| msg!("session-no-client", cause = bodies::innermost(&error));
        Ok(Self {
            client: client.build().map_err(unbuilt)?,
            server,
            listen,
            bound,
            word,
            exchanges: AtomicU64::new(0),
            metadata_path: Mutex::new(RESOURCE_METADATA.to_owned()),
        })
    }

    pub async fn forward(
        &self,
        request: Request<Incoming>,
        queue: CopyQueue,
    ) -> Response<ReplyBody> {
        let origins = match self.listen.admit(request.headers(), self.bound) {
            Ok(tap) => Origins {
                server: self.server.origin(),
                tap,
            },
            Err(cause) => return self.own_reply(StatusCode::FORBIDDEN, &cause),
        };
        let (mut parts, body) = request.into_parts();
        let url = self.address_of(&parts.uri);
        let head = Http {
            purpose: self.purpose(&url, &parts.headers),
            method: parts.method.to_string(),
            url: url.to_string(),
            status: None,
            headers: listed(&parts.headers),
        };
        let serial = self.exchanges.fetch_add(1, Ordering::Relaxed);
        let is_recorded = queue.offer(Crossing::Head(Stream::Request(serial), head.clone().into()));
        let queue = is_recorded.then_some(queue);
        let mut copy = StreamCopy::new(queue.clone(), Stream::Reply(serial), None);
        let length = length_of(&parts.headers);
        let sent = StreamCopy::new(queue, Stream::Request(serial), length);
        let Ok(body) = bodies::of_request(body, sent).await else {
            return self.own_reply(StatusCode::BAD_REQUEST, &msg!("io-connection-reset"));
        };
        prepare_request(&mut parts.headers, &origins);
        let request = self.client.request(parts.method, url);
        match request.headers(parts.headers).body(body).send().await {
            Ok(reply) => self.pass_reply(reply, head, copy, origins).await,
            Err(error) => {
                let cause = bodies::innermost(&error);
                copy.end(StreamEnd::Broken(cause.clone()));
                let problem = msg!("tap-server-unreachable", cause = cause);
                self.own_reply(StatusCode::BAD_GATEWAY, &problem)
            }
        }
    }

    async fn pass_reply(
        &self,
        mut reply: reqwest::Response,
        asked: Http,
        mut copy: StreamCopy,
        origins: Origins,
    ) -> Response<ReplyBody> {
        let (status, length) = (reply.status(), reply.content_length());
        let mut headers = std::mem::take(reply.headers_mut());
        let head = Http {
            status: Some(status.as_u16()),
            headers: listed(&headers),
            ..asked
        };
        let is_got = status.is_success() && head.method == Method::GET.as_str();
        let may_name_endpoint = is_got && head.is_event_stream();
        copy.head(head, length);
        self.prepare_reply(&mut headers, &origins);
        let body = if is_got && self.is_metadata(reply.url()) {
            headers.remove(header::CONTENT_LENGTH);
            let document = bodies::of_document(reply).await.unwrap_or_default();
            copy.bytes(&document);
            copy.end(StreamEnd::Whole);
            bodies::whole(origins.in_metadata(&document).unwrap_or(document))
        } else if may_name_endpoint {
            headers.remove(header::CONTENT_LENGTH);
            bodies::of_reply(reply, copy, EndpointEvent::new(Some(origins)))
        } else {
            bodies::of_reply(reply, copy, EndpointEvent::new(None))
        };
        let mut response = Response::new(body);
        (*response.status_mut(), *response.headers_mut()) = (status, headers);
        response
    }

    /// The server's address for a path asked of the tap.
    /// `/` stands for the server's endpoint, which keeps its own query.
    fn address_of(&self, asked: &Uri) -> Url {
        let mut url = self.server.clone();
        if asked.path() != "/" {
            url.set_path(asked.path());
        }
        if asked.query().is_some() || url.path() != self.server.path() {
            url.set_query(asked.query());
        }
        url
    }

    fn purpose(&self, url: &Url, headers: &HeaderMap) -> Purpose {
        let path = url.path().trim_end_matches('/');
        let accepted = headers.get(header::ACCEPT).and_then(|it| it.to_str().ok());
        let is_login =
            ["/authorize", "/register", "/revoke", "/token"].map(|it| path.ends_with(it));
        let content = headers.get(header::CONTENT_TYPE);
        if path == self.server.path().trim_end_matches('/') {
            Purpose::Mcp
        } else if is_login.contains(&true)
            || path.contains("/.well-known/")
            || self.is_metadata(url)
        {
            Purpose::Login
        } else if accepted.is_some_and(|it| it.contains("text/event-stream"))
            || content.is_some_and(|it| it.as_bytes().starts_with(b"application/json"))
        {
            Purpose::Mcp
        } else if content.is_some() {
            // A form may hold an authorization code, which is masked only in login traffic.
            Purpose::Login
        } else {
            Purpose::Fetch
        }
    }

    fn is_metadata(&self, url: &Url) -> bool {
        let named = self.metadata_path.lock();
        let named = named.unwrap_or_else(PoisonError::into_inner);
        url.path().contains(RESOURCE_METADATA) || url.path() == *named
    }

    fn prepare_reply(&self, headers: &mut HeaderMap, origins: &Origins) {
        HOP_BY_HOP
            .iter()
            .for_each(|name| drop(headers.remove(*name)));
        for (name, value) in headers.iter_mut() {
            let text = value.to_str().unwrap_or_default();
            let changed = match name.as_str() {
                "location" => origins.through_tap(text),
                "www-authenticate" => origins.in_challenge(text).map(|(challenge, path)| {
                    let named = self.metadata_path.lock();
                    *named.unwrap_or_else(PoisonError::into_inner) = path;
                    challenge
                }),
                _ => None,
            };
            if let Some(changed) = changed.and_then(|it| HeaderValue::try_from(it).ok()) {
                *value = changed;
            }
        }
    }

    fn own_reply(&self, status: StatusCode, text: &Message) -> Response<ReplyBody> {
        let mut response = Response::new(bodies::whole((self.word)(text)));
        *response.status_mut() = status;
        let plain = HeaderValue::from_static("text/plain; charset=utf-8");
        response.headers_mut().insert(header::CONTENT_TYPE, plain);
        response
    }
}

fn prepare_request(headers: &mut HeaderMap, origins: &Origins) {
    HOP_BY_HOP
        .iter()
        .for_each(|name| drop(headers.remove(*name)));
    // Compression is turned off, since the scribe could not read a compressed reply.
    if let Some(encodings) = headers.get_mut(header::ACCEPT_ENCODING) {
        *encodings = HeaderValue::from_static("identity");
    }
    if let Some(origin) = headers.get_mut(header::ORIGIN)
        && *origin == origins.tap
        && let Ok(server) = HeaderValue::try_from(origins.server.ascii_serialization())
    {
        *origin = server;
    }
}

fn length_of(headers: &HeaderMap) -> Option<u64> {
    headers
        .get(header::CONTENT_LENGTH)?
        .to_str()
        .ok()?
        .parse()
        .ok()
}

fn listed(headers: &HeaderMap) -> Vec<(String, String)> {
    let text = |value: &HeaderValue| String::from_utf8_lossy(value.as_bytes()).into_owned();
    let headers = headers.iter();
    headers
        .map(|(name, it)| (name.to_string(), text(it)))
        .collect()
}
