//! The cases of `evals/evals.json`, and whether an answer meets one.

mod case;
mod judge;
mod suite;

pub use case::{Case, Expect};
pub use judge::{CaseVerdict, judge};
pub use suite::{DEFAULT_PATH, LISTS, Suite};
