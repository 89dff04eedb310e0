//! The code behind the `mcp-inspect` binary.
//!
//! This library exists for the binary, its tests and its benchmarks. Its Rust API is not a public
//! promise and may change in any release. `docs/architecture.md` is the map.

pub mod base;
pub mod cli;
pub mod demo;
pub mod inspection;
pub mod judge;
pub mod protocol;
pub mod report;
pub mod sources;
pub mod system;
pub mod tui;
