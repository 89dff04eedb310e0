//! The frame around every screen, the Tools screen, and the binary in a real terminal.
#![cfg(test)]

mod appearance;
mod clients;
mod keys;
mod monkey;
mod pictures;
mod presentation;
mod pseudo_locale;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod terminal;
mod tools;

use mcp_inspect::system::target::Target;
use support::mock::Mock;
use support::screen::Inspector;

fn inspect(mock: &Mock) -> Inspector {
    Inspector::on(Target::command(mock.command()))
}
