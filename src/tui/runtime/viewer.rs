use std::sync::{Arc, Weak};

use super::Runtime;
use crate::content::{self, Reply};
use crate::document::Subject;
use crate::session::Failure;
use crate::tui::Event;
use crate::tui::features::viewer::{Effect, Loaded, Measure, Slot};

pub fn execute(runtime: &mut Runtime, effect: Effect) {
    match effect {
        Effect::Build {
            subject,
            is_raw,
            slot,
        } => {
            runtime.compute(move || fill(&slot, || Loaded::new(subject, is_raw)));
        }
        Effect::Fetch {
            request,
            tokenizer,
            slot,
        } => {
            let Some(session) = runtime.session() else {
                let closed = Reply::Failed(Failure::Closed.message());
                return runtime.compute(move || fill(&slot, || loaded(closed)));
            };
            runtime.spawn(async move {
                let outcome = session.request(*request).await;
                let load = move || {
                    let measure = outcome.answer.result().map(|result| Measure {
                        duration: outcome.duration,
                        tokens: tokenizer.count(&content::billed_text(result)),
                    });
                    Loaded {
                        measure,
                        ..loaded(outcome.answer.into())
                    }
                };
                let filled = tokio::task::spawn_blocking(move || fill(&slot, load));
                filled.await.unwrap_or(Event::Redraw)
            });
        }
    }
}

fn loaded(reply: Reply) -> Loaded {
    let reply = Arc::new(reply);
    Loaded::new(Subject::Reply { reply, tool: None }, false)
}

fn fill(slot: &Weak<Slot>, load: impl FnOnce() -> Loaded) -> Event {
    if let Some(slot) = slot.upgrade() {
        slot.get_or_init(load);
    }
    Event::Redraw
}
