//! Appends lines to a document.

use super::{Document, DocumentLine, Ink, LineKind, PartRole, Picture, Tone};
use crate::base::i18n::Message;
use crate::base::text::markdown::{self, Style};
use crate::base::text::{hidden_characters, mark, width};
use crate::protocol::content::ChangedLine;

/// A line is laid out whole, so one with more bytes than this is continued on another.
const LONGEST_LINE: usize = 16 << 10;
const LONGEST_WORD: usize = 80;
const HIDDEN: Ink = Ink::Prose(Style::plain(markdown::MarkdownRole::Hidden));
const PLAIN: Ink = Ink::Prose(Style::plain(markdown::MarkdownRole::Text));

#[derive(Default)]
pub struct DocumentBuilder {
    document: Document,
    open: Vec<u32>,
    pub indent: u16,
}

impl DocumentBuilder {
    pub fn finish(mut self) -> Document {
        if self.document.lines.is_empty() {
            self.line(LineKind::Text, 0);
        }
        self.document
    }

    pub fn line(&mut self, kind: LineKind, hang: usize) {
        let document = &mut self.document;
        if kind != LineKind::Continued && !document.lines.is_empty() {
            document.text.push('\n');
        }
        document.lines.push(DocumentLine {
            start: document.text.len() as u32,
            parent: self.open.last().copied(),
            last: document.lines.len() as u32,
            indent: self.indent,
            hang: hang.try_into().unwrap_or(u8::MAX),
            kind,
        });
    }

    /// Starts a line that continues the current one, as if it had wrapped.
    pub fn continue_line(&mut self) {
        let above = self.document.lines.last();
        let indent = above.map_or(0, |line| line.indent + u16::from(line.hang));
        let usual = std::mem::replace(&mut self.indent, indent);
        self.line(LineKind::Continued, 0);
        self.indent = usual;
    }

    /// Adds text that is already safe to print.
    pub fn push(&mut self, mut text: &str, ink: Ink) {
        if text.is_empty() {
            return;
        }
        let document = &mut self.document;
        if document.inks.last().is_none_or(|(_, last)| *last != ink) {
            document.inks.push((document.text.len() as u32, ink));
        }
        loop {
            let start = self
                .document
                .lines
                .last()
                .map_or(0, |line| line.start as usize);
            let room = LONGEST_LINE.saturating_sub(self.document.text.len() - start);
            if text.len() <= room {
                return self.document.text.push_str(text);
            }
            let end = text.floor_char_boundary(room);
            let space = text[..end].rfind(' ').filter(|at| end - at < LONGEST_WORD);
            let (head, rest) = text.split_at(space.map_or(end, |at| at + 1));
            self.document.text.push_str(head);
            self.continue_line();
            text = rest;
        }
    }

    /// Adds any text, with what `show` gives in place of each hidden character.
    pub fn push_escaped(&mut self, text: &str, ink: Ink, show: impl Fn(char) -> String) {
        let mut copied = 0;
        if !text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            for (at, character, _) in hidden_characters(text) {
                self.push(&text[copied..at], ink);
                self.push(&show(character), HIDDEN);
                copied = at + character.len_utf8();
            }
        }
        self.push(&text[copied..], ink);
    }

    pub fn plain(&mut self, text: &str) {
        for line in text.lines() {
            let indentation = line.bytes().take_while(|byte| *byte == b' ').count();
            self.line(LineKind::Text, indentation);
            self.push_escaped(line, PLAIN, |hidden| match hidden {
                '\t' => "    ".to_owned(),
                other => mark(other),
            });
        }
    }

    pub fn markdown(&mut self, source: &str) {
        for line in markdown::unwrapped(source) {
            let margin = line.pieces.iter();
            let margin =
                margin.take_while(|piece| piece.style.role == markdown::MarkdownRole::Decoration);
            let kind = if line.is_ruled() {
                LineKind::Ruled
            } else {
                LineKind::Text
            };
            self.line(kind, margin.map(|piece| width(&piece.text)).sum());
            for piece in &line.pieces {
                self.push(&piece.text, Ink::Prose(piece.style));
            }
        }
    }

    /// Adds runs of changed lines, each after an empty line.
    pub fn hunks(&mut self, hunks: &[Vec<ChangedLine>]) {
        for hunk in hunks {
            self.separate();
            for line in hunk {
                let sign = line.change.sign();
                self.line(LineKind::Text, sign.len());
                self.push(sign, Ink::Changed(line.change, false));
                for (differs, words) in &line.words {
                    self.push_escaped(words, Ink::Changed(line.change, *differs), mark);
                }
            }
        }
    }

    pub fn label(&mut self, tone: Tone, message: Message) {
        self.line(LineKind::Label(self.document.labels.len() as u32), 0);
        self.document.labels.push((tone, message));
    }

    pub fn picture(&mut self, picture: Picture) {
        self.line(LineKind::Picture(self.document.pictures.len() as u32), 0);
        self.document.pictures.push(picture);
    }

    /// Reserves room at once, since growing by steps would copy a large text and leave the earlier copies in memory.
    pub fn reserve(&mut self, bytes: usize, lines: usize) {
        self.document.text.reserve(bytes);
        self.document.lines.reserve(lines);
    }

    pub fn line_count(&self) -> usize {
        self.document.lines.len()
    }

    pub fn picture_count(&self) -> usize {
        self.document.pictures.len()
    }

    /// Adds an empty line, unless it would be the first.
    pub fn separate(&mut self) {
        if !self.document.lines.is_empty() {
            self.line(LineKind::Text, 0);
        }
    }

    /// Marks the next line as the start of a part of the result.
    pub fn section(&mut self, role: PartRole) {
        self.document
            .sections
            .push((self.document.lines.len(), role));
    }

    /// The lines up to the matching `close` fold into the current one.
    pub fn open(&mut self) {
        self.open.push(self.current());
    }

    pub fn open_folded(&mut self) {
        self.document.folded_at_first.push(self.current() as usize);
        self.open();
    }

    pub fn close(&mut self) {
        if let Some(first) = self.open.pop() {
            self.document.lines[first as usize].last = self.current();
        }
    }

    fn current(&self) -> u32 {
        self.document.lines.len().saturating_sub(1) as u32
    }
}
