//! A file's lines, one at a time. The file may be a pipe, or still be growing.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use encoding_rs::{Decoder, DecoderResult, UTF_8};

use crate::base::i18n::Message;
use crate::msg;

/// The size limit for one line, and for a file that is read whole.
const LARGEST_TEXT: usize = 1 << 30;
const CHUNK: usize = 64 << 10;

pub struct FileLines {
    file: BufReader<File>,
    decoder: Decoder,
    /// The decoded text. It was handed out up to `start`, and has no line feed from there to `searched`.
    text: String,
    start: usize,
    searched: usize,
    lines_given: usize,
    /// Whether the line after the last whole one in `text` has bytes that cannot be decoded.
    is_malformed: bool,
}

impl FileLines {
    pub fn open(path: &Path) -> Result<Self, Message> {
        let file = File::open(path).map_err(|error| Message::from(&error))?;
        Ok(Self {
            file: BufReader::with_capacity(CHUNK, file),
            decoder: UTF_8.new_decoder(),
            text: String::new(),
            start: 0,
            searched: 0,
            lines_given: 0,
            is_malformed: false,
        })
    }

    /// The next line that has its line feed. `None` means that there is none for now.
    pub fn next_line(&mut self) -> Result<Option<String>, Message> {
        loop {
            if let Some(found) = self.text[self.searched..].find('\n') {
                let end = self.searched + found;
                let line = self.text[self.start..end].to_owned();
                (self.start, self.searched) = (end + 1, end + 1);
                self.lines_given += 1;
                return Ok(Some(line));
            }
            self.text.drain(..std::mem::take(&mut self.start));
            self.searched = self.text.len();
            if !self.decode_more()? {
                return Ok(None);
            }
        }
    }

    /// What follows the last line feed, once [`Self::next_line`] has given `None`.
    pub fn unfinished_line(&mut self) -> String {
        (self.start, self.searched) = (0, 0);
        std::mem::take(&mut self.text)
    }

    /// `start`, followed by all that is left of the file.
    pub fn append_rest(mut self, mut start: String) -> Result<String, Message> {
        while let Some(line) = self.next_line()? {
            start.extend([line.as_str(), "\n"]);
            within_limit(&start)?;
        }
        Ok(start + &self.unfinished_line())
    }

    /// Decodes the next chunk into `text`. False at the end of the file.
    fn decode_more(&mut self) -> Result<bool, Message> {
        within_limit(&self.text)?;
        let bytes = (self.file.fill_buf()).map_err(|error| Message::from(&error))?;
        let length = bytes.len();
        if self.is_malformed {
            // A file that was cut short may end in half a character, and so lose only its last line.
            if bytes.contains(&b'\n') {
                let line = (self.lines_given + 1).to_string();
                let encoding = self.decoder.encoding().name();
                return Err(msg!("text-badly-encoded", line = line, encoding = encoding));
            }
            self.file.consume(length);
            return Ok(length > 0);
        }
        let room = (self.decoder).max_utf8_buffer_length_without_replacement(length);
        let mut decoded = String::with_capacity(room.unwrap_or(CHUNK));
        let (result, read) =
            (self.decoder).decode_to_string_without_replacement(bytes, &mut decoded, false);
        self.is_malformed = matches!(result, DecoderResult::Malformed(..));
        self.text.push_str(&decoded);
        self.file.consume(read);
        Ok(length > 0)
    }
}

fn within_limit(text: &str) -> Result<(), Message> {
    match text.len() > LARGEST_TEXT {
        true => Err(msg!("file-too-large", limit = LARGEST_TEXT >> 20)),
        false => Ok(()),
    }
}
