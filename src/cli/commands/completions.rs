use clap::Command;
use clap_complete::Shell;

use crate::cli::{CommandResult, Context, Exit};

#[derive(Debug, clap::Args)]
pub struct CompletionsArgs {
    #[arg(value_name = "shell")]
    shell: Shell,
}

pub fn run(args: CompletionsArgs, mut command: Command, context: &Context) -> CommandResult {
    let name = command.get_name().to_owned();
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, name, &mut script);
    context.emit(&String::from_utf8_lossy(&script))?;
    Ok(Exit::Done)
}
