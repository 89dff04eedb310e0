//! The words that put a tap in front of a server's command.

use std::env;
use std::path::Path;

use crate::protocol::wire::sandbox::Allowance;

const PROGRAM: &str = "mcp-inspect";

/// `mcp-inspect tap [FLAG...] --`, at the start of an entry's command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TapPrefix<'a>(&'a [String]);

impl<'a> TapPrefix<'a> {
    /// The prefix and the server's own command, if `words` has both.
    pub fn split(words: &'a [String]) -> Option<(Self, &'a [String])> {
        let [program, subcommand, ..] = words else {
            return None;
        };
        let file = program.rsplit(['/', '\\']).next()?;
        let is_ours = file.trim_end_matches(".exe") == PROGRAM
            || (subcommand == "tap" && env::current_exe().is_ok_and(|it| it == Path::new(program)));
        let length = words.iter().position(|word| word == "--")? + 1;
        let (prefix, server) = words.split_at(length);
        (is_ours && subcommand == "tap" && !server.is_empty()).then_some((Self(prefix), server))
    }

    pub fn word_count(&self) -> usize {
        self.0.len()
    }

    pub fn name(&self) -> Option<&'a str> {
        let apart = self.0.windows(2).find(|pair| pair[0] == "--name");
        apart.map(|pair| pair[1].as_str()).or(self.joined_name())
    }

    /// The name, where it is spelled `--name=NAME`.
    pub fn joined_name(&self) -> Option<&'a str> {
        self.0.iter().find_map(|word| word.strip_prefix("--name="))
    }

    pub fn is_sandboxed(&self) -> bool {
        self.0.iter().any(|word| word == "--sandbox")
    }

    /// The allowances of the prefix's `--allow-` flags, as they are written.
    pub fn allowances(&self) -> impl Iterator<Item = Allowance> {
        self.0.windows(2).filter_map(|pair| {
            let (flag, value) = pair[0].split_once('=').unwrap_or((&pair[0], &pair[1]));
            Allowance::of_flag(flag, value)
        })
    }
}
