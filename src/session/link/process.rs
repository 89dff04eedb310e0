//! Process groups, so that what `npx` or `uvx` started ends with them.

use std::io;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use tokio::process::{Child, Command};

use crate::session::lock;

/// How long a process has between being told to end and being killed.
const NOTICE: Duration = Duration::from_millis(500);

static LIVE: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// A child and all that it starts. Dropping this kills whatever is left of them.
#[derive(Debug)]
pub struct ProcessGroup(u32);

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        #[cfg(unix)]
        command.process_group(0);
        // Held across the spawn, so that `end_all_processes` cannot miss it.
        let mut live = lock(&LIVE);
        let child = command.spawn()?;
        let leader = child.id().ok_or(io::ErrorKind::NotFound)?;
        live.push(leader);
        Ok((child, Self(leader)))
    }

    pub fn pid(&self) -> u32 {
        self.0
    }

    /// Tells the group to end, and kills it if its leader does not.
    pub async fn end(&self, child: &mut Child) {
        system::terminate(self.0);
        if tokio::time::timeout(NOTICE, child.wait()).await.is_err() {
            system::kill(self.0);
            // A leader that left its group is out of the group's reach.
            let _ = child.kill().await;
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let mut live = lock(&LIVE);
        if let Some(at) = live.iter().position(|leader| *leader == self.0) {
            system::kill(live.swap_remove(at));
        }
    }
}

/// Ends every live group before it returns, with no runtime: for a signal or a panic.
pub fn end_all_processes() {
    let mut leaders = std::mem::take(&mut *lock(&LIVE));
    leaders.iter().copied().for_each(system::terminate);
    let deadline = Instant::now() + NOTICE;
    while !leaders.is_empty() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(2));
        leaders.retain(|leader| system::is_alive(*leader));
    }
    leaders.into_iter().for_each(system::kill);
}

#[cfg(unix)]
mod system {
    use nix::sys::signal::{Signal, killpg};
    use nix::sys::wait::{WaitPidFlag, waitpid};
    use nix::unistd::Pid;

    // Signalling fails only when the group is gone, which is the aim.

    pub fn terminate(leader: u32) {
        let _ = killpg(pid(leader), Signal::SIGTERM);
    }

    pub fn kill(leader: u32) {
        let _ = killpg(pid(leader), Signal::SIGKILL);
    }

    pub fn is_alive(leader: u32) -> bool {
        // Until it is reaped, a dead leader still counts as a member.
        let _ = waitpid(pid(leader), Some(WaitPidFlag::WNOHANG));
        killpg(pid(leader), None).is_ok()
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

    pub fn is_alive(_: u32) -> bool {
        false
    }
}
