//! Evidence from a live connection: asks, which run no listed tool, and probes, which do.
//!
//! Both are planned first, with no I/O, so that the operator can be shown what will be sent.

mod ask_plan;
mod asking;
mod consent;
mod documents;
mod exchange;
mod probe_plan;
mod probing;
pub mod sockets;

pub use ask_plan::{PlannedAsk, Route, plan_asks};
pub use asking::run_asks;
pub use consent::{Chosen, choose, is_destructive, may_ask};
pub use probe_plan::{ArgumentSource, Examples, ProbePlan};
pub use probing::{Prober, Probing};
