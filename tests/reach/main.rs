//! Reaching servers: the mock and the demo, client configs, and the commands and screens on them.
#![cfg(test)]

#[path = "../support/mod.rs"]
mod support;

mod client_configs;
mod demo;
mod mock_server;
mod peer;
mod picker;
mod recent;
mod requests;
mod server_screen;
mod servers_command;
mod windows;
mod wire_screen;
