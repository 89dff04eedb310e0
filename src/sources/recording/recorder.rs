//! Writes a log's frames to a file as they come, so that a crash loses at most the last.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;
use tokio::task::{self, JoinHandle};

use super::file::{RecordingFile, Replacing};
use super::line::{FrameLine, HEADER, RemarkLine};
use crate::base::i18n::Message;
use crate::base::text;
use crate::msg;
use crate::protocol::wire::LogPosition;
use crate::protocol::wire::{Activity, Origin, WireLog};

pub struct Recorder {
    writer: Arc<Mutex<RecordingWriter>>,
    follower: JoinHandle<()>,
}

impl Recorder {
    /// Nothing is written until there is a frame. Needs a runtime.
    pub fn start(path: &Path, log: &WireLog, replacing: Replacing) -> Result<Self, Message> {
        let writer = Arc::new(Mutex::new(RecordingWriter {
            file: RecordingFile::claim(path, replacing)?,
            log: log.clone(),
            has_call: false,
            seen: LogPosition::default(),
            missed: 0,
            failure: None,
            is_finished: false,
        }));
        let follower = tokio::spawn(follow(log.clone(), Arc::clone(&writer)));
        Ok(Self { writer, follower })
    }

    /// Writes what is left. The error says why the recording is not whole.
    pub fn finish(self) -> Result<(), Message> {
        self.follower.abort();
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        writer.catch_up();
        writer.is_finished = true;
        if let Some(failure) = writer.failure.clone() {
            writer.file.discard();
            return Err(failure);
        }
        writer.file.commit()?;
        match writer.missed {
            0 => Ok(()),
            count => Err(msg!(
                "recording-missed",
                path = &writer.file.path,
                count = count
            )),
        }
    }

    /// Finishes for a command that was refused.
    /// Unless it called a tool, an earlier recording is kept, as the error says.
    pub fn finish_refused(self) -> Result<(), Message> {
        self.follower.abort();
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        writer.catch_up();
        writer.is_finished = true;
        if !writer.has_call && writer.file.discard() {
            return Err(msg!("recording-earlier-kept", path = &writer.file.path));
        }
        drop(writer);
        self.finish()
    }
}

async fn follow(log: WireLog, writer: Arc<Mutex<RecordingWriter>>) {
    let mut seen = Some(LogPosition::default());
    while let Some(mark) = seen {
        log.grown(mark).await;
        let writer = Arc::clone(&writer);
        let written = task::spawn_blocking(move || {
            let mut writer = writer.lock().unwrap_or_else(PoisonError::into_inner);
            writer.catch_up();
            writer.failure.is_none().then_some(writer.seen)
        });
        seen = written.await.ok().flatten();
    }
}

struct RecordingWriter {
    file: RecordingFile,
    log: WireLog,
    has_call: bool,
    seen: LogPosition,
    /// Frames that the log let go before they were written.
    missed: u64,
    failure: Option<Message>,
    /// A write that was already scheduled may still run, and must not open the file again.
    is_finished: bool,
}

impl RecordingWriter {
    fn catch_up(&mut self) {
        if self.failure.is_none() && !self.is_finished {
            self.failure = self.write_unseen().err();
        }
    }

    fn write_unseen(&mut self) -> Result<(), Message> {
        let unseen = self.log.unrecorded(self.seen);
        if unseen.end.frame == 0 {
            return Ok(());
        }
        self.missed += unseen.batch.dropped.saturating_sub(self.seen.frame);
        self.seen = unseen.end;
        self.has_call |= (unseen.batch.frames.iter())
            .any(|it| it.method.as_deref() == Some("tools/call") && it.origin != Origin::Ask);
        let masker = self.log.masker();
        let write_remark = |to: &mut dyn io::Write, remark: Activity| {
            let remark = remark.masked(masker);
            // The line is masked too, since a remark on probes repeats the tool's definition.
            let line = json_line(&RemarkLine { remark });
            to.write_all(masker.credentials(&line).as_bytes())
        };
        let mut remarks = unseen.activities.into_iter().peekable();
        self.file.append(&json_line(&HEADER), |to| {
            for frame in &unseen.batch.frames {
                while let Some((_, remark)) = remarks.next_if(|(after, _)| *after < frame.number) {
                    write_remark(to, remark)?;
                }
                text::write_json_line(to, &FrameLine::of(&masker.frame(frame)))?;
            }
            remarks.try_for_each(|(_, remark)| write_remark(to, remark))
        })
    }
}

fn json_line(line: &impl Serialize) -> String {
    // These types have no map with keys other than strings, which is the only way to fail.
    let json = serde_json::to_string(line).unwrap_or_default();
    format!("{}\n", text::inert_json(&json))
}
