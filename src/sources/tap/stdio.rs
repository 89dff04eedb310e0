//! Relays the three streams of a server that we start, each on a thread of its own.

use std::fs::File;
use std::io::{self, Read, Write};
use std::process::Child;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use super::queue::{CopyQueue, Crossing, Stream, StreamCopy, StreamEnd};
use super::scribe::Scribe;
use super::signals::{self, HeldSignals};
use crate::protocol::wire::sandbox::SandboxPart;
use crate::protocol::wire::{Note, ProcessExit};
use crate::system::process::exit_of;
use crate::system::sandbox::{ActFeed, Observer};
use crate::system::tether::Tether;

const CHUNK: usize = 64 << 10;
/// After the server's exit, an output that is silent for so long is only held open by its children.
const SILENCE: Duration = Duration::from_millis(100);

/// Relays until `server`, whose three streams are pipes, has exited and its output has been passed on.
/// The inner error is the part of a sandbox for lack of which the server was never run.
pub fn relay_stdio(
    mut server: Child,
    observer: Option<Observer>,
    scribe: Scribe,
) -> io::Result<Result<ProcessExit, SandboxPart>> {
    let (held, queue, pid) = (HeldSignals::hold(), CopyQueue::default(), server.id());
    queue.add(Crossing::Note(Note::Started { pid }));
    let notes = queue.clone();
    let tell = move |note| notes.add(Crossing::Note(note));
    let feed = observer.map(|it| it.follow(tell)).transpose()?;
    let pipes = (server.stdin.take()).zip(server.stdout.take().zip(server.stderr.take()));
    let (input, (output, errors)) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
    let (running, pumps_ended) = mpsc::channel::<()>();
    let start =
        |stream, from, to, running| Pump::start(stream, [from, to], &queue, feed.clone(), running);
    start(
        Stream::Input,
        system::own(io::stdin())?,
        system::file(input),
        None,
    )?;
    let pumps = [
        (
            Stream::Output,
            system::file(output),
            system::own(io::stdout())?,
        ),
        (
            Stream::Errors,
            system::file(errors),
            system::own(io::stderr())?,
        ),
    ];
    let pumps = pumps.map(|(stream, from, to)| start(stream, from, to, Some(running.clone())));
    let pumps = pumps.into_iter().collect::<io::Result<Vec<_>>>()?;
    drop(running);

    let state = Arc::new(Ending::default());
    pass_signals_on(held, pid, Arc::clone(&state), queue.clone())?;
    let tether = Tether::to(pid);
    let writing = scribe.start(&queue);
    let exit = server.wait().map_or(ProcessExit::Unknown, exit_of);
    state.has_exited.store(true, Ordering::SeqCst);
    tether.into_iter().for_each(Tether::release);

    let progress = || pumps.iter().map(Pump::progress).sum::<Option<u64>>();
    let mut before = progress();
    while pumps_ended.recv_timeout(SILENCE) == Err(RecvTimeoutError::Timeout) {
        let now = progress();
        if (now.is_some() && now == before) || state.is_hurried.load(Ordering::SeqCst) {
            break;
        }
        before = now;
    }
    let unenforced = feed.and_then(|feed| feed.unenforced(exit));
    queue.add(Crossing::Note(Note::Exited(exit)));
    writing.finish();
    Ok(unenforced.map_or(Ok(exit), Err))
}

#[derive(Default)]
struct Ending {
    has_exited: AtomicBool,
    /// A signal came after the exit, so the client will not read the rest.
    is_hurried: AtomicBool,
}

fn pass_signals_on(
    held: HeldSignals,
    pid: u32,
    state: Arc<Ending>,
    queue: CopyQueue,
) -> io::Result<()> {
    let passing = move || {
        while let Some(signal) = held.wait() {
            if state.has_exited.load(Ordering::SeqCst) {
                state.is_hurried.store(true, Ordering::SeqCst);
            } else {
                queue.offer(Crossing::Note(Note::Signalled { signal }));
                signals::send(pid, signal);
            }
        }
    };
    thread::Builder::new().spawn(passing).map(drop)
}

struct Pump {
    from: Weak<File>,
    /// A counter that rises before and after each write, so it is odd during one.
    steps: Arc<AtomicU64>,
}

impl Pump {
    /// `running` is dropped when the stream has ended.
    fn start(
        stream: Stream,
        [from, to]: [File; 2],
        queue: &CopyQueue,
        feed: Option<ActFeed>,
        running: Option<Sender<()>>,
    ) -> io::Result<Self> {
        let (from, steps) = (Arc::new(from), Arc::<AtomicU64>::default());
        let pump = Self {
            from: Arc::downgrade(&from),
            steps: Arc::clone(&steps),
        };
        let mut copy = StreamCopy::new(Some(queue.clone()), stream, None);
        thread::Builder::new().spawn(move || {
            let record = |bytes: &[u8]| {
                // The acts that came before these bytes are recorded before them.
                match (&feed, stream) {
                    (Some(feed), Stream::Input) => feed.begin_request(),
                    (Some(feed), Stream::Output) => feed.catch_up(),
                    _ => {}
                }
                copy.bytes(bytes);
            };
            let end = forward(&from, &to, record, &steps);
            copy.end(end);
            // Each side then sees the other's end of the stream close, as it would with no tap.
            drop((from, to));
            system::close_own(stream);
            drop(running);
        })?;
        Ok(pump)
    }

    /// The count of steps, or `None` while the pump has bytes to pass on.
    fn progress(&self) -> Option<u64> {
        let has_unread = self
            .from
            .upgrade()
            .is_some_and(|it| system::has_unread(&it));
        let steps = self.steps.load(Ordering::SeqCst);
        (!has_unread && steps.is_multiple_of(2)).then_some(steps)
    }
}

fn forward(
    mut from: &File,
    mut to: &File,
    mut record: impl FnMut(&[u8]),
    steps: &AtomicU64,
) -> StreamEnd {
    let mut buffer = vec![0; CHUNK];
    loop {
        let mut rest = match from.read(&mut buffer) {
            Ok(length @ 1..) => &buffer[..length],
            Err(error) if system::waits_out(&error, from, false) => continue,
            _ => return StreamEnd::Whole,
        };
        steps.fetch_add(1, Ordering::SeqCst);
        record(rest);
        while !rest.is_empty() {
            match to.write(rest) {
                Ok(length @ 1..) => rest = &rest[length..],
                Err(error) if system::waits_out(&error, to, true) => {}
                _ => break,
            }
        }
        steps.fetch_add(1, Ordering::SeqCst);
        if !rest.is_empty() {
            return StreamEnd::Abandoned;
        }
    }
}

#[cfg(unix)]
mod system {
    use std::fs::File;
    use std::io;
    use std::os::fd::{AsFd, OwnedFd};

    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
    use nix::unistd::{dup2_stdin, dup2_stdout};

    use super::Stream;

    pub fn file(pipe: impl Into<OwnedFd>) -> File {
        File::from(pipe.into())
    }

    /// One of our standard streams as a file, without the buffer and the lock that Rust puts on it.
    pub fn own(stream: impl AsFd) -> io::Result<File> {
        stream.as_fd().try_clone_to_owned().map(File::from)
    }

    /// Closes our stdin or stdout. Our stderr stays open for our own warnings.
    pub fn close_own(stream: Stream) {
        // Where this fails, the stream closes when the tap exits.
        if let Ok(nothing) = File::options().read(true).write(true).open("/dev/null") {
            let _ = match stream {
                Stream::Input => dup2_stdin(nothing),
                Stream::Output => dup2_stdout(nothing),
                _ => Ok(()),
            };
        }
    }

    pub fn has_unread(file: &File) -> bool {
        let mut files = [PollFd::new(file.as_fd(), PollFlags::POLLIN)];
        poll(&mut files, PollTimeout::ZERO).is_ok_and(|ready| ready > 0)
    }

    /// Whether to try again, after waiting on a stream that the client made non-blocking.
    pub fn waits_out(error: &io::Error, file: &File, is_writing: bool) -> bool {
        if error.kind() != io::ErrorKind::WouldBlock {
            return error.kind() == io::ErrorKind::Interrupted;
        }
        let wanted = match is_writing {
            true => PollFlags::POLLOUT,
            false => PollFlags::POLLIN,
        };
        // The next read or write reports whatever went wrong here.
        let _ = poll(&mut [PollFd::new(file.as_fd(), wanted)], PollTimeout::NONE);
        true
    }
}

#[cfg(windows)]
mod system {
    use std::fs::File;
    use std::io;
    use std::os::windows::io::{AsHandle, OwnedHandle};

    use super::Stream;

    pub fn file(pipe: impl Into<OwnedHandle>) -> File {
        File::from(pipe.into())
    }

    pub fn own(stream: impl AsHandle) -> io::Result<File> {
        stream.as_handle().try_clone_to_owned().map(File::from)
    }

    pub fn close_own(_: Stream) {}

    pub fn has_unread(_: &File) -> bool {
        false
    }

    pub fn waits_out(error: &io::Error, _: &File, _: bool) -> bool {
        error.kind() == io::ErrorKind::Interrupted
    }
}
