//! A call that was sent and has not ended.

use std::time::Instant;

use super::{Recorded, Recorder, Sent};
use crate::sources::session::{Answer, Failure, Outcome};
use crate::system::storage::Writing;

/// Dropped before its call ends, as by a signal or on quitting, it records the call as cancelled:
/// the server may have acted on it, so the history must have it.
#[derive(Debug)]
pub struct Underway {
    pending: Option<(Recorder, Sent)>,
    /// Makes the program's exit wait for that record.
    writing: Option<Writing>,
    started: Instant,
}

impl Recorder {
    pub fn begin(self, sent: Sent) -> Underway {
        Underway {
            pending: Some((self, sent)),
            writing: Some(Writing::begin()),
            started: Instant::now(),
        }
    }
}

impl Underway {
    /// `None` if it was already ended or released.
    pub fn end(&mut self, outcome: &Outcome) -> Option<Recorded> {
        // Counting a large result is slow, and Ctrl+C must not wait for it.
        self.writing = None;
        let (recorder, sent) = self.pending.take()?;
        Some(recorder.record(sent, outcome))
    }

    /// For a call that is recorded by other means.
    pub fn release(&mut self) {
        self.pending = None;
    }
}

impl Drop for Underway {
    fn drop(&mut self) {
        let _writing = self.writing.take();
        // There is no longer anywhere to tell of a failed write.
        self.end(&Outcome {
            answer: Answer::Failed(Failure::Cancelled),
            duration: self.started.elapsed(),
            sent: None,
            reply: None,
        });
    }
}
