//! What both HTTP transports share: the operator's headers, and the login.

use std::sync::Arc;

use http::{HeaderMap, HeaderName, HeaderValue, Method, header};
use url::Url;

use super::Inbox;
use crate::msg;
use crate::protocol::answer::{Failure, excerpt};
use crate::protocol::wire::{Frame, Purpose};
use crate::sources::session::logger::FrameLogger;
use crate::sources::session::login::{Attempts, Challenge};
use crate::sources::session::ticket::Ticket;
use crate::sources::session::web::{HttpReply, Sending};
use crate::system::target::Endpoint;

pub(super) struct Remote {
    pub url: Url,
    pub inbox: Arc<Inbox>,
    own_headers: HeaderMap,
}

pub(super) struct HttpCall<'a> {
    pub method: Method,
    pub url: &'a Url,
    pub headers: Vec<(&'static str, String)>,
    /// `None` for a request with no body.
    pub frame: Option<Frame>,
    pub ticket: &'a Ticket,
}

impl Remote {
    pub fn new(endpoint: &Endpoint, inbox: &Arc<Inbox>) -> Result<Self, Failure> {
        if !matches!(endpoint.url.scheme(), "http" | "https") {
            let scheme = endpoint.url.scheme();
            return Err(Failure::Settings(msg!(
                "session-bad-scheme",
                scheme = scheme
            )));
        }
        let mut own_headers = HeaderMap::new();
        for (name, value) in &endpoint.headers {
            let (name, value) = header_of(name, value)?;
            own_headers.append(name, value);
        }
        Ok(Self {
            url: endpoint.url.clone(),
            inbox: Arc::clone(inbox),
            own_headers,
        })
    }

    pub fn logger(&self, ticket: &Ticket) -> FrameLogger {
        self.inbox.logger.on_behalf(ticket.origin)
    }

    /// Sends with the credentials, and again after logging in if the server asks for that.
    pub async fn send(&self, call: HttpCall<'_>) -> Result<HttpReply, Failure> {
        let (connector, ticket) = (&self.inbox.connector, call.ticket);
        let logger = self.logger(ticket);
        // If the operator gave credentials, a refusal is about those, and no login is tried.
        let is_given =
            self.own_headers.contains_key(header::AUTHORIZATION) || !self.url.username().is_empty();
        let uses_login = ticket.credentials && !is_given;
        let mut attempts = Attempts::default();
        loop {
            let token = if uses_login {
                connector.login.token(connector.login_context()).await?
            } else {
                None
            };
            let reply = connector
                .web
                .send(&logger, self.prepare(&call, token.as_deref())?)
                .await;
            let mut reply = reply?;
            let challenge =
                Challenge::of(&reply.head, token).filter(|_| uses_login && !ticket.once);
            let Some(challenge) = challenge else {
                return Ok(reply);
            };
            let refusal = reply.log_document(&logger).await;
            ticket.was_answered(&refusal);
            let refusal = self.refusal(&refusal);
            connector
                .login
                .meet(
                    connector.login_context(),
                    &logger,
                    &challenge,
                    &mut attempts,
                    refusal,
                )
                .await?;
        }
    }

    /// The failure that an HTTP reply with no JSON-RPC answer amounts to.
    pub fn refusal(&self, reply: &Frame) -> Failure {
        let text = reply.text();
        let title = crate::pattern!(r"(?is)^\s*<(?:.*<pre>|.*?<title>)([^<]+)").captures(&text);
        let gist = title
            .and_then(|it| it.get(1))
            .map_or(&*text, |it| it.as_str());
        Failure::Status {
            status: reply.status().unwrap_or_default(),
            body: self
                .inbox
                .logger
                .log
                .masker()
                .text(&excerpt(gist.as_bytes()))
                .into_owned(),
        }
    }

    fn prepare(&self, call: &HttpCall<'_>, token: Option<&str>) -> Result<Sending, Failure> {
        let mut sending = Sending::bodiless(call.method.clone(), call.url.clone(), Purpose::Mcp);
        sending.ticket = Some(call.ticket.clone());
        if let Some(frame) = &call.frame {
            sending.frame = frame.clone();
            sending.headers.insert(
                header::CONTENT_TYPE,
                HeaderValue::from_static("application/json"),
            );
        }
        let bearer = token.map(|token| ("authorization", format!("Bearer {token}")));
        for (name, value) in call.headers.iter().chain(&bearer) {
            // A value may come from the server, so a bad one is skipped and the request goes on.
            // An event id may be any UTF-8 text.
            if let Ok(value) = HeaderValue::from_bytes(value.as_bytes()) {
                sending.headers.insert(*name, value);
            }
        }
        if call.ticket.credentials {
            sending.headers.extend(self.own_headers.clone());
        } else {
            let _ = sending.url.set_username("");
            let _ = sending.url.set_password(None);
        }
        for (name, value) in &call.ticket.headers {
            let (name, given) = header_of(name, value.as_deref().unwrap_or_default())?;
            match value {
                Some(_) => sending.headers.insert(name, given),
                None => sending.headers.remove(name),
            };
        }
        Ok(sending)
    }
}

fn header_of(name: &str, value: &str) -> Result<(HeaderName, HeaderValue), Failure> {
    let header = HeaderName::try_from(name)
        .ok()
        .zip(HeaderValue::try_from(value).ok());
    header.ok_or_else(|| Failure::Settings(msg!("session-bad-header", name = name)))
}
