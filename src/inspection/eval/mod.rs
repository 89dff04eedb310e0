//! Runs eval cases against a server, and adds new ones to their file.

mod append;
mod draft;
mod run;

pub use append::append;
pub use draft::Draft;
pub use run::{Judged, run};
