//! rmcp's service, run over our link. Its requests and results are all "custom" ones, which hold
//! raw JSON: the typed ones drop unknown fields and refuse a list with one bad tool.

use std::ops::Deref;
use std::sync::Arc;

use rmcp::RoleClient;
use rmcp::model::{ClientNotification, ClientRequest, CustomNotification, CustomRequest};
use rmcp::service::{Peer, PeerRequestOptions, RequestHandle, RunningService, serve_directly};
use serde_json::{Map, Value, json};
use tokio::sync::mpsc;

use super::bridge::{Bridge, Responder, add_meta};
use super::link::Link;
use super::options::era_of;
use super::ticket::{Ticket, Tracker};
use super::{Connector, Request, answering, lock};
use crate::protocol::answer::{Answer, Failure};
use crate::protocol::catalog::{Era, Transport};
use crate::protocol::wire::{Frame, LOG_LEVEL_KEY, META};

#[derive(Clone)]
pub(super) struct Channel {
    pub link: Arc<Link>,
    peer: Peer<RoleClient>,
}

/// Owns a channel: dropping this ends the connection, while dropping a `Channel` does not.
pub(super) struct OwnedChannel {
    channel: Channel,
    _service: RunningService<RoleClient, Responder>,
}

/// A request in flight. Dropping it cancels it.
pub(super) struct Exchange {
    handle: Option<RequestHandle<RoleClient>>,
    tracker: Tracker,
    link: Arc<Link>,
    /// A handshake is never cancelled: the server may not know yet what that means.
    cancellable: bool,
}

impl OwnedChannel {
    pub async fn open(connector: &Connector, transport: Transport) -> Result<Self, Failure> {
        let (deliveries, received) = mpsc::unbounded_channel();
        let link = Link::open(connector, transport, deliveries).await?;
        let bridge = Bridge {
            link: Arc::clone(&link),
            received,
        };
        let service = serve_directly(Responder(connector.clone()), bridge, None);
        let peer = service.peer().clone();
        Ok(Self {
            channel: Channel { link, peer },
            _service: service,
        })
    }
}

impl Deref for OwnedChannel {
    type Target = Channel;

    fn deref(&self) -> &Channel {
        &self.channel
    }
}

impl Drop for OwnedChannel {
    fn drop(&mut self) {
        self.channel.link.abandon();
    }
}

impl Channel {
    pub fn connector(&self) -> &Connector {
        &self.link.inbox.connector
    }

    /// Sends one request and waits for its reply. Each progress notification restarts the timeout.
    pub async fn exchange(&self, request: &Request, tracker: &Tracker) -> Answer {
        let connector = self.connector();
        let patience = request.timeout.unwrap_or(connector.options().timeout);
        let mut progress = tracker.progress.subscribe();
        let seen = connector.log().last();
        let mut exchange = self.start(request, tracker).await;
        loop {
            tokio::select! {
                biased;
                answer = exchange.answer() => return answer,
                Ok(()) = progress.changed() => {}
                () = connector.clock.sleep(patience) => {
                    let connection = self.link.inbox.logger.connection;
                    return Answer::Failed(connector.silence(connection, patience, seen));
                }
            }
        }
    }

    pub async fn start(&self, request: &Request, tracker: &Tracker) -> Exchange {
        let mut custom = CustomRequest::new(&request.method, Some(self.params(request).into()));
        custom.extensions.insert(Ticket::new(request, tracker));
        let options = PeerRequestOptions::no_options();
        let sent = self
            .peer
            .send_cancellable_request(ClientRequest::CustomRequest(custom), options);
        Exchange {
            handle: sent.await.ok(),
            tracker: tracker.clone(),
            link: Arc::clone(&self.link),
            cancellable: !["initialize", "server/discover"].contains(&request.method.as_str()),
        }
    }

    pub async fn notify(&self, notification: Request) -> Result<Option<Arc<Frame>>, Failure> {
        let (connector, tracker) = (self.connector(), Tracker::default());
        let ticket = Ticket::new(&notification, &tracker);
        let mut custom =
            CustomNotification::new(notification.method, Some(notification.params.into()));
        custom.extensions.insert(ticket);
        let sent = self
            .peer
            .send_notification(ClientNotification::CustomNotification(custom));
        let patience = notification.timeout.unwrap_or(connector.options().timeout);
        let in_time = connector.clock.within(patience, sent).await.is_some();
        let mut trace = lock(&tracker.trace);
        match trace.failure.take() {
            Some(failure) if trace.reply.is_none() => Err(failure),
            _ if in_time => Ok(trace.reply.take()),
            _ => Err(Failure::TimedOut(patience)),
        }
    }

    fn params(&self, request: &Request) -> Map<String, Value> {
        let (mut params, inbox) = (request.params.clone(), &self.link.inbox);
        let revision = inbox
            .revision()
            .filter(|revision| era_of(revision) == Era::Modern);
        if let Some(revision) = revision.filter(|_| request.envelope) {
            let mut meta = envelope(self.connector(), &revision, request.runs());
            let level = *lock(&inbox.log_level);
            meta.extend(level.map(|level| (LOG_LEVEL_KEY.to_owned(), level.id().into())));
            add_meta(&mut params, meta);
        }
        params
    }
}

pub(super) fn client_info() -> Value {
    json!({"name": env!("CARGO_PKG_NAME"), "version": env!("CARGO_PKG_VERSION")})
}

/// What every modern request says about its client.
pub(super) fn envelope(connector: &Connector, revision: &str, runs: bool) -> Map<String, Value> {
    let members = [
        ("protocolVersion", revision.into()),
        ("clientInfo", client_info()),
        (
            "clientCapabilities",
            answering::capabilities(connector.options(), runs),
        ),
    ];
    members
        .into_iter()
        .map(|(key, value)| (format!("{META}{key}"), value))
        .collect()
}

impl Exchange {
    /// Waits for the answer. Safe to use in `select!`, until it has given one.
    pub async fn answer(&mut self) -> Answer {
        let delivered = match &mut self.handle {
            Some(handle) => (&mut handle.rx).await.ok(),
            None => None,
        };
        self.handle = None;
        let answer = lock(&self.tracker.trace).answer.take();
        if let (Some(Ok(_)), Some(answer)) = (delivered, answer) {
            return answer;
        }
        let failure = lock(&self.tracker.trace).failure.take();
        Answer::Failed(
            failure
                .or_else(|| self.link.inbox.ended())
                .unwrap_or(Failure::Closed),
        )
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        if let Some(handle) = self.handle.take().filter(|_| self.cancellable) {
            self.link.spawn_cleanup(async {
                // Cancelling fails only once the connection is gone, which cancels everything.
                let _ = handle.cancel(None).await;
            });
        }
    }
}
