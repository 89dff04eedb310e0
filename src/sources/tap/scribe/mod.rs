//! Makes frames of the copied bytes, on a thread that the traffic never waits for.

mod connections;
mod exchanges;
mod pipes;
mod transcript;

use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use super::queue::{CopyQueue, Crossing, Stream};
use crate::protocol::wire::{FrameSink, Masker};
use exchanges::Exchanges;
use pipes::Pipes;
use transcript::Transcript;

/// A disk that hangs must not keep the tap from exiting.
const TIME_TO_FINISH: Duration = Duration::from_secs(5);

type Opener = dyn FnOnce(&Masker) -> Box<dyn FrameSink> + Send;

pub struct Scribe(Box<Opener>);

pub(super) struct Scribing {
    queue: CopyQueue,
    /// Disconnects when the thread ends, even by a panic.
    ended: Receiver<()>,
}

impl Scribe {
    /// `open` tells the masker of the server's secrets, and says where frames go. It runs on the
    /// scribe's thread, so it delays nothing.
    pub fn new(open: impl FnOnce(&Masker) -> Box<dyn FrameSink> + Send + 'static) -> Self {
        Self(Box::new(open))
    }

    pub(super) fn start(self, queue: &CopyQueue) -> Scribing {
        let (running, ended) = mpsc::channel();
        let copies = queue.clone();
        // With no thread there is no record, and the traffic goes on.
        let _ = thread::Builder::new().spawn(move || {
            transcribe(&copies, Transcript::open(self.0));
            drop(running);
        });
        Scribing {
            queue: queue.clone(),
            ended,
        }
    }
}

impl Scribing {
    pub fn finish(self) {
        self.queue.add(Crossing::Finish);
        let _ = self.ended.recv_timeout(TIME_TO_FINISH);
    }
}

fn transcribe(queue: &CopyQueue, mut transcript: Transcript) {
    let first = transcript.begin();
    let (mut pipes, mut exchanges) = (Pipes::new(first), Exchanges::new(first));
    loop {
        let gathered = queue.take();
        let (mut owes_gap, mut is_last) = (gathered.overflowed, false);
        for (time, seen) in gathered.items {
            transcript.now = time.into();
            // The exit's note is queued even after an overflow, so the gap must be written before it.
            if owes_gap && seen.is_exit() {
                transcript.mark_overflow();
                owes_gap = false;
            }
            is_last |= matches!(seen, Crossing::Finish);
            match seen.stream() {
                Some(Stream::Request(_) | Stream::Reply(_)) => {
                    exchanges.read(seen, &mut transcript);
                }
                _ => pipes.read(seen, &mut transcript),
            }
        }
        if owes_gap {
            transcript.mark_overflow();
        }
        if is_last {
            exchanges.finish(&mut transcript);
            return transcript.end_all();
        }
        transcript.flush();
    }
}
