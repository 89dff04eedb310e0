//! Cases from `evals/evals.json`: reading them, running them and adding to them.

mod append;
mod case;
mod draft;
mod judge;
mod report;
mod run;
mod suite;

pub use append::append;
pub use case::{Case, Expect};
pub use draft::Draft;
pub use judge::{Verdict, judge};
pub use report::Report;
pub use run::run;
pub use suite::{DEFAULT_PATH, Suite};
