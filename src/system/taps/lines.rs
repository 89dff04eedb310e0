//! Reading a tap's recording while it grows, and while the tap replaces it by a shorter one.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::TapHeader;

/// The largest frame that a tap records, were every byte of it escaped.
const LONGEST_LINE: u64 = 128 << 20;

/// Gives each line of a recording once, in order.
pub struct TapLines {
    path: PathBuf,
    file: BufReader<File>,
    /// The `part` of the open file, once its header has been read.
    part: Option<u32>,
    is_at_header: bool,
    last_number: u64,
    /// In a file that replaced another, the frames up to this number were given already.
    given_before: Option<u64>,
}

impl TapLines {
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            file: BufReader::with_capacity(64 << 10, File::open(path)?),
            part: None,
            is_at_header: true,
            last_number: 0,
            given_before: None,
        })
    }

    /// The next whole line, without its line feed. `None` means that there is no more for now.
    pub fn next_line(&mut self) -> io::Result<Option<String>> {
        loop {
            let Some(line) = self.read_whole_line()? else {
                if !self.was_replaced() {
                    return Ok(None);
                }
                *self = Self {
                    last_number: self.last_number,
                    given_before: Some(self.last_number),
                    ..Self::open(&self.path)?
                };
                continue;
            };
            if std::mem::take(&mut self.is_at_header) {
                self.part = TapHeader::read(&line).map(|header| header.part);
            }
            let number = number_of(&line);
            if self.given_before.is_none_or(|given| number > Some(given)) {
                self.last_number = number.unwrap_or(self.last_number);
                return Ok(Some(line));
            }
        }
    }

    fn read_whole_line(&mut self) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        let length = (self.file.by_ref().take(LONGEST_LINE)).read_until(b'\n', &mut line)?;
        if line.pop() == Some(b'\n') {
            let text = String::from_utf8(line);
            return (text.map(Some)).map_err(|_| io::ErrorKind::InvalidData.into());
        }
        if length as u64 == LONGEST_LINE {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        // A half line is read again later, since a tap takes it back when the disk is full.
        self.file.seek_relative(-(length as i64))?;
        Ok(None)
    }

    fn was_replaced(&self) -> bool {
        let is_later = |open| TapHeader::of_file(&self.path).is_some_and(|it| it.part > open);
        self.part.is_some_and(is_later)
    }
}

/// A frame's line starts with its number.
fn number_of(line: &str) -> Option<u64> {
    let (digits, _) = line.strip_prefix(r#"{"number":"#)?.split_once(',')?;
    digits.parse().ok()
}
