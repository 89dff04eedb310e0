//! Token cost, snapshots, diffs, recordings and watching.
#![cfg(test)]

mod commands;
mod cost;
mod cost_screen;
mod diff;
mod fixtures;
mod recording;
mod restart;
mod savings;
mod seen;
#[path = "../support/mod.rs"]
mod support;
mod watch;
