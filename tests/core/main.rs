//! Text, languages, settings and the boundaries between modules.
#![cfg(test)]

mod bundles;
mod command_line;
mod cues;
mod docs;
mod french;
mod languages;
mod layers;
mod settings;
mod sources;
mod stored_names;
#[path = "../support/mod.rs"]
mod support;
mod text;
mod type_names;
