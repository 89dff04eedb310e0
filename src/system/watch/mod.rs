//! Noticing that the server's source was saved, building it, and noticing that it came back.

mod build;
mod echoes;
mod files;
mod port;

pub use build::{Build, BuildFailure};
pub use echoes::{Echoes, Sifted};
pub use files::Watcher;
pub use port::Port;
