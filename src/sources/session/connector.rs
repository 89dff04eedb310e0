use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use url::Url;

use super::broken_output::{UnfinishedMessages, quote};
use super::clock::Clock;
use super::events::Outbox;
use super::logger::FrameLogger;
use super::login::{Login, LoginContext};
use super::web::Web;
use super::{Events, LoggedOut, LoginState, Options, Protocol};
use crate::base::i18n::Message;
use crate::protocol::answer::Failure;
use crate::protocol::catalog::Transport;
use crate::protocol::wire::{Frame, Origin, WireLog, mask_address};
use crate::system::target::{OAuthClient, Target};

/// Opens connections to one server. It keeps what outlives them: the log, the events and the login.
#[derive(Clone)]
pub struct Connector {
    target: Arc<Target>,
    options: Arc<Options>,
    log: WireLog,
    pub(super) origin: Origin,
    pub(super) outbox: Outbox,
    /// Where login prompts go, if anybody acts on them.
    pub(super) prompts: Option<Outbox>,
    pub(super) clock: Clock,
    pub(super) web: Arc<Web>,
    pub(super) login: Arc<Login>,
    pub(super) unfinished: UnfinishedMessages,
    /// Each process that the connector started holds a receiver until its process group has ended.
    pub(super) processes: watch::Sender<()>,
}

impl Connector {
    /// Does no I/O.
    pub fn new(target: Target, options: Options, log: WireLog) -> (Self, Events) {
        target.tell(log.masker());
        let network = match &target {
            Target::Stdio(_) => None,
            Target::Http(endpoint) => Some(endpoint.network.clone()),
        };
        let (outbox, events) = Events::new();
        let connector = Self {
            web: Arc::new(Web::new(network.unwrap_or_default())),
            login: Arc::default(),
            unfinished: UnfinishedMessages::default(),
            target: Arc::new(target),
            prompts: options.logs_in.then(|| outbox.clone()),
            options: Arc::new(options),
            log,
            origin: Origin::Operator,
            outbox,
            clock: Clock::default(),
            processes: watch::Sender::default(),
        };
        (connector, events)
    }

    /// Allows logins, and gives their events apart from all the others.
    pub fn attend_logins(&mut self) -> Events {
        let (outbox, events) = Events::new();
        self.prompts = Some(outbox);
        events
    }

    pub fn target(&self) -> &Target {
        &self.target
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn log(&self) -> &WireLog {
        &self.log
    }

    /// A connector for asks: the same target, log and login, with its frames tagged
    /// [`Origin::Ask`]. It raises no event and never prompts.
    #[must_use]
    pub fn aside(&self, protocol: Protocol) -> Self {
        let options = Options {
            protocol,
            answers_questions: false,
            logs_in: false,
            follows_changes: false,
            ..self.options().clone()
        };
        Self {
            options: Arc::new(options),
            origin: Origin::Ask,
            outbox: Outbox::default(),
            prompts: None,
            ..self.clone()
        }
    }

    /// This connector, bound to the transport that an earlier connection settled on.
    #[must_use]
    pub fn over(mut self, transport: Transport) -> Self {
        if let Target::Http(endpoint) = Arc::make_mut(&mut self.target) {
            endpoint.transport = Some(transport);
        }
        self
    }

    /// This connector, with no login and none of the operator's credentials or headers. `token` is sent as a bearer.
    #[must_use]
    pub fn as_anonymous(mut self, token: Option<&str>) -> Self {
        if let Target::Http(endpoint) = Arc::make_mut(&mut self.target) {
            let bearer = token.map(|token| ("authorization".to_owned(), format!("Bearer {token}")));
            (endpoint.url, endpoint.headers) = (endpoint.address(), bearer.into_iter().collect());
            endpoint.oauth = OAuthClient::default();
            if mask_address(endpoint.url.as_str()) != endpoint.url.as_str() {
                endpoint.url.set_query(None);
            }
        }
        Arc::make_mut(&mut self.options).logins = None;
        self.login = Arc::default();
        self
    }

    /// Returns once every process that this connector started has ended, including those started for asks.
    pub async fn processes_ended(&self) {
        self.processes.closed().await;
    }

    /// A plain GET with no credentials, logged as an ask. The frame has its status and its body.
    pub async fn fetch(&self, url: Url) -> Result<Arc<Frame>, Failure> {
        let logger = FrameLogger::new(&self.log, Origin::Ask);
        let limit = self.options.timeout;
        let fetched = self.clock.within(limit, self.web.fetch(&logger, url)).await;
        fetched.unwrap_or(Err(Failure::TimedOut(limit)))
    }

    pub fn login_state(&self) -> LoginState {
        self.login.state()
    }

    /// Forgets this server's login, here and on disk, and revokes it. The next refusal asks for a new one.
    pub async fn log_out(&self) -> Result<LoggedOut, Message> {
        self.login.log_out(self.login_context()).await
    }

    pub(super) fn login_context(&self) -> LoginContext<'_> {
        LoginContext {
            target: &self.target,
            options: &self.options,
            log: &self.log,
            clock: &self.clock,
            prompts: self.prompts.as_ref(),
        }
    }

    /// Why nothing answered in time. A longer timeout would not help a reply that came and was lost.
    pub(super) fn silence(&self, connection: u32, after: Duration, seen: u64) -> Failure {
        if let Some(excerpt) = self.unfinished.excerpt(connection) {
            return Failure::Unfinished { after, excerpt };
        }
        let frames = self.log.since(seen).frames;
        let mut ours = frames.iter().filter(|it| it.connection == connection);
        match ours.rfind(|frame| frame.is_lost_reply()) {
            Some(frame) => Failure::Unpaired {
                after,
                excerpt: quote(frame, &self.log),
            },
            None => Failure::TimedOut(after),
        }
    }
}

impl std::fmt::Debug for Connector {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Connector({})", self.target.label())
    }
}
