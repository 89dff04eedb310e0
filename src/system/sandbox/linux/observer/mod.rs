//! The process that traces a confined server and all that it starts. They end when it does.
//!
//! It uses ptrace, since Landlock tells an unprivileged process nothing and knows no hosts. It answers DNS, so that a
//! refusal can name the host.

mod files;
mod hosts;
mod names;
mod sockets;
mod tracee;

use std::collections::{HashMap, HashSet};
use std::fs::{self, Permissions};
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{process, thread};

use nix::sys::ptrace::{self, Options};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use rustix::process::{WaitOptions, WaitStatus, wait};

use super::launcher;
use super::plan::SandboxPlan;
use super::sighting::Sighting;
use super::syscalls::{self, Watched};
use crate::protocol::wire::sandbox::{Act, Deed};
use files::FileAttempt;
use sockets::NetworkWatch;
use tracee::{Syscall, SyscallArguments, Tracee};

/// How long killed processes have to exit before their folder is removed all the same.
const LAST_WAIT: Duration = Duration::from_secs(1);
/// What `PTRACE_O_TRACESYSGOOD` makes of the stop at a call's end.
const CALL_ENDED: i32 = libc::SIGTRAP | 0x80;

/// What the observer's threads share.
struct Post {
    plan: SandboxPlan,
    line: Mutex<UnixStream>,
    tracees: Mutex<HashSet<Pid>>,
    is_ending: AtomicBool,
}

/// What becomes of a call at which a thread has stopped.
enum Ruling {
    Proceed,
    /// The call proceeds, and the observer stops it again to see what it returns.
    Follow(Sequel),
    /// The call is not made, and returns this value. An error is its number, negated.
    Answer(i64),
}

enum Sequel {
    Returns(i64),
    Touches(Vec<FileAttempt>),
    Runs(FileAttempt),
    /// The server asked for a UDP socket, and gets a TCP one.
    StandsIn,
    /// This act is reported if the kernel refuses the call.
    MayFail(Act),
}

struct Watch {
    post: Arc<Post>,
    network: NetworkWatch,
    /// Each followed call, with its arguments as the server gave them.
    followed: HashMap<Pid, (SyscallArguments, Sequel)>,
    has_started: bool,
}

pub fn run() -> u8 {
    let Ok((post, door, line)) = listen() else {
        return 2;
    };
    // A launcher that is not traced gets no plan, and exits.
    if attach(door, &line, &post).is_ok() {
        let mut watch = Watch {
            network: NetworkWatch::new(&post),
            post: Arc::clone(&post),
            followed: HashMap::new(),
            has_started: false,
        };
        watch.until_all_are_gone();
    }
    post.leave()
}

/// Sets up from stdin and stdout. It also gives the plan's text as it came, to be passed on to the launcher.
fn listen() -> io::Result<(Arc<Post>, UnixListener, String)> {
    let door = UnixListener::from(io::stdin().as_fd().try_clone_to_owned()?);
    nix::unistd::dup2_stdin(fs::File::open("/dev/null")?)?;
    let line = UnixStream::from(io::stdout().as_fd().try_clone_to_owned()?);
    let (mut lifeline, mut plan) = (BufReader::new(line.try_clone()?), String::new());
    lifeline.read_line(&mut plan)?;
    let post = Arc::new(Post {
        plan: serde_json::from_str(&plan)?,
        line: Mutex::new(line),
        tracees: Mutex::default(),
        is_ending: AtomicBool::new(false),
    });
    let guard = Arc::clone(&post);
    thread::Builder::new().spawn(move || {
        // The line ends when the inspector is done with the server, or is killed.
        let _ = io::copy(&mut lifeline, &mut io::sink());
        guard.is_ending.store(true, Ordering::SeqCst);
        let tracees = locked(&guard.tracees).clone();
        for pid in &tracees {
            let _ = kill(*pid, Signal::SIGKILL);
        }
        thread::sleep(if tracees.is_empty() {
            Duration::ZERO
        } else {
            LAST_WAIT
        });
        guard.leave()
    })?;
    Ok((post, door, plan))
}

fn attach(door: UnixListener, plan: &str, post: &Post) -> io::Result<()> {
    let (mut launcher, _) = door.accept()?;
    let options = Options::PTRACE_O_EXITKILL
        | Options::PTRACE_O_TRACESECCOMP
        | Options::PTRACE_O_TRACESYSGOOD
        | Options::PTRACE_O_TRACEEXEC
        | Options::PTRACE_O_TRACECLONE
        | Options::PTRACE_O_TRACEFORK
        | Options::PTRACE_O_TRACEVFORK;
    // The observer acts for the server, so it may do no more than the server's account can.
    launcher::drop_privileges()?;
    let peer = rustix::net::sockopt::socket_peercred(&launcher)?;
    let pid = Pid::from_raw(peer.pid.as_raw_nonzero().get());
    ptrace::seize(pid, options)?;
    locked(&post.tracees).insert(pid);
    launcher.write_all(plan.as_bytes())
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Post {
    /// A failed write is ignored: another thread notices when the inspector has gone.
    fn tell(&self, sighting: &Sighting) {
        let line = serde_json::to_string(sighting).unwrap_or_default() + "\n";
        let _ = locked(&self.line).write_all(line.as_bytes());
    }

    fn tell_act(&self, act: Act) {
        self.tell(&Sighting::Act(act.into()));
    }

    fn leave(&self) -> ! {
        let _only_one_leaves = locked(&self.tracees);
        if fs::remove_dir_all(&self.plan.private).is_err() {
            unlock_folders(&self.plan.private);
            let _ = fs::remove_dir_all(&self.plan.private);
        }
        process::exit(0)
    }
}

/// A read-only folder cannot be emptied, and Go's module cache is full of them.
fn unlock_folders(root: &Path) {
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        let _ = fs::set_permissions(&folder, Permissions::from_mode(0o700));
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let inner = entries.filter(|entry| entry.file_type().is_ok_and(|it| it.is_dir()));
        folders.extend(inner.map(|entry| entry.path()));
    }
}

impl Watch {
    fn until_all_are_gone(&mut self) {
        loop {
            match wait(WaitOptions::from_bits_retain(libc::__WALL.cast_unsigned())) {
                Ok(Some((pid, status))) => {
                    self.attend(Pid::from_raw(pid.as_raw_nonzero().get()), status)
                }
                Ok(None) | Err(rustix::io::Errno::INTR) => {}
                Err(_) => return,
            }
        }
    }

    fn attend(&mut self, pid: Pid, status: WaitStatus) {
        let Some(signal) = status.stopping_signal() else {
            locked(&self.post.tracees).remove(&pid);
            self.followed.remove(&pid);
            return;
        };
        locked(&self.post.tracees).insert(pid);
        let resumed = match (status.as_raw() >> 16, signal) {
            _ if self.post.is_ending.load(Ordering::SeqCst) => Err(nix::Error::ECANCELED),
            (libc::PTRACE_EVENT_SECCOMP, _) => self.begin_call(Tracee(pid)),
            (libc::PTRACE_EVENT_EXEC, _) => self.note_program(Tracee(pid)),
            (0, CALL_ENDED) => self.end_call(Tracee(pid)),
            // A real-time signal has no name here, and cannot be passed on.
            (0, _) => ptrace::cont(pid, Signal::try_from(signal).ok()),
            _ => ptrace::cont(pid, None),
        };
        // A call that could not be ruled on must not go ahead. A thread that is gone makes none.
        if resumed.is_err_and(|error| error != nix::Error::ESRCH) {
            let _ = kill(pid, Signal::SIGKILL);
        }
    }

    fn begin_call(&mut self, tracee: Tracee) -> nix::Result<()> {
        let mut call = tracee.syscall()?;
        let given = call.arguments;
        let sequel = match self.rule(tracee, &mut call) {
            Ruling::Proceed => return ptrace::cont(tracee.0, None),
            Ruling::Follow(sequel) => sequel,
            Ruling::Answer(result) => {
                // No descriptor, path or request has this value, so the call fails with no effect.
                call.arguments[..2].fill(u64::MAX);
                Sequel::Returns(result)
            }
        };
        if call.arguments != given {
            tracee.rewrite(call.arguments, None)?;
        }
        self.followed.insert(tracee.0, (given, sequel));
        ptrace::syscall(tracee.0, None)
    }

    fn rule(&mut self, tracee: Tracee, call: &mut Syscall) -> Ruling {
        let (post, arguments) = (&*self.post, call.arguments);
        let process = |place: usize| (arguments[place] as i32).to_string();
        // A filter of the server's own may stop at other calls.
        let Some((_, watched)) = syscalls::watched().find(|(number, _)| *number == call.number)
        else {
            return Ruling::Proceed;
        };
        match watched {
            Watched::Open(named, flags) => {
                files::open(post, tracee, &arguments, named, arguments[flags] as i32)
            }
            Watched::OpenHow => files::open_how(post, tracee, &arguments),
            Watched::Truncate => files::truncate(post, tracee, &arguments),
            Watched::Entry(named) => files::change_entry(post, tracee, &arguments, named),
            Watched::Rename(old, new) => files::rename(post, tracee, &arguments, [old, new]),
            Watched::HardLink(old, new) => files::link(post, tracee, &arguments, [old, new]),
            Watched::Metadata(named, change, links) => {
                files::change_metadata(post, tracee, &arguments, (named, change, links))
            }
            Watched::Exec(named) => files::run(tracee, &arguments, named),
            Watched::Socket => sockets::create(&mut call.arguments),
            Watched::Connect => self.network.connect(tracee, &arguments),
            Watched::SendTo => {
                self.network
                    .send(tracee, arguments[0], [arguments[4], arguments[5]])
            }
            Watched::SendMessage => self.network.send(
                tracee,
                arguments[0],
                tracee.words(arguments[1]).unwrap_or_default(),
            ),
            Watched::Bind => self.network.bind(tracee, &arguments),
            Watched::Listen => self.network.listen(tracee, &arguments),
            Watched::Kill => Ruling::Follow(Sequel::MayFail(Act::refused(
                Deed::Signal,
                process(0),
                None,
            ))),
            Watched::Trace => {
                post.tell_act(Act::refused(Deed::Trace, process(1), None));
                Ruling::Answer(-i64::from(libc::EPERM))
            }
        }
    }

    fn end_call(&mut self, tracee: Tracee) -> nix::Result<()> {
        let Some((given, sequel)) = self.followed.remove(&tracee.0) else {
            return ptrace::cont(tracee.0, None);
        };
        let result = tracee.syscall()?.result;
        match sequel {
            Sequel::Returns(answer) => tracee.rewrite(given, Some(answer))?,
            Sequel::Touches(attempts) => attempts
                .iter()
                .for_each(|it| it.conclude(&self.post, tracee, result)),
            Sequel::Runs(attempt) => attempt.conclude(&self.post, tracee, result),
            Sequel::StandsIn => {
                self.network.note_stand_in(tracee, result);
                tracee.rewrite(given, Some(result))?;
            }
            Sequel::MayFail(act) if files::is_refusal(result) => self.post.tell_act(act),
            Sequel::MayFail(_) => {}
        }
        ptrace::cont(tracee.0, None)
    }

    fn note_program(&mut self, tracee: Tracee) -> nix::Result<()> {
        // Any thread may start a program, which then runs under the id of the first.
        let caller = Pid::from_raw(ptrace::getevent(tracee.0)? as i32);
        let named = self.followed.remove(&caller);
        self.followed.remove(&tracee.0);
        if caller != tracee.0 {
            locked(&self.post.tracees).remove(&caller);
        }
        if !std::mem::replace(&mut self.has_started, true) {
            self.post.tell(&Sighting::Started);
        } else {
            let program = match named {
                Some((_, Sequel::Runs(attempt))) => attempt.path,
                _ => fs::read_link(tracee.entry("exe")).unwrap_or_default(),
            };
            self.post
                .tell_act(Act::done(Deed::Run, program.to_string_lossy()));
        }
        ptrace::cont(tracee.0, None)
    }
}
