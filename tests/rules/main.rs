#![cfg(test)]

#[path = "../support/mod.rs"]
mod support;

mod engine;
