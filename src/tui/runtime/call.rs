use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::oneshot;

use super::Runtime;
use crate::sources::session::{Failure, Outcome, Request, Session};
use crate::system::history::{Call, Recorder, Underway};
use crate::tui;
use crate::tui::screens::call::{Effect, Event, Order};

pub type Flights = HashMap<u64, Flight>;

/// Dropping it cancels its call.
pub struct Flight {
    canceller: Option<oneshot::Sender<()>>,
    underway: Option<Underway>,
}

pub fn execute(runtime: &mut Runtime, effect: Effect) {
    match effect {
        Effect::Send(order) => send(runtime, *order),
        Effect::Cancel(id) => {
            if let Some(flight) = runtime.flights.get_mut(&id) {
                flight.canceller = None;
            }
        }
        Effect::Release(id) => {
            if let Some(mut underway) = runtime.flights.remove(&id).and_then(|it| it.underway) {
                underway.release();
            }
        }
        Effect::AbandonAll => runtime.flights.clear(),
        Effect::Count(text, tokenizer) => {
            runtime.compute(move || tui::Event::Call(Event::Counted(tokenizer.count(&text))));
        }
    }
}

fn send(runtime: &mut Runtime, order: Order) {
    let Order {
        id,
        sent,
        tokenizer,
        recorder,
    } = order;
    let (canceller, cancelled) = oneshot::channel();
    let audit_log = recorder
        .as_ref()
        .map(Recorder::audit_log)
        .unwrap_or_default();
    let flight = Flight {
        canceller: Some(canceller),
        underway: recorder.map(|recorder| recorder.begin(sent.clone())),
    };
    runtime.flights.insert(id, flight);
    let (session, events) = (runtime.session(), runtime.events.clone());
    let masker = runtime.wire.masker().clone();
    tokio::spawn(async move {
        // Nobody listens once the screen has closed.
        let tell = move |event| drop(events.send(event));
        let request = Request::call(&sent.tool, sent.arguments.clone());
        let on_progress = |progress| tell(tui::Event::Call(Event::Progressed(id, progress)));
        let admit = |session: Session| audit_log.begin(&sent).map(|line| (session, line));
        let outcome = match session.map(admit) {
            Some(Ok((session, audit_line))) => {
                let cancel = async { cancelled.await.unwrap_or_default() };
                let request = session.asking_for_logs(request);
                let outcome = session.request_with(request, on_progress, cancel).await;
                if let Err(problem) = audit_line.end(&outcome) {
                    tell(tui::Event::Done(Err(problem)));
                }
                outcome
            }
            Some(Err(refusal)) => Outcome::unsent(Failure::Settings(refusal)),
            None => Outcome::unsent(Failure::Closed),
        };
        tokio::task::spawn_blocking(move || {
            let call = Call::new(sent, &outcome.answer, outcome.duration, tokenizer, &masker);
            tell(tui::Event::Call(Event::Ended(id, Arc::new(call))));
        });
    });
}
