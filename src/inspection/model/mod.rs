//! The model of an inspection. It does no I/O and reads no clock.

mod calls;
mod connection;
mod gathering;
mod project;
mod recorded;
mod translations;
mod verdicts;

use std::collections::VecDeque;
use std::sync::Arc;

use super::fault::Fault;
use super::messages::{Development, News, Work};
use super::plan::InspectionPlan;
use crate::base::i18n::Message;
use crate::judge::analysis::Analysis;
use crate::judge::cost::Costs;
use crate::judge::rules::Evidence;
use crate::protocol::catalog::translation::OwnTranslations;
use crate::protocol::catalog::{Catalog, Server};
use crate::protocol::wire::WireLog;
use crate::system::config::Source;
pub use connection::{Lists, Status};
pub use gathering::GatheringRun;

/// Tells one inspection of an application from the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InspectionId(pub usize);

#[derive(Debug, Default)]
pub struct Inspection {
    pub id: InspectionId,
    pub plan: InspectionPlan,
    pub source: Option<Source>,
    /// The name of the source, with credentials masked.
    pub label: String,
    pub status: Status,
    /// While connecting: the process of an earlier attempt has yet to exit.
    pub awaits_exit: bool,
    /// The server of this attempt, known before any list is.
    pub server: Option<Arc<Server>>,
    /// `None` until the source has given its tools.
    pub listed: Option<Lists>,
    /// The first fault of this connection that we read past, but that would fail a request in a real client.
    pub broken_output: Option<Fault>,
    pub wire: WireLog,
    /// The newest evidence. After changing any of it, call [`Inspection::analyse`].
    pub evidence: Evidence,
    /// The catalog to show. After a reload the old one stays until the new one is judged.
    pub catalog: Arc<Catalog>,
    /// The costs and the analysis are always those of the tools of `catalog`.
    pub costs: Option<Arc<Costs>>,
    pub analysis: Option<Arc<Analysis>>,
    pub own_translations: Arc<OwnTranslations>,
    pub gathering: gathering::Gathering,
    pub recorded: recorded::RecordedTraffic,

    attempt: connection::ConnectionAttempt,
    translating: translations::Translating,
    judging: verdicts::Judging,
    look_up: project::PendingLookUp,
    calls: calls::OpenCalls,
    /// What could not be stored, so that each problem is told once.
    storage_problems: Vec<Message>,
    work: Vec<Work>,
    developments: VecDeque<Development>,
}

impl Inspection {
    /// `evidence` is what the operator brings: settings, a project, a baseline.
    pub fn new(plan: InspectionPlan, evidence: Evidence, wire: WireLog) -> Self {
        Self {
            plan,
            evidence,
            wire,
            ..Self::default()
        }
    }

    pub fn take(&mut self, news: News) {
        match news {
            News::Link(attempt, news) => self.hear_of_link(attempt, *news),
            News::Counted(catalog, costs) => self.take_costs(&catalog, costs),
            News::Judged(job, analysis) => self.take_analysis(job, analysis),
            News::Gathered(run, news) => self.hear_of_gathering(run, news),
            News::CallProgressed(id, progress) => {
                self.tell(Development::CallProgressed(id, progress));
            }
            News::CallEnded(id, call) => self.end_call(id, call),
            News::ProjectRead(project) => self.take_project(project),
            News::LookedUp(project, gate) => self.take_gate(&project, gate),
            News::OwnTranslations(Ok(own)) => self.own_translations = Arc::new(own),
            News::OwnTranslations(Err(problem)) => self.tell(Development::Warning(problem)),
            News::NotStored(problem) if self.storage_problems.contains(&problem) => {}
            News::NotStored(problem) => {
                self.storage_problems.push(problem.clone());
                self.tell(Development::Warning(problem));
            }
        }
    }

    /// What the driver should do next, in order.
    pub fn take_work(&mut self) -> Vec<Work> {
        std::mem::take(&mut self.work)
    }

    pub fn next_development(&mut self) -> Option<Development> {
        self.developments.pop_front()
    }

    /// Whether news of something that was asked for is still to come.
    pub fn is_busy(&self) -> bool {
        self.status == Status::Connecting
            || self.is_listing()
            || self.translating.is_busy()
            || self.gathering.is_busy()
            || self.calls.is_busy()
            || self.look_up.is_busy()
            || self.judging.is_busy()
    }

    fn request(&mut self, work: Work) {
        self.work.push(work);
    }

    fn tell(&mut self, development: Development) {
        self.developments.push_back(development);
    }
}
