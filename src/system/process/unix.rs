//! A process and its descendants, as a process group.

use std::{fs, io};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use process_wrap::tokio::{ChildWrapper, CommandWrap, ProcessGroup};

#[derive(Clone, Debug)]
pub struct ProcessTree(Pid);

impl ProcessTree {
    /// Waiting for the child that this returns waits for the leader alone.
    pub fn spawn(command: &mut CommandWrap) -> io::Result<(Box<dyn ChildWrapper>, Self)> {
        let leader = command.wrap(ProcessGroup::leader()).spawn()?.into_inner();
        let pid = leader.id().ok_or(io::ErrorKind::NotFound)?;
        Ok((leader, Self(Pid::from_raw(pid.cast_signed()))))
    }

    // Signalling fails only when the group is gone, which is the aim.

    pub fn terminate(&self) {
        let _ = killpg(self.0, Signal::SIGTERM);
    }

    pub fn kill(&self) {
        let _ = killpg(self.0, Signal::SIGKILL);
    }

    pub fn is_running(&self) -> bool {
        killpg(self.0, None).is_ok() && !self.has_only_zombies()
    }

    /// Linux counts a dead process as a member until it is reaped, and many containers reap no orphan.
    fn has_only_zombies(&self) -> bool {
        let Ok(processes) = fs::read_dir("/proc") else {
            return false;
        };
        let group = self.0.to_string();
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
}
