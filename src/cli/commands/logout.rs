//! `logout`: forgets stored logins, and has their authorization servers revoke them.

use serde::Serialize;

use crate::cli::{CommandResult, Context, Exit, Format, TargetArgs};
use crate::sources::session::{LoggedOut, log_out};
use crate::system::target::Target;
use crate::{msg, t};

#[derive(Debug, clap::Args)]
pub struct LogoutArgs {
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    target: TargetArgs,
}

#[derive(Serialize)]
struct LogoutOutput {
    format: u32,
    forgotten: usize,
    revoked: usize,
}

pub async fn run(args: &LogoutArgs, context: &Context) -> CommandResult {
    let format = context.format(&[Format::Text, Format::Json])?;
    let server = match (args.all, args.target.source(context)?.is_some()) {
        (true, false) => None,
        (false, true) => match args.target.live(context)? {
            Target::Http(endpoint) => Some(endpoint),
            Target::Stdio(_) => return Err(msg!("logout-stdio").into()),
        },
        _ => return Err(msg!("logout-which").into()),
    };
    let done = match args.target.options(context)?.logins {
        Some(folder) => log_out(&folder, server.as_deref(), &context.wire).await?,
        None => LoggedOut::default(),
    };
    done.warnings
        .iter()
        .for_each(|warning| context.warn(warning));
    let (forgotten, revoked) = (done.forgotten, done.revoked);
    match format {
        Format::Json => context.emit_json(&LogoutOutput {
            format: 1,
            forgotten,
            revoked,
        })?,
        _ => {
            let mut lines = vec![t!(context.locale, "logout-done", count = forgotten)];
            lines.extend(
                (revoked > 0).then(|| t!(context.locale, "logout-revoked", count = revoked)),
            );
            context.emit(&lines.join("\n"))?;
        }
    }
    Ok(Exit::Done)
}
