mod listing;
mod rounds;
mod subscriptions;
mod tasks;

use std::collections::HashMap;
use std::future::pending;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::json;
use tokio::task::AbortHandle;

use super::channel::{Channel, OwnedChannel};
use super::options::era_of;
use super::ticket::Tracker;
use super::{
    Closing, Connector, LogLevel, Progress, Protocol, Request, SessionEvent, handshake, lock,
};
use crate::base::i18n::Message;
use crate::protocol::answer::{Answer, Failure, RequestOutcome};
use crate::protocol::catalog::{Era, Server, Tool};
use crate::protocol::wire::{Frame, LOG_LEVEL_KEY, Note};
use crate::system::process::GRACE;

/// An open connection. Clones share it, and dropping the last one ends it.
#[derive(Clone)]
pub struct Session(pub(super) Arc<SessionShared>);

pub(super) struct SessionShared {
    channel: OwnedChannel,
    server: Mutex<Arc<Server>>,
    /// The last listing, which says how each tool wants to be called.
    pub tools: Mutex<Vec<Arc<Tool>>>,
    /// The subscribed resources, by URI. In the modern era, each has a task that keeps its stream open.
    pub subscriptions: Mutex<HashMap<String, Option<AbortHandle>>>,
    /// Counts the HTTP sessions renewed, so that requests that fail together renew only once.
    renewals: tokio::sync::Mutex<u32>,
}

impl Session {
    pub(super) fn new(channel: OwnedChannel, server: Server) -> Self {
        Self(Arc::new(SessionShared {
            channel,
            server: Mutex::new(Arc::new(server)),
            tools: Mutex::default(),
            subscriptions: Mutex::default(),
            renewals: tokio::sync::Mutex::default(),
        }))
    }

    pub(super) async fn begin(channel: OwnedChannel, server: Server) -> Self {
        let session = Self::new(channel, server);
        session.channel().link.inbox.announce_death();
        if let Some(level) = session.connector().options().log_level {
            // A server that refuses is still worth inspecting, and the wire shows its refusal.
            let _ = session.set_log_level(level).await;
        }
        if session.connector().options().follows_changes {
            session.follow_changes().await;
        }
        session
    }

    pub fn server(&self) -> Arc<Server> {
        Arc::clone(&lock(&self.0.server))
    }

    /// The connector that opened this session, and can open another.
    pub fn connector(&self) -> &Connector {
        &self.channel().link.inbox.connector
    }

    /// A connector for asks that speaks this connection's revision and so skips the detection.
    pub fn aside(&self) -> Connector {
        let server = self.server();
        self.connector().aside(match server.handshake.is_null() {
            true => Protocol::Auto,
            false => Protocol::Revision(server.revision.clone()),
        })
    }

    /// The number that this session's frames have as their `connection`.
    pub fn number(&self) -> u32 {
        self.channel().link.inbox.logger.connection
    }

    /// The server's process, where we started one.
    pub fn pid(&self) -> Option<u32> {
        self.channel().link.pid()
    }

    /// Why the session can no longer be used: [`Failure::Died`] or [`Failure::Closed`].
    pub fn ended(&self) -> Option<Failure> {
        self.channel().link.inbox.ended()
    }

    /// Sends a request and sees it through its rounds and its task. Dropping the future cancels it.
    pub async fn request(&self, request: Request) -> RequestOutcome {
        self.request_with(request, |_| {}, pending()).await
    }

    /// As [`Session::request`], reporting the latest progress, and cancelled when `cancel` ends.
    pub async fn request_with(
        &self,
        request: Request,
        mut on_progress: impl FnMut(Progress),
        cancel: impl Future<Output = ()>,
    ) -> RequestOutcome {
        let (started, tracker) = (Instant::now(), Tracker::default());
        let (options, clock) = (self.connector().options(), &self.connector().clock);
        let patience = request.timeout.unwrap_or(options.timeout);
        // The overall limit is a little longer than the timeout, so that a silent request fails as a timeout.
        let longest = options
            .max_timeout
            .max(patience.saturating_add(Duration::from_millis(100)));
        let mut updates = tracker.progress.subscribe();
        let mut work = Box::pin(rounds::run(self, request, &tracker));
        let (mut cancel, mut too_long) = (pin!(cancel), pin!(clock.sleep(longest)));
        let answer = loop {
            tokio::select! {
                biased;
                answer = &mut work => break answer,
                () = &mut cancel => break Answer::Failed(Failure::Cancelled),
                () = &mut too_long => break Answer::Failed(Failure::TooLong(longest)),
                Ok(()) = updates.changed() => {
                    let latest = updates.borrow_and_update().clone();
                    on_progress(latest);
                }
            }
        };
        drop(work);
        tracker.outcome(answer, started.elapsed(), &self.channel().link.inbox.logger)
    }

    /// Sends a notification. Over HTTP, the frame is the server's reply to it.
    pub async fn notify(&self, notification: Request) -> Result<Option<Arc<Frame>>, Failure> {
        self.channel().notify(notification).await
    }

    /// Asks for log messages of this level and above, if the server declares that it has any.
    pub async fn set_log_level(&self, level: LogLevel) -> Result<(), Message> {
        if self.server().capability("logging").is_none() {
            return Err(crate::msg!("session-no-logging"));
        }
        *lock(&self.channel().link.inbox.log_level) = Some(level);
        if self.era() == Era::Modern {
            return Ok(());
        }
        let request = Request::new("logging/setLevel", json!({"level": level.id()}));
        let answer = self.channel().exchange(&request, &Tracker::default()).await;
        answer.into_result().map(drop)
    }

    /// `request`, asking for every log message unless a level was chosen. In the modern era a server
    /// sends none to a request that does not ask.
    pub fn asking_for_logs(&self, request: Request) -> Request {
        let has_logs = self.era() == Era::Modern && self.server().capability("logging").is_some();
        match has_logs && self.log_level().is_none() {
            true => request.with_meta(LOG_LEVEL_KEY, LogLevel::Debug.id().into()),
            false => request,
        }
    }

    pub fn log_level(&self) -> Option<LogLevel> {
        *lock(&self.channel().link.inbox.log_level)
    }

    /// Ends the HTTP session, or the server's whole process group.
    pub async fn close(&self) -> Closing {
        self.close_within(GRACE).await
    }

    /// As [`Session::close`], with the process left to end in the background.
    pub async fn leave(&self) {
        self.channel().link.leave(GRACE).await;
    }

    /// As [`Session::close`], giving the process this long to leave once its stdin is closed.
    pub async fn close_within(&self, grace: Duration) -> Closing {
        self.channel().link.close(grace).await
    }

    pub(super) fn channel(&self) -> &Channel {
        &self.0.channel
    }

    pub(super) fn era(&self) -> Era {
        era_of(&self.server().revision)
    }

    /// One exchange, made again on a new HTTP session if the old one has expired.
    pub(super) async fn exchange(&self, request: &Request, tracker: &Tracker) -> Answer {
        let renewals = *self.0.renewals.lock().await;
        let answer = self.channel().exchange(request, tracker).await;
        if request.once || answer != Answer::Failed(Failure::SessionExpired) {
            return answer;
        }
        match self.renew(renewals).await {
            Ok(()) => self.channel().exchange(request, tracker).await,
            Err(failure) => Answer::Failed(failure),
        }
    }

    async fn renew(&self, seen: u32) -> Result<(), Failure> {
        let mut renewals = self.0.renewals.lock().await;
        if *renewals != seen {
            return Ok(());
        }
        let channel = self.channel();
        channel.link.inbox.logger.note(Note::SessionExpired);
        let server = handshake::initialize(channel, &self.server().revision).await?;
        *lock(&self.0.server) = Arc::new(server);
        *renewals += 1;
        if let Some(level) = self.log_level() {
            // As in `begin`, a refused log level is no reason to give up.
            let _ = self.set_log_level(level).await;
        }
        self.resubscribe().await;
        self.connector().outbox.send(SessionEvent::SessionRenewed);
        Ok(())
    }
}

impl std::fmt::Debug for Session {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Session({})", self.number())
    }
}
