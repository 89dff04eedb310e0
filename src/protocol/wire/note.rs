use super::sandbox::{Act, Allowance, SandboxPart, confinement_message};
use crate::base::i18n::Message;
use crate::msg;

/// Something that happened to a connection, logged in order among its frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    Started {
        pid: u32,
    },
    Exited(ProcessExit),
    /// The client ended the connection. That client is us or, in a tap, the one being watched.
    Closed,
    /// An HTTP request got no reply. The cause is in the system's words.
    Unreachable {
        cause: String,
    },
    /// We closed a request's stream, which is how modern HTTP cancels it.
    StreamClosed,
    SessionExpired,
    /// A tap left frames out here, in either direction.
    Gap {
        cause: GapCause,
    },
    /// The next frames crossed as one JSON array.
    Batch {
        count: usize,
    },
    /// A tap passed the client's signal on to the server.
    Signalled {
        signal: i32,
    },
    /// The process runs in a sandbox, widened by `allowed`.
    Confined {
        allowed: Vec<Allowance>,
    },
    /// This part of the sandbox could not be set up, so the server was never run.
    Unenforced(SandboxPart),
    Acted(Box<Act>),
    /// Too many acts of one kind came, so the rest are left out until the next request.
    ActsOmitted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GapCause {
    /// Frames came faster than they could be recorded.
    Overflow,
    Disk,
    /// One frame was too large to keep.
    TooLarge,
    /// Old frames made room for new ones.
    Trimmed,
    /// One reply was left out because the server compressed it unasked.
    Compressed,
}

/// How a process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProcessExit {
    Code(i32),
    Signal(i32),
    Unknown,
}

impl Note {
    pub fn message(&self) -> Message {
        match self {
            Self::Started { pid } => msg!("note-started", pid = pid.to_string()),
            Self::Exited(exit) => exit.message(),
            Self::Closed => msg!("note-closed"),
            Self::Unreachable { cause } => msg!("note-unreachable", cause = cause),
            Self::StreamClosed => msg!("note-stream-closed"),
            Self::SessionExpired => msg!("note-session-expired"),
            Self::Gap { cause } => cause.message(),
            Self::Batch { count } => msg!("note-batch", count = *count),
            Self::Signalled { signal } => msg!("note-signalled", signal = signal_name(*signal)),
            Self::Confined { allowed } => confinement_message(allowed),
            Self::Unenforced(part) => part.refusal(),
            Self::Acted(act) => act.message(),
            Self::ActsOmitted => msg!("sandbox-cut"),
        }
    }
}

impl GapCause {
    pub fn message(self) -> Message {
        match self {
            Self::Overflow => msg!("note-gap-overflow"),
            Self::Disk => msg!("note-gap-disk"),
            Self::TooLarge => msg!("note-gap-too-large"),
            Self::Trimmed => msg!("note-gap-trimmed"),
            Self::Compressed => msg!("note-gap-compressed"),
        }
    }
}

impl ProcessExit {
    pub fn message(self) -> Message {
        match self {
            Self::Code(code) => msg!("note-exit-code", code = code.to_string()),
            Self::Signal(signal) => msg!("note-exit-signal", signal = signal_name(signal)),
            Self::Unknown => msg!("note-exit-unknown"),
        }
    }
}

/// Only the signals whose numbers are the same on every Unix have a name here.
fn signal_name(signal: i32) -> String {
    let name = match signal {
        1 => "SIGHUP",
        2 => "SIGINT",
        4 => "SIGILL",
        6 => "SIGABRT",
        9 => "SIGKILL",
        11 => "SIGSEGV",
        13 => "SIGPIPE",
        15 => "SIGTERM",
        other => return other.to_string(),
    };
    name.to_owned()
}
