//! Reads a recording as its lines come, and keeps its catalog, its calls and its judge up to date.
//! Only the newest frames and calls stay in memory, while verdicts and totals cover them all.

mod following;
mod judging;

use std::path::Path;
use std::sync::Arc;

use super::fault::{Fault, FaultKind};
use crate::base::i18n::Message;
use crate::judge::cost::Tokenizer;
use crate::judge::rules::evidence::{Asks, Probes, Tapped};
use crate::judge::usage::Usage;
use crate::msg;
use crate::protocol::catalog::Catalog;
use crate::protocol::wire::{Frame, Kind, Note, ProcessExit, WireLog};
use crate::sources::recording::{self, OpenedFile, RecordingReader, ServedSoFar};
use crate::system::history::{Call, RecentCalls, RecordedCall, RecordedCalls, TappedAudit};
use crate::system::taps::{TapState, TappedServer};
pub use following::{TapFollower, tap_usage};
pub use judging::{FrameJudge, SharedAnalyser};

/// After this many bytes, the frames are judged and the log drops the oldest.
const STEP: usize = 4 << 20;
const LAST_WORDS: usize = 20;

/// What is wanted of a recording, besides its catalog.
#[derive(Clone, Default)]
pub struct ReadingPlan {
    pub tokenizer: Tokenizer,
    /// Whether the latest calls are kept, for a screen. A tap's calls are counted in any case.
    pub keeps_calls: bool,
    pub judge: Option<FrameJudge>,
}

/// The evidence read so far from a file or a tap.
#[derive(Clone, Debug, Default)]
pub struct ReadSoFar {
    /// `None` while no handshake has succeeded.
    pub served: Option<ServedSoFar>,
    pub asks: Option<Arc<Asks>>,
    pub probes: Option<Arc<Probes>>,
    pub tapped: Option<Arc<Tapped>>,
    pub tap: Option<TapEnd>,
    pub usage: Arc<Usage>,
    /// The calls that have ended since the last time, oldest first.
    pub ended_calls: Vec<Arc<Call>>,
    pub open_calls: Vec<Arc<Call>>,
    /// Set if the server behind a tap went away by itself.
    pub fault: Option<Fault>,
    /// What the operator should know before trusting the recording.
    pub warnings: Vec<Message>,
}

/// The server behind a tap, and whether the tap is still live.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TapEnd {
    pub server: TappedServer,
    pub state: TapState,
}

/// One recording, being read.
struct RecordingReplay {
    reader: RecordingReader,
    judge: Option<FrameJudge>,
    calls: Option<RecordedCalls>,
    /// What was served when the latest call was made.
    catalog: Arc<Catalog>,
    kept_calls: Option<RecentCalls>,
    calls_ended: usize,
    /// How many of the first calls were already reported by an earlier reading.
    calls_known: usize,
    audit: Option<TappedAudit>,
    bytes_in_step: usize,
    has_client_left: bool,
    fault: Option<Fault>,
}

/// Reads a snapshot, or a recording to its end, unless `is_wanted` says to stop.
pub fn read_file(
    path: &Path,
    log: WireLog,
    plan: ReadingPlan,
    is_wanted: impl Fn() -> bool,
) -> Result<ReadSoFar, Message> {
    let read = || match recording::open_file(path, log)? {
        OpenedFile::Snapshot(catalog) => {
            plan.judge.inspect(FrameJudge::forget);
            Ok(ReadSoFar {
                served: Some(ServedSoFar::of_snapshot(*catalog)),
                ..ReadSoFar::default()
            })
        }
        OpenedFile::Recording(reader, mut lines) => {
            let mut reading = RecordingReplay::new(*reader, plan);
            while let Some(line) = lines.next_line()?.filter(|_| is_wanted()) {
                reading.take(&line)?;
            }
            reading.take(&lines.unfinished_line())?;
            reading.finish();
            let warnings = reading.reader.warnings(path);
            let read = reading.so_far(TapState::of(path))?;
            Ok(ReadSoFar { warnings, ..read })
        }
    };
    read().map_err(|cause: Message| msg!("file-unreadable", path = path, cause = cause))
}

impl RecordingReplay {
    fn new(reader: RecordingReader, plan: ReadingPlan) -> Self {
        let is_tapped = reader.tap.is_some();
        let follows_calls = is_tapped || plan.keeps_calls;
        Self {
            judge: (plan.judge).map(|judge| judge.starting_after(reader.log.last())),
            reader,
            calls: follows_calls.then(|| RecordedCalls::new(plan.tokenizer, is_tapped)),
            catalog: Arc::default(),
            kept_calls: plan.keeps_calls.then(RecentCalls::default),
            calls_ended: 0,
            calls_known: 0,
            audit: None,
            bytes_in_step: 0,
            has_client_left: false,
            fault: None,
        }
    }

    fn take(&mut self, line: &str) -> Result<(), Message> {
        let frames = self.reader.take(line)?;
        let is_of_call = |frame: &Arc<Frame>| {
            let method = frame.method.as_deref().unwrap_or_default();
            method == "tools/call" || method.starts_with("tasks/")
        };
        // A call is judged by the definition that its tool had then, which a later list may change.
        if frames.iter().any(is_of_call) {
            if let Some(served) = self.reader.served() {
                self.catalog = Arc::clone(&served.catalog);
            }
            self.show_judge();
        }
        for frame in &frames {
            self.notice_ending(frame);
            if let Some(calls) = &mut self.calls {
                calls.observe(frame, &self.catalog);
            }
        }
        self.bytes_in_step += line.len();
        if self.bytes_in_step >= STEP {
            self.bytes_in_step = 0;
            self.catch_up()?;
            if let Some(judge) = &self.judge {
                judge.pin_cited_frames(&mut self.reader);
            }
            self.reader.log.trim();
        }
        Ok(())
    }

    /// Tells the reading that the recording has no more lines.
    fn finish(&mut self) {
        self.calls.iter_mut().for_each(RecordedCalls::finish);
    }

    fn so_far(&mut self, state: TapState) -> Result<ReadSoFar, Message> {
        self.catch_up()?;
        let usage = Arc::new(self.usage());
        let kept = self.kept_calls.as_mut().map(std::mem::take);
        let (asks, probes) = self.reader.gathered();
        let tapped = self.reader.tapped().map(|tapped| Tapped {
            usage: Arc::clone(&usage),
            ..tapped
        });
        let server = self.reader.tap.as_ref().map(|tap| tap.server.clone());
        Ok(ReadSoFar {
            served: self.reader.served().cloned(),
            asks,
            probes,
            tapped: tapped.map(Arc::new),
            tap: server.map(|server| TapEnd { server, state }),
            usage,
            ended_calls: kept.unwrap_or_default().iter().cloned().collect(),
            open_calls: self.open_calls(),
            fault: self.fault.clone(),
            warnings: Vec::new(),
        })
    }

    fn usage(&self) -> Usage {
        let usage = self.calls.as_ref().map(RecordedCalls::usage);
        usage.unwrap_or_default()
    }

    fn open_calls(&self) -> Vec<Arc<Call>> {
        let open = self.calls.as_ref().map(RecordedCalls::open_calls);
        open.unwrap_or_default()
    }

    fn show_judge(&mut self) {
        if let Some(judge) = &mut self.judge {
            judge.catch_up(&mut self.reader);
        }
    }

    fn catch_up(&mut self) -> Result<(), Message> {
        self.show_judge();
        let ended = self.calls.as_mut().map(RecordedCalls::take_ended);
        let ended: Vec<RecordedCall> = ended.unwrap_or_default();
        let known = self.calls_known.saturating_sub(self.calls_ended);
        self.calls_ended += ended.len();
        if let Some(kept) = &mut self.kept_calls {
            kept.merge(ended.iter().skip(known).map(|it| Arc::clone(&it.call)));
        }
        (self.audit.as_mut()).map_or(Ok(()), |audit| audit.add(&ended))
    }

    fn notice_ending(&mut self, frame: &Frame) {
        let Kind::Note(note) = &frame.kind else {
            self.fault.take_if(|_| frame.is_reply());
            return;
        };
        match note {
            _ if self.reader.tap.is_none() => {}
            Note::Closed | Note::Signalled { .. } => self.has_client_left = true,
            Note::Exited(exit) if self.has_client_left || *exit == ProcessExit::Code(0) => {}
            Note::Exited(_) | Note::Unreachable { .. } => {
                let last = self.reader.log.since(frame.number.saturating_sub(100));
                let stderr = last.frames.iter().filter(|it| it.kind == Kind::Stderr);
                let stderr = stderr.filter(|it| it.connection == frame.connection);
                let mut output: Vec<_> = stderr.map(|it| it.text().into_owned()).collect();
                output.drain(..output.len().saturating_sub(LAST_WORDS));
                self.fault = Some(Fault {
                    kind: FaultKind::Unreachable,
                    message: msg!("following-server-gone", cause = note.message()),
                    output,
                    advice: None,
                });
            }
            _ => {}
        }
    }
}
