//! Confines this process and then executes the server in it, so the server keeps its id, its streams and its exit.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::RawFd;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixStream};
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{PTracer, Pid, set_ptracer};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::plan::SandboxPlan;
use super::{filter, walls};
use crate::protocol::wire::sandbox::SandboxPart;

/// The launcher tells what failed by its exit code: this number plus the part's index in `PARTS`.
const FIRST_FAILURE: u8 = 100;
const PARTS: [SandboxPart; 7] = [
    SandboxPart::Observer,
    SandboxPart::Files,
    SandboxPart::Network,
    SandboxPart::Devices,
    SandboxPart::Signals,
    SandboxPart::Filter,
    SandboxPart::Privileges,
];
/// What a shell exits with for a program that it cannot start.
const NOT_STARTED: u8 = 126;

/// Returns only if the server was not run.
pub fn run(door: &OsStr, observer: &OsStr) -> u8 {
    let plan = match enter(door, observer) {
        Ok(plan) => plan,
        Err(part) => {
            return FIRST_FAILURE + PARTS.iter().take_while(|it| **it != part).count() as u8;
        }
    };
    let mut server = Command::new(&plan.program);
    if let Some((name, arguments)) = plan.words.split_first() {
        server.arg0(name).args(arguments);
    }
    let error = server.envs(plan.variables).exec();
    let _ = writeln!(io::stderr(), "{}: {error}", plan.program.display());
    NOT_STARTED
}

/// The part that failed, from the exit code of a launcher that never became the server.
pub fn failed_part(code: i32) -> Option<SandboxPart> {
    let place = usize::try_from(code - i32::from(FIRST_FAILURE)).ok()?;
    PARTS.get(place).copied()
}

/// Drops every capability: root keeps the files that it owns, and nothing else. No later program regains a privilege.
pub fn drop_privileges() -> io::Result<()> {
    let none = CapabilitySet::empty();
    let sets = CapabilitySets {
        effective: none,
        permitted: none,
        inheritable: none,
    };
    Ok(set_capabilities(None, sets)?)
}

fn enter(door: &OsStr, observer: &OsStr) -> Result<SandboxPlan, SandboxPart> {
    let dropped = close_inherited().and_then(|()| drop_privileges());
    let plan = meet(door, observer).map_err(|_| SandboxPart::Observer)?;
    dropped.map_err(|_| SandboxPart::Privileges)?;
    walls::raise(&plan)?;
    filter::install().map_err(|_| SandboxPart::Filter)?;
    Ok(plan)
}

/// The observer sends the plan once it traces this process.
fn meet(door: &OsStr, observer: &OsStr) -> io::Result<SandboxPlan> {
    let observer = observer
        .to_str()
        .and_then(|it| Pid::from_raw(it.parse().ok()?));
    // This fails where the kernel has no Yama, which is where it is not needed.
    let _ = set_ptracer(observer.map_or(PTracer::None, PTracer::ProcessID));
    let door = UnixStream::connect_addr(&SocketAddr::from_abstract_name(door.as_encoded_bytes())?)?;
    let mut line = String::new();
    BufReader::new(door).read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

/// A file or a socket that the operator's shell left open would be a way through the walls.
fn close_inherited() -> io::Result<()> {
    let names = fs::read_dir("/proc/self/fd")?.flatten();
    let open: Vec<RawFd> = names
        .filter_map(|it| it.file_name().to_str()?.parse().ok())
        .collect();
    for descriptor in open.into_iter().filter(|it| *it > 2) {
        // Errors are ignored: the descriptor that listed the folder is closed already.
        let _ = nix::unistd::close(descriptor);
    }
    Ok(())
}
