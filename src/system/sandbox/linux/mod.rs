//! The sandbox on Linux: Landlock, seccomp and a tracer.

mod caches;
mod credentials;
mod feed;
mod filter;
mod launcher;
mod observer;
mod plan;
mod roots;
mod sighting;
mod syscalls;
mod walls;

use std::ffi::OsString;
use std::io;
use std::os::fd::OwnedFd;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixListener, UnixStream};
use std::os::unix::process::CommandExt;
use std::process::{self, Stdio};

use super::{LAUNCHER, OBSERVER, Unstartable};
use crate::msg;
use crate::protocol::wire::sandbox::Allowance;
use crate::system::target::Command;
pub use feed::{ActFeed, Observer};
use plan::SandboxPlan;

/// Gives the command that becomes the confined server, and its observer, which is already running.
pub fn confine(
    server: &Command,
    allowed: &[Allowance],
) -> Result<(process::Command, Observer), Unstartable> {
    walls::check().map_err(|part| Unstartable::Unconfined(part.refusal()))?;
    let not_set_up =
        |error: io::Error| Unstartable::Unconfined(msg!("sandbox-not-set-up", cause = &error));
    let private = plan::private_folder().map_err(not_set_up)?;
    // The socket is named after the folder, whose name is random.
    // An abstract address avoids the limit on a socket's path.
    let door = private.path().file_name().unwrap_or_default().to_owned();
    // The observer loads while the plan is made. It exits if it gets none.
    let (observer, pid) = start_observer(allowed, &door).map_err(not_set_up)?;
    let plan = SandboxPlan::new(server, allowed, private.path())?;
    observer.give(&plan).map_err(not_set_up)?;
    // The observer removes the folder, since it outlasts the server even when we are killed.
    let _ = private.keep();

    let mut launcher = helper(LAUNCHER);
    launcher.arg(door).arg(pid.to_string());
    if let Some(folder) = &server.cwd {
        launcher.current_dir(folder);
    }
    Ok((launcher, observer))
}

/// `words` start with one of [`HELPERS`](super::HELPERS). Gives the exit code.
pub fn run_helper(words: &[OsString]) -> u8 {
    match words {
        [name, door, observer] if name == LAUNCHER => launcher::run(door, observer),
        [name] if name == OBSERVER => observer::run(),
        _ => 2,
    }
}

/// This program as a helper, with no variables: the server's, such as `LD_PRELOAD`, would run code outside the sandbox.
fn helper(name: &str) -> process::Command {
    let mut command = process::Command::new("/proc/self/exe");
    command.arg0(env!("CARGO_PKG_NAME")).arg(name).env_clear();
    command
}

/// The observer's stdin is the socket that the launcher connects to, and its stdout is a two-way line to us.
fn start_observer(allowed: &[Allowance], door: &OsString) -> io::Result<(Observer, u32)> {
    let door = UnixListener::bind_addr(&SocketAddr::from_abstract_name(door.as_encoded_bytes())?)?;
    let (ours, theirs) = UnixStream::pair()?;
    let process = helper(OBSERVER)
        .stdin(OwnedFd::from(door))
        .stdout(OwnedFd::from(theirs))
        .stderr(Stdio::null())
        // A signal for our whole group must not end the observer before the server.
        .process_group(0)
        .spawn()?;
    let pid = process.id();
    Ok((Observer::new(process, ours, allowed.to_vec()), pid))
}
