//! The stored form of what happened to a connection.

use super::sandbox::{StoredAct, StoredAllowances, StoredSandboxPart};
use crate::protocol::wire::{GapCause, Note, ProcessExit};
use crate::stored_enum;

stored_enum!(pub StoredNote for Note {
    Started { pid: u32 } = "started",
    Exited(exit: StoredProcessExit) = "exited",
    Closed = "closed",
    Unreachable { cause: String } = "unreachable",
    StreamClosed = "stream-closed",
    SessionExpired = "session-expired",
    Gap { cause: StoredGapCause } = "gap",
    Batch { count: usize } = "batch",
    Signalled { signal: i32 } = "signalled",
    Confined { allowed: StoredAllowances } = "confined",
    Unenforced(part: StoredSandboxPart) = "unenforced",
    Acted(act: StoredAct) = "acted",
    ActsOmitted = "acts-omitted",
});

stored_enum!(pub StoredProcessExit for ProcessExit {
    Code(code: i32) = "code",
    Signal(signal: i32) = "signal",
    Unknown = "unknown",
});

stored_enum!(pub StoredGapCause for GapCause {
    Overflow = "overflow",
    Disk = "disk",
    TooLarge = "too-large",
    Trimmed = "trimmed",
    Compressed = "compressed",
});
