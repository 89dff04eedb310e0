//! Counts and judges on a thread of its own, always on the newest job.

use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::Handle;
use tokio::sync::watch;

use super::Tell;
use crate::inspection::messages::{AnalysisDepth, AnalysisJob, News};
use crate::inspection::reading::SharedAnalyser;
use crate::judge::rules::Selection;
use crate::protocol::wire::WireLog;

/// How long frames are collected before judging: they come in bursts, and a flood must leave a core for the screen.
const GATHER_FRAMES_FOR: Duration = Duration::from_millis(30);

pub(super) struct Analyst {
    jobs: watch::Sender<Option<AnalysisJob>>,
    pub analyser: SharedAnalyser,
}

impl Analyst {
    pub fn start(rules: Selection, wire: WireLog, tell: Tell) -> Self {
        let (jobs, inbox) = watch::channel(None);
        let runtime = Handle::current();
        let analyser = SharedAnalyser::new(&rules);
        let shared = analyser.clone();
        tokio::task::spawn_blocking(move || runtime.block_on(work(inbox, &shared, &wire, &tell)));
        Self { jobs, analyser }
    }

    pub fn give(&self, job: AnalysisJob) {
        self.jobs.send_replace(Some(job));
    }
}

/// The analyst's loop, which ends when the driver is dropped.
async fn work(
    mut inbox: watch::Receiver<Option<AnalysisJob>>,
    analyser: &SharedAnalyser,
    wire: &WireLog,
    tell: &Tell,
) -> Option<()> {
    let (mut started_after, mut seen) = (None, 0);
    loop {
        let job = inbox.wait_for(Option::is_some).await.ok()?.clone()?;
        let costs = analyser.lock().count(&job.evidence);
        tell(News::Counted(Arc::clone(&job.evidence.catalog), costs));
        if job.is_live && started_after.replace(job.after_frame) != Some(job.after_frame) {
            analyser.lock().restart();
            seen = job.after_frame;
        }
        if !job.is_live && job.depth == AnalysisDepth::Judge {
            let analysis = analyser.lock().analyse(job.evidence.clone(), &[]);
            tell(News::Judged(job.number, Arc::new(analysis)));
        }
        while job.is_live && job.depth != AnalysisDepth::Count && !inbox.has_changed().ok()? {
            let frames = wire.since(seen).frames;
            seen = frames.last().map_or(seen, |frame| frame.number);
            if job.depth == AnalysisDepth::Judge {
                let analysis = analyser.lock().analyse(job.evidence.clone(), &frames);
                tell(News::Judged(job.number, Arc::new(analysis)));
            } else {
                analyser.lock().observe(&job.evidence, &frames);
            }
            drop(frames);
            let mut newer = inbox.clone();
            tokio::select! {
                biased;
                _ = newer.changed() => {}
                // Only judging pauses: a command's analyst draws nothing, and must read frames
                // before the log drops them.
                () = wire.changed(seen) => if job.depth == AnalysisDepth::Judge {
                    // Blocking is safe on our own thread, whereas tokio's timers panic while the runtime shuts down.
                    std::thread::sleep(GATHER_FRAMES_FOR);
                },
            }
        }
        inbox.changed().await.ok()?;
    }
}
