//! The signals that a tap passes on, taken on a plain thread.

pub use system::end_by_signal;
pub(super) use system::{HeldSignals, send};

#[cfg(unix)]
mod system {
    use nix::sys::signal::{SigSet, Signal, kill, raise};
    use nix::unistd::Pid;

    const PASSED_ON: [Signal; 6] = [
        Signal::SIGHUP,
        Signal::SIGINT,
        Signal::SIGQUIT,
        Signal::SIGTERM,
        Signal::SIGUSR1,
        Signal::SIGUSR2,
    ];

    pub struct HeldSignals(SigSet);

    impl HeldSignals {
        /// Blocks the signals.
        /// Threads and children inherit that, so call it after the server starts and before any thread.
        pub fn hold() -> Self {
            let passed_on = SigSet::from_iter(PASSED_ON);
            // A limit on the size of files must fail the write, and not end the tap.
            // Blocking fails only for an invalid set.
            let _ = (passed_on | Signal::SIGXFSZ).thread_block();
            Self(passed_on)
        }

        /// Waits for the number of the next signal.
        pub fn wait(&self) -> Option<i32> {
            self.0.wait().ok().map(|signal| signal as i32)
        }
    }

    pub fn send(pid: u32, signal: i32) {
        // The error is ignored: sending fails only if the server has just exited.
        let signal = Signal::try_from(signal).ok();
        let _ = kill(Pid::from_raw(pid.cast_signed()), signal);
    }

    /// Ends this process as the server ended. It returns if the signal is one that we ignore.
    pub fn end_by_signal(signal: i32) {
        let Ok(signal) = Signal::try_from(signal) else {
            return;
        };
        // Our core dump would take the place of the server's.
        #[cfg(target_os = "linux")]
        let _ = nix::sys::prctl::set_dumpable(false);
        let _ = SigSet::from(signal).thread_unblock();
        // The first SIGSEGV only removes Rust's handler for stack overflows.
        let _ = raise(signal).and_then(|()| raise(signal));
    }
}

/// Windows sends Ctrl+C to every process of a console, and has no other signal.
#[cfg(not(unix))]
mod system {
    pub struct HeldSignals;

    impl HeldSignals {
        pub fn hold() -> Self {
            Self
        }

        pub fn wait(&self) -> Option<i32> {
            None
        }
    }

    pub fn send(_: u32, _: i32) {}

    pub fn end_by_signal(_: i32) {}
}
