//! Counts and judges on a thread of its own, always on the newest job.

use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::Handle;
use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::watch;

use crate::judge::analysis::Analyser;
use crate::judge::cost::Tokenizer;
use crate::judge::rules::Selection;
use crate::tui::Event;
use crate::tui::findings::{self, Job};

/// Frames come in bursts, and a flood must leave a core for the screen.
const GATHER_FRAMES_FOR: Duration = Duration::from_millis(30);

const FIRST_FRAME_FIRST: Duration = Duration::from_millis(8);

pub struct Analyst(watch::Sender<Option<Job>>);

impl Analyst {
    pub fn start(tokenizer: Tokenizer, events: UnboundedSender<Event>) -> Self {
        let (jobs, inbox) = watch::channel(None);
        let runtime = Handle::current();
        tokio::task::spawn_blocking(move || {
            // While a slow server starts, but not so soon as to hold up a quick one's list.
            std::thread::sleep(FIRST_FRAME_FIRST);
            tokenizer.load();
            runtime.block_on(work(inbox, events))
        });
        Self(jobs)
    }

    pub fn give(&self, job: Job) {
        self.0.send_replace(Some(job));
    }
}

/// Ends when the screen has gone.
async fn work(
    mut inbox: watch::Receiver<Option<Job>>,
    events: UnboundedSender<Event>,
) -> Option<()> {
    let report = |event| events.send(Event::Findings(event)).ok();
    let mut analyser = Analyser::new(&Selection::default());
    let (mut server, mut started_after, mut seen) = (None, None, 0);
    loop {
        let job = inbox.wait_for(Option::is_some).await.ok()?.clone()?;
        if server
            .replace(job.server)
            .is_some_and(|last| last != job.server)
        {
            (analyser, started_after) = (Analyser::new(&Selection::default()), None);
        }
        let costs = analyser.count(&job.evidence);
        report(findings::Event::Counted(
            Arc::clone(&job.evidence.catalog),
            costs,
        ))?;
        if started_after.replace(job.after_frame) != Some(job.after_frame) {
            analyser.restart();
            seen = job.after_frame;
        }
        while job.is_whole && !inbox.has_changed().ok()? {
            let frames = job.wire.since(seen).frames;
            seen = frames.last().map_or(seen, |frame| frame.number);
            let analysis = analyser.analyse(job.evidence.clone(), &frames);
            drop(frames);
            report(findings::Event::Judged(Arc::new(analysis)))?;
            let mut newer = inbox.clone();
            tokio::select! {
                // The thread is ours, and tokio's timers panic while the runtime shuts down.
                () = job.wire.changed(seen) => std::thread::sleep(GATHER_FRAMES_FOR),
                _ = newer.changed() => {}
            }
        }
        inbox.changed().await.ok()?;
    }
}
