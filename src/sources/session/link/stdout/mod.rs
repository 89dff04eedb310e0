//! Reading a server's stdout. A line that is a message is acted on at once. Other output may hide a
//! reply, or may be a log of one that is about to be sent properly, so it is judged after a grace.

mod doubts;

use std::borrow::Cow;
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::process::ChildStdout;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until, timeout};

use self::doubts::{DoubtfulReading, Doubts, MOST_DOUBTS};
use super::Inbox;
use super::inbox::{Carrier, GRACE, read};
use crate::protocol::wire::framing::{Lines, Piece};
use crate::protocol::wire::salvage::{self, Boundary, Nesting};
use crate::protocol::wire::{Direction, Flaw, Frame, Kind, LARGEST_MESSAGE, Misframing};

const BETWEEN_LOOKS: Duration = Duration::from_millis(25);
/// An unended line past this size is parsed only once it pauses on a closing brace.
const LARGEST_OFTEN_PARSED: usize = 256 << 10;

/// Hands the lines of stderr that are replies to the reader of stdout.
pub(super) struct StderrReplies {
    sender: mpsc::Sender<Frame>,
    /// The lines so far of a JSON object that is indented.
    gathered: (Vec<u8>, Nesting),
}

struct StdoutReader {
    inbox: Arc<Inbox>,
    lines: Lines,
    /// What is known of the line that has not ended yet.
    unended: Unended,
    /// Lines that open a JSON object and have not closed it yet.
    passage: Option<SpreadMessage>,
    doubts: Doubts,
    sends_length_headers: bool,
}

#[derive(Default)]
struct Unended {
    length_at_last_look: usize,
    length_examined: usize,
    /// When to act on the line, if it holds a whole reply and no line end comes.
    reply_due: Option<Instant>,
    _mark: Option<Arc<str>>,
}

struct SpreadMessage {
    bytes: Vec<u8>,
    nesting: Nesting,
    /// When the passage last grew by a line that looks like JSON.
    since: Instant,
}

/// Gives the future that reads stdout to its end, and where to report the lines of stderr.
pub(super) fn read_stdout(
    source: Option<ChildStdout>,
    inbox: Arc<Inbox>,
) -> (impl Future<Output = ()>, StderrReplies) {
    let (sender, stderr) = mpsc::channel(MOST_DOUBTS);
    let reader = StdoutReader {
        doubts: Doubts::new(Arc::clone(&inbox)),
        inbox,
        lines: Lines::new(LARGEST_MESSAGE),
        unended: Unended::default(),
        passage: None,
        sends_length_headers: false,
    };
    let gathered = Default::default();
    (
        reader.run(source, stderr),
        StderrReplies { sender, gathered },
    )
}

impl StderrReplies {
    pub fn consider(&mut self, line: &[u8]) {
        let (bytes, nesting) = &mut self.gathered;
        if line.starts_with(b"{") {
            (*bytes, *nesting) = Default::default();
        } else if !nesting.is_open() || bytes.len() > LARGEST_MESSAGE {
            return;
        }
        nesting.feed(line);
        bytes.extend_from_slice(line);
        if !nesting.is_open() && memchr::memmem::find(bytes, b"\"jsonrpc\"").is_some() {
            let mut frame = Frame::message(Direction::Received, mem::take(bytes));
            frame.add_misframing(Some(Misframing::OnStderr));
            if frame.is_reply() {
                // The queue is full only under a flood of logs.
                let _ = self.sender.try_send(frame);
            }
        }
    }
}

impl StdoutReader {
    async fn run(mut self, source: Option<ChildStdout>, mut stderr: mpsc::Receiver<Frame>) {
        let Some(mut source) = source else { return };
        let (mut buffer, mut next_look) = (vec![0; 64 << 10], Instant::now());
        loop {
            tokio::select! {
                biased;
                length = source.read(&mut buffer) => match length {
                    Ok(length @ 1..) => {
                        // A long line comes in pieces, which a server with no known fault is given time to send.
                        if !self.has_open_questions() && !self.inbox.has_shown_a_fault() {
                            next_look = Instant::now() + BETWEEN_LOOKS;
                        }
                        self.feed(&buffer[..length]);
                    }
                    _ => break,
                },
                Some(reply) = stderr.recv() => self.doubts.add_stderr(reply),
                () = sleep_until(next_look), if self.has_open_questions() => {}
            }
            if Instant::now() >= next_look {
                self.look();
                next_look = Instant::now() + BETWEEN_LOOKS;
            }
            // Under a flood every read is ready at once, so other tasks would never get to run.
            tokio::task::yield_now().await;
        }
        self.finish();
        // A server whose stdout was redirected to stderr goes on answering there.
        let mut patience = GRACE;
        while let Ok(Some(reply)) = timeout(patience, stderr.recv()).await {
            self.doubts.add_stderr(reply);
            self.doubts.settle(Instant::now() + GRACE);
            if self.inbox.has_shown(Flaw::Framing(Misframing::OnStderr)) {
                patience = Duration::MAX;
            }
        }
    }

    fn has_open_questions(&self) -> bool {
        let is_examined = self.lines.unended().len() == self.unended.length_examined;
        !is_examined
            || self.unended.reply_due.is_some()
            || self.passage.is_some()
            || !self.doubts.is_empty()
    }

    fn feed(&mut self, chunk: &[u8]) {
        for piece in self.lines.feed(chunk) {
            self.unended = Unended::default();
            self.take_line(piece);
        }
    }

    fn take_line(&mut self, piece: Piece) {
        let piece = match piece {
            Piece::Whole(line) if self.passage.is_some() && !line.starts_with(b"{") => {
                return self.gather(line);
            }
            Piece::Whole(line) if line.trim_ascii().is_empty() => return,
            piece => piece,
        };
        let (frame, message) = read(piece);
        let is_over_our_limits = matches!(frame.flaws[..], [Flaw::TooLarge | Flaw::TooDeep]);
        if frame.kind == Kind::Stray && !is_over_our_limits {
            return self.gather(frame.bytes);
        }
        self.end_passage();
        self.doubts.dismiss_copies_of(&frame);
        self.inbox.receive_read(frame, message, Carrier::default());
    }

    fn gather(&mut self, line: Vec<u8>) {
        let now = Instant::now();
        let passage = self.passage.get_or_insert_with(|| SpreadMessage {
            bytes: Vec::new(),
            nesting: Nesting::default(),
            since: now,
        });
        if line
            .first()
            .is_some_and(|first| b" \t\"{}[]".contains(first))
        {
            passage.since = now;
        }
        passage.nesting.feed(&line);
        passage
            .bytes
            .extend((!passage.bytes.is_empty()).then_some(b'\n'));
        passage.bytes.extend(line);
        if !passage.nesting.is_open() || passage.bytes.len() > LARGEST_MESSAGE {
            self.end_passage();
        }
    }

    fn end_passage(&mut self) {
        let Some(SpreadMessage { bytes, since, .. }) = self.passage.take() else {
            return;
        };
        let reading = self.reading_of(&bytes, Boundary::LineEnd);
        self.sends_length_headers |= is_length_header(&bytes);
        let reading = reading.map(|(reading, _)| reading);
        self.doubts.add_output(bytes, reading, since);
    }

    /// The reply that is hidden in some output, and how many of the bytes that reading covers.
    fn reading_of(&self, bytes: &[u8], boundary: Boundary) -> Option<(DoubtfulReading, usize)> {
        let mut found = salvage::find_messages(bytes, boundary);
        if found.frames.is_empty() {
            let reply = salvage::unreadable_reply(bytes)?;
            // A server that got through the handshake knows how to write a reply.
            let may_be_a_log = reply.flaw == Flaw::NotMessage && !salvage::is_bare_result(bytes);
            if may_be_a_log && self.inbox.revision().is_some() {
                return None;
            }
            let mut nesting = Nesting::default();
            nesting.feed(bytes);
            let is_open = nesting.is_open() || bytes.starts_with(b"[{");
            let may_go_on = boundary == Boundary::Silence && is_open;
            let id = self
                .inbox
                .request_among(&reply.ids)
                .filter(|_| !may_go_on)?;
            let flaw = match reply.flaw {
                // The reply is indented, or a line feed inside a string was not escaped.
                Flaw::NotJson | Flaw::NotMessage if bytes.contains(&b'\n') => {
                    Flaw::Framing(Misframing::SeveralLines)
                }
                flaw => flaw,
            };
            return Some((DoubtfulReading::Unreadable(id, flaw), bytes.len()));
        }
        if self.sends_length_headers {
            blame_length_headers(&mut found.frames);
        }
        let is_awaited = found.frames.iter().any(|frame| self.inbox.awaits(frame));
        let reading = DoubtfulReading::Messages(found.frames);
        (is_awaited || reading.is_habit(&self.inbox)).then_some((reading, found.length))
    }

    fn look(&mut self) {
        let now = Instant::now();
        self.look_at_unended_line(now);
        let is_stale = |passage: &SpreadMessage| now >= passage.since + GRACE;
        if self.unended.reply_due.is_none() && self.passage.as_ref().is_some_and(is_stale) {
            self.end_passage();
        }
        // Doubts stay open while a JSON line is arriving, since it may be the proper reply.
        if self.passage.is_none() && !self.lines.unended().starts_with(b"{") {
            self.doubts.settle(now);
        }
    }

    fn look_at_unended_line(&mut self, now: Instant) {
        let line = self.lines.unended();
        let has_paused =
            mem::replace(&mut self.unended.length_at_last_look, line.len()) == line.len();
        let is_small = line.len() <= LARGEST_OFTEN_PARSED;
        if line.len() != self.unended.length_examined && (is_small || has_paused) {
            let bytes = self.unended_output();
            let ends_object = line.iter().rev().take(64).any(|byte| *byte == b'}');
            let reading = (is_small || ends_object)
                .then(|| self.reading_of(&bytes, Boundary::Silence))
                .flatten();
            let due = |(reading, _): (DoubtfulReading, _)| match reading.is_habit(&self.inbox) {
                true => now,
                false => self.unended.reply_due.unwrap_or(now + GRACE),
            };
            self.unended = Unended {
                length_at_last_look: line.len(),
                length_examined: line.len(),
                reply_due: reading.map(due),
                _mark: (line.contains(&b'{')).then(|| self.inbox.mark_unfinished(line)),
            };
        }
        if self.unended.reply_due.is_some_and(|due| due <= now) {
            self.take_unended_line();
        }
    }

    /// The unended line, after the lines whose JSON it continues.
    fn unended_output(&self) -> Cow<'_, [u8]> {
        match &self.passage {
            Some(passage) => [&passage.bytes, self.lines.unended()].join(&b'\n').into(),
            None => self.lines.unended().into(),
        }
    }

    fn take_unended_line(&mut self) {
        self.unended.reply_due = None;
        let output = self.unended_output().into_owned();
        if let Some((reading, length)) = self.reading_of(&output, Boundary::Silence) {
            (self.passage, self.unended) = (None, Unended::default());
            self.lines = Lines::new(LARGEST_MESSAGE);
            reading.act(output[..length].to_vec(), &self.inbox);
            self.feed(&output[length..]);
        }
    }

    fn finish(&mut self) {
        if !self.lines.unended().is_empty() {
            self.take_unended_line();
        }
        self.feed(b"\n");
        self.end_passage();
        self.doubts.settle(Instant::now() + GRACE);
    }
}

fn is_length_header(line: &[u8]) -> bool {
    let name = b"content-length:";
    (line.get(..name.len())).is_some_and(|start| start.eq_ignore_ascii_case(name))
}

/// Blames the frames' faults on `Content-Length` headers.
/// A server that sends those ends no message with a line feed, and the next header follows at once.
fn blame_length_headers(frames: &mut [Frame]) {
    for frame in frames {
        frame.flaws.retain(|flaw| !matches!(flaw, Flaw::Framing(_)));
        match frame.kind {
            Kind::Stray => frame.flaws.push(Flaw::NotJson),
            _ => frame.add_misframing(Some(Misframing::LengthHeader)),
        }
    }
}
