//! Follows a tap by its name, from one of its connections to the next.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{FrameJudge, ReadSoFar, ReadingPlan, RecordingReplay};
use crate::base::i18n::Message;
use crate::judge::cost::Tokenizer;
use crate::judge::rules::evidence::Tapped;
use crate::judge::usage::Usage;
use crate::msg;
use crate::protocol::catalog::ListingEnd;
use crate::protocol::wire::WireLog;
use crate::sources::recording::RecordingReader;
use crate::system::history::{RecordedCall, TappedAudit};
use crate::system::taps::{Tap, TapLines, TapState, TapStore};

const BETWEEN_SEARCHES: Duration = Duration::from_millis(400);
/// After a restart, the old list stays on screen this long for the client to ask for the new one.
const TIME_TO_LIST: Duration = Duration::from_secs(2);
/// The longest that one read lasts: a tap may write faster than its frames are judged, and the screen needs news.
const LONGEST_READ: Duration = Duration::from_millis(500);

pub struct TapFollower {
    store: TapStore,
    name: String,
    log: WireLog,
    plan: ReadingPlan,
    audit_log: Option<PathBuf>,
    current: Option<FollowedConnection>,
    searched_at: Option<Instant>,
    /// The other connections that were followed.
    earlier: HashMap<PathBuf, EarlierConnection>,
}

struct FollowedConnection {
    path: PathBuf,
    lines: TapLines,
    reading: RecordingReplay,
    state: TapState,
    opened_at: Instant,
    has_news: bool,
}

struct EarlierConnection {
    usage: Usage,
    calls_ended: usize,
    gaps: usize,
}

impl TapFollower {
    pub fn new(
        store: TapStore,
        name: &str,
        log: WireLog,
        plan: ReadingPlan,
        audit_log: Option<PathBuf>,
    ) -> Self {
        Self {
            store,
            name: name.to_owned(),
            log,
            plan,
            audit_log,
            current: None,
            searched_at: None,
            earlier: HashMap::new(),
        }
    }

    /// Reads all that the tap's newest connection holds now, for a command.
    pub fn read_once(self) -> Result<ReadSoFar, Message> {
        let Some(tap) = self.store.newest(&self.name) else {
            let taps = self.store.by_name().into_iter();
            let names: Vec<_> = taps.map(|(tap, _)| tap.header.name).collect();
            return Err(match names.is_empty() {
                true => msg!("following-no-taps", name = self.name),
                false => msg!("following-no-such-tap", name = self.name, names = names),
            });
        };
        let mut connection = self.open(&tap)?;
        // A busy tap never comes to an end, so what it writes from now on is left out.
        let mut left = tap.bytes.saturating_mul(2);
        connection.read(|line| {
            left = left.saturating_sub(line.len() as u64);
            left > 0 || tap.state != TapState::Live
        })?;
        let read = connection.reading.so_far(connection.state)?;
        if let Some(audit) = &mut connection.reading.audit {
            let unfinished = read.open_calls.iter().map(|call| RecordedCall {
                call: Arc::clone(call),
                is_outcome_known: false,
            });
            audit.add(&unfinished.collect::<Vec<_>>())?;
        }
        let is_killed = connection.state == TapState::Killed;
        let warning = is_killed.then(|| msg!("following-killed", name = &self.name));
        Ok(ReadSoFar {
            warnings: warning.into_iter().chain(self.left_unread(&tap)).collect(),
            ..read
        })
    }

    /// A client that restarted, or looked in briefly, has left its real run in another connection.
    fn left_unread(&self, read: &Tap) -> Option<Message> {
        let mut others = self.store.connections_of(&self.name);
        others.retain(|other| other.path != read.path);
        Some(msg!(
            "following-other-connections",
            name = &self.name,
            count = others.len(),
            path = shell_words::quote(&others.first()?.path.to_string_lossy())
        ))
    }

    /// Reads what has come since the last time. `None` if there is nothing new.
    pub fn poll(&mut self) -> Result<Option<ReadSoFar>, Message> {
        let started = Instant::now();
        let is_restart = !self.earlier.is_empty();
        if let Some(current) = &mut self.current {
            current.read(|_| started.elapsed() < LONGEST_READ)?;
            let served = current.reading.reader.served();
            let is_listed = served.is_some_and(|it| it.catalog.tools.end != ListingEnd::NotAsked);
            let is_young = current.opened_at.elapsed() < TIME_TO_LIST;
            let may_yet_list = !is_listed && is_young && current.state == TapState::Live;
            if current.has_news && !(is_restart && may_yet_list) {
                current.has_news = false;
                let read = current.reading.so_far(current.state)?;
                return Ok(Some(self.with_earlier(read)));
            }
        }
        match self.turn_to_newest()? {
            true => self.poll(),
            false => Ok(None),
        }
    }

    /// Switches to the tap's newest connection, and tells whether that is a different one.
    fn turn_to_newest(&mut self) -> Result<bool, Message> {
        if (self.searched_at).is_some_and(|at| at.elapsed() < BETWEEN_SEARCHES) {
            return Ok(false);
        }
        self.searched_at = Some(Instant::now());
        let followed = self.current.as_ref().map(|current| &current.path);
        let newest = self.store.newest(&self.name);
        let Some(tap) = newest.filter(|tap| Some(&tap.path) != followed) else {
            return Ok(false);
        };
        if let Some(FollowedConnection { path, reading, .. }) = self.current.take() {
            let earlier = EarlierConnection {
                usage: reading.usage().without_open_calls(),
                calls_ended: reading.calls_ended,
                gaps: reading.reader.gaps(),
            };
            self.earlier.insert(path, earlier);
            self.plan.judge = self.plan.judge.take().map(FrameJudge::after_restart);
        }
        let mut connection = self.open(&tap)?;
        let known = self.earlier.remove(&tap.path);
        connection.reading.calls_known = known.map_or(0, |it| it.calls_ended);
        self.current = Some(connection);
        Ok(true)
    }

    fn open(&self, tap: &Tap) -> Result<FollowedConnection, Message> {
        let mut connection = FollowedConnection::open(tap, self.log.clone(), self.plan.clone())?;
        let audit = |path: &PathBuf| TappedAudit::open(path, tap.header.server.label());
        connection.reading.audit = self.audit_log.as_ref().map(audit).transpose()?;
        Ok(connection)
    }

    /// Adds the earlier connections to the totals, just as a live server's totals cover its restarts.
    fn with_earlier(&self, read: ReadSoFar) -> ReadSoFar {
        let mut usage = Usage::clone(&read.usage);
        self.earlier.values().for_each(|it| usage.add(&it.usage));
        let usage = Arc::new(usage);
        let tapped = read.tapped.as_deref().map(|tapped| Tapped {
            usage: Arc::clone(&usage),
            connections: tapped.connections + self.earlier.len(),
            gaps: tapped.gaps + self.earlier.values().map(|it| it.gaps).sum::<usize>(),
            ..tapped.clone()
        });
        ReadSoFar {
            usage,
            tapped: tapped.map(Arc::new),
            ..read
        }
    }
}

impl FollowedConnection {
    fn open(tap: &Tap, log: WireLog, plan: ReadingPlan) -> Result<Self, Message> {
        let open = || {
            let mut lines = TapLines::open(&tap.path).map_err(|it| Message::from(&it))?;
            let header = lines.next_line().map_err(|it| Message::from(&it))?;
            let reader = RecordingReader::new(&header.unwrap_or_default(), 1, log)?;
            Ok(Self {
                path: tap.path.clone(),
                lines,
                reading: RecordingReplay::new(reader, plan),
                state: TapState::Live,
                opened_at: Instant::now(),
                has_news: true,
            })
        };
        open().map_err(|cause| unreadable(&tap.path, cause))
    }

    /// Takes the lines that have come, for as long as `goes_on` says so after each.
    fn read(&mut self, mut goes_on: impl FnMut(&str) -> bool) -> Result<(), Message> {
        if self.state != TapState::Live {
            return Ok(());
        }
        // The state is read first: a tap that has ended by now has written all its lines.
        let state = TapState::of(&self.path);
        let failed = |error| unreadable(&self.path, Message::from(&error));
        while let Some(line) = self.lines.next_line().map_err(failed)? {
            self.has_news = true;
            (self.reading.take(&line)).map_err(|cause| unreadable(&self.path, cause))?;
            if !goes_on(&line) {
                return Ok(());
            }
        }
        if state != TapState::Live {
            (self.state, self.has_news) = (state, true);
            self.reading.finish();
        }
        Ok(())
    }
}

/// The calls of each tool over all the stored connections of a tap. `None` if it has none that can
/// be read. It reads them whole, so it blocks.
pub fn tap_usage(store: &TapStore, name: &str, tokenizer: Tokenizer) -> Option<Tapped> {
    let plan = ReadingPlan {
        tokenizer,
        ..ReadingPlan::default()
    };
    let read = |tap: Tap| {
        let log = WireLog::with_capacity(0);
        let mut connection = FollowedConnection::open(&tap, log, plan.clone()).ok()?;
        let is_whole = connection.read(|_| true).is_ok();
        let tapped = connection.reading.so_far(connection.state).ok()?.tapped?;
        let mut tapped = Arc::unwrap_or_clone(tapped);
        tapped.gaps += usize::from(!is_whole);
        Some(tapped)
    };
    let connections = store.connections_of(name).into_iter().filter_map(read);
    connections.reduce(|mut all, older| {
        Arc::make_mut(&mut all.usage).add(&older.usage);
        all.connections += older.connections;
        all.gaps += older.gaps;
        all.client = all.client.or(older.client);
        all
    })
}

fn unreadable(path: &Path, cause: Message) -> Message {
    msg!("file-unreadable", path = path, cause = cause)
}
