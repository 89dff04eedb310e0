//! Runs a plan of asks.

use std::future::pending;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use futures::future::join_all;
use tokio::sync::watch;

use super::ask_plan::{MADE_UP_TOKEN, handshake};
use super::exchange::{self, Opened, open, reply_of, send, was_cut};
use super::{PlannedAsk, Route, documents, sockets};
use crate::base::i18n::Message;
use crate::judge::rules::evidence::{
    Ask, Asks, ObservedAnswer, ObservedReply, Shutdown, UNKNOWN_REVISION,
};
use crate::msg;
use crate::protocol::catalog::{MODERN_REVISION, Transport};
use crate::sources::session::{Closing, Connector, Protocol, Request, Session};

/// How long a server gets to exit. Clients wait only 2 s, but on a busy machine a sound Python server needs over 3.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(6);

/// `on_done` is called once for each ask of the plan. Dropping the future ends all that it started.
pub async fn run_asks(session: &Session, plan: &[PlannedAsk], on_done: &(dyn Fn() + Sync)) -> Asks {
    let asks = Asks {
        authentication: exchange::authentication(session.connector()),
        ..Asks::default()
    };
    let run = AsksUnderway {
        session,
        plan,
        on_done,
        asks: Mutex::new(asks),
        side_start: watch::Sender::new(None),
    };
    if session.server().transport == Transport::Stdio {
        // Each connection is a process of its own, so none can disturb another.
        tokio::join!(run.on_session(), run.alone_together(), run.on_side());
    } else {
        run.on_session().await;
        run.read_sockets();
        run.as_anonymous_callers().await;
        run.fetch_documents().await;
        for planned in run.routed(Route::Alone) {
            run.alone(planned, pending()).await;
        }
        run.on_side().await;
    }
    run.asks
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner)
}

struct AsksUnderway<'a> {
    session: &'a Session,
    plan: &'a [PlannedAsk],
    on_done: &'a (dyn Fn() + Sync),
    asks: Mutex<Asks>,
    /// Whether the server accepts a second connection at all. `None` until the side connection has opened or failed.
    side_start: watch::Sender<Option<Result<(), Message>>>,
}

impl AsksUnderway<'_> {
    fn routed(&self, route: Route) -> impl Iterator<Item = &PlannedAsk> {
        self.plan
            .iter()
            .filter(move |planned| planned.route == route)
    }

    fn with<T>(&self, change: impl FnOnce(&mut Asks) -> T) -> T {
        change(&mut self.asks.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn record(&self, ask: &Ask, reply: impl Into<Option<ObservedReply>>) {
        self.with(|asks| {
            asks.replies
                .extend(reply.into().map(|reply| (ask.clone(), reply)))
        });
        (self.on_done)();
    }

    fn connector(&self, revision: &str) -> Connector {
        // The made-up revision goes in `initialize`, whichever era its date suggests.
        let protocol = match revision {
            UNKNOWN_REVISION => Protocol::Legacy,
            known => Protocol::Revision(known.to_owned()),
        };
        self.session
            .connector()
            .aside(protocol)
            .over(self.session.server().transport)
    }

    async fn on_session(&self) {
        for planned in self.routed(Route::Session) {
            let reply = match (&planned.request, self.session.ended()) {
                (_, Some(failure)) => ObservedAnswer::Failed(failure.message()).into(),
                // A long list takes its time, so it gets the operator's own timeout.
                (Some(request), None) => reply_of(self.session.request(request.clone()).await),
                (None, None) => continue,
            };
            self.record(&planned.ask, reply);
        }
    }

    fn read_sockets(&self) {
        let port = self
            .session
            .server()
            .address
            .as_ref()
            .and_then(|it| it.port_or_known_default());
        for planned in self.routed(Route::System) {
            self.with(|asks| asks.bound = port.map(sockets::bound_addresses));
            self.record(&planned.ask, None);
        }
    }

    async fn as_anonymous_callers(&self) {
        let revision = self.session.server().revision.clone();
        for planned in self.routed(Route::Stranger) {
            let token = (planned.ask == Ask::MadeUpToken).then_some(MADE_UP_TOKEN);
            let (Some(request), false) = (&planned.request, planned.ask == Ask::AnonymousHandshake)
            else {
                continue;
            };
            let connector = self.connector(&revision).as_anonymous(token);
            let opened = open(&connector, handshake(&revision), pending()).await;
            // A modern request needs no handshake, so it is tried even if the handshake failed.
            let may_go_on = opened.reply.result().is_some() || revision == MODERN_REVISION;
            let listed = match opened.session.as_ref().filter(|_| may_go_on) {
                Some(session) => Some(reply_of(send(session, request).await)),
                None => None,
            };
            if token.is_none() {
                self.record(&Ask::AnonymousHandshake, opened.reply.clone());
                self.record(&planned.ask, listed);
            } else {
                self.record(&planned.ask, listed.unwrap_or_else(|| opened.reply.clone()));
            }
            opened.close().await;
        }
    }

    async fn fetch_documents(&self) {
        for planned in self.routed(Route::Documents) {
            let addresses =
                self.with(|asks| documents::addresses(&planned.ask, asks, self.session));
            let reply = match addresses {
                Ok(addresses) => documents::first_found(self.session.connector(), addresses).await,
                Err(reason) => Some(ObservedAnswer::Failed(reason).into()),
            };
            self.record(&planned.ask, reply);
        }
    }

    async fn alone_together(&self) {
        let patience = exchange::patience(self.session.connector());
        // The side connection shows how long the server takes to start.
        let give_up = || async {
            self.side_started().await.ok();
            tokio::time::sleep(patience).await;
        };
        join_all(
            self.routed(Route::Alone)
                .map(|planned| self.alone(planned, give_up())),
        )
        .await;
    }

    async fn side_started(&self) -> Result<(), Message> {
        let mut start = self.side_start.subscribe();
        let started = start.wait_for(Option::is_some).await.ok();
        started.and_then(|it| it.clone()).unwrap_or(Ok(()))
    }

    async fn alone(&self, planned: &PlannedAsk, give_up: impl Future<Output = ()>) {
        let own = self.session.server();
        let revision = match &planned.ask {
            Ask::Handshake(revision) => revision,
            _ => &own.revision,
        };
        let first = planned
            .request
            .clone()
            .unwrap_or_else(|| handshake(revision));
        let opened = open(&self.connector(revision), first, give_up).await;
        let mut reply = opened.reply.clone();
        if own.transport == Transport::Stdio
            && matches!(
                reply.answer,
                ObservedAnswer::Died(_) | ObservedAnswer::Silent(_)
            )
        {
            // If the side connection failed too, the server cannot run twice, and this ask is not to blame.
            reply.answer = self
                .side_started()
                .await
                .map_or_else(ObservedAnswer::Failed, |()| reply.answer);
        }
        if planned.ask == Ask::NewSession {
            self.with(|asks| asks.session_ids.extend(opened.session_id.clone()));
        }
        self.record(&planned.ask, reply);
        opened.close().await;
    }

    async fn open_side(&self) -> (Opened, Result<Session, Message>) {
        let revision = &self.session.server().revision;
        let opened = open(&self.connector(revision), handshake(revision), pending()).await;
        let is_usable = match opened.reply.answer {
            ObservedAnswer::Result(_) => true,
            // A modern server works without `server/discover`.
            ObservedAnswer::Error(_) => {
                revision == MODERN_REVISION && !is_unauthorized(&opened.reply)
            }
            _ => false,
        };
        let side = opened.session.clone().filter(|_| is_usable);
        let side =
            side.ok_or_else(|| msg!("ask-no-second-connection", cause = opened.reply.summary()));
        (opened, side)
    }

    async fn on_side(&self) {
        let mut asks = self.routed(Route::Side);
        let Some(opening) = asks.next() else {
            self.side_start.send_replace(Some(Ok(())));
            return;
        };
        let (opened, mut side) = self.open_side().await;
        self.side_start
            .send_replace(Some(side.as_ref().map(drop).map_err(Clone::clone)));
        self.with(|asks| asks.session_ids.extend(opened.session_id));
        let reply = side.as_ref().map_or_else(
            |it| ObservedAnswer::Failed(it.clone()).into(),
            |_| opened.reply,
        );
        drop(opened.session);
        self.record(&opening.ask, reply);
        for planned in asks {
            let reply = match &planned.request {
                Some(request) => Some(self.ask_aside(&mut side, &planned.ask, request).await),
                None => {
                    let shutdown = watch_shutdown(&side).await;
                    self.with(|asks| asks.shutdown = Some(shutdown));
                    None
                }
            };
            self.record(&planned.ask, reply);
        }
        if let Ok(side) = side {
            side.close().await;
        }
    }

    /// Sends one ask on the side connection, and opens `side` again if the ask broke it.
    async fn ask_aside(
        &self,
        side: &mut Result<Session, Message>,
        ask: &Ask,
        request: &Request,
    ) -> ObservedReply {
        let outcome = match side {
            Ok(side) if is_long(ask) => side.request(request.clone()).await,
            Ok(side) => send(side, request).await,
            Err(reason) => return ObservedAnswer::Failed(reason.clone()).into(),
        };
        let was_cut = was_cut(&outcome);
        let mut reply = reply_of(outcome);
        // A broken or hung connection is replaced, or it would fail every later ask.
        if was_cut || matches!(reply.answer, ObservedAnswer::Silent(_)) {
            *side = self.open_side().await.1;
        }
        match &reply.answer {
            ObservedAnswer::Failed(cause) if was_cut && side.is_err() => {
                reply.answer = ObservedAnswer::Died(cause.clone())
            }
            // A login that has expired says nothing about the fault that was sent.
            _ if is_unauthorized(&reply) && *ask != Ask::SessionAlone => {
                reply.answer = ObservedAnswer::Failed(reply.summary())
            }
            _ => {}
        }
        reply
    }
}

fn is_long(ask: &Ask) -> bool {
    matches!(ask, Ask::ListElsewhere | Ask::ListIn(_) | Ask::ReadUi(_))
}

fn is_unauthorized(reply: &ObservedReply) -> bool {
    reply.status() == Some(401)
}

async fn watch_shutdown(side: &Result<Session, Message>) -> Result<Shutdown, Message> {
    let side = side.as_ref().map_err(Clone::clone)?;
    if side.ended().is_some() {
        return Err(msg!("ask-already-ended"));
    }
    Ok(match side.close_within(SHUTDOWN_GRACE).await {
        Closing::Left | Closing::NothingToEnd => Shutdown::Left,
        Closing::Ended => Shutdown::Stayed(SHUTDOWN_GRACE),
    })
}
