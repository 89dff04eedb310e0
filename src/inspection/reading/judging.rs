//! Shows the rules each frame of a recording before the log drops it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::judge::analysis::Analyser;
use crate::judge::rules::{Evidence, Selection};
use crate::protocol::catalog::Era;
use crate::sources::recording::RecordingReader;

/// An analyser shared by the reader, which gives it frames, and the analyst, which asks it for verdicts.
#[derive(Clone)]
pub struct SharedAnalyser(Arc<Mutex<Analyser>>);

impl SharedAnalyser {
    pub fn new(rules: &Selection) -> Self {
        Self(Arc::new(Mutex::new(Analyser::new(rules))))
    }

    pub fn lock(&self) -> MutexGuard<'_, Analyser> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone)]
pub struct FrameJudge {
    analyser: SharedAnalyser,
    /// The evidence that the operator brings: settings, a project, a baseline.
    brought: Evidence,
    /// Whether this recording is the next connection of the server whose frames the analyser saw last.
    follows_restart: bool,
    /// The number of the last frame before the judged connection, and that connection's era.
    judged: Option<(u64, Era)>,
    seen: u64,
}

impl FrameJudge {
    pub fn new(analyser: SharedAnalyser, brought: Evidence) -> Self {
        Self {
            analyser,
            brought,
            follows_restart: false,
            judged: None,
            seen: 0,
        }
    }

    pub(super) fn starting_after(self, seen: u64) -> Self {
        Self { seen, ..self }
    }

    pub(super) fn after_restart(self) -> Self {
        Self {
            follows_restart: true,
            ..self
        }
    }

    pub(super) fn forget(&self) {
        self.analyser.lock().forget();
    }

    /// Shows the rules the new frames. Until there is a server to judge, frames wait in the log.
    pub(super) fn catch_up(&mut self, reader: &mut RecordingReader) {
        let Some((evidence, after_frame)) = self.evidence(reader) else {
            return;
        };
        let (era, is_tapped) = (evidence.server().era, evidence.tapped.is_some());
        let mut analyser = self.analyser.lock();
        match self.judged.replace((after_frame, era)) {
            None if self.follows_restart => analyser.restart(),
            None if is_tapped => analyser.forget(),
            // A client may open a session for each call, and all of them count.
            Some((start, old)) if old == era && (is_tapped || start == after_frame) => {}
            _ => {
                analyser.forget();
                self.seen = after_frame;
            }
        }
        for frame in reader.log.since(self.seen).frames {
            self.seen = frame.number;
            match reader.era_of(frame.connection) {
                Some(other) if is_tapped && other != era => analyser.pass_over(&frame),
                _ => analyser.observe(&evidence, &[frame]),
            }
        }
    }

    /// Keeps each finding's frame in the log, since a report quotes it however old it is.
    pub(super) fn pin_cited_frames(&self, reader: &mut RecordingReader) {
        if let Some((evidence, _)) = self.evidence(reader) {
            for number in self.analyser.lock().cited_frames(&evidence) {
                reader.log.pin(number);
            }
        }
    }

    fn evidence(&self, reader: &mut RecordingReader) -> Option<(Evidence, u64)> {
        let tapped = reader.tapped().map(Arc::new);
        let served = reader.served()?;
        let evidence = Evidence {
            catalog: Arc::clone(&served.catalog),
            tapped,
            ..self.brought.clone()
        };
        Some((evidence, served.after_frame))
    }
}
