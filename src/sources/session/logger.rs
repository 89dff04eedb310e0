use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, OnceLock};

use super::lock;
use crate::protocol::wire::ledger::{Ledger, Moment};
use crate::protocol::wire::sandbox::Acts;
use crate::protocol::wire::{Direction, Frame, Kind, Note, Origin, WireLog};
use crate::system::sandbox::{ActFeed, Observer};

/// The limit on ended requests whose acts nobody has taken yet.
const MOST_UNTAKEN: usize = 256;

/// Writes one connection's frames to the log.
#[derive(Clone)]
pub(super) struct FrameLogger {
    pub log: WireLog,
    pub connection: u32,
    origin: Origin,
    /// The source of a confined server's acts. Unset for any other server.
    feed: Arc<OnceLock<ActFeed>>,
    /// The ledger, and the acts of each ended request by the number of its frame.
    ledger: Arc<Mutex<(Ledger, BTreeMap<u64, Acts>)>>,
}

impl FrameLogger {
    pub fn new(log: &WireLog, origin: Origin) -> Self {
        Self {
            log: log.clone(),
            connection: log.next_connection(),
            origin,
            feed: Arc::default(),
            ledger: Arc::default(),
        }
    }

    /// A logger that tags frames with `origin`. On a connection made for asks, the operator's frames are asks too.
    pub fn on_behalf(&self, origin: Origin) -> Self {
        let origin = if origin == Origin::Operator {
            self.origin
        } else {
            origin
        };
        Self {
            origin,
            ..self.clone()
        }
    }

    pub fn push(&self, mut frame: Frame) -> Arc<Frame> {
        frame.connection = self.connection;
        if frame.origin == Origin::Operator {
            frame.origin = self.origin;
        }
        match (self.feed(), &frame.kind, frame.direction) {
            (None, ..) | (_, Kind::Stderr, _) => {}
            (Some(feed), Kind::Request, Direction::Sent) => feed.begin_request(),
            (Some(feed), ..) => feed.catch_up(),
        }
        let (ledger, ended) = &mut *lock(&self.ledger);
        let frame = self.log.push(frame);
        if let Some(Moment::Ended(request, _, acts)) = ledger.see(&frame) {
            ended.insert(request, acts);
            if ended.len() > MOST_UNTAKEN {
                ended.pop_first();
            }
        }
        frame
    }

    /// Logs a confined server's acts as notes among its frames.
    pub fn follow(&self, observer: Observer) -> io::Result<()> {
        let without_feed = Self {
            feed: Arc::default(),
            ..self.clone()
        };
        let feed = observer.follow(move |note| without_feed.note(note))?;
        self.feed.get_or_init(|| feed);
        Ok(())
    }

    pub fn feed(&self) -> Option<&ActFeed> {
        self.feed.get()
    }

    /// What a confined server did for the requests of these frames, be they ended or not.
    pub fn take_acts(&self, requests: impl IntoIterator<Item = u64>) -> Option<Acts> {
        self.feed()?.catch_up();
        let ((ledger, ended), mut all) = (&mut *lock(&self.ledger), Acts::default());
        for request in requests {
            let taken = ended.remove(&request);
            all.absorb(
                taken
                    .as_ref()
                    .or(ledger.acts_so_far(request))
                    .unwrap_or(&Acts::default()),
            );
        }
        Some(all)
    }

    pub fn note(&self, note: Note) {
        self.push(Frame::note(note));
    }
}
