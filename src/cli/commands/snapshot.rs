//! `snapshot`: the served surface as stable JSON.

use crate::cli::served::{self, Wanted};
use crate::cli::{CommandFailure, CommandResult, Context, Exit, Format, TargetArgs};
use crate::msg;
use crate::protocol::catalog::List;
use crate::protocol::catalog::snapshot::{FileKind, Snapshot};
use crate::sources::recording;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,
}

pub async fn run(args: Args, context: &Context) -> CommandResult {
    context.format(&[Format::Json])?;
    if let Some(path) = &context.common.output {
        recording::check_replaceable(path, FileKind::Snapshot)?;
    }
    let catalog = served::catalog(&args.target, Wanted::Everything, context).await?;
    // A baseline with tools missing would hide their removal later.
    let exit = served::shortfall(&catalog, List::Tools, context);
    if exit != Exit::Done {
        return Err(CommandFailure::new(exit, msg!("snapshot-not-taken")));
    }
    for list in [List::Resources, List::Templates, List::Prompts] {
        if !catalog.is_whole(list) {
            served::shortfall(&catalog, list, context);
        }
    }
    context.emit(&Snapshot::of(&catalog).text())?;
    Ok(Exit::Done)
}
