//! Token cost, snapshots, diffs, recordings and watching.
#![cfg(test)]

mod cost;
mod fixtures;
