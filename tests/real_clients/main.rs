//! The client views, held to what the real clients sent. `docs/architecture.md` tells how to measure again.

#![cfg(test)]

mod changes;
mod fixtures;
mod measured;
#[path = "../support/mod.rs"]
mod support;
mod vs_code;
