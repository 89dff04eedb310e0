//! One folder for each screen.

pub mod browser;
pub mod call;
pub mod clients;
pub mod cost;
pub mod history;
pub mod picker;
pub mod presentation;
pub mod rules;
pub mod server;
pub mod setup;
pub mod tools;
pub mod trial;
pub mod wire;
