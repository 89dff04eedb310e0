//! The waits between attempts to get a stream back.

use std::time::{Duration, Instant};

use tokio::time::sleep;

/// A stream that closes sooner than this after it opened is no success.
const SHORTEST_SOUND_STREAM: Duration = Duration::from_secs(2);
const SHORTEST_WAIT: Duration = Duration::from_millis(50);

pub(in crate::sources::session) struct Backoff {
    failures: u32,
    most_failures: u32,
    opened: Option<Instant>,
}

impl Default for Backoff {
    /// The backoff for a stream of changes. No request waits on that stream, so it is retried for longer.
    fn default() -> Self {
        Self {
            failures: 0,
            most_failures: 12,
            opened: None,
        }
    }
}

impl Backoff {
    /// The backoff for the stream of a reply. It gives up after about eight seconds.
    pub fn for_a_reply() -> Self {
        Self {
            most_failures: 5,
            ..Self::default()
        }
    }

    /// Waits before the next attempt, never less than the server `asked`. False once it is time to give up.
    pub async fn wait(&mut self, asked: Option<Duration>) -> bool {
        // A server that gives `retry` may close each stream at once, to be polled.
        let was_sound = (self.opened.take())
            .is_some_and(|opened| asked.is_some() || opened.elapsed() > SHORTEST_SOUND_STREAM);
        self.failures = if was_sound { 1 } else { self.failures + 1 };
        if self.failures > self.most_failures {
            return false;
        }
        let usual = Duration::from_millis(125 << self.failures.min(8));
        let wait = match asked {
            Some(asked) if self.failures == 1 => asked,
            asked => asked.unwrap_or_default().max(usual),
        };
        sleep(wait.max(SHORTEST_WAIT)).await;
        true
    }

    pub fn succeeded(&mut self) {
        self.opened = Some(Instant::now());
    }
}
