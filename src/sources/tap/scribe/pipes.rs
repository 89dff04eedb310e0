//! The frames of a stdio connection: one for each line.

use std::mem;

use super::super::queue::{Crossing, Stream, StreamEnd};
use super::transcript::{LARGEST_RECORDED, Transcript};
use crate::protocol::wire::framing::{Lines, Piece};
use crate::protocol::wire::{Direction, Frame, Kind, Misframing, Note};

const LONGEST_LOG_LINE: usize = 64 << 10;

pub(super) struct Pipes {
    connection: u32,
    input: Lines,
    output: Lines,
    errors: Lines,
    /// Whether either side has ended the connection.
    has_ended: bool,
}

impl Pipes {
    pub fn new(connection: u32) -> Self {
        Self {
            connection,
            input: no_lines(Stream::Input),
            output: no_lines(Stream::Output),
            errors: no_lines(Stream::Errors),
            has_ended: false,
        }
    }

    pub fn read(&mut self, seen: Crossing, transcript: &mut Transcript) {
        match seen {
            Crossing::Bytes(stream, bytes) => {
                for line in self.lines(stream).feed(&bytes) {
                    self.write(stream, line, None, transcript);
                }
            }
            Crossing::Torn(stream) => *self.lines(stream) = no_lines(stream),
            Crossing::End(stream, StreamEnd::Abandoned) => {
                *self.lines(stream) = no_lines(stream);
                if stream == Stream::Output {
                    self.note_client_left(transcript);
                }
            }
            Crossing::End(stream, _) => {
                let lines = mem::replace(self.lines(stream), no_lines(stream));
                if let Some(line) = lines.finish() {
                    self.write(stream, line, Some(Misframing::NoLineEnd), transcript);
                }
                self.has_ended |= stream == Stream::Output;
                if stream == Stream::Input {
                    self.note_client_left(transcript);
                }
            }
            Crossing::Note(note) => drop(transcript.write(self.connection, Frame::note(note))),
            Crossing::Head(..) | Crossing::Finish => {}
        }
    }

    /// A client that leaves after the server's output has ended only reacts to that, so it is not noted.
    fn note_client_left(&mut self, transcript: &mut Transcript) {
        if !mem::replace(&mut self.has_ended, true) {
            transcript.write(self.connection, Frame::note(Note::Closed));
        }
    }

    fn lines(&mut self, stream: Stream) -> &mut Lines {
        match stream {
            Stream::Input => &mut self.input,
            Stream::Output => &mut self.output,
            _ => &mut self.errors,
        }
    }

    fn write(
        &self,
        stream: Stream,
        line: Piece,
        misframing: Option<Misframing>,
        transcript: &mut Transcript,
    ) {
        let direction = match stream {
            Stream::Input => Direction::Sent,
            _ => Direction::Received,
        };
        match line {
            Piece::Whole(line) if line.trim_ascii().is_empty() => {}
            Piece::Whole(line) | Piece::TooLarge(line) if stream == Stream::Errors => {
                transcript.write(self.connection, Frame::new(direction, Kind::Stderr, line));
            }
            line => {
                transcript.write_message(self.connection, direction, line, |frame| {
                    frame.add_misframing(misframing.filter(|_| frame.kind != Kind::Stray));
                });
            }
        }
    }
}

fn no_lines(stream: Stream) -> Lines {
    Lines::new(match stream {
        Stream::Errors => LONGEST_LOG_LINE,
        _ => LARGEST_RECORDED,
    })
}
