//! All of a client's servers at once: configs, the W rules, the commands and the overview.
#![cfg(test)]

mod acceptance;
mod commands;
mod configs;
mod harness;
mod reports;
mod rules;
mod screen;
mod snapshots;
#[path = "../support/mod.rs"]
mod support;
