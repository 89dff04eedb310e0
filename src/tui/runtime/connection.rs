//! Opens the connection, lists, and passes on what the server says by itself.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::{BoxFuture, Shared};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::Runtime;
use crate::base::i18n::FluentFiles;
use crate::judge::cost::Tokenizer;
use crate::protocol::catalog::Catalog;
use crate::protocol::catalog::translation::OwnTranslations;
use crate::protocol::wire::Remark;
use crate::sources::recording;
use crate::sources::session::{self, Connector, Events, Session};
use crate::system::history::recorded_calls;
use crate::system::process::{GRACE, NOTICEABLE};
use crate::system::target::Target;
use crate::tui::Event;
use crate::tui::connection::{self, Effect, News};

/// A server that announces changes without end is heard at this pace.
const BETWEEN_EVENTS: Duration = Duration::from_millis(20);

/// Ends once the processes of all earlier attempts have.
type Handover = Shared<BoxFuture<'static, ()>>;

#[derive(Default)]
pub struct Link {
    /// Kept across reconnects to one target, for its login.
    pub connector: Option<Connector>,
    events: Option<Arc<tokio::sync::Mutex<Events>>>,
    session: watch::Sender<Option<Session>>,
    /// Dropping it stops all the work of an attempt.
    tasks: JoinSet<()>,
    handover: Option<Handover>,
}

impl Link {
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
    fn hand_over(&mut self) -> Handover {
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

pub fn execute(runtime: &mut Runtime, effect: Effect) {
    match effect {
        Effect::Connect { attempt, target } => connect(runtime, attempt, target),
        Effect::Replay {
            attempt,
            path,
            tokenizer,
        } => replay(runtime, attempt, path, tokenizer),
        Effect::List { attempt } => {
            let report = reporter(runtime, attempt);
            if let Some(session) = runtime.session() {
                runtime
                    .link
                    .tasks
                    .spawn(async move { list(&session, report).await });
            }
        }
        Effect::ReadOwnTranslations { attempt, folder } => {
            let report = reporter(runtime, attempt);
            runtime.link.tasks.spawn_blocking(move || {
                let languages = FluentFiles::read_folder(&folder);
                report(News::OwnTranslations(
                    languages.map(|it| OwnTranslations::new(&it)),
                ));
            });
        }
        Effect::Translate {
            attempt,
            language,
            kinds,
            first,
        } => {
            let report = reporter(runtime, attempt);
            let Some(session) = runtime.session() else {
                return;
            };
            runtime.link.tasks.spawn(async move {
                let again = session.catalog_in(&language, &kinds, &first).await;
                report(News::Translated(language, again));
            });
        }
    }
    while runtime.link.tasks.try_join_next().is_some() {}
}

fn connect(runtime: &mut Runtime, attempt: u64, target: Target) {
    let report = reporter(runtime, attempt);
    let kept = (runtime.link.connector.clone())
        .filter(|connector| *connector.target() == target)
        .zip(runtime.link.events.clone());
    let mut handover = runtime.link.hand_over();
    runtime.wire.remark(Remark::Start);
    let (connector, events) = kept.unwrap_or_else(|| {
        let (connector, events) =
            Connector::new(target, runtime.options.clone(), runtime.wire.clone());
        (connector, Arc::new(events.into()))
    });
    let link = &mut runtime.link;
    (link.connector, link.events) = (Some(connector.clone()), Some(Arc::clone(&events)));

    let pass_on = report.clone();
    link.tasks.spawn(async move {
        let mut events = events.lock().await;
        loop {
            match events.next().await {
                // The Wire screen has them all, however many there are.
                session::Event::Log(_) => continue,
                event => pass_on(News::Session(event)),
            }
            tokio::time::sleep(BETWEEN_EVENTS).await;
        }
    });
    let slot = link.session.clone();
    link.tasks.spawn(async move {
        // The old process may be saving what the new one reads, or hold a port that it needs.
        if timeout(NOTICEABLE, &mut handover).await.is_err() {
            report(News::AwaitsExit(true));
            handover.await;
            report(News::AwaitsExit(false));
        }
        match connector.connect().await {
            Ok(session) => {
                slot.send_replace(Some(session.clone()));
                report(News::Opened(session.server()));
                list(&session, report).await;
            }
            Err(error) => report(News::Failed(error.into())),
        }
    });
}

fn replay(runtime: &mut Runtime, attempt: u64, path: PathBuf, tokenizer: Tokenizer) {
    let handover = runtime.link.hand_over();
    let (report, wire) = (reporter(runtime, attempt), runtime.wire.clone());
    let open = move || {
        let start = wire.last();
        match recording::open_into(&path, wire.clone()) {
            Ok(replay) => {
                let catalog = replay.catalog.clone().unwrap_or_default();
                let calls = recorded_calls(&wire.since(start).frames, &catalog, tokenizer);
                report(News::Replayed(path, Box::new(replay), calls));
            }
            Err(problem) => report(News::Failed(problem.into())),
        }
    };
    runtime.link.tasks.spawn(async move {
        handover.await;
        tokio::task::spawn_blocking(open);
    });
}

async fn list(session: &Session, report: impl Fn(News)) {
    match session.tools().await {
        Ok(tools) => {
            report(News::Tools(Catalog {
                server: session.server(),
                tools: tools.clone(),
                ..Catalog::default()
            }));
            report(News::Listed(session.catalog_of(tools).await));
        }
        Err(failure) => report(News::Failed(failure.into())),
    }
}

fn reporter(runtime: &Runtime, attempt: u64) -> impl Fn(News) + Clone + use<> {
    let events = runtime.events.clone();
    // Nobody listens once the screen has closed.
    move |news| {
        drop(events.send(Event::Connection(Box::new(connection::Event {
            attempt,
            news,
        }))))
    }
}
