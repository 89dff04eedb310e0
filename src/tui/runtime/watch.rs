//! Waits for saves, runs builds, and compares.

use tokio::task::AbortHandle;

use super::Runtime;
use crate::protocol::content::ResultComparison;
use crate::tui::Event::Watch;
use crate::tui::features::watch::{Effect, Event};

/// The build and the wait for a port that are under way. A newer one replaces each.
#[derive(Default)]
pub struct Waits {
    build: Option<AbortHandle>,
    port: Option<AbortHandle>,
}

pub fn execute(runtime: &mut Runtime, effect: Effect) {
    match effect {
        Effect::AwaitSave(watcher) => {
            runtime.spawn(async move { Watch(Event::Saved(watcher.saved().await)) });
        }
        Effect::Build(build) => {
            let task = build
                .map(|build| runtime.spawn(async move { Watch(Event::Built(build.run().await)) }));
            replace(&mut runtime.waits.build, task);
        }
        Effect::AwaitReturn(port) => {
            let task = port.map(|port| {
                runtime.spawn(async move {
                    port.came_back().await;
                    Watch(Event::CameBack)
                })
            });
            replace(&mut runtime.waits.port, task);
        }
        Effect::Compare(job) => runtime.compute(|| Watch(Event::Compared(Box::new(job.compute())))),
        Effect::CompareResults(before, call) => runtime.compute(move || {
            let replies = before.as_deref().zip(call.reply.as_deref());
            let comparison = replies.map(|(before, after)| ResultComparison::of(before, after));
            Watch(Event::ComparedResults(call, comparison))
        }),
    }
}

fn replace(slot: &mut Option<AbortHandle>, task: Option<AbortHandle>) {
    if let Some(earlier) = std::mem::replace(slot, task) {
        earlier.abort();
    }
}
