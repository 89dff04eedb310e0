//! A call that was sent and has not ended.

use std::time::Instant;

use super::{HistoryRecorder, Sent};
use crate::protocol::answer::{Answer, Failure, RequestOutcome};
use crate::system::storage::Writing;

/// A call in flight. If it is dropped early, as by a signal or on quitting, the call is recorded as cancelled:
/// the server may have acted on it, so the history must have it.
#[derive(Debug)]
pub struct Underway {
    pending: Option<(HistoryRecorder, Sent)>,
    /// Makes the program's exit wait until the call is recorded.
    _writing: Writing,
    started: Instant,
}

impl HistoryRecorder {
    pub fn begin(self, sent: Sent) -> Underway {
        Underway {
            pending: Some((self, sent)),
            _writing: Writing::begin(),
            started: Instant::now(),
        }
    }
}

impl Underway {
    /// Records nothing: for a call that has ended, and is recorded elsewhere with its answer.
    pub fn release(mut self) {
        self.pending = None;
    }
}

impl Drop for Underway {
    fn drop(&mut self) {
        if let Some((recorder, sent)) = self.pending.take() {
            let cancelled = RequestOutcome {
                answer: Answer::Failed(Failure::Cancelled),
                duration: self.started.elapsed(),
                sent: None,
                reply: None,
                acts: None,
            };
            // There is no longer anywhere to tell of a failed write.
            recorder.keep(&recorder.describe(sent, &cancelled));
        }
    }
}
