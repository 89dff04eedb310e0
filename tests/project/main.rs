#![cfg(test)]

#[path = "../support/mod.rs"]
mod support;

mod baseline;
mod documents;
mod extensions;
mod folder;
mod gate;
mod launch;
mod layout;
mod reading;
mod reports;
