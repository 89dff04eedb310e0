//! A relay between a real client and its server, which copies what crosses.
//!
//! The threads that relay never parse, mask or write to disk. They put a copy in a bounded queue,
//! from which the scribe makes frames on a thread of its own.

mod queue;
mod scribe;
mod signals;
mod stdio;
mod web;

pub use scribe::Scribe;
pub use signals::end_by_signal;
pub use stdio::relay_stdio;
pub use web::{HttpRelay, ListenAddress};
