#![cfg(test)]

#[path = "../support/mod.rs"]
mod support;

mod amendment;
mod connected;
mod declarations;
mod definitions;
mod engine;
mod frames;
mod hardening;
mod portability;
mod protocol;
mod registry;
mod screen;
mod stock_servers;
