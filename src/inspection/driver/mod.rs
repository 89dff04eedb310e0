//! Does the I/O of one inspection: it executes its work, and reports the news.

mod analyst;
mod calls;
mod frames;
mod gathering;
mod link;
mod scripted_client;

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::{Mutex, oneshot};
use tokio::task::{AbortHandle, JoinSet};

use super::look_up;
use super::messages::{News, Work};
use super::model::Inspection;
use super::plan::InspectionPlan;
use crate::protocol::catalog::translation::OwnTranslations;
use crate::protocol::wire::WireLog;
use crate::sources::project;
use crate::sources::session::{Connector, Events, Options, Session};
use crate::system::config::Settings;
use crate::system::history::HistoryRecorder;
use crate::system::languages;
use crate::system::storage::Home;
use analyst::Analyst;
pub use link::Handover;

type Tell = Arc<dyn Fn(News) + Send + Sync>;

/// What the application decides for all of its inspections.
#[derive(Clone, Default)]
pub struct DriverSetup {
    pub options: Options,
    pub settings: Settings,
    pub home: Option<Home>,
    /// Receives the login prompts of each new target, when a command handles logins itself.
    pub attend_logins: Option<Arc<dyn Fn(Events) + Send + Sync>>,
}

/// Does the I/O of one inspection. Dropping the driver stops all its work.
pub struct Driver {
    setup: DriverSetup,
    plan: InspectionPlan,
    wire: WireLog,
    tell: Tell,
    link: link::DriverLink,
    analyst: Option<Analyst>,
    reader_thread: frames::ReaderThread,
    /// A sender for each running call. Dropping one cancels its call.
    cancellers: HashMap<u64, oneshot::Sender<()>>,
    /// The asks or probes under way.
    gathering: Option<AbortHandle>,
    /// The work that outlives a restart of the server.
    tasks: JoinSet<()>,
}

impl Driver {
    pub fn new(
        inspection: &Inspection,
        setup: DriverSetup,
        tell: impl Fn(News) + Send + Sync + 'static,
    ) -> Self {
        let tell: Tell = Arc::new(tell);
        let wire = &inspection.wire;
        let start = |rules| Analyst::start(rules, wire.clone(), Arc::clone(&tell));
        Self {
            setup,
            plan: inspection.plan.clone(),
            wire: wire.clone(),
            analyst: inspection.plan.rules.clone().map(start),
            tell,
            link: link::DriverLink::default(),
            reader_thread: frames::ReaderThread::default(),
            cancellers: HashMap::new(),
            gathering: None,
            tasks: JoinSet::new(),
        }
    }

    pub fn execute(&mut self, work: Work) {
        match work {
            Work::Link(attempt, work) => self.work_on_link(attempt, work),
            Work::Analyse(job) => {
                if let Some(analyst) = &self.analyst {
                    analyst.give(*job);
                }
            }
            Work::Gather(run, work) => self.gather(run, work),
            Work::Call(id, sent) => self.call(id, *sent),
            Work::CancelCall(id) => drop(self.cancellers.remove(&id)),
            Work::ReadProject(root) => {
                self.compute(move || Some(News::ProjectRead(project::read(&root).map(Arc::new))));
            }
            Work::FindProject(command, folder) => self.compute(move || {
                let root = project::of_server(&command, &folder)?;
                Some(News::ProjectRead(project::read(&root).map(Arc::new)))
            }),
            Work::LookUp(project) => {
                let (tell, settings) = (Arc::clone(&self.tell), self.setup.settings.clone());
                self.tasks.spawn(async move {
                    let gate = look_up(&project, &settings.gate, settings.timeout).await;
                    tell(News::LookedUp(project, Arc::new(gate)));
                });
            }
            Work::ReadOwnTranslations => {
                if let Some(folder) = self.setup.settings.descriptions.clone() {
                    self.compute(move || {
                        let read = languages::read_folder(&folder);
                        let own = read.map(|it| OwnTranslations::new(&it));
                        Some(News::OwnTranslations(own))
                    });
                }
            }
            Work::Leave => {
                self.cancellers.clear();
                drop(self.link.hand_over());
            }
        }
        while self.tasks.try_join_next().is_some() {}
    }

    /// The open connection, if there is one.
    pub fn session(&self) -> Option<Session> {
        self.link.session()
    }

    pub fn connector(&self) -> Option<&Connector> {
        self.link.connector.as_ref()
    }

    /// The server's own events, for a command to read. An inspection that stays current consumes them all itself.
    pub fn events(&self) -> Option<Arc<Mutex<Events>>> {
        self.link.events.clone()
    }

    /// The history of the server, once there is a connection or an attempt at one.
    pub fn recorder(&self) -> Option<HistoryRecorder> {
        let (target, masker) = (self.connector()?.target(), self.wire.masker().clone());
        let DriverSetup { settings, home, .. } = &self.setup;
        Some(HistoryRecorder::new(
            target,
            settings,
            home.as_ref(),
            masker,
        ))
    }

    /// A future that ends once the processes that this driver has let go of have exited.
    pub fn handover(&self) -> Option<Handover> {
        self.link.handover.clone()
    }

    /// Makes the next connection wait for the processes of another driver.
    pub fn start_after(&mut self, handover: Handover) {
        self.link.handover = Some(handover);
    }

    /// Stops the work and leaves the connection. The server's process ends in the background.
    pub async fn close(&mut self) {
        self.tasks.shutdown().await;
        self.link.leave().await;
    }

    /// Runs work that blocks, such as reading files, and reports its news if it has any.
    fn compute(&mut self, work: impl FnOnce() -> Option<News> + Send + 'static) {
        let tell = Arc::clone(&self.tell);
        tokio::task::spawn_blocking(move || work().into_iter().for_each(|news| tell(news)));
    }
}
