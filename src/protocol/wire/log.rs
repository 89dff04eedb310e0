use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fmt;
use std::sync::Arc;

use tokio::sync::watch;

use super::{Activity, Direction, Frame, Id, Kind, LARGEST_MESSAGE, Masker};

/// How many requests may wait for a reply. Past this, the older half can no longer be paired.
const MOST_OPEN_REQUESTS: usize = 4096;

/// The newest 64 MiB of frames. Clones share one log, which outlives any connection.
#[derive(Clone)]
pub struct WireLog {
    state: watch::Sender<LogState>,
    masker: Masker,
}

/// What a reader has not seen yet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Batch {
    pub frames: Vec<Arc<Frame>>,
    /// How many frames the log has dropped, which is also the number of the last one dropped.
    pub dropped: u64,
}

/// How far a recorder has read.
#[derive(Clone, Copy, Debug, Default)]
pub struct LogPosition {
    pub frame: u64,
    activity: u64,
}

/// What a recorder has not seen yet.
pub struct Unrecorded {
    pub batch: Batch,
    /// Each activity, with the number of the frame that it follows.
    pub activities: Vec<(u64, Activity)>,
    pub end: LogPosition,
}

#[derive(Default)]
struct LogState {
    frames: VecDeque<Arc<Frame>>,
    /// Each activity, with the number of the frame that it follows. It is dropped with the frame after that.
    activities: VecDeque<(u64, Activity)>,
    activities_added: u64,
    dropped: u64,
    weight: usize,
    capacity: usize,
    connections: u32,
    /// The frames that can still be found after the log drops them. They have a capacity as large as the log's.
    pinned: BTreeMap<u64, Arc<Frame>>,
    pinned_weight: usize,
    /// The requests that wait for a reply, without their bytes.
    open: HashMap<(u32, Direction, Id), Frame>,
}

impl WireLog {
    pub fn new() -> Self {
        Self::with_capacity(LARGEST_MESSAGE)
    }

    pub fn with_capacity(bytes: usize) -> Self {
        let state = LogState {
            capacity: bytes,
            ..LogState::default()
        };
        Self {
            state: watch::Sender::new(state),
            masker: Masker::default(),
        }
    }

    /// An empty log for another server, which masks the same credentials.
    #[must_use]
    pub fn sibling(&self) -> Self {
        Self {
            masker: self.masker.clone(),
            ..Self::new()
        }
    }

    /// Numbers the frame, pairs a reply with its request, and keeps it.
    pub fn push(&self, frame: Frame) -> Arc<Frame> {
        self.push_then(frame, LogState::trim)
    }

    /// Like [`Self::push`], but drops no frame until [`Self::trim`], so that the rules miss none.
    pub fn push_recorded(&self, frame: Frame) -> Arc<Frame> {
        self.push_then(frame, |_| {})
    }

    /// Lets go of the oldest frames, down to the capacity.
    pub fn trim(&self) {
        self.state.send_modify(LogState::trim);
    }

    fn push_then(&self, mut frame: Frame, then: fn(&mut LogState)) -> Arc<Frame> {
        frame.bytes.shrink_to_fit();
        let mut frame = Arc::new(frame);
        self.state.send_modify(|state| {
            state.push(&mut frame);
            then(state);
        });
        frame
    }

    /// The frames numbered above `seen`. The cost depends on how many they are, not on the size of the log.
    pub fn since(&self, seen: u64) -> Batch {
        self.state.borrow().since(seen)
    }

    /// The frames since the operator last began to connect, or else all.
    pub fn since_start(&self) -> Vec<Arc<Frame>> {
        let state = self.state.borrow();
        let mut activities = state.activities.iter();
        let start = activities.rfind(|(_, it)| matches!(it, Activity::Start));
        state.since(start.map_or(0, |(after, _)| *after)).frames
    }

    /// Keeps an activity for a recording, placed after the newest frame.
    pub fn add_activity(&self, activity: Activity) {
        self.state.send_modify(|state| {
            state.activities.push_back((state.last(), activity));
            state.activities_added += 1;
        });
    }

    pub fn unrecorded(&self, seen: LogPosition) -> Unrecorded {
        let state = self.state.borrow();
        let unseen = usize::try_from(state.activities_added - seen.activity).unwrap_or(usize::MAX);
        let first = state.activities.len().saturating_sub(unseen);
        Unrecorded {
            batch: state.since(seen.frame),
            activities: state.activities.range(first..).cloned().collect(),
            end: LogPosition {
                frame: state.last(),
                activity: state.activities_added,
            },
        }
    }

    /// Like [`Self::changed`], but also wakes for a new activity, once the log has its first frame.
    pub async fn grown(&self, seen: LogPosition) {
        let has_grown = |state: &LogState| {
            state.last() > seen.frame
                || (state.last() > 0 && state.activities_added > seen.activity)
        };
        let _ = self.state.subscribe().wait_for(has_grown).await;
    }

    /// Keeps a frame that a finding or a remark cites, so that [`Self::get`] finds it however many follow.
    pub fn pin(&self, number: u64) {
        if let Some(frame) = self.get_recent(number) {
            self.state.send_if_modified(|state| {
                state.pin(frame);
                false
            });
        }
    }

    pub fn is_pinned(&self, number: u64) -> bool {
        self.state.borrow().pinned.contains_key(&number)
    }

    pub fn get(&self, number: u64) -> Option<Arc<Frame>> {
        let pinned = || self.state.borrow().pinned.get(&number).cloned();
        self.get_recent(number).or_else(pinned)
    }

    /// The frame of that number, unless it has been dropped. Pinned frames are not searched.
    pub fn get_recent(&self, number: u64) -> Option<Arc<Frame>> {
        let state = self.state.borrow();
        let index = usize::try_from(number.checked_sub(state.dropped + 1)?).ok()?;
        state.frames.get(index).cloned()
    }

    /// The number of the newest frame, or 0.
    pub fn last(&self) -> u64 {
        self.state.borrow().last()
    }

    /// Waits for a frame numbered above `seen`. A burst of frames wakes a reader only once.
    pub async fn changed(&self, seen: u64) {
        // The sender is ours, so the channel cannot close.
        let _ = self
            .state
            .subscribe()
            .wait_for(|state| state.last() > seen)
            .await;
    }

    /// A number for the frames of a new connection.
    pub fn next_connection(&self) -> u32 {
        let mut number = 0;
        self.state.send_if_modified(|state| {
            state.connections += 1;
            number = state.connections;
            false
        });
        number
    }

    /// Knows the credentials and the personal fields of every connection in this log.
    pub fn masker(&self) -> &Masker {
        &self.masker
    }
}

impl LogState {
    fn last(&self) -> u64 {
        self.dropped + self.frames.len() as u64
    }

    fn since(&self, seen: u64) -> Batch {
        let start = usize::try_from(seen.saturating_sub(self.dropped)).unwrap_or(usize::MAX);
        let unseen = self.frames.range(start.min(self.frames.len())..);
        Batch {
            frames: unseen.cloned().collect(),
            dropped: self.dropped,
        }
    }

    fn push(&mut self, shared: &mut Arc<Frame>) {
        let frame = Arc::make_mut(shared);
        frame.number = self.last() + 1;
        self.pair(frame);
        self.weight += weight(frame);
        self.frames.push_back(Arc::clone(shared));
    }

    fn trim(&mut self) {
        while self.weight > self.capacity && self.frames.len() > 1 {
            self.weight -= self.frames.pop_front().as_deref().map_or(0, weight);
            self.dropped += 1;
        }
        while (self.activities.front()).is_some_and(|(after, _)| *after < self.dropped) {
            self.activities.pop_front();
        }
    }

    fn pin(&mut self, frame: Arc<Frame>) {
        let added = weight(&frame);
        if self.pinned.insert(frame.number, frame).is_none() {
            self.pinned_weight += added;
        }
        while self.pinned_weight > self.capacity && self.pinned.len() > 1 {
            self.pinned_weight -= self.pinned.pop_first().map_or(0, |(_, it)| weight(&it));
        }
    }

    fn pair(&mut self, frame: &mut Frame) {
        let Some(id) = frame.id.clone() else { return };
        if frame.kind == Kind::Request {
            if self.open.len() >= MOST_OPEN_REQUESTS {
                let mut numbers: Vec<_> = self.open.values().map(|open| open.number).collect();
                let middle = *numbers.select_nth_unstable(MOST_OPEN_REQUESTS / 2).1;
                self.open.retain(|_, open| open.number >= middle);
            }
            let bytes = std::mem::take(&mut frame.bytes);
            self.open
                .insert((frame.connection, frame.direction, id), frame.clone());
            frame.bytes = bytes;
        } else if frame.is_reply() {
            let asked = match frame.direction {
                Direction::Sent => Direction::Received,
                Direction::Received => Direction::Sent,
            };
            let key = (frame.connection, asked, id);
            // If HTTP has already paired the reply, trust that: two clients may use one id at the same time.
            let is_its_own =
                |open: &Frame| frame.answers.is_none_or(|it| it.request == open.number);
            if self.open.get(&key).is_some_and(is_its_own)
                && let Some(request) = self.open.remove(&key)
            {
                frame.answer(&request);
            }
        }
    }
}

/// Roughly the memory that a frame holds, overhead included, so that a flood of empty lines is bounded too.
fn weight(frame: &Frame) -> usize {
    const ALLOCATIONS: usize = 96;
    let labels = [&frame.method, &frame.subject].into_iter().flatten();
    let own_head = frame
        .http
        .iter()
        .filter(|_| frame.kind != Kind::Notification);
    let headers = own_head.flat_map(|http| &http.headers);
    size_of::<Frame>()
        + ALLOCATIONS
        + frame.bytes.len()
        + labels.map(String::len).sum::<usize>()
        + headers
            .map(|(name, value)| ALLOCATIONS + name.len() + value.len())
            .sum::<usize>()
}

impl Default for WireLog {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for WireLog {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "WireLog({})", self.last())
    }
}
