//! Plain HTTP: the client with its TLS and proxy, redirects, and a frame for each side.

mod body;

use std::error::Error;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use http::{HeaderMap, Method, StatusCode, header};
use reqwest::dns::Resolve;
use reqwest::{Client, Response, redirect};
use url::Url;

use self::body::BodyReading;
use super::logger::FrameLogger;
use super::ticket::Ticket;
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::answer::{Failure, Step};
use crate::protocol::wire::framing::Piece;
use crate::protocol::wire::{Direction, Frame, Http, Kind, Note, Purpose, mask_address};
use crate::system::network::web_client;
use crate::system::target::{Network, is_loopback};

const MOST_REDIRECTS: usize = 5;
/// The size limit for any body but an MCP message.
const LARGEST_DOCUMENT: usize = 1 << 20;

pub(super) struct Web {
    network: Network,
    has_replied: AtomicBool,
    resolver: Option<Arc<dyn Resolve>>,
    /// The client for plain HTTP on loopback.
    /// It skips the system's roots, which take longer to read than a whole exchange.
    plain: OnceLock<Result<Client, Message>>,
    secure: OnceLock<Result<Client, Message>>,
}

pub(super) struct Sending {
    pub method: Method,
    pub url: Url,
    pub headers: HeaderMap,
    /// The body, as it is to be logged.
    pub frame: Frame,
    pub purpose: Purpose,
    /// The ticket to tell of the frame as soon as the frame is logged.
    pub ticket: Option<Ticket>,
}

/// A reply whose body is still to be read.
pub(super) struct HttpReply {
    pub sent: Arc<Frame>,
    pub head: Arc<Http>,
    pub response: Response,
    pub reading: BodyReading,
}

impl Web {
    pub fn new(network: Network) -> Self {
        Self {
            network,
            plain: OnceLock::new(),
            secure: OnceLock::new(),
            resolver: None,
            has_replied: AtomicBool::new(false),
        }
    }

    pub fn resolving_with(self, resolver: Arc<dyn Resolve>) -> Self {
        Self {
            resolver: Some(resolver),
            ..self
        }
    }

    /// Logs the request and gives its reply. Redirects are followed within one origin only.
    pub async fn send(
        &self,
        logger: &FrameLogger,
        mut sending: Sending,
    ) -> Result<HttpReply, Failure> {
        for _ in 0..=MOST_REDIRECTS {
            let reply = self.send_once(logger, &sending).await?;
            let status = reply.response.status();
            let to = reply
                .head
                .header("location")
                .and_then(|to| sending.url.join(to).ok());
            let Some(to) = to.filter(|_| status.is_redirection()) else {
                return Ok(reply);
            };
            reply.log(logger, Vec::new());
            let keeps_method = sending.method == Method::GET
                || [
                    StatusCode::TEMPORARY_REDIRECT,
                    StatusCode::PERMANENT_REDIRECT,
                ]
                .contains(&status);
            if !keeps_method || to.origin() != sending.url.origin() {
                return Err(Failure::Redirected(mask_address(to.as_str())));
            }
            sending.url = to;
        }
        Err(Failure::Protocol(msg!(
            "session-redirect-loop",
            limit = MOST_REDIRECTS
        )))
    }

    pub async fn send_once(
        &self,
        logger: &FrameLogger,
        sending: &Sending,
    ) -> Result<HttpReply, Failure> {
        let client = self.client(&sending.url)?;
        let mut request = client.request(sending.method.clone(), sending.url.clone());
        if !sending.frame.bytes.is_empty() {
            request = request.body(sending.frame.bytes.clone());
        }
        let request = request.headers(sending.headers.clone()).build();
        let request = request.map_err(|error| self.unreachable(logger, &sending.url, &error))?;
        let head = |status, headers: &HeaderMap| {
            let text = |value: &http::HeaderValue| String::from_utf8_lossy(value.as_bytes()).into();
            Arc::new(Http {
                purpose: sending.purpose,
                method: sending.method.to_string(),
                url: sending.url.to_string(),
                status,
                headers: headers
                    .iter()
                    .map(|(name, it)| (name.to_string(), text(it)))
                    .collect(),
            })
        };
        let mut frame = sending.frame.clone();
        frame.time = chrono::Utc::now();
        frame.http = Some(head(None, request.headers()));
        let sent = logger.push(frame);
        if let Some(ticket) = &sending.ticket {
            ticket.was_sent(&sent);
        }
        let response = client.execute(request).await;
        let response = response.map_err(|error| self.unreachable(logger, &sending.url, &error))?;
        self.has_replied.store(true, Ordering::Relaxed);
        let head = head(Some(response.status().as_u16()), response.headers());
        Ok(HttpReply {
            sent,
            reading: BodyReading::new(&head),
            head,
            response,
        })
    }

    pub async fn fetch(&self, logger: &FrameLogger, url: Url) -> Result<Arc<Frame>, Failure> {
        let mut sending = Sending::bodiless(Method::GET, url, Purpose::Fetch);
        sending.headers.insert(
            header::ACCEPT,
            http::HeaderValue::from_static("application/json"),
        );
        Ok(self.send(logger, sending).await?.log_document(logger).await)
    }

    fn client(&self, url: &Url) -> Result<&Client, Failure> {
        let is_direct = is_loopback(url) && self.network.proxy.is_none();
        let is_plain = is_direct && url.scheme() == "http";
        let slot = if is_plain { &self.plain } else { &self.secure };
        let client = slot.get_or_init(|| {
            let mut builder = web_client(&self.network)?.redirect(redirect::Policy::none());
            if is_plain {
                builder = builder.no_proxy().tls_certs_only([]);
            }
            if let Some(resolver) = &self.resolver {
                builder = builder.dns_resolver(Arc::clone(resolver));
            }
            let built = builder.build();
            built.map_err(|error| msg!("session-no-client", cause = innermost(&error).to_string()))
        });
        client
            .as_ref()
            .map_err(|cause| Failure::Settings(cause.clone()))
    }

    fn unreachable(&self, logger: &FrameLogger, url: &Url, error: &reqwest::Error) -> Failure {
        let said = innermost(error).to_string();
        logger.note(Note::Unreachable {
            cause: said.clone(),
        });
        let cause = match innermost(error).downcast_ref::<io::Error>() {
            Some(error) => Message::from(error),
            None => Message::verbatim(said),
        };
        let port = url.port_or_known_default().unwrap_or_default();
        let host = format!("{}:{port}", url.host_str().unwrap_or_default());
        let tls = causes(error).find_map(|cause| cause.downcast_ref::<rustls::Error>());
        let says = |words| causes(error).any(|cause| cause.to_string().starts_with(words));
        let (step, cause, advice) = match tls {
            Some(tls) => {
                let advice = match tls {
                    rustls::Error::InvalidCertificate(_) => msg!("session-try-ca-cert"),
                    _ => msg!("session-try-plain-http"),
                };
                (
                    Step::Tls,
                    msg!("session-tls", host = host, cause = tls.to_string()),
                    advice,
                )
            }
            None if error.is_connect() && (self.network.proxy.is_some() || says("tunnel")) => {
                let cause = msg!("session-proxy", host = host, cause = cause);
                (Step::Connect, cause, msg!("session-try-proxy"))
            }
            None if says("dns error") => {
                let cause = msg!("session-dns", host = url.host_str().unwrap_or_default());
                (Step::Dns, cause, msg!("session-try-dns"))
            }
            None if error.is_connect() => {
                let cause = msg!("session-connect", host = host, cause = cause);
                (Step::Connect, cause, msg!("session-try-listening"))
            }
            None => {
                let cause = msg!("session-no-http-reply", host = host, cause = cause);
                let has_replied = self.has_replied.load(Ordering::Relaxed);
                let advice = match url.scheme() == "http" && !has_replied {
                    true => msg!("session-try-scheme"),
                    false => msg!("session-try-server-logs"),
                };
                (Step::Handshake, cause, advice)
            }
        };
        Failure::Unreachable {
            step,
            cause,
            advice,
        }
    }
}

impl Sending {
    pub fn bodiless(method: Method, url: Url, purpose: Purpose) -> Self {
        let frame = Frame::new(Direction::Sent, Kind::Http, Vec::new());
        Self {
            method,
            url,
            headers: HeaderMap::new(),
            frame,
            purpose,
            ticket: None,
        }
    }
}

impl HttpReply {
    pub fn status(&self) -> u16 {
        self.response.status().as_u16()
    }

    pub fn is_event_stream(&self) -> bool {
        self.response.status().is_success() && self.head.is_event_stream()
    }

    /// Reads and logs a body that is no MCP message. An event stream is not read, since it would never end.
    pub async fn log_document(&mut self, logger: &FrameLogger) -> Arc<Frame> {
        if self.is_event_stream() {
            return self.log(logger, Vec::new());
        }
        let (Piece::Whole(bytes) | Piece::TooLarge(bytes)) = self.body(LARGEST_DOCUMENT).await;
        self.log(logger, bytes)
    }

    pub fn log(&self, logger: &FrameLogger, bytes: Vec<u8>) -> Arc<Frame> {
        let mut frame = Frame::new(Direction::Received, Kind::Http, bytes);
        frame.http = Some(Arc::clone(&self.head));
        frame.answer(&self.sent);
        logger.push(frame)
    }
}

/// The error and its causes. An `io::Error` is unwrapped by hand, since its `source` skips the error that it wraps.
fn causes<'a>(error: &'a (dyn Error + 'static)) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    std::iter::successors(Some(error), |&error| {
        match error
            .downcast_ref::<io::Error>()
            .and_then(io::Error::get_ref)
        {
            Some(wrapped) => Some(wrapped),
            None => error.source(),
        }
    })
}

fn innermost<'a>(error: &'a (dyn Error + 'static)) -> &'a (dyn Error + 'static) {
    causes(error).last().unwrap_or(error)
}
