#![cfg(test)]

#[path = "../support/mod.rs"]
mod support;

mod declarations;
mod definitions;
mod engine;
mod frames;
mod hardening;
mod portability;
mod protocol;
