use std::sync::Arc;

use super::Runtime;
use crate::base::i18n::Message;
use crate::inspection::live::{Examples, ProbePlan, Prober, plan_asks, run_asks};
use crate::judge::rules::evidence::Asks;
use crate::judge::rules::{Evidence, Selection};
use crate::protocol::wire::{Remark, WireLog};
use crate::sources::session::{Outcome, Session};
use crate::system::history::{AuditLog, Call, Recorder};
use crate::tui;
use crate::tui::features::evidence::{Effect, Event, News, Prepared};

pub fn execute(runtime: &mut Runtime, effect: Effect) {
    let events = runtime.events.clone();
    // Sending fails only once the screen is gone.
    let tell = move |event| drop(events.send(tui::Event::Evidence(event)));
    match (effect, runtime.session()) {
        (Effect::Stop, _) => runtime.stop_gathering(),
        (Effect::CarryOver(evidence), _) => {
            (evidence.asks.iter()).for_each(|asks| remark_asks(asks, &runtime.wire));
            let trials = evidence.probes.iter().flat_map(|probes| probes.trials());
            trials.for_each(|trial| runtime.wire.remark(Remark::of_trial(trial)));
        }
        (_, None) => {}
        (Effect::PlanAsks(evidence), Some(session)) => {
            let plan = plan_asks(&evidence.catalog, session.connector(), |_| true);
            tell(Event::AsksPlanned(plan));
        }
        (Effect::Ask { run, plan }, Some(session)) => {
            runtime.gathering = Some(runtime.spawn(async move {
                let asks =
                    run_asks(&session, &plan, &|| tell(Event::Ran(run, News::Advanced))).await;
                remark_asks(&asks, session.connector().log());
                tui::Event::Evidence(Event::Ran(run, News::Asked(Box::new(asks))))
            }));
        }
        (Effect::PrepareProbes(recorder), Some(session)) => runtime.compute(move || {
            tui::Event::Evidence(Event::ProbesPrepared(prepare(
                recorder.as_deref(),
                &session,
            )))
        }),
        (
            Effect::Probe {
                run,
                evidence,
                tools,
                examples,
                audit_log,
            },
            Some(session),
        ) => {
            runtime.gathering = Some(runtime.spawn(async move {
                let news = probe(session, audit_log, &evidence, &tools, &examples, run, tell).await;
                tui::Event::Evidence(Event::Ran(run, news))
            }));
        }
    }
}

fn remark_asks(asks: &Asks, log: &WireLog) {
    log.remark(Remark::of_asks(asks, &Selection::default(), log));
}

fn prepare(recorder: Option<&Recorder>, session: &Session) -> Result<Prepared, Message> {
    recorder.map(Recorder::check).transpose()?;
    let saved = recorder.map(Recorder::saved_arguments).unwrap_or_default();
    Ok(Prepared {
        examples: Arc::new(Examples::new(saved)),
        calls_anonymously: Prober::calls_anonymously(session.connector()),
    })
}

async fn probe(
    session: Session,
    audit_log: AuditLog,
    evidence: &Evidence,
    tools: &[usize],
    examples: &Examples,
    run: u64,
    tell: impl Fn(Event) + Clone + Send + Sync + 'static,
) -> News {
    let (masker, tokenizer) = (
        session.connector().log().masker().clone(),
        evidence.tokenizer,
    );
    let record = |sent, outcome: &Outcome| {
        let (tell, masker, outcome) = (tell.clone(), masker.clone(), outcome.clone());
        tokio::task::spawn_blocking(move || {
            let call = Call::new(sent, &outcome.answer, outcome.duration, tokenizer, &masker);
            tell(Event::Called(Arc::new(call)));
        });
    };
    let mut prober = Prober::new(session, audit_log, &record);
    for tool in tools
        .iter()
        .filter_map(|index| evidence.catalog.tools.entries.get(*index))
    {
        let probes = prober
            .probe(&ProbePlan::new(evidence, tool, examples))
            .await;
        if let Some(failure) = prober.audit_failure() {
            return News::ProbesRefused(failure.clone());
        }
        tell(Event::Ran(run, News::Probed(probes)));
    }
    let ended = prober.finish().await;
    // The screen restarts the server itself, and so owns the new connection.
    if ended.has_reconnected {
        ended.session.close().await;
    }
    News::ProbesEnded {
        has_reconnected: ended.has_reconnected,
    }
}
