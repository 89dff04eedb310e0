//! Cases from `evals/evals.json`: reading them, running them and adding to them.

mod case;
mod suite;

pub use case::{Case, Expect};
pub use suite::{DEFAULT_PATH, Suite};
