//! The bounded queue between the traffic and its record. Adding to it never waits for the scribe.

use std::mem;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use crate::protocol::wire::{Http, Note};

/// The room for ordinary frames, which keeps memory flat under a flood.
const ROOM_FOR_SHORT: usize = 1 << 20;
/// The room for long frames, one of which can arrive whole before the scribe has woken.
const ROOM_FOR_LONG: usize = 20 << 20;
const LONG_LINE: usize = 4096;
/// About what an item takes beside its bytes.
const ITEM_WEIGHT: usize = 192;
/// The scribe lets items gather for so long, so that busy traffic does not wake it for each.
const GATHERING: Duration = Duration::from_millis(4);
const ENOUGH_GATHERED: usize = 128 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stream {
    Input,
    Output,
    Errors,
    /// The body of the HTTP request with this serial number.
    Request(u64),
    Reply(u64),
}

pub(super) enum Crossing {
    Note(Note),
    Head(Stream, Box<Http>),
    Bytes(Stream, Vec<u8>),
    /// Some of the stream was not copied. What follows starts a line.
    Torn(Stream),
    End(Stream, StreamEnd),
    /// The tap is about to exit.
    Finish,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum StreamEnd {
    /// The sender ended the stream.
    Whole,
    /// The reader went away before the end of the stream.
    Abandoned,
    /// The stream failed, with the cause in the system's words.
    Broken(String),
}

#[derive(Default)]
pub(super) struct Gathered {
    pub items: Vec<(SystemTime, Crossing)>,
    /// Whether copies were refused after these items.
    pub overflowed: bool,
    short: usize,
    long: usize,
}

#[derive(Clone, Default)]
pub(super) struct CopyQueue(Arc<(Mutex<Gathered>, Condvar)>);

impl CopyQueue {
    /// Adds an item even if the queue is full. It is for the few items without which the others make no sense.
    pub fn add(&self, seen: Crossing) {
        self.push(self.lock(), seen, ITEM_WEIGHT, 0);
    }

    /// Adds an item if there is room.
    /// After a refusal, all copies are refused until the scribe has caught up, so that one gap stands for them.
    pub fn offer(&self, seen: Crossing) -> bool {
        let (short, long) = weigh(&seen);
        let mut gathered = self.lock();
        gathered.overflowed |= gathered.short > ROOM_FOR_SHORT || gathered.long > ROOM_FOR_LONG;
        let has_room = !gathered.overflowed;
        if has_room {
            self.push(gathered, seen, short, long);
        }
        has_room
    }

    /// Waits for items, and takes them all.
    pub fn take(&self) -> Gathered {
        let arrival = &self.0.1;
        let gathered = arrival.wait_while(self.lock(), |it| it.items.is_empty());
        let gathered = gathered.unwrap_or_else(PoisonError::into_inner);
        let waited = arrival.wait_timeout_while(gathered, GATHERING, |it| !it.is_enough());
        mem::take(&mut *waited.unwrap_or_else(PoisonError::into_inner).0)
    }

    fn push(&self, mut gathered: MutexGuard<Gathered>, seen: Crossing, short: usize, long: usize) {
        let (was_empty, was_enough) = (gathered.items.is_empty(), gathered.is_enough());
        gathered.items.push((SystemTime::now(), seen));
        gathered.short += short;
        gathered.long += long;
        let wakes = was_empty || gathered.is_enough() != was_enough;
        drop(gathered);
        if wakes {
            self.0.1.notify_one();
        }
    }

    fn lock(&self) -> MutexGuard<'_, Gathered> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Crossing {
    pub fn stream(&self) -> Option<Stream> {
        match self {
            Self::Head(stream, _)
            | Self::Bytes(stream, _)
            | Self::Torn(stream)
            | Self::End(stream, _) => Some(*stream),
            Self::Note(_) | Self::Finish => None,
        }
    }

    pub fn is_exit(&self) -> bool {
        matches!(self, Self::Note(Note::Exited(_)))
    }
}

impl Gathered {
    fn is_enough(&self) -> bool {
        let is_last = matches!(self.items.last(), Some((_, Crossing::Finish)));
        is_last || self.short + self.long >= ENOUGH_GATHERED
    }
}

/// What an item takes of the room for short frames, and of that for long ones.
fn weigh(seen: &Crossing) -> (usize, usize) {
    match seen {
        Crossing::Bytes(_, bytes) => {
            let mut line_ends = memchr::memchr_iter(b'\n', bytes);
            match bytes.len() >= LONG_LINE && line_ends.nth(bytes.len() / LONG_LINE).is_none() {
                true => (0, ITEM_WEIGHT + bytes.len()),
                false => (ITEM_WEIGHT + bytes.len(), 0),
            }
        }
        Crossing::Head(_, head) => (ITEM_WEIGHT * (1 + head.headers.len()), 0),
        _ => (ITEM_WEIGHT, 0),
    }
}

/// Copies one stream to the queue. Dropped before its end, it reports the stream as abandoned.
pub(super) struct StreamCopy {
    /// `None` once the stream has ended, or if it is not recorded at all.
    queue: Option<CopyQueue>,
    stream: Stream,
    /// The bytes still to come, where a length was announced. Nobody reads such a body past them.
    owed: Option<u64>,
    is_torn: bool,
    is_at_line_start: bool,
}

impl StreamCopy {
    pub fn new(queue: Option<CopyQueue>, stream: Stream, length: Option<u64>) -> Self {
        Self {
            queue,
            stream,
            owed: length,
            is_torn: false,
            is_at_line_start: true,
        }
    }

    pub fn head(&mut self, head: Http, length: Option<u64>) {
        if let Some(queue) = &self.queue {
            queue.add(Crossing::Head(self.stream, Box::new(head)));
        }
        self.owed = length;
        self.bytes(&[]);
    }

    /// Called just before the bytes are forwarded, so that no reply is queued ahead of its request.
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.offer(bytes);
        self.owed = self
            .owed
            .map(|owed| owed.saturating_sub(bytes.len() as u64));
        if self.owed == Some(0) {
            self.end(StreamEnd::Whole);
        }
    }

    fn offer(&mut self, mut bytes: &[u8]) {
        let Some(queue) = self.queue.as_ref().filter(|_| !bytes.is_empty()) else {
            return;
        };
        let starts_line = mem::replace(&mut self.is_at_line_start, bytes.ends_with(b"\n"));
        if self.is_torn {
            match memchr::memchr(b'\n', bytes) {
                _ if starts_line => {}
                Some(end) => bytes = &bytes[end + 1..],
                None => return,
            }
            if !queue.offer(Crossing::Torn(self.stream)) {
                return;
            }
        }
        self.is_torn = !queue.offer(Crossing::Bytes(self.stream, bytes.to_vec()));
    }

    pub fn end(&mut self, end: StreamEnd) {
        if let Some(queue) = self.queue.take() {
            if self.is_torn {
                queue.add(Crossing::Torn(self.stream));
            }
            queue.add(Crossing::End(self.stream, end));
        }
    }
}

impl Drop for StreamCopy {
    fn drop(&mut self) {
        self.end(StreamEnd::Abandoned);
    }
}
