//! Recordings read as they come, and every command and screen on a tap.

#![cfg(test)]

mod client_faults;
mod commands;
mod conversation;
mod reading;
mod screens;
#[path = "../support/mod.rs"]
mod support;
mod wire_facets;
