//! The tap: what it relays, what it stores, and how it gets into a client's config.

#![cfg(test)]
#![cfg(unix)]

mod harness;
mod sdks;
mod stdio;
mod store;
#[path = "../support/mod.rs"]
mod support;
mod web;
mod wrap;
mod wrap_address;
