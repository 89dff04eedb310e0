//! The bytes of one connection, logged before anything reads them.
//!
//! rmcp's transports are not used, since they hide broken replies.

mod backoff;
mod event_reader;
mod headers;
mod inbox;
mod message_body;
mod remote;
mod sse;
mod stdio;
mod stdout;
mod streamable;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use serde_json::Value;
use tokio::task::{AbortHandle, JoinSet};

pub(super) use backoff::Backoff;
pub(super) use headers::parameter_headers;
pub(super) use inbox::Inbox;
pub(super) use stdio::shown_line;

use self::inbox::Deliveries;
use self::remote::Remote;
use self::sse::Sse;
use self::stdio::StdioLink;
use self::streamable::Streamable;
use super::ticket::Ticket;
use super::{Connector, lock};
use crate::protocol::answer::Failure;
use crate::protocol::catalog::Transport;
use crate::protocol::wire::{Id, Note};
use crate::system::process::GRACE;
use crate::system::target::Target;

/// How long closing waits for cancellations that are on their way out.
const CLEANUP_GRACE: Duration = Duration::from_millis(500);

/// How a closed connection ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closing {
    /// There was no process, or it had already ended.
    NothingToEnd,
    /// The process left by itself once its stdin was closed.
    Left,
    /// The process had to be signalled.
    Ended,
}

pub(super) struct Link {
    pub inbox: Arc<Inbox>,
    pipe: Pipe,
    /// Tasks that are aborted when the link ends.
    streams: Mutex<JoinSet<()>>,
    /// Tasks that get `CLEANUP_GRACE` to finish when the link is closed.
    cleanups: Mutex<JoinSet<()>>,
}

enum Pipe {
    Stdio(StdioLink),
    Streamable(Arc<Streamable>),
    Sse(Arc<Sse>),
}

impl Link {
    pub async fn open(
        connector: &Connector,
        transport: Transport,
        deliveries: Deliveries,
    ) -> Result<Arc<Self>, Failure> {
        let inbox = Arc::new(Inbox::new(connector, deliveries));
        let mut streams = JoinSet::new();
        let pipe = match connector.target() {
            Target::Stdio(command) => Pipe::Stdio(StdioLink::spawn(command, &inbox)?),
            Target::Http(endpoint) => {
                let remote = Remote::new(endpoint, &inbox)?;
                match transport {
                    Transport::Sse => Pipe::Sse(Arc::new(Sse::open(remote, &mut streams).await?)),
                    _ => Pipe::Streamable(Arc::new(Streamable::new(remote))),
                }
            }
        };
        streams.spawn(Arc::clone(&inbox).watch_orphans(transport));
        let (streams, cleanups) = (Mutex::new(streams), Mutex::default());
        Ok(Arc::new(Self {
            inbox,
            pipe,
            streams,
            cleanups,
        }))
    }

    pub fn transport(&self) -> Transport {
        match self.pipe {
            Pipe::Stdio(_) => Transport::Stdio,
            Pipe::Streamable(_) => Transport::Http,
            Pipe::Sse(_) => Transport::Sse,
        }
    }

    pub fn pid(&self) -> Option<u32> {
        match &self.pipe {
            Pipe::Stdio(stdio) => Some(stdio.pid),
            _ => None,
        }
    }

    /// The status of the latest reply to a POST. Only Streamable HTTP has one.
    pub fn last_status(&self) -> Option<u16> {
        match &self.pipe {
            Pipe::Streamable(http) => http.last_status(),
            _ => None,
        }
    }

    /// The future ends once a notification or a reply is delivered. A request's answer, or its
    /// failure, comes through the inbox.
    pub fn send(&self, message: Value, ticket: Ticket) -> BoxFuture<'static, ()> {
        let Some(outgoing) = self.inbox.admit(message, ticket) else {
            return async {}.boxed();
        };
        let request = outgoing.request.clone();
        let post = match &self.pipe {
            Pipe::Stdio(stdio) => {
                stdio.send(outgoing, &self.inbox);
                return async {}.boxed();
            }
            Pipe::Streamable(http) => Arc::clone(http).post(outgoing).boxed(),
            Pipe::Sse(sse) => Arc::clone(sse).post(outgoing).boxed(),
        };
        match request {
            Some(id) => self.inbox.carried_by(&id, self.spawn(post)),
            None => return post,
        }
        async {}.boxed()
    }

    /// Cancels a request: modern HTTP closes its stream, and every other case sends the `notification`.
    pub fn cancel(&self, id: &Id, notification: Value) -> BoxFuture<'static, ()> {
        self.inbox.forget_orphans_of(id);
        let Some(waiting) = self.inbox.forget(id) else {
            return async {}.boxed();
        };
        if !(self.inbox.is_modern() && self.transport() == Transport::Http) {
            return self.send(
                notification,
                Ticket {
                    origin: waiting.origin,
                    ..Ticket::default()
                },
            );
        }
        waiting.stream.inspect(AbortHandle::abort);
        self.inbox
            .logger
            .on_behalf(waiting.origin)
            .note(Note::StreamClosed);
        async {}.boxed()
    }

    /// Opens legacy HTTP's stream of the server's own messages. The other transports always have it.
    pub fn open_stream(&self) {
        if let Pipe::Streamable(http) = &self.pipe
            && let Some(listening) = http.listen()
        {
            self.spawn(listening);
        }
    }

    pub fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) -> AbortHandle {
        let mut streams = lock(&self.streams);
        while streams.try_join_next().is_some() {}
        let handle = streams.spawn(work);
        if self.inbox.ended().is_some() {
            handle.abort();
        }
        handle
    }

    /// Runs what a `Drop` cannot wait for.
    pub fn spawn_cleanup(&self, work: impl Future<Output = ()> + Send + 'static) {
        if self.inbox.ended().is_none() && tokio::runtime::Handle::try_current().is_ok() {
            let mut cleanups = lock(&self.cleanups);
            while cleanups.try_join_next().is_some() {}
            cleanups.spawn(work);
        }
    }

    pub async fn close(&self, grace: Duration) -> Closing {
        self.leave(grace).await;
        match &self.pipe {
            Pipe::Stdio(stdio) => stdio.close(grace).await,
            _ => Closing::NothingToEnd,
        }
    }

    /// As [`Link::close`], without waiting for the process.
    pub async fn leave(&self, grace: Duration) {
        let mut cleanups = std::mem::take(&mut *lock(&self.cleanups));
        let finished = async { while cleanups.join_next().await.is_some() {} };
        let _ = tokio::time::timeout(CLEANUP_GRACE, finished).await;
        let was_open = self.stop();
        match &self.pipe {
            Pipe::Stdio(stdio) => stdio.ask_to_close(grace),
            Pipe::Streamable(http) if was_open => http.end_session().await,
            _ => {}
        }
    }

    /// Ends the link without waiting.
    pub fn abandon(&self) {
        self.stop();
        if let Pipe::Stdio(stdio) = &self.pipe {
            stdio.ask_to_close(GRACE);
        }
    }

    fn stop(&self) -> bool {
        let was_open = self.inbox.end(Failure::Closed);
        if was_open {
            self.inbox.logger.note(Note::Closed);
        }
        lock(&self.streams).abort_all();
        lock(&self.cleanups).abort_all();
        was_open
    }
}
