//! Kills a child when this process is killed outright, and so has no time to do that itself.

use std::io::Write;
use std::process::{Child, Command, Stdio};

/// A small shell that waits on a pipe, which the system closes however this process ends.
pub struct Tether(Child);

impl Tether {
    /// `None` where there is no `/bin/sh`. The child then only sees its input end.
    pub fn to(pid: u32) -> Option<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", r#"read -r _ || kill -9 "$0""#, &pid.to_string()]);
        shell.env_clear().stdin(Stdio::piped());
        shell.stdout(Stdio::null()).stderr(Stdio::null());
        // A signal for our whole group must not end the shell early.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut shell, 0);
        cfg!(unix).then(|| shell.spawn().ok())?.map(Self)
    }

    /// Ends the tether without killing. Call it once the child has exited, since its id may go to another process.
    pub fn release(mut self) {
        // These fail only if the shell is gone already.
        if let Some(mut pipe) = self.0.stdin.take() {
            let _ = pipe.write_all(b"\n");
        }
        let _ = self.0.wait();
    }
}
