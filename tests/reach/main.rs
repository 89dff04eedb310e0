//! Reaching servers: the mock and the demo, client configs, and the commands and screens on them.
#![cfg(test)]

#[path = "../support/mod.rs"]
mod support;

mod demo;
mod mock_server;
mod peer;
