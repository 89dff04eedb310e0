//! A server that meets every rule which can be judged without a person.

#[path = "lib/arguments.rs"]
mod arguments;
mod server;
mod tools;
#[path = "lib/translations.rs"]
mod translations;
#[cfg(test)]
#[path = "../tests/unit/tools.rs"]
mod unit_tests;

use std::io::{self, Write};

fn main() -> io::Result<()> {
    let mut server = server::Server::new()?;
    for line in io::stdin().lines() {
        if let Some(reply) = server.answer(&line?) {
            writeln!(io::stdout(), "{reply}")?;
        }
    }
    Ok(())
}
