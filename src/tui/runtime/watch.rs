//! Waits for saves, runs builds, and compares.

use tokio::task::AbortHandle;

use super::Runtime;
use crate::protocol::content::ResultComparison;
use crate::tui::Event::Watch;
use crate::tui::features::watch::{WatchEffect, WatchEvent};

/// The build and the wait for a port that are under way. A newer one replaces each.
#[derive(Default)]
pub struct Waits {
    build: Option<AbortHandle>,
    port: Option<AbortHandle>,
}

pub fn execute(runtime: &mut Runtime, effect: WatchEffect) {
    match effect {
        WatchEffect::AwaitSave(watcher) => {
            runtime.spawn(async move { Watch(WatchEvent::Saved(watcher.saved().await)) });
        }
        WatchEffect::Build(build) => {
            let task = build.map(|build| {
                runtime.spawn(async move { Watch(WatchEvent::Built(build.run().await)) })
            });
            replace(&mut runtime.waits.build, task);
        }
        WatchEffect::AwaitReturn(port) => {
            let task = port.map(|port| {
                runtime.spawn(async move {
                    port.came_back().await;
                    Watch(WatchEvent::CameBack)
                })
            });
            replace(&mut runtime.waits.port, task);
        }
        WatchEffect::Compare(job) => {
            runtime.compute(|| Watch(WatchEvent::Compared(Box::new(job.compute()))))
        }
        WatchEffect::CompareResults(before, call) => runtime.compute(move || {
            let replies = before.as_deref().zip(call.reply.as_deref());
            let comparison = replies.map(|(before, after)| ResultComparison::of(before, after));
            Watch(WatchEvent::ComparedResults(call, comparison))
        }),
    }
}

fn replace(slot: &mut Option<AbortHandle>, task: Option<AbortHandle>) {
    if let Some(earlier) = std::mem::replace(slot, task) {
        earlier.abort();
    }
}
