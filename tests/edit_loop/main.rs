//! Token cost, snapshots, diffs, recordings and watching.
#![cfg(test)]

mod cost;
mod diff;
mod fixtures;
#[path = "../support/mod.rs"]
mod support;
