//! Opens a snapshot or a recording in place of a server.

use std::path::PathBuf;

use super::Driver;
use crate::inspection::messages::LinkNews;
use crate::sources::recording;
use crate::system::history::recorded_calls;

impl Driver {
    pub(super) fn replay(&mut self, attempt: u64, path: PathBuf) {
        let handover = self.link.hand_over();
        let (report, wire) = (self.reporter(attempt), self.wire.clone());
        let (tokenizer, shows_calls) = (self.setup.settings.tokenizer, self.plan.stays_current);
        let open = move || {
            let start = wire.last();
            match recording::open_into(&path, wire.clone()) {
                Ok(replay) => {
                    let calls = shows_calls.then(|| {
                        let catalog = replay.catalog.clone().unwrap_or_default();
                        recorded_calls(&wire.since(start).frames, &catalog, tokenizer)
                    });
                    let calls = calls.unwrap_or_default();
                    report(LinkNews::Replayed(path, Box::new(replay), calls));
                }
                Err(problem) => report(LinkNews::Failed(problem.into())),
            }
        };
        self.link.tasks.spawn(async move {
            handover.await;
            tokio::task::spawn_blocking(open);
        });
    }
}
