//! Our end of the line from the observer.
//!
//! The observer writes an act before it lets the server go on. So whoever catches up before logging a
//! frame finds every act that came before that frame, and the order of the log is the true one.

use std::collections::{HashMap, HashSet};
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::process::Child;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

use super::launcher::failed_part;
use super::plan::SandboxPlan;
use super::sighting::{Sighting, Stamp, stamp};
use crate::protocol::wire::sandbox::{Act, Allowance, Caution, Deed, SandboxPart};
use crate::protocol::wire::{Note, ProcessExit};

/// The limit on acts of one kind between two requests, so that a flood of writes hides no other act.
const MOST_OF_A_KIND: usize = 40;
const MOST_OPEN_FILES: usize = 64;

/// A running observer. If it is dropped before it is followed, its process ends.
#[derive(Debug)]
pub struct Observer {
    process: Option<Child>,
    line: Arc<UnixStream>,
    allowed: Vec<Allowance>,
}

#[derive(Clone)]
pub struct ActFeed(Arc<Mutex<FeedState>>);

struct FeedState {
    line: Arc<UnixStream>,
    unended: Vec<u8>,
    tell: Box<dyn Fn(Note) + Send>,
    told: HashSet<Act>,
    counts: HashMap<(Deed, bool, Option<Caution>), usize>,
    /// Writing to a file that is open makes no call that the observer stops at, so its stamp is watched.
    open_files: Vec<(String, Stamp)>,
    has_started: bool,
}

impl Observer {
    pub(super) fn new(process: Child, line: UnixStream, allowed: Vec<Allowance>) -> Self {
        Self {
            process: Some(process),
            line: Arc::new(line),
            allowed,
        }
    }

    pub(super) fn give(&self, plan: &SandboxPlan) -> io::Result<()> {
        let line = serde_json::to_string(plan)? + "\n";
        (&*self.line).write_all(line.as_bytes())
    }

    /// Tells that the server is confined, and then each of its acts, until all its processes are gone.
    pub fn follow(self, tell: impl Fn(Note) + Send + 'static) -> io::Result<ActFeed> {
        self.line.set_nonblocking(true)?;
        tell(Note::Confined {
            allowed: self.allowed.clone(),
        });
        let feed = ActFeed(Arc::new(Mutex::new(FeedState {
            line: Arc::clone(&self.line),
            unended: Vec::new(),
            tell: Box::new(tell),
            told: HashSet::new(),
            counts: HashMap::new(),
            open_files: Vec::new(),
            has_started: false,
        })));
        let reader = feed.clone();
        thread::Builder::new().spawn(move || {
            let observer = self;
            while reader.state().read() {
                let line = PollFd::new(observer.line.as_fd(), PollFlags::POLLIN);
                // The next read reports whatever went wrong here.
                let _ = poll(&mut [line], PollTimeout::NONE);
            }
        })?;
        Ok(feed)
    }
}

impl Drop for Observer {
    fn drop(&mut self) {
        let _ = self.line.shutdown(Shutdown::Both);
        self.process.take().map(|mut process| process.wait());
    }
}

impl ActFeed {
    /// Tells all that has happened so far.
    pub fn catch_up(&self) {
        self.state().catch_up();
    }

    /// Catches up, then forgets what was told, so that an act is reported again if the new request repeats it.
    pub fn begin_request(&self) {
        let mut state = self.state();
        state.catch_up();
        state.told.clear();
        state.counts.clear();
    }

    /// Why the server was never run, if that is what this exit means.
    pub fn unenforced(&self, exit: ProcessExit) -> Option<SandboxPart> {
        let mut state = self.state();
        state.catch_up();
        let part = match exit {
            ProcessExit::Code(code) if !state.has_started => failed_part(code)?,
            _ => return None,
        };
        (state.tell)(Note::Unenforced(part));
        Some(part)
    }

    /// Kills what is left of the server, even outside its process group.
    pub fn end(&self) {
        self.catch_up();
        let _ = self.state().line.shutdown(Shutdown::Write);
    }

    fn state(&self) -> MutexGuard<'_, FeedState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl FeedState {
    fn catch_up(&mut self) {
        self.read();
        let mut written = Vec::new();
        for (path, before) in &mut self.open_files {
            let now = stamp(path);
            if std::mem::replace(before, now) != now && now.is_some() {
                written.push(Act::done(Deed::Write, path.clone()));
            }
        }
        written.into_iter().for_each(|act| self.take_act(act));
    }

    /// Takes what is waiting, and no more, so that a flood cannot hold the caller. False at the end.
    fn read(&mut self) -> bool {
        let waiting = rustix::io::ioctl_fionread(&*self.line).unwrap_or_default();
        let mut bytes = vec![0; waiting as usize + 1];
        let length = match (&*self.line).read(&mut bytes) {
            Ok(length) => length,
            Err(error) => {
                return matches!(
                    error.kind(),
                    io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted
                );
            }
        };
        self.unended.extend(&bytes[..length]);
        let whole = memchr::memrchr(b'\n', &self.unended).map_or(0, |end| end + 1);
        let lines: Vec<_> = self.unended.drain(..whole).collect();
        for line in lines.split(|byte| *byte == b'\n') {
            serde_json::from_slice(line)
                .into_iter()
                .for_each(|it| self.take(it));
        }
        length > 0
    }

    fn take(&mut self, sighting: Sighting) {
        match sighting {
            Sighting::Act(act) => self.take_act(act.into()),
            Sighting::Opened(path, stamp) => {
                if self.open_files.iter().all(|(known, _)| *known != path) {
                    // The oldest are kept, since those of start-up are the ones that stay open.
                    self.open_files.truncate(MOST_OPEN_FILES - 1);
                    self.open_files.push((path, stamp));
                }
            }
            Sighting::Started => self.has_started = true,
        }
    }

    fn take_act(&mut self, act: Act) {
        if self.told.contains(&act) {
            return;
        }
        let count = self
            .counts
            .entry((act.deed, act.refused, act.caution))
            .or_default();
        *count = count.saturating_add(1);
        if *count <= MOST_OF_A_KIND {
            self.told.insert(act.clone());
            (self.tell)(Note::Acted(Box::new(act)));
        } else if *count == MOST_OF_A_KIND + 1 {
            (self.tell)(Note::ActsOmitted);
        }
    }
}
