//! A live connection to a server, and the only code that knows rmcp.
//!
//! rmcp runs the JSON-RPC exchange (ids, progress tokens, cancellation, the server's own requests)
//! and OAuth. Beneath it, `link` owns the bytes and logs them; above it, everything is raw JSON, so
//! that nothing a server sends is dropped or repaired.

mod answering;
mod bridge;
mod broken_output;
mod channel;
mod clock;
mod connect_error;
mod connecting;
mod connection;
mod connector;
mod events;
mod handshake;
mod link;
mod logger;
mod login;
mod login_prompt;
mod options;
mod questions;
mod request;
mod ticket;
mod web;

pub use crate::protocol::catalog::List;
pub use broken_output::BrokenOutput;
pub use connect_error::ConnectError;
pub use connection::Session;
pub use connector::Connector;
pub use events::{Events, LogEntry, SessionEvent};
pub use link::Closing;
pub use login::{LoggedOut, LoginState, log_out, open_address};
pub use login_prompt::LoginPrompt;
pub use options::{LogLevel, Offers, Options, Protocol, REVISIONS};
pub use questions::{Question, QuestionKind};
pub use request::{Progress, Request};

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Ignores poisoning: no lock here guards an invariant that a panic could break.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
