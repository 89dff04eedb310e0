//! Writes what a tap sees: each connection to the taps' folder, and all of them to the file of `--record`.

use std::collections::{HashMap, VecDeque};
use std::io;
use std::path::Path;

use chrono::Utc;

use super::file::{RecordingFile, Replacing};
use super::line::{tap_header_line, write_frame_line};
use super::tap_file::TapFile;
use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::wire::{Direction, Frame, FrameSink, Kind};
use crate::system::storage;
use crate::system::taps::{TapHeader, TapStore};

const MOST_UNWRITTEN: usize = 64 << 10;
/// How many of the frames before a connection's first message are kept, none longer than [`MOST_UNWRITTEN`].
const MOST_HELD: usize = 16;

pub struct TapRecorder {
    header: TapHeader,
    store: Option<TapStore>,
    files: HashMap<u32, TapFile>,
    /// The last frames of each connection that has no file yet, since no client has sent a message on it.
    held: HashMap<u32, VecDeque<Frame>>,
    /// The file of `--record`, with the lines that it is still to get.
    whole: Option<(RecordingFile, Vec<u8>)>,
    warn: fn(&Message),
    has_warned_of_store: bool,
}

impl TapRecorder {
    /// No failure stops the recorder: `warn` is told once of each place that cannot be written.
    pub fn new(
        header: TapHeader,
        store: Option<TapStore>,
        record: Option<&Path>,
        warn: fn(&Message),
    ) -> Self {
        let claimed = record.map(|path| match storage::is_stream(path) {
            true => Err(msg!("tap-record-stream", path = path)),
            false => RecordingFile::claim(path, Replacing::AtOnce),
        });
        let refused = |cause: Message| warn(&msg!("tap-goes-on", cause = cause));
        let whole = claimed.and_then(|file| file.map_err(refused).ok());
        Self {
            header,
            store,
            files: HashMap::new(),
            held: HashMap::new(),
            whole: whole.map(|file| (file, Vec::new())),
            warn,
            has_warned_of_store: false,
        }
    }

    fn create_file(&mut self, connection: u32) {
        let Some(store) = &self.store else { return };
        let mut header = self.header.clone();
        if connection > 1 {
            header.started = Utc::now();
        }
        let mut file = TapFile::new(store.path_for(&header, connection), header, connection);
        store.prune();
        let created = file.flush();
        self.files.insert(connection, file);
        self.check_stored(created);
    }

    fn store_frame(&mut self, frame: &Frame) {
        let is_message = matches!(frame.kind, Kind::Request | Kind::Notification);
        if is_message
            && frame.direction == Direction::Sent
            && let Some(held) = self.held.remove(&frame.connection)
        {
            self.create_file(frame.connection);
            held.iter().for_each(|earlier| self.store_frame(earlier));
        }
        if let Some(file) = self.files.get_mut(&frame.connection) {
            let written = file.append(frame);
            self.check_stored(written);
        } else if let Some(held) = self.held.get_mut(&frame.connection)
            && frame.bytes.len() <= MOST_UNWRITTEN
        {
            held.push_back(frame.clone());
            held.drain(..held.len().saturating_sub(MOST_HELD));
        }
    }

    fn check_stored(&mut self, written: io::Result<()>) {
        if let (Err(error), Some(store)) = (written, &self.store)
            && !std::mem::replace(&mut self.has_warned_of_store, true)
        {
            let cause = msg!("file-unwritable", path = store.folder(), cause = &error);
            (self.warn)(&msg!("tap-goes-on", cause = cause));
        }
    }

    fn flush_whole(&mut self) {
        let Some((file, lines)) = self.whole.as_mut().filter(|it| !it.1.is_empty()) else {
            return;
        };
        let lines = std::mem::take(lines);
        let header = tap_header_line(&self.header);
        // Nothing may follow a half line, so the file ends at its first failure.
        if let Err(cause) = file.append(&header, |to| to.write_all(&lines)) {
            self.whole = None;
            (self.warn)(&msg!("tap-goes-on", cause = cause));
        }
    }
}

impl FrameSink for TapRecorder {
    /// The first connection shows that the tap runs. A later one may be a mere health check, and must
    /// not become the newest until it has an MCP message.
    fn begin(&mut self, connection: u32) {
        match connection {
            ..=1 => self.create_file(connection),
            _ => drop(self.held.insert(connection, VecDeque::new())),
        }
    }

    fn write(&mut self, frame: &Frame) {
        self.store_frame(frame);
        if let Some((_, lines)) = &mut self.whole {
            write_frame_line(lines, frame);
            if lines.len() >= MOST_UNWRITTEN {
                self.flush_whole();
            }
        }
    }

    fn flush(&mut self) {
        let flushed = self.files.values_mut().map(TapFile::flush);
        let flushed = flushed.filter_map(Result::err).last().map_or(Ok(()), Err);
        self.check_stored(flushed);
        self.flush_whole();
    }

    fn end(&mut self, connection: u32) {
        self.flush_whole();
        self.held.remove(&connection);
        if let Some(file) = self.files.remove(&connection) {
            self.check_stored(file.finish());
        }
    }
}
