//! rmcp's service, run over our link. Its requests and results are all "custom" ones, which hold
//! raw JSON: the typed ones drop unknown fields and refuse a list with one bad tool.

use std::convert::Infallible;
use std::ops::Deref;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rmcp::model::{
    ClientConfig, ClientNotification, ClientRequest, ClientResult, CustomNotification,
    CustomRequest, CustomResult, ErrorCode, ErrorData, JsonRpcMessage, ServerNotification,
    ServerRequest, ServerResult,
};
use rmcp::service::{
    NotificationContext, Peer, PeerRequestOptions, RequestContext, RequestHandle, RunningService,
    RxJsonRpcMessage, TxJsonRpcMessage, serve_directly,
};
use rmcp::{RoleClient, Service};
use serde_json::{Map, Value, json};
use tokio::sync::{mpsc, watch};

use super::link::{Link, Ticket};
use super::options::era_of;
use super::questions::{self, Refusal};
use super::{Answer, Connector, Failure, Outcome, Progress, Request, lock};
use crate::catalog::{Era, Transport};
use crate::wire::{Frame, Id};

pub(super) const META: &str = "io.modelcontextprotocol/";

#[derive(Clone)]
pub(super) struct Channel {
    pub link: Arc<Link>,
    peer: Peer<RoleClient>,
}

/// The one holder of a channel whose drop ends it.
pub(super) struct OwnedChannel {
    channel: Channel,
    _service: RunningService<RoleClient, Responder>,
}

/// What the link learns about a request, over all its rounds.
#[derive(Clone, Default)]
pub(super) struct Tracker {
    pub progress: watch::Sender<Progress>,
    pub trace: Arc<Mutex<Trace>>,
}

#[derive(Default)]
pub(super) struct Trace {
    pub sent: Option<u64>,
    pub reply: Option<Arc<Frame>>,
    pub failure: Option<Failure>,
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

    /// One request and its reply, within a timeout that progress puts off.
    pub async fn exchange(&self, request: &Request, tracker: &Tracker) -> Answer {
        let connector = self.connector();
        let patience = request.timeout.unwrap_or(connector.options().timeout);
        let mut progress = tracker.progress.subscribe();
        let mut exchange = self.start(request, tracker).await;
        loop {
            tokio::select! {
                biased;
                answer = exchange.answer() => return answer,
                Ok(()) = progress.changed() => {}
                () = connector.clock.sleep(patience) => {
                    return Answer::Failed(Failure::TimedOut(patience));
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
            meta.extend(level.map(|level| (format!("{META}logLevel"), level.id().into())));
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
            questions::capabilities(connector.options(), runs),
        ),
    ];
    members
        .into_iter()
        .map(|(key, value)| (format!("{META}{key}"), value))
        .collect()
}

/// What `_meta` already holds stays.
fn add_meta(params: &mut Map<String, Value>, more: Map<String, Value>) {
    if let Value::Object(meta) = params.entry("_meta").or_insert_with(|| json!({})) {
        for (key, value) in more {
            meta.entry(key).or_insert(value);
        }
    }
}

impl Tracker {
    pub fn outcome(&self, answer: Answer, duration: Duration) -> Outcome {
        let mut trace = lock(&self.trace);
        Outcome {
            answer,
            duration,
            sent: trace.sent,
            reply: trace.reply.take(),
        }
    }
}

impl Exchange {
    /// Safe to use in `select!`, until it has given its answer.
    pub async fn answer(&mut self) -> Answer {
        let delivered = match &mut self.handle {
            Some(handle) => (&mut handle.rx).await.ok(),
            None => None,
        };
        self.handle = None;
        if let Some(Ok(ServerResult::CustomResult(CustomResult(mut reply)))) = delivered {
            return match reply.get_mut("error").filter(|error| !error.is_null()) {
                Some(error) => Answer::Error(error.take()),
                None => {
                    Answer::Result(reply.get_mut("result").map(Value::take).unwrap_or_default())
                }
            };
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
            self.link.errand(async {
                // It fails only once the connection is gone, which cancels everything.
                let _ = handle.cancel(None).await;
            });
        }
    }
}

/// rmcp's view of the link.
struct Bridge {
    link: Arc<Link>,
    received: mpsc::UnboundedReceiver<RxJsonRpcMessage<RoleClient>>,
}

impl rmcp::transport::Transport<RoleClient> for Bridge {
    // A failure is the request's answer, and reaches it as one.
    type Error = Infallible;

    fn send(
        &mut self,
        mut item: TxJsonRpcMessage<RoleClient>,
    ) -> impl Future<Output = Result<(), Infallible>> + Send + 'static {
        let (params, ticket) = match &mut item {
            JsonRpcMessage::Request(sent) => match &mut sent.request {
                ClientRequest::CustomRequest(it) => (it.params.take(), it.extensions.remove()),
                _ => (None, None),
            },
            JsonRpcMessage::Notification(sent) => match &mut sent.notification {
                ClientNotification::CustomNotification(it) => {
                    (it.params.take(), it.extensions.remove())
                }
                _ => (None, None),
            },
            _ => (None, None),
        };
        let ticket: Ticket = ticket.unwrap_or_default();
        let mut message = serde_json::to_value(&item).unwrap_or_default();
        // Our params go round rmcp's serializer, which would respell numbers and reorder keys.
        if let (Some(Value::Object(mut params)), Value::Object(members)) = (params, &mut message) {
            let added = members.shift_remove("params").filter(|_| ticket.envelope);
            if let Some(Value::Object(meta)) = added.and_then(|it| it.get("_meta").cloned()) {
                add_meta(&mut params, meta);
            }
            members.extend((!params.is_empty()).then(|| ("params".to_owned(), params.into())));
        }
        let cancelled = message.pointer("/params/requestId").and_then(Id::of);
        let sent = match cancelled.filter(|_| message["method"] == "notifications/cancelled") {
            Some(id) => self.link.cancel(&id, message),
            None => self.link.send(message, ticket),
        };
        async {
            sent.await;
            Ok(())
        }
    }

    async fn receive(&mut self) -> Option<RxJsonRpcMessage<RoleClient>> {
        self.received.recv().await
    }

    async fn close(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

/// Answers the requests that a legacy server sends.
struct Responder(Connector);

impl Service<RoleClient> for Responder {
    async fn handle_request(
        &self,
        request: ServerRequest,
        context: RequestContext<RoleClient>,
    ) -> Result<ClientResult, ErrorData> {
        let unknown = || ErrorData::new(ErrorCode::METHOD_NOT_FOUND, "Method not found", None);
        let ServerRequest::CustomRequest(request) = request else {
            return Err(unknown());
        };
        let params = request.params.unwrap_or_default();
        let answer = questions::answer(&self.0, &request.method, params, None, true);
        match context.ct.run_until_cancelled(answer).await {
            Some(Ok(result)) => Ok(ClientResult::CustomResult(CustomResult(result))),
            Some(Err(Refusal::UnknownMethod)) => Err(unknown()),
            Some(Err(Refusal::Declined)) | None => Err(ErrorData::new(
                ErrorCode(-1),
                "User rejected the request",
                None,
            )),
        }
    }

    /// The link has acted on it already, in order.
    async fn handle_notification(
        &self,
        _: ServerNotification,
        _: NotificationContext<RoleClient>,
    ) -> Result<(), ErrorData> {
        Ok(())
    }

    /// Unused: the handshake is ours, since rmcp's cannot wait on both eras at once.
    fn get_info(&self) -> ClientConfig {
        ClientConfig::default()
    }
}
