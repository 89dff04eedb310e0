//! A model in the loop, against a scripted endpoint on loopback.

#![cfg(test)]

#[path = "../support/mod.rs"]
mod support;

mod cases;
mod consent;
mod endpoint;
mod providers;
mod reports;
mod shop;
