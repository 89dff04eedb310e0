//! The lines that a shortened recording cannot do without: the handshake, the lists and open requests.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::protocol::catalog::List;
use crate::protocol::json::Node;
use crate::protocol::wire::{Frame, Kind, Note};

const HANDSHAKE: [&str; 3] = ["initialize", "notifications/initialized", "server/discover"];
const MOST_LINES: usize = 1024;
const MOST_BYTES: u64 = 16 << 20;

/// Each line's place in its file, by the number of its frame.
pub(super) type Places = BTreeMap<u64, Range<u64>>;

#[derive(Default)]
pub(super) struct Essentials {
    /// The handshake and the lists, each line with the method that it belongs to.
    lasting: BTreeMap<u64, (&'static str, Range<u64>)>,
    /// For each method of `lasting`, the number of the request that last asked for its first page.
    last_asked: HashMap<&'static str, u64>,
    open_requests: Places,
}

impl Essentials {
    pub fn observe(&mut self, frame: &Frame, place: Range<u64>) {
        if let Some(pairing) = frame.answers.filter(|_| frame.status() != Some(202)) {
            self.open_requests.remove(&pairing.request);
        }
        match lasting_method(frame) {
            Some(method) => self.keep(method, frame, place),
            None if frame.kind == Kind::Request => {
                if self.open_requests.len() >= MOST_LINES {
                    self.open_requests.pop_first();
                }
                self.open_requests.insert(frame.number, place);
            }
            None => {}
        }
    }

    pub fn places(&self) -> Places {
        let lasting = self.lasting.iter().map(|(number, it)| (number, &it.1));
        // Where there is no room for all the open requests, the newest are kept.
        let mut room = MOST_BYTES;
        let open = self.open_requests.iter().rev().filter(|(_, place)| {
            let left = room.checked_sub(place.end - place.start);
            room = left.unwrap_or(room);
            left.is_some()
        });
        let all = lasting.chain(open);
        all.map(|(number, it)| (*number, it.clone())).collect()
    }

    /// Gives each line its new place, and forgets those that have none.
    pub fn relocate(&mut self, find: impl Fn(u64, &Range<u64>) -> Option<Range<u64>>) {
        let update = |number: &u64, place: &mut Range<u64>| {
            find(*number, place).map(|new| *place = new).is_some()
        };
        self.lasting.retain(|number, it| update(number, &mut it.1));
        self.open_requests.retain(update);
    }

    fn keep(&mut self, method: &'static str, frame: &Frame, place: Range<u64>) {
        let has_cursor = || frame.look(|it| it.pointer("/params/cursor")?.string().map(drop));
        // The listing before this one stays too, since this one may fail or never end.
        if frame.answers.is_none()
            && has_cursor().is_none()
            && let Some(previous) = self.last_asked.insert(method, frame.number)
        {
            (self.lasting).retain(|number, it| it.0 != method || *number >= previous);
        }
        let bytes = self.lasting.values().map(|it| it.1.end - it.1.start);
        if self.lasting.len() < MOST_LINES && bytes.sum::<u64>() < MOST_BYTES {
            self.lasting.insert(frame.number, (method, place));
        }
    }
}

fn lasting_method(frame: &Frame) -> Option<&'static str> {
    match frame.kind {
        Kind::Note(Note::Started { .. }) => return Some(""),
        Kind::Note(Note::Confined { .. }) => return Some("sandbox"),
        _ => {}
    }
    let method = frame.method.as_deref()?;
    let handshake = HANDSHAKE.into_iter().find(|it| *it == method);
    handshake.or_else(|| List::of_method(method).map(List::method))
}
