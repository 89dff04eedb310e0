//! Opens the connection, lists, and passes on what the server says by itself.

use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::{BoxFuture, Shared};
use tokio::sync::{Mutex, watch};
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::Driver;
use crate::inspection::messages::{LinkNews, LinkWork, News};
use crate::protocol::catalog::{Catalog, List};
use crate::protocol::wire::Activity;
use crate::sources::session::{self, Connector, Events, Session};
use crate::system::process::{GRACE, NOTICEABLE};
use crate::system::target::Target;

/// The pause between events, which paces a server that announces changes without end.
const BETWEEN_EVENTS: Duration = Duration::from_millis(20);

/// A future that ends once the processes of all earlier attempts have exited.
pub type Handover = Shared<BoxFuture<'static, ()>>;

#[derive(Default)]
pub(super) struct DriverLink {
    /// The connector is kept across reconnects to one target, so that its login is kept too.
    pub connector: Option<Connector>,
    pub events: Option<Arc<Mutex<Events>>>,
    pub session: watch::Sender<Option<Session>>,
    /// Dropping this set stops all the work of an attempt.
    pub tasks: JoinSet<()>,
    pub handover: Option<Handover>,
}

impl DriverLink {
    pub fn session(&self) -> Option<Session> {
        self.session.borrow().clone()
    }

    pub async fn leave(&mut self) {
        self.tasks.shutdown().await;
        if let Some(session) = self.session.send_replace(None) {
            session.leave().await;
        }
    }

    /// Ends this attempt in a task of its own, which a further restart does not cut short.
    pub fn hand_over(&mut self) -> Handover {
        let mut previous = std::mem::take(self);
        previous.tasks.abort_all();
        let ending = tokio::spawn(async move {
            previous.leave().await;
            if let Some(earlier) = previous.handover {
                earlier.await;
            }
            if let Some(connector) = previous.connector {
                let _ = timeout(3 * GRACE, connector.processes_ended()).await;
            }
        });
        let handover = ending.map(drop).boxed().shared();
        self.handover.insert(handover).clone()
    }
}

impl Driver {
    pub(super) fn work_on_link(&mut self, attempt: u64, work: LinkWork) {
        let report = self.reporter(attempt);
        match (work, self.session()) {
            (LinkWork::Connect(target), _) => self.connect(attempt, *target),
            (LinkWork::ReadFile(path, brought), _) => self.read_file(attempt, path, *brought),
            (LinkWork::ReadTap(tap, brought), _) => self.read_tap(attempt, tap, *brought),
            (_, None) => {}
            (LinkWork::List, Some(session)) => {
                let lists = self.plan.lists.clone();
                (self.link.tasks).spawn(async move { list(&session, &lists, report).await });
            }
            (
                LinkWork::Translate {
                    languages,
                    kinds,
                    first,
                },
                Some(session),
            ) => {
                self.link.tasks.spawn(async move {
                    for language in languages {
                        let again = session.catalog_in(&language, &kinds, &first).await;
                        report(LinkNews::Translated(language, again));
                    }
                });
            }
        }
        while self.link.tasks.try_join_next().is_some() {}
    }

    pub(super) fn reporter(&self, attempt: u64) -> impl Fn(LinkNews) + Clone + use<> {
        let tell = Arc::clone(&self.tell);
        move |news| tell(News::Link(attempt, Box::new(news)))
    }

    fn connect(&mut self, attempt: u64, target: Target) {
        let kept = (self.link.connector.clone())
            .filter(|connector| *connector.target() == target)
            .zip(self.link.events.clone());
        let mut handover = self.link.hand_over();
        self.wire.add_activity(Activity::Start);
        let (connector, events) = kept.unwrap_or_else(|| self.connector_of(target));
        self.link.connector = Some(connector.clone());
        self.link.events = Some(Arc::clone(&events));

        let report = self.reporter(attempt);
        if self.plan.stays_current {
            self.link.tasks.spawn(pass_on(events, report.clone()));
            let recorder = self.recorder();
            self.compute(move || recorder?.check().err().map(News::NotStored));
        }
        let (slot, lists) = (self.link.session.clone(), self.plan.lists.clone());
        self.link.tasks.spawn(async move {
            // The old process may be saving what the new one reads, or hold a port that it needs.
            if timeout(NOTICEABLE, &mut handover).await.is_err() {
                report(LinkNews::AwaitsExit(true));
                handover.await;
                report(LinkNews::AwaitsExit(false));
            }
            match connector.connect().await {
                Ok(session) => {
                    slot.send_replace(Some(session.clone()));
                    report(LinkNews::Opened(session.server()));
                    list(&session, &lists, report).await;
                }
                Err(error) => report(LinkNews::Failed(error.into())),
            }
        });
    }

    fn connector_of(&self, target: Target) -> (Connector, Arc<Mutex<Events>>) {
        let (mut connector, events) =
            Connector::new(target, self.setup.options.clone(), self.wire.clone());
        if let Some(attend) = &self.setup.attend_logins {
            attend(connector.attend_logins());
        }
        (connector, Arc::new(events.into()))
    }
}

async fn pass_on(events: Arc<Mutex<Events>>, report: impl Fn(LinkNews)) {
    let mut events = events.lock().await;
    loop {
        match events.next().await {
            // Log messages are not passed on: there may be very many, and the wire log has them all.
            session::SessionEvent::Log(_) => continue,
            event => report(LinkNews::Session(event)),
        }
        tokio::time::sleep(BETWEEN_EVENTS).await;
    }
}

/// The tools come first, and are told first, since they are what the operator waits for.
async fn list(session: &Session, lists: &[List], report: impl Fn(LinkNews)) {
    let mut tools = Default::default();
    if lists.contains(&List::Tools) {
        tools = match session.tools().await {
            Ok(tools) => tools,
            Err(failure) => return report(LinkNews::Failed(failure.into())),
        };
        report(LinkNews::Tools(Catalog {
            server: session.server(),
            tools: tools.clone(),
            ..Catalog::default()
        }));
    }
    report(LinkNews::Listed(session.catalog_of(tools, lists).await));
}
