//! The shape of the command line. Its words are in `cli.ftl`: a doc comment on a field would reach
//! `--help` in English.

use clap::Parser;

use super::commands::{CliCommand, inspect};
use super::common::Common;

#[derive(Debug, Parser)]
#[command(name = "mcp-inspect", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub inspect: inspect::InspectArgs,
    #[command(flatten)]
    pub common: Common,
}
