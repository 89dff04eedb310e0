//! Runs a server confined, and tells what it does.
//!
//! ```text
//! inspector ─ starts → launcher, which confines itself and then becomes the server
//!     │                   ↑ traces
//!     └────── starts → observer ─ notes → inspector
//! ```
//!
//! Both are this very program, since confining between `fork` and `exec` would take `unsafe`. The
//! kernel enforces the walls. The observer tells what happens at them, and itself carries out the few
//! system calls that Landlock cannot judge, from its own copy of their arguments.

#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
mod fetching;
#[cfg_attr(
    all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64")
    ),
    path = "linux/mod.rs"
)]
#[cfg_attr(
    not(all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64")
    )),
    path = "unsupported.rs"
)]
mod platform;

use std::path::Path;
use std::process::Stdio;
use std::{env, io};

use crate::base::i18n::Message;
use crate::msg;
use crate::protocol::wire::ProcessExit;
use crate::protocol::wire::sandbox::{Allowance, NetPlace};
use crate::system::target::Command;
pub use fetching::fetch_advice;
pub use platform::{ActFeed, Observer, confine, run_helper};

/// The hidden subcommands.
pub const HELPERS: [&str; 2] = [LAUNCHER, OBSERVER];
const LAUNCHER: &str = "sandbox-launcher";
const OBSERVER: &str = "sandbox-observer";

#[derive(Debug)]
pub enum Unstartable {
    Io(io::Error),
    /// A sandbox was asked for, and a part of it cannot be enforced here.
    Unconfined(Message),
}

/// Checks an allowance, and makes its path absolute from `folder`,
/// so that it means the same wherever the server starts.
pub fn settled(allowance: Allowance, folder: &Path) -> Result<Allowance, Message> {
    let whole = |path: &str| {
        let whole = folder
            .join(path)
            .components()
            .collect::<std::path::PathBuf>();
        whole.display().to_string()
    };
    match &allowance {
        _ if allowance.value().is_empty() => {
            Err(msg!("usage-missing-value", argument = allowance.flag()))
        }
        Allowance::Read(path) => Ok(Allowance::Read(whole(path))),
        Allowance::Write(path) => Ok(Allowance::Write(whole(path))),
        Allowance::Net(place) => match NetPlace::parse(place) {
            Some(place) => Ok(Allowance::Net(place.to_string())),
            None => Err(msg!("sandbox-bad-host")),
        },
    }
}

/// Confines this very program in place of a server, since only a try shows that every part is enforced.
pub fn rehearse(allowed: &[Allowance]) -> Result<(), Message> {
    let not_set_up = |error: io::Error| msg!("sandbox-not-set-up", cause = &error);
    let program = env::current_exe().map_err(not_set_up)?;
    let stand_in = Command::new([program.into_os_string(), "--version".into()]);
    let (mut launcher, observer) = confine(&stand_in, allowed).map_err(|why| match why {
        Unstartable::Io(error) => not_set_up(error),
        Unstartable::Unconfined(cause) => cause,
    })?;
    let feed = observer.follow(drop).map_err(not_set_up)?;
    let status = (launcher.stdin(Stdio::null()))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
    let code = status.as_ref().ok().and_then(|status| status.code());
    let lacking = code.and_then(|code| feed.unenforced(ProcessExit::Code(code)));
    feed.end();
    status.map_err(not_set_up)?;
    lacking.map_or(Ok(()), |part| Err(part.refusal()))
}
