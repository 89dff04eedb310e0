use crate::cli::{Context, Outcome, TargetArgs};
use crate::msg;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,
}

pub async fn run(_args: Args, _context: &Context) -> Outcome {
    Err(msg!("usage-other").into())
}
