//! The built-in server behind `--demo`: a bookshop, on stdio, in both eras.
//!
//! What it serves is a server's data rather than the inspector's wording, so it lives in `data/`
//! and not in the Fluent bundles. Some of its tools are flawed on purpose; `data/guide.md` says how.

mod cover;
mod data;
mod exchange;
mod library;
mod methods;
mod shop;
mod tools;

use std::io::{self, BufRead};
use std::sync::Arc;

use exchange::{DemoConnection, DemoExchange};

/// What `eval --demo` runs where the working folder has no cases of its own.
pub const CASES: &str = include_str!("data/evals.json");

/// Serves on stdin and stdout until stdin closes.
pub fn serve() -> io::Result<()> {
    let connection = Arc::new(DemoConnection::new()?);
    for line in io::stdin().lock().split(b'\n') {
        let line = line?;
        if !line.trim_ascii().is_empty() {
            methods::handle(DemoExchange::new(&connection, &line));
        }
    }
    Ok(())
}
