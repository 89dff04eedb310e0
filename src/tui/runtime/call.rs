use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::oneshot;

use super::Runtime;
use crate::cost::Tokenizer;
use crate::history::{Call, Sent};
use crate::session::{Answer, Failure, Request};
use crate::tui;
use crate::tui::screens::call::{Effect, Event};

/// For each running call, what cancels it.
pub type Cancellers = HashMap<u64, oneshot::Sender<()>>;

pub fn execute(runtime: &mut Runtime, effect: Effect) {
    match effect {
        Effect::Send(id, sent, tokenizer) => send(runtime, id, sent, tokenizer),
        Effect::Cancel(id) => drop(runtime.cancellers.remove(&id)),
        Effect::Count(text, tokenizer) => {
            runtime.compute(move || tui::Event::Call(Event::Counted(tokenizer.count(&text))));
        }
    }
}

fn send(runtime: &mut Runtime, id: u64, sent: Sent, tokenizer: Tokenizer) {
    let (canceller, cancelled) = oneshot::channel();
    runtime
        .cancellers
        .retain(|_, canceller| !canceller.is_closed());
    runtime.cancellers.insert(id, canceller);
    let (session, events) = (runtime.session(), runtime.events.clone());
    let masker = runtime.wire.masker().clone();
    tokio::spawn(async move {
        // Nobody listens once the screen has closed.
        let report = move |event| drop(events.send(tui::Event::Call(event)));
        let request = Request::call(&sent.tool, sent.arguments.clone());
        let on_progress = |progress| report(Event::Progressed(id, progress));
        let (answer, duration) = match session {
            Some(session) => {
                let cancel = async { cancelled.await.unwrap_or_default() };
                let outcome = session.request_with(request, on_progress, cancel).await;
                (outcome.answer, outcome.duration)
            }
            None => (Answer::Failed(Failure::Closed), Default::default()),
        };
        tokio::task::spawn_blocking(move || {
            let call = Call::new(sent, &answer, duration, tokenizer, &masker);
            report(Event::Ended(id, Arc::new(call)));
        });
    });
}
