//! Asks and probes. Each is planned first, so that the operator can be shown what will be sent.

use std::sync::Arc;

use super::{Inspection, Status};
use crate::base::i18n::Message;
use crate::inspection::live::PlannedAsk;
use crate::inspection::messages::{Development, GatheringNews, GatheringWork, ProbeSetup, Work};
use crate::judge::rules::Evidence;
use crate::msg;

#[derive(Debug, Default)]
pub struct Gathering {
    /// What [`Inspection::ask`] will send.
    pub asks: Vec<PlannedAsk>,
    pub probes: ProbeSetup,
    pub run: Option<GatheringRun>,
    is_planning: bool,
    /// Rises with each run, so that the news of a stopped one is dropped.
    runs: u64,
    /// Evidence kept across a restart, since what a probe showed by killing the server must not be lost.
    kept: Option<Evidence>,
    /// The tools to probe once the asks have ended.
    then_probing: Option<(Evidence, Vec<usize>)>,
}

/// The progress of a run, in asks or in probed tools.
#[derive(Clone, Copy, Debug)]
pub struct GatheringRun {
    pub done: usize,
    pub total: usize,
}

impl Gathering {
    pub(super) fn is_busy(&self) -> bool {
        self.is_planning || self.run.is_some()
    }
}

impl Inspection {
    pub fn plan_asks(&mut self) {
        self.gathering.is_planning = true;
        self.gather(GatheringWork::PlanAsks(Arc::clone(&self.evidence.catalog)));
    }

    pub fn ask(&mut self) {
        let plan = self.gathering.asks.clone();
        self.begin_run(plan.len(), GatheringWork::Ask(plan));
    }

    /// As [`Self::ask`] and then [`Self::probe`], in one run.
    pub fn ask_and_probe(&mut self, evidence: Evidence, tools: Vec<usize>) {
        self.ask();
        self.gathering.then_probing = (!tools.is_empty()).then_some((evidence, tools));
    }

    /// Reads the saved calls that probes start from, and checks the audit log.
    pub fn prepare_probes(&mut self) {
        self.gathering.is_planning = true;
        self.gather(GatheringWork::PrepareProbes);
    }

    /// `tools` are indexes of the catalog of `evidence`, which is the one that the operator saw.
    pub fn probe(&mut self, evidence: Evidence, tools: Vec<usize>) {
        let total = tools.len();
        let work = GatheringWork::Probe {
            evidence: Box::new(evidence),
            tools,
            examples: Arc::clone(&self.gathering.probes.examples),
        };
        self.begin_run(total, work);
    }

    pub fn stop_gathering(&mut self) {
        if self.gathering.run.is_some() {
            self.gather(GatheringWork::Stop);
            self.end_run(|_| msg!("gathering-stopped"));
        }
    }

    pub(super) fn hear_of_gathering(&mut self, run: u64, news: GatheringNews) {
        if run != self.gathering.runs || !self.gathering.is_busy() {
            return;
        }
        self.gathering.is_planning = false;
        match news {
            GatheringNews::AsksPlanned(plan) => {
                self.gathering.asks = plan;
                self.tell(Development::AsksPlanned);
            }
            GatheringNews::ProbesPrepared(setup) => {
                self.gathering.probes = setup;
                self.tell(Development::ProbesPrepared);
            }
            GatheringNews::Advanced => self.advance_run(),
            GatheringNews::Asked(asks) => {
                self.evidence.asks = Some(Arc::from(asks));
                self.analyse();
                match self.gathering.then_probing.take() {
                    Some((evidence, tools)) => self.probe(evidence, tools),
                    None => self.end_run(|count| msg!("ask-done", count = count)),
                }
            }
            GatheringNews::Probed(probes) => {
                Arc::make_mut(self.evidence.probes.get_or_insert_default()).extend(probes);
                self.analyse();
                self.advance_run();
            }
            GatheringNews::ProbesEnded { needs_restart } => self.end_probes(needs_restart),
            GatheringNews::Refused(cause) => {
                self.end_run(|_| msg!("gathering-stopped"));
                self.tell(Development::GatheringRefused(cause));
            }
        }
    }

    /// Brings the asks and probes in line with a new connection status.
    pub(super) fn adjust_gathering(&mut self) {
        match self.status {
            // A plan holds only for the process that it was made for.
            Status::Connecting | Status::Idle => {
                self.gathering.is_planning = false;
                self.stop_gathering();
            }
            Status::Connected => {
                if let Some(kept) = self.gathering.kept.take() {
                    self.gather(GatheringWork::CarryOver(Box::new(kept.clone())));
                    (self.evidence.asks, self.evidence.probes) = (kept.asks, kept.probes);
                }
            }
            Status::Down(_) | Status::Offline => self.gathering.kept = None,
        }
    }

    fn end_probes(&mut self, needs_restart: bool) {
        self.evidence.probes.get_or_insert_default();
        if needs_restart {
            self.end_run(|_| msg!("probe-killed"));
            self.gathering.kept = Some(self.evidence.clone());
            self.reconnect();
        } else {
            self.end_run(|count| msg!("probe-done", count = count));
        }
    }

    fn gather(&mut self, work: GatheringWork) {
        self.request(Work::Gather(self.gathering.runs, work));
    }

    fn begin_run(&mut self, total: usize, work: GatheringWork) {
        self.gathering.run = Some(GatheringRun { done: 0, total });
        self.gathering.runs += 1;
        self.gather(work);
        self.tell(Development::GatheringAdvanced);
    }

    fn advance_run(&mut self) {
        self.gathering.run.iter_mut().for_each(|run| run.done += 1);
        self.tell(Development::GatheringAdvanced);
    }

    fn end_run(&mut self, sentence: impl FnOnce(usize) -> Message) {
        self.gathering.then_probing = None;
        if let Some(run) = self.gathering.run.take() {
            self.tell(Development::GatheringEnded(sentence(run.done)));
        }
    }
}
