//! The one place where a server is started. Each runs in a process group, or a job object on Windows, so
//! that what `npx` or `uvx` started ends with it.

mod command;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod tree;

use std::ffi::OsStr;
use std::future::poll_fn;
use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use process_wrap::tokio::{ChildWrapper, CommandWrap};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use crate::protocol::wire::ProcessExit;
pub use crate::system::sandbox::Unstartable;
pub use command::{Prepared, executable, prepare, words_of};
use tree::ProcessTree;

/// How long a server has to exit once its stdin is closed, and again after SIGTERM. The official
/// SDKs give the same.
pub const GRACE: Duration = Duration::from_secs(2);
/// A wait for a process that lasts longer than this is explained to the operator.
pub const NOTICEABLE: Duration = Duration::from_millis(400);
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);

static REGISTRY: LazyLock<watch::Sender<Registry>> = LazyLock::new(watch::Sender::default);

/// The leader of a group, with its three streams.
pub type Child = Box<dyn ChildWrapper>;

#[derive(Default)]
struct Registry {
    groups: Vec<Process>,
    /// The program is ending, so nothing more may start.
    is_dismissed: bool,
}

/// The leader of a group that we started.
#[derive(Clone, Debug)]
pub struct Process {
    pub pid: u32,
    /// The program's name, without its folder.
    pub program: String,
    has_input: bool,
    tree: ProcessTree,
}

/// A child and all that it starts. Dropping this sends SIGTERM to what is left, and SIGKILL later.
#[derive(Debug)]
pub struct ProcessGroup(Process);

/// Kills a group when it is dropped, even by a runtime that shuts down.
struct LastResort(Process);

impl ProcessGroup {
    /// `program` is the name that the operator knows it by.
    pub fn spawn(command: Command, program: &OsStr) -> io::Result<(Child, Self)> {
        let mut command = CommandWrap::from(tokio::process::Command::from(command));
        let program = Path::new(program).file_name().unwrap_or_default();
        let mut spawn_into = |groups: &mut Vec<Process>| {
            let (mut child, tree) = ProcessTree::spawn(&mut command)?;
            let process = Process {
                pid: child.id().ok_or(io::ErrorKind::NotFound)?,
                program: program.to_string_lossy().into_owned(),
                has_input: child.stdin().is_some(),
                tree,
            };
            groups.push(process.clone());
            Ok((child, Self(process)))
        };
        let mut spawned = Err(io::ErrorKind::Interrupted.into());
        // The registry is held across the spawn, so that `dismiss_processes` cannot miss the child.
        REGISTRY.send_modify(|registry| {
            if !registry.is_dismissed {
                spawned = spawn_into(&mut registry.groups);
            }
        });
        spawned
    }

    pub fn pid(&self) -> u32 {
        self.0.pid
    }

    pub fn is_running(&self) -> bool {
        self.0.tree.is_running()
    }

    /// Returns once [`dismiss_processes`] has been called.
    pub async fn dismissed(&self) {
        let _ = REGISTRY.subscribe().wait_for(|it| it.is_dismissed).await;
    }

    /// Gives the whole group `grace` to exit, since a child may be the one that saves, and then
    /// signals it. True if the leader exited before any signal.
    pub async fn end(&self, child: &mut Child, grace: Duration) -> bool {
        let has_emptied = self.empties_within(child, grace).await;
        let has_left = matches!(child.try_wait(), Ok(Some(_)));
        if !has_emptied {
            self.0.tree.terminate();
            if !self.empties_within(child, GRACE).await {
                self.0.tree.kill();
                // A leader that left its group is out of the group's reach.
                let _ = child.start_kill();
                let _ = child.wait().await;
            }
        }
        has_left
    }

    async fn empties_within(&self, child: &mut Child, limit: Duration) -> bool {
        let all_exit = async {
            reaped(child).await;
            emptied(&self.0.tree).await;
        };
        timeout(limit, all_exit).await.is_ok()
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let last_resort = LastResort(self.0.clone());
        if let (true, Ok(runtime)) = (self.is_running(), tokio::runtime::Handle::try_current()) {
            self.0.tree.terminate();
            runtime.spawn(async move {
                let _ = timeout(GRACE, emptied(&last_resort.0.tree)).await;
                drop(last_resort);
            });
        }
    }
}

impl Drop for LastResort {
    fn drop(&mut self) {
        self.0.tree.kill();
        REGISTRY.send_modify(|registry| registry.groups.retain(|it| it.pid != self.0.pid));
    }
}

pub fn exit_of(status: ExitStatus) -> ProcessExit {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return ProcessExit::Signal(signal);
    }
    status
        .code()
        .map_or(ProcessExit::Unknown, ProcessExit::Code)
}

/// A confined server's exit goes to its observer first. Tokio spins until then, and could keep the observer off its core.
async fn reaped(child: &mut Child) {
    let mut exit = child.wait();
    let giving_way = poll_fn(|context| {
        std::thread::yield_now();
        exit.as_mut().poll(context)
    });
    let _ = giving_way.await;
}

async fn emptied(tree: &ProcessTree) {
    while tree.is_running() {
        sleep(BETWEEN_LOOKS).await;
    }
}

/// Starts to end every group: a server has its stdin closed, and a build gets SIGTERM.
pub fn dismiss_processes() {
    REGISTRY.send_modify(|registry| {
        registry.is_dismissed = true;
        let builds = registry.groups.iter().filter(|it| !it.has_input);
        builds.for_each(|build| build.tree.terminate());
    });
}

/// Returns once every group has ended and its last output has been read.
pub async fn processes_ended() {
    let mut registry = REGISTRY.subscribe();
    let _ = registry.wait_for(|it| it.groups.is_empty()).await;
}

pub fn running_processes() -> Vec<Process> {
    let mut groups = REGISTRY.borrow().groups.clone();
    groups.retain(|it| it.tree.is_running());
    groups
}

pub fn kill_processes() {
    for process in &REGISTRY.borrow().groups {
        process.tree.kill();
    }
}

/// Ends every process from the calling thread. It is for a panic, when the runtime may be stuck.
pub fn end_processes_blocking() {
    let wait = || {
        let deadline = Instant::now() + GRACE;
        while !running_processes().is_empty() && Instant::now() < deadline {
            std::thread::sleep(BETWEEN_LOOKS);
        }
    };
    dismiss_processes();
    wait();
    for process in running_processes() {
        process.tree.terminate();
    }
    wait();
    kill_processes();
}
