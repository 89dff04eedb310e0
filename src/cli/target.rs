//! TARGET: which server a command talks to.

use std::ffi::OsString;
use std::path::PathBuf;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct TargetArgs {
    #[arg(value_name = "target")]
    pub words: Vec<OsString>,
    #[arg(last = true, value_name = "command")]
    pub command: Vec<OsString>,
    #[arg(long)]
    pub demo: bool,
    #[arg(long, value_name = "name")]
    pub server: Option<String>,
    #[arg(long, value_name = "file")]
    pub config: Option<PathBuf>,
    #[arg(long, value_name = "file")]
    pub from: Option<PathBuf>,
    #[arg(long, short, value_name = "variable")]
    pub env: Vec<String>,
    #[arg(long, value_name = "file")]
    pub env_file: Vec<PathBuf>,
    #[arg(long, value_name = "folder")]
    pub cwd: Option<PathBuf>,
    #[arg(long)]
    pub clean_env: bool,
    #[arg(long, short = 'H', value_name = "header")]
    pub header: Vec<String>,
}
