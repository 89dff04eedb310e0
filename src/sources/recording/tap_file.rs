//! One connection's recording in the taps' folder: bounded in size, and valid whatever the disk does.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::essentials::{Essentials, Places};
use super::line::{tap_header_line, write_frame_line};
use crate::protocol::wire::{Frame, GapCause, Note};
use crate::system::taps::{LiveMarker, TapHeader, draft_of};

/// A file holds between one and two times this much of the newest traffic.
const NEWEST_KEPT: u64 = 16 << 20;
const MOST_UNWRITTEN: usize = 64 << 10;
const BETWEEN_ATTEMPTS: Duration = Duration::from_secs(1);

pub(super) struct TapFile {
    path: PathBuf,
    header: TapHeader,
    open: Option<(File, LiveMarker)>,
    /// The bytes of whole lines on disk, the header's included.
    length: u64,
    unwritten: Vec<u8>,
    essentials: Essentials,
    /// The gap note to write if the file is cut just after the last frame that was appended.
    gap_here: Frame,
    /// A gap for frames that the disk refused, which comes before the next frame.
    owed_gap: Option<Frame>,
    failed_at: Option<Instant>,
    cut: Option<TrimPoint>,
}

/// Where the file will next be cut, and which of the lines before that point are kept.
struct TrimPoint {
    offset: u64,
    kept: Places,
    gap: Frame,
}

impl TapFile {
    /// Touches the disk only at the first [`Self::flush`].
    pub fn new(path: PathBuf, header: TapHeader, connection: u32) -> Self {
        let cause = GapCause::Trimmed;
        Self {
            length: tap_header_line(&header).len() as u64,
            path,
            header,
            open: None,
            unwritten: Vec::new(),
            essentials: Essentials::default(),
            gap_here: Frame {
                connection,
                ..Frame::note(Note::Gap { cause })
            },
            owed_gap: None,
            failed_at: None,
            cut: None,
        }
    }

    pub fn append(&mut self, frame: &Frame) -> io::Result<()> {
        self.mark_owed_gap();
        let start = self.length + self.unwritten.len() as u64;
        write_frame_line(&mut self.unwritten, frame);
        let end = self.length + self.unwritten.len() as u64;
        self.essentials.observe(frame, start..end);
        (self.gap_here.number, self.gap_here.time) = (frame.number + 1, frame.time);
        match self.unwritten.len() {
            ..MOST_UNWRITTEN => Ok(()),
            _ => self.flush(),
        }
    }

    /// Writes the pending lines. Those that cannot be written are dropped, and a gap will stand for them.
    pub fn flush(&mut self) -> io::Result<()> {
        if self.unwritten.is_empty() && self.open.is_some() {
            return Ok(());
        }
        let is_resting = (self.failed_at).is_some_and(|at| at.elapsed() < BETWEEN_ATTEMPTS);
        let written = if is_resting { Ok(()) } else { self.write() };
        if written.is_err() {
            self.failed_at = Some(Instant::now());
        }
        if !self.unwritten.is_empty() {
            self.give_up_unwritten();
        }
        self.unwritten.shrink_to(2 * MOST_UNWRITTEN);
        written
    }

    /// Ends the recording. If the last write fails, the live marker stays, so the file looks like that of a killed tap.
    pub fn finish(mut self) -> io::Result<()> {
        self.mark_owed_gap();
        self.write()?;
        if let Some((_, marker)) = self.open {
            marker.end();
        }
        Ok(())
    }

    fn mark_owed_gap(&mut self) {
        if let Some(gap) = self.owed_gap.take() {
            write_frame_line(&mut self.unwritten, &gap);
        }
    }

    fn give_up_unwritten(&mut self) {
        self.unwritten.clear();
        let (length, cause) = (self.length, GapCause::Disk);
        (self.essentials).relocate(|_, place| (place.end <= length).then(|| place.clone()));
        self.owed_gap = Some(Frame {
            number: self.gap_here.number.saturating_sub(1),
            connection: self.gap_here.connection,
            ..Frame::note(Note::Gap { cause })
        });
    }

    fn write(&mut self) -> io::Result<()> {
        if self.open.is_none() {
            self.create()?;
        }
        self.trim_if_due()?;
        let Some((file, _)) = &mut self.open else {
            return Ok(());
        };
        file.seek(SeekFrom::Start(self.length))?;
        if let Err(error) = file.write_all(&self.unwritten) {
            // Whole lines stay, since a reader may have them already.
            let reached = file.stream_position()?.saturating_sub(self.length);
            let part = self.unwritten.get(..reached as usize).unwrap_or_default();
            self.length += memchr::memrchr(b'\n', part).map_or(0, |end| end as u64 + 1);
            file.set_len(self.length)?;
            return Err(error);
        }
        self.length += self.unwritten.len() as u64;
        self.unwritten.clear();
        if self.cut.is_none() && (self.length >= NEWEST_KEPT || self.header.part > 0) {
            self.cut = Some(TrimPoint {
                offset: self.length,
                kept: self.essentials.places(),
                gap: self.gap_here.clone(),
            });
        }
        Ok(())
    }

    fn create(&mut self) -> io::Result<()> {
        let marker = LiveMarker::begin(&self.path)?;
        match self.replace(&self.header, |_| Ok(())) {
            Ok(file) => self.open = Some((file, marker)),
            Err(error) => {
                marker.end();
                return Err(error);
            }
        }
        Ok(())
    }

    fn trim_if_due(&mut self) -> io::Result<()> {
        let is_due = |cut: &&TrimPoint| self.length - cut.offset >= NEWEST_KEPT;
        let (Some(cut), Some((old, _))) = (self.cut.as_ref().filter(is_due), &self.open) else {
            return Ok(());
        };
        let mut header = self.header.clone();
        header.part += 1;
        let (mut moved, mut newest_start) = (Places::new(), 0);
        let shorter = self.replace(&header, |new| {
            for (number, place) in &cut.kept {
                let start = new.stream_position()?;
                copy_part(old, place.start, place.end, new)?;
                moved.insert(*number, start..new.stream_position()?);
            }
            let mut gap = Vec::new();
            write_frame_line(&mut gap, &cut.gap);
            new.write_all(&gap)?;
            newest_start = new.stream_position()?;
            copy_part(old, cut.offset, self.length, new)
        })?;
        let offset = cut.offset;
        let shifted = |position: u64| position - offset + newest_start;
        self.essentials.relocate(|number, place| {
            let newer = (place.start >= offset).then(|| shifted(place.start)..shifted(place.end));
            newer.or_else(|| moved.get(&number).cloned())
        });
        (self.length, self.header, self.cut) = (shifted(self.length), header, None);
        self.open = self.open.take().map(|(_, marker)| (shorter, marker));
        Ok(())
    }

    /// Puts a new private file in place, whole or not at all, and gives it open.
    fn replace(
        &self,
        header: &TapHeader,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> io::Result<File> {
        let draft = draft_of(&self.path);
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.read(true).write(true).create(true).truncate(true);
        let mut file = options.open(&draft)?;
        let placed = (file.write_all(tap_header_line(header).as_bytes()))
            .and_then(|()| fill(&mut file))
            .and_then(|()| fs::rename(&draft, &self.path));
        if placed.is_err() {
            // A failure to clean up is ignored, so that the first error is the one reported.
            let _ = fs::remove_file(&draft);
        }
        placed.map(|()| file)
    }
}

fn copy_part(mut from: &File, start: u64, end: u64, to: &mut File) -> io::Result<()> {
    from.seek(SeekFrom::Start(start))?;
    io::copy(&mut from.take(end - start), to).map(drop)
}
