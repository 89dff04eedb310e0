use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep};

/// Measures how long a server takes. It stops while a person logs in or answers a question.
#[derive(Clone, Default)]
pub(super) struct Clock {
    pauses: watch::Sender<usize>,
}

pub(super) struct Pause(Clock);

impl Clock {
    pub fn pause(&self) -> Pause {
        self.pauses.send_modify(|pauses| *pauses += 1);
        Pause(self.clone())
    }

    pub async fn sleep(&self, mut remaining: Duration) {
        let mut pauses = self.pauses.subscribe();
        loop {
            // We hold the sender, so neither wait can fail.
            let _ = pauses.wait_for(|pauses| *pauses == 0).await;
            let started = Instant::now();
            tokio::select! {
                () = sleep(remaining) => return,
                _ = pauses.wait_for(|pauses| *pauses > 0) => {}
            }
            remaining = remaining.saturating_sub(started.elapsed());
        }
    }

    /// `None` if `work` is still unfinished after `limit`.
    pub async fn within<T>(&self, limit: Duration, work: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            biased;
            done = work => Some(done),
            () = self.sleep(limit) => None,
        }
    }
}

impl Drop for Pause {
    fn drop(&mut self) {
        self.0.pauses.send_modify(|pauses| *pauses -= 1);
    }
}
