//! Finished calls: their record, their store on disk, their statistics and the audit log.

mod audit;
mod call;
mod command_line;
mod file_name;
mod journal;
mod masked_arguments;
mod pending_call;
mod recent;
mod recorded;
mod recorder;
mod saved;
mod statistics;
mod stored;

pub use audit::{AuditLine, AuditLog, TappedAudit};
pub use call::{Call, CallStatus, CallTokens, Caller, Sent};
pub use pending_call::Underway;
pub use recent::RecentCalls;
pub use recorded::{RecordedCall, RecordedCalls};
pub use recorder::{HistoryRecorder, Remembered};
pub use saved::SavedCall;
pub use statistics::{Latency, ToolStatistics, statistics};
pub use stored::{StoredCall, StoredCallStatus};

/// The format version of each line and file that this module writes.
const FORMAT: u32 = 1;
