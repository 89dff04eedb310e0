//! Noticing that the server's source was saved, building it, and noticing that it came back.

mod build;
mod files;
mod port;
mod save_filter;

pub use build::{Build, BuildFailure};
pub use files::Watcher;
pub use port::Port;
pub use save_filter::{SaveFilter, Sifted};
