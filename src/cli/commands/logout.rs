//! `logout`: forgets stored logins. It contacts no server.

use serde::Serialize;

use crate::cli::{Context, Exit, Format, Outcome, TargetArgs};
use crate::session::{Target, forget_logins};
use crate::{msg, t};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    target: TargetArgs,
}

#[derive(Serialize)]
struct Report {
    format: u32,
    forgotten: usize,
}

pub fn run(args: &Args, context: &Context) -> Outcome {
    let format = context.format(&[Format::Text, Format::Json])?;
    let server = match (args.all, args.target.source(context)?.is_some()) {
        (true, false) => None,
        (false, true) => match args.target.live(context)? {
            Target::Http(endpoint) => Some(endpoint.address()),
            Target::Stdio(_) => return Err(msg!("logout-stdio").into()),
        },
        _ => return Err(msg!("logout-which").into()),
    };
    let forgotten = match args.target.options(context)?.logins {
        Some(folder) => forget_logins(&folder, server.as_ref())?,
        None => 0,
    };
    match format {
        Format::Json => context.emit_json(&Report {
            format: 1,
            forgotten,
        })?,
        _ => context.emit(&t!(context.locale, "logout-done", count = forgotten))?,
    }
    Ok(Exit::Done)
}
