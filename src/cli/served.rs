//! What a target serves, for the commands that need no more than that: live or from a file.

use std::path::Path;

use super::{Context, Exit, Failure, TargetArgs, connect};
use crate::msg;
use crate::protocol::catalog::{Catalog, List, ListingEnd};
use crate::protocol::wire::MASK;
use crate::sources::recording::{self, Replay};
use crate::system::config::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Tools,
    Everything,
}

/// As it may be printed or saved.
pub async fn catalog(
    target: &TargetArgs,
    wanted: Wanted,
    context: &Context,
) -> Result<Catalog, Failure> {
    Ok(masked(&unmasked(target, wanted, context).await?, context))
}

/// Masks the credentials that the server put in its definitions, and warns if there were any.
pub fn masked(catalog: &Catalog, context: &Context) -> Catalog {
    let masked = context.wire.masker().catalog(catalog);
    if masked != *catalog {
        context.warn(&msg!("served-credential-masked", mask = MASK));
    }
    masked
}

pub async fn unmasked(
    target: &TargetArgs,
    wanted: Wanted,
    context: &Context,
) -> Result<Catalog, Failure> {
    if let Source::File(path) = target.required_source(context)? {
        return stored(&path, context);
    }
    let session = connect(target, context).await?;
    // A recording is opened later for more than this command shows.
    let catalog = if wanted == Wanted::Everything || context.common.record.is_some() {
        session.catalog().await
    } else {
        session.tools().await.map(|tools| Catalog {
            server: session.server(),
            tools,
            ..Catalog::default()
        })
    };
    session.leave().await;
    Ok(catalog?)
}

pub fn stored(path: &Path, context: &Context) -> Result<Catalog, Failure> {
    Ok(replay(path, context)?.into_catalog(path)?)
}

/// Opens a file, and warns of what it lacks.
pub fn replay(path: &Path, context: &Context) -> Result<Replay, Failure> {
    let replay = recording::open(path)?;
    for warning in replay.warnings(path) {
        context.warn(&warning);
    }
    Ok(replay)
}

/// Loads the vocabulary beside whatever comes next, such as the server's start.
pub fn prepare_counting(context: &Context) {
    let tokenizer = context.settings.tokenizer;
    tokio::task::spawn_blocking(move || tokenizer.load());
}

/// Warns of a list that did not come whole, and answers how that alone should end a command.
pub fn shortfall(catalog: &Catalog, list: List, context: &Context) -> Exit {
    let end = catalog.end(list);
    if let Some(problem) = end.problem(list) {
        context.warn(&problem);
    }
    match end {
        // A list that loops has given all that it ever will.
        ListingEnd::NotAsked | ListingEnd::Complete | ListingEnd::RepeatedCursor(_) => Exit::Done,
        ListingEnd::Failed(_) => Exit::Unreachable,
        ListingEnd::Limit(_) | ListingEnd::Refused(_) | ListingEnd::Malformed(_) => Exit::FellShort,
    }
}
