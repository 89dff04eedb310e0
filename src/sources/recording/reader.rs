//! Turns a recording's lines back into frames as they come, in bounded memory.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::line::RecordedLine;
use super::remarks::Remarks;
use super::served::{RecordedConnections, ServedSoFar};
use crate::base::i18n::Message;
use crate::judge::rules::evidence::{Asks, Probes, Tapped};
use crate::msg;
use crate::protocol::catalog::Era;
use crate::protocol::catalog::snapshot::damage;
use crate::protocol::json::Node;
use crate::protocol::wire::{Frame, GapCause, Kind, Note, Origin, Pairing, WireLog};
use crate::system::taps::TapHeader;

/// How many of the latest frames a reply can cite by number. Past that, it is paired by its id.
const NUMBERS_KEPT: u64 = 16_384;
/// A longer batch stays one frame, whose messages are not read.
const LONGEST_BATCH: usize = 10_000;

pub struct RecordingReader {
    /// Where the frames go. The caller trims it, once the new frames have been looked at.
    pub log: WireLog,
    /// `Some` for the recording of a tap.
    pub tap: Option<TapHeader>,
    lines_read: usize,
    /// How many frames the log held before this recording was read.
    frames_before: u64,
    /// Maps the file's frame numbers to the log's.
    /// They differ where the recorder missed frames, or someone took lines out.
    numbers: HashMap<u64, u64>,
    connection_numbers: HashMap<u32, u32>,
    connections: RecordedConnections,
    served: Option<ServedSoFar>,
    is_served_stale: bool,
    remarks: Remarks,
    gaps: usize,
    /// The error for the last line read, if it was cut short. It counts as damage only if another line follows.
    torn_line: Option<Message>,
}

impl RecordingReader {
    /// `header` is the line numbered `line` of the file.
    pub fn new(header: &str, line: usize, log: WireLog) -> Result<Self, Message> {
        serde_json::from_str::<Value>(header).map_err(|error| damage(&error, line - 1))?;
        let tap = TapHeader::read(header);
        Ok(Self {
            frames_before: log.last(),
            log,
            connections: RecordedConnections::new(tap.is_some()),
            tap,
            lines_read: line,
            numbers: HashMap::new(),
            connection_numbers: HashMap::new(),
            served: None,
            is_served_stale: false,
            remarks: Remarks::default(),
            gaps: 0,
            torn_line: None,
        })
    }

    /// Adds the line's frames to the log, and gives them.
    pub fn take(&mut self, line: &str) -> Result<Vec<Arc<Frame>>, Message> {
        self.lines_read += 1;
        // After a power cut, a file may end in zeros where its last bytes were to go.
        let text = line.trim_end_matches('\0');
        if line.trim().is_empty() {
            return Ok(Vec::new());
        }
        let mut frames = Vec::new();
        match self.torn_line.take() {
            Some(damage) if self.tap.is_none() => return Err(damage),
            // A tap goes on after a write that failed.
            Some(_) => frames.push(self.push_gap(GapCause::Disk)),
            None => {}
        }
        match RecordedLine::parse(text) {
            Ok(RecordedLine::Frame(line)) => {
                let (number, at) = (line.number, self.lines_read.to_string());
                let damaged = || msg!("stored-damaged", line = at, column = "1");
                let mut frame = line.into_frame().ok_or_else(damaged)?;
                frame.answers = frame.answers.and_then(|pairing| {
                    let request = *self.numbers.get(&pairing.request)?;
                    Some(Pairing { request, ..pairing })
                });
                self.remember(number, self.log.last() + 1);
                frames.extend(self.push_recorded(frame));
            }
            Ok(RecordedLine::Remark(remark)) => self.remarks.read(remark, &self.numbers, &self.log),
            Err(error) if error.is_eof() => {
                self.torn_line = Some(damage(&error, self.lines_read - 1));
            }
            Err(error) => return Err(damage(&error, self.lines_read - 1)),
        }
        Ok(frames)
    }

    /// What was served to the last connection that got through its handshake.
    /// The catalog stays the same `Arc` for as long as nothing in it changes.
    pub fn served(&mut self) -> Option<&ServedSoFar> {
        if std::mem::take(&mut self.is_served_stale) {
            let mut served = self.connections.served();
            if let Some(new) = &mut served {
                new.after_frame = self.remarks.start_of(new.after_frame);
                if let Some(old) = self.served.take().filter(|it| it.catalog == new.catalog) {
                    new.catalog = old.catalog;
                }
            }
            self.served = served;
        }
        self.served.as_ref()
    }

    /// The asks and probes of the connection that [`Self::served`] describes.
    pub fn gathered(&mut self) -> (Option<Arc<Asks>>, Option<Arc<Probes>>) {
        let after_frame = self.served().map_or(0, |served| served.after_frame);
        let (asks, probes) = self.remarks.since(after_frame);
        (asks.map(Arc::new), probes.map(Arc::new))
    }

    pub fn era_of(&self, connection: u32) -> Option<Era> {
        self.connections.era_of(connection)
    }

    /// The client of a tap, as its recording describes it. `usage` is left empty, for the caller to fill in.
    pub fn tapped(&mut self) -> Option<Tapped> {
        Some(Tapped {
            name: self.tap.as_ref()?.name.clone(),
            client: self.connections.client.clone(),
            saw_handshake: self.served().is_some_and(|served| served.saw_handshake),
            gaps: self.gaps,
            connections: self.connection_numbers.len().max(1),
            usage: Arc::default(),
        })
    }

    /// In how many places the recording says that frames are missing.
    pub fn gaps(&self) -> usize {
        self.gaps
    }

    /// What the operator should know before trusting a file that was read to its end.
    pub fn warnings(&self, path: &Path) -> Vec<Message> {
        let lost =
            (self.remarks.lost_a_run).then(|| msg!("recording-incomplete-runs", path = path));
        self.cut_short(path).into_iter().chain(lost).collect()
    }

    pub(super) fn cut_short(&self, path: &Path) -> Option<Message> {
        let frames = self.log.last() - self.frames_before;
        let warning = || msg!("recording-cut-short", path = path, count = frames);
        self.torn_line.is_some().then(warning)
    }

    fn remember(&mut self, in_file: u64, in_log: u64) {
        if self.numbers.len() as u64 > 4 * NUMBERS_KEPT {
            let log = &self.log;
            let is_recent = |number: u64| number + NUMBERS_KEPT > in_log;
            (self.numbers).retain(|_, number| is_recent(*number) || log.is_pinned(*number));
            if self.numbers.len() as u64 > 3 * NUMBERS_KEPT {
                self.numbers.retain(|_, number| is_recent(*number));
            }
        }
        self.numbers.insert(in_file, in_log);
    }

    fn push_recorded(&mut self, mut frame: Frame) -> Vec<Arc<Frame>> {
        let connection = self.connection_numbers.entry(frame.connection);
        frame.connection = *connection.or_insert_with(|| self.log.next_connection());
        if frame.kind != Kind::Batch {
            return vec![self.push(frame)];
        }
        let Some(messages) = split_batch(&frame) else {
            return vec![self.push(frame), self.push_gap(GapCause::TooLarge)];
        };
        messages.into_iter().map(|it| self.push(it)).collect()
    }

    /// Logs a gap, with the time and the connection of the frame before it.
    fn push_gap(&mut self, cause: GapCause) -> Arc<Frame> {
        let mut gap = Frame::note(Note::Gap { cause });
        if let Some(last) = self.log.get(self.log.last()) {
            (gap.time, gap.connection) = (last.time, last.connection);
        }
        self.push(gap)
    }

    fn push(&mut self, frame: Frame) -> Arc<Frame> {
        let frame = self.log.push_recorded(frame);
        if frame.origin != Origin::Operator {
            // The frame is pinned because a later remark may cite it.
            self.log.pin(frame.number);
        }
        self.gaps += usize::from(matches!(frame.kind, Kind::Note(Note::Gap { .. })));
        self.is_served_stale |= self.connections.observe(&frame);
        frame
    }
}

/// A note, then each message as a frame of its own, which is how a tap writes a batch.
fn split_batch(batch: &Frame) -> Option<Vec<Frame>> {
    let mut messages = batch.look(|batch| {
        let items = batch.items().take(LONGEST_BATCH + 1);
        Some(items.map(|it| Vec::from(it.text())).collect::<Vec<_>>())
    })?;
    let count = messages.len();
    let in_batch = |frame: Frame| Frame {
        time: batch.time,
        connection: batch.connection,
        origin: batch.origin,
        direction: batch.direction,
        http: batch.http.clone(),
        masked: batch.masked,
        ..frame
    };
    let mut frames = vec![in_batch(Frame::note(Note::Batch { count }))];
    let read = |bytes| in_batch(Frame::message(batch.direction, bytes));
    frames.extend(messages.drain(..).map(read));
    frames.get_mut(1)?.flaws.extend(&batch.flaws);
    (count <= LONGEST_BATCH).then_some(frames)
}
