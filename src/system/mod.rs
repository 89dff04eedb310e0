//! This machine: its files, settings, clients' configs and processes.

pub mod accepted;
pub mod config;
pub mod history;
pub mod languages;
pub mod network;
pub mod overwriting;
pub mod process;
pub mod sandbox;
pub mod storage;
pub mod taps;
pub mod target;
pub mod tether;
pub mod watch;
