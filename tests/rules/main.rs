#![cfg(test)]

#[path = "../support/mod.rs"]
mod support;

mod amendment;
mod connected;
mod declarations;
mod definitions;
mod engine;
mod evidence;
mod first_answers;
mod fixes;
mod frames;
mod hardening;
mod portability;
mod protocol;
mod registry;
mod screen;
mod sdk_draft;
mod sdks;
mod stock_servers;
mod true_passes;
