//! Process groups, so that what `npx` or `uvx` started ends with them.

use std::io;
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use tokio::process::{Child, Command};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

/// How long a server has to exit once its stdin is closed, and again after SIGTERM. The official
/// SDKs give the same.
pub const GRACE: Duration = Duration::from_secs(2);
/// A wait for a process that lasts longer than this is explained to the operator.
pub const NOTICEABLE: Duration = Duration::from_millis(400);
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);

static REGISTRY: LazyLock<watch::Sender<Registry>> = LazyLock::new(watch::Sender::default);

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
    /// Without its folder.
    pub program: String,
    has_input: bool,
}

/// A child and all that it starts. Dropping this sends SIGTERM to what is left, and SIGKILL later.
#[derive(Debug)]
pub struct ProcessGroup(u32);

/// Kills a group when it is dropped, even by a runtime that shuts down.
struct LastResort(u32);

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        #[cfg(unix)]
        command.process_group(0);
        let mut spawned = Err(io::ErrorKind::Interrupted.into());
        // The registry is held across the spawn, so that `dismiss_processes` cannot miss the child.
        REGISTRY.send_modify(|registry| {
            if !registry.is_dismissed {
                spawned = Self::spawn_into(command, &mut registry.groups);
            }
        });
        spawned
    }

    fn spawn_into(command: &mut Command, groups: &mut Vec<Process>) -> io::Result<(Child, Self)> {
        let child = command.spawn()?;
        let pid = child.id().ok_or(io::ErrorKind::NotFound)?;
        let program = Path::new(command.as_std().get_program()).file_name();
        groups.push(Process {
            pid,
            program: program.unwrap_or_default().to_string_lossy().into_owned(),
            has_input: child.stdin.is_some(),
        });
        Ok((child, Self(pid)))
    }

    pub fn pid(&self) -> u32 {
        self.0
    }

    pub fn is_running(&self) -> bool {
        system::is_running(self.0)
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
            system::terminate(self.0);
            if !self.empties_within(child, GRACE).await {
                system::kill(self.0);
                // A leader that left its group is out of the group's reach.
                let _ = child.kill().await;
            }
        }
        has_left
    }

    async fn empties_within(&self, child: &mut Child, limit: Duration) -> bool {
        let all_exit = async {
            let _ = child.wait().await;
            emptied(self.0).await;
        };
        timeout(limit, all_exit).await.is_ok()
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let last_resort = LastResort(self.0);
        if let (true, Ok(runtime)) = (self.is_running(), tokio::runtime::Handle::try_current()) {
            system::terminate(self.0);
            runtime.spawn(async move {
                let _ = timeout(GRACE, emptied(last_resort.0)).await;
                drop(last_resort);
            });
        }
    }
}

impl Drop for LastResort {
    fn drop(&mut self) {
        system::kill(self.0);
        REGISTRY.send_modify(|registry| registry.groups.retain(|it| it.pid != self.0));
    }
}

async fn emptied(leader: u32) {
    while system::is_running(leader) {
        sleep(BETWEEN_LOOKS).await;
    }
}

/// Starts to end every group: a server has its stdin closed, and a build gets SIGTERM.
pub fn dismiss_processes() {
    REGISTRY.send_modify(|registry| {
        registry.is_dismissed = true;
        let builds = registry.groups.iter().filter(|it| !it.has_input);
        builds.for_each(|build| system::terminate(build.pid));
    });
}

/// Returns once every group has ended and its last output has been read.
pub async fn processes_ended() {
    let mut registry = REGISTRY.subscribe();
    let _ = registry.wait_for(|it| it.groups.is_empty()).await;
}

pub fn running_processes() -> Vec<Process> {
    let mut groups = REGISTRY.borrow().groups.clone();
    groups.retain(|it| system::is_running(it.pid));
    groups
}

pub fn kill_processes() {
    for process in &REGISTRY.borrow().groups {
        system::kill(process.pid);
    }
}

/// The whole sequence on the calling thread, for a panic, when the runtime may be stuck.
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
        system::terminate(process.pid);
    }
    wait();
    kill_processes();
}

#[cfg(unix)]
mod system {
    use std::fs;

    use nix::sys::signal::{Signal, killpg};
    use nix::unistd::Pid;

    // Signalling fails only when the group is gone, which is the aim.

    pub fn terminate(leader: u32) {
        let _ = killpg(pid(leader), Signal::SIGTERM);
    }

    pub fn kill(leader: u32) {
        let _ = killpg(pid(leader), Signal::SIGKILL);
    }

    pub fn is_running(leader: u32) -> bool {
        killpg(pid(leader), None).is_ok() && !has_only_zombies(leader)
    }

    /// Linux counts a dead process as a member until it is reaped, and many containers reap no orphan.
    fn has_only_zombies(leader: u32) -> bool {
        let Ok(processes) = fs::read_dir("/proc") else {
            return false;
        };
        let group = leader.to_string();
        let is_zombie = |process: fs::DirEntry| {
            let stat = fs::read(process.path().join("stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            // The state, the parent and the group follow the name, which may hold anything.
            let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
            let state = fields.next()?;
            (fields.nth(1)? == group).then_some(state == "Z")
        };
        let mut members = processes.flatten().filter_map(is_zombie).peekable();
        members.peek().is_some() && members.all(|is_zombie| is_zombie)
    }

    fn pid(leader: u32) -> Pid {
        Pid::from_raw(leader.cast_signed())
    }
}

#[cfg(not(unix))]
mod system {
    use std::process::{Command, Stdio};

    pub fn terminate(leader: u32) {
        kill(leader);
    }

    pub fn kill(leader: u32) {
        let mut taskkill = Command::new("taskkill");
        taskkill.args(["/T", "/F", "/PID", &leader.to_string()]);
        let _ = taskkill
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
    }

    pub fn is_running(_: u32) -> bool {
        false
    }
}
