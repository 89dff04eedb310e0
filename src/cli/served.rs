//! What a target serves, for the commands that need no more than that: live or from a file.

use std::path::Path;

use super::{CommandFailure, Context, Exit, TargetArgs, connect};
use crate::base::text::MASK;
use crate::inspection::{Inspection, InspectionPlan};
use crate::msg;
use crate::protocol::catalog::{Catalog, List, ListingEnd};
use crate::sources::recording;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Tools,
    /// Only these lists are asked for, so that they can be had even from a server whose tool list is broken.
    Lists(&'static [List]),
    Everything,
}

/// The target's catalog, masked so that it may be printed or saved.
pub async fn catalog(
    target: &TargetArgs,
    wanted: Wanted,
    context: &Context,
) -> Result<Catalog, CommandFailure> {
    Ok(masked(&unmasked(target, wanted, context).await?, context))
}

/// Masks the credentials that the server put in its definitions, and warns if there were any.
pub fn masked(catalog: &Catalog, context: &Context) -> Catalog {
    let masked = context
        .joint_masker
        .catalog(&context.wire.masker().catalog(catalog));
    if masked != *catalog {
        context.warn(&msg!("served-credential-masked", mask = MASK));
    }
    masked
}

pub async fn unmasked(
    target: &TargetArgs,
    wanted: Wanted,
    context: &Context,
) -> Result<Catalog, CommandFailure> {
    let inspection = inspect_for(target, wanted, context).await?;
    let needed = match wanted {
        Wanted::Lists(lists) => lists.first().copied(),
        Wanted::Tools | Wanted::Everything => Some(List::Tools),
    };
    // A list that the tapped client never asked for must not look like an empty list from the server.
    let is_unasked = |list: &List| {
        *inspection.catalog.end(*list) == ListingEnd::NotAsked
            && inspection.evidence.unasked(*list).is_some()
    };
    if let Some(list) = needed.filter(is_unasked) {
        let message = msg!("following-never-asked", method = list.method());
        return Err(CommandFailure::new(Exit::Unjudged, message));
    }
    Ok(Catalog::clone(&inspection.catalog))
}

pub async fn inspect_for(
    target: &TargetArgs,
    wanted: Wanted,
    context: &Context,
) -> Result<Inspection, CommandFailure> {
    let plan = match wanted {
        // A recording gets every list, since it may be opened later for more than this command shows.
        _ if context.common.record.is_some() => InspectionPlan::listing_everything(),
        Wanted::Tools => InspectionPlan::listing(&[List::Tools]),
        Wanted::Lists(lists) => InspectionPlan::listing(lists),
        Wanted::Everything => InspectionPlan::listing_everything(),
    };
    inspect(target, plan, context).await
}

/// Gets what the plan names, and leaves the server.
pub async fn inspect(
    target: &TargetArgs,
    plan: InspectionPlan,
    context: &Context,
) -> Result<Inspection, CommandFailure> {
    let mut headless = connect::open(target, plan, target.options(context)?, context).await?;
    headless.driver.close().await;
    Ok(headless.inspection)
}

/// Opens a file to compare with, and warns of what it lacks.
pub fn stored(path: &Path, context: &Context) -> Result<Catalog, CommandFailure> {
    let warn = |warning| context.warn(&warning);
    Ok(recording::open_catalog_warning(path, warn)?)
}

/// Warns of an incomplete list, and gives the exit code that this alone calls for.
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
