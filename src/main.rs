use std::process::ExitCode;

fn main() -> ExitCode {
    mcp_inspect::cli::run(std::env::args_os().collect()).into()
}
