//! The sandbox: what it refuses, what it tells, and how that is judged. Every target is a file, a
//! listener or a process that the test made.

#![cfg(test)]
#![cfg(target_os = "linux")]

#[path = "../model/endpoint.rs"]
#[allow(dead_code)]
mod endpoint;
mod files;
mod network;
mod official;
mod processes;
mod records;
mod rules;
#[path = "../live/scene.rs"]
#[allow(dead_code)]
mod scene;
mod screen;
mod setup;
mod site;
mod starting;
#[path = "../support/mod.rs"]
mod support;
mod wrapping;
