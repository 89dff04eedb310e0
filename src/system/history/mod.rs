//! Finished calls: their record, their store on disk, their statistics and the audit log.

mod audit;
mod call;
mod command_line;
mod journal;
mod recorded;
mod recorder;
mod saved;
mod statistics;
mod underway;

pub use audit::{AuditLine, AuditLog};
pub use call::{Call, Caller, Sent, Status, Tokens};
pub use recorded::recorded_calls;
pub use recorder::{Recorder, Remembered};
pub use saved::SavedCall;
pub use statistics::{Latency, ToolStatistics, statistics};
pub use underway::Underway;

/// Of each line and file that this module writes.
const FORMAT: u32 = 1;
