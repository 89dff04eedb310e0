//! Plans and runs asks and probes on the open connection.

use std::sync::Arc;

use super::{Driver, calls};
use crate::inspection::live::{Examples, PlannedAsk, ProbePlan, Prober, plan_asks, run_asks};
use crate::inspection::messages::{GatheringNews, GatheringWork, News, ProbeSetup};
use crate::judge::rules::{Evidence, Selection};
use crate::protocol::answer::Failure;
use crate::protocol::wire::Activity;
use crate::sources::session::Session;
use crate::system::history::HistoryRecorder;

impl Driver {
    pub(super) fn gather(&mut self, run: u64, work: GatheringWork) {
        let tell = Arc::clone(&self.tell);
        let report = move |news| tell(News::Gathered(run, news));
        let rules = self.plan.rules.clone().unwrap_or_default();
        match (work, self.session().zip(self.recorder())) {
            (GatheringWork::Stop, _) => self.gathering.take().iter().for_each(|it| it.abort()),
            (GatheringWork::CarryOver(evidence), _) => self.carry_over(&evidence, &rules),
            (_, None) => report(GatheringNews::Refused(Failure::Closed.message())),
            (GatheringWork::PlanAsks(catalog), Some((session, _))) => {
                let is_wanted = |id: &str| rules.rules().any(|rule| rule.id == id);
                let plan = plan_asks(&catalog, session.connector(), is_wanted);
                report(GatheringNews::AsksPlanned(plan));
            }
            (GatheringWork::Ask(plan), Some((session, _))) => {
                self.gathering = Some(self.tasks.spawn(ask(session, plan, rules, report)));
            }
            (GatheringWork::PrepareProbes, Some((session, recorder))) => {
                self.compute(move || Some(News::Gathered(run, prepare(&session, &recorder))));
            }
            (
                GatheringWork::Probe {
                    evidence,
                    tools,
                    examples,
                },
                Some((session, recorder)),
            ) => {
                let tools = (tools.into_iter())
                    .filter_map(|index| evidence.catalog.tools.entries.get(index).cloned());
                let tools: Vec<_> = tools.collect();
                let plans = (tools.into_iter())
                    .map(move |tool| ProbePlan::new(&evidence, &tool, &examples));
                self.probe(session, recorder, plans, report);
            }
        }
    }

    fn carry_over(&self, evidence: &Evidence, rules: &Selection) {
        if let Some(asks) = &evidence.asks {
            self.wire
                .add_activity(Activity::of_asks(asks, rules, &self.wire));
        }
        for trial in evidence.probes.iter().flat_map(|probes| probes.trials()) {
            self.wire.add_activity(Activity::of_trial(trial));
        }
    }

    fn probe(
        &mut self,
        session: Session,
        recorder: HistoryRecorder,
        plans: impl Iterator<Item = ProbePlan> + Send + 'static,
        report: impl Fn(GatheringNews) + Send + Sync + 'static,
    ) {
        let (tell, slot) = (Arc::clone(&self.tell), self.link.session.clone());
        let stays_current = self.plan.stays_current;
        self.gathering = Some(self.tasks.spawn(async move {
            let on_call = |called: &_| calls::report(None, called, &tell);
            let mut prober = Prober::new(session, recorder, &on_call);
            for plan in plans {
                let probes = prober.probe(&plan).await;
                if let Some(failure) = prober.audit_failure() {
                    return report(GatheringNews::Refused(failure.clone()));
                }
                report(GatheringNews::Probed(probes));
            }
            // Where a probe killed the server, the prober has started another. A command goes on
            // with that one. A screen restarts the server, so as to show its lists again.
            let ended = prober.finish().await;
            let needs_restart = ended.has_reconnected && stays_current;
            if needs_restart {
                ended.session.close().await;
            } else if ended.has_reconnected {
                slot.send_replace(Some(ended.session));
            }
            report(GatheringNews::ProbesEnded { needs_restart });
        }));
    }
}

async fn ask(
    session: Session,
    plan: Vec<PlannedAsk>,
    rules: Selection,
    report: impl Fn(GatheringNews) + Sync,
) {
    let asks = run_asks(&session, &plan, &|| report(GatheringNews::Advanced)).await;
    let log = session.connector().log();
    log.add_activity(Activity::of_asks(&asks, &rules, log));
    report(GatheringNews::Asked(Box::new(asks)));
}

fn prepare(session: &Session, recorder: &HistoryRecorder) -> GatheringNews {
    match recorder.check() {
        Err(refusal) => GatheringNews::Refused(refusal),
        Ok(()) => GatheringNews::ProbesPrepared(ProbeSetup {
            examples: Arc::new(Examples::new(recorder.saved_arguments())),
            calls_anonymously: Prober::calls_anonymously(session.connector()),
        }),
    }
}
