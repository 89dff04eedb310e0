//! Everything that crossed a connection, as its bytes: framing, pairing, masking and recordings.

pub mod activity;
mod frame;
pub mod framing;
pub mod identity;
mod kind;
pub mod ledger;
mod log;
mod mask;
mod misframing;
mod note;
mod personal;
mod reading;
pub mod salvage;
pub mod sandbox;
pub mod secrets;
mod session_id;
mod sink;
pub mod stored;

pub use activity::Activity;
pub use frame::{Direction, Frame, Http, Origin, Pairing, Purpose};
pub use kind::Kind;
pub use log::{Batch, LogPosition, WireLog};
pub use mask::{JointMasker, Masker, mask_address, mask_words};
pub use misframing::Misframing;
pub use note::{GapCause, Note, ProcessExit};
pub use personal::Personal;
pub use reading::{Flaw, Id, sniff_id};
pub use session_id::session_given;
pub use sink::FrameSink;

/// The prefix of the specification's own keys in `_meta`.
pub const META: &str = "io.modelcontextprotocol/";
/// The key by which a modern request asks for log messages.
pub const LOG_LEVEL_KEY: &str = "io.modelcontextprotocol/logLevel";
pub const LOG_METHOD: &str = "notifications/message";

/// The largest message that is read, in bytes.
pub const LARGEST_MESSAGE: usize = 64 << 20;
