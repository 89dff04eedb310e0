//! `snapshot`: the served surface as stable JSON.

use crate::cli::served::{self, Wanted};
use crate::cli::setup::{SetupArgs, gravest};
use crate::cli::{CommandFailure, CommandResult, Context, Exit, Format, TargetArgs};
use crate::inspection::InspectionPlan;
use crate::msg;
use crate::protocol::catalog::setup_snapshot::{self, StoredMember};
use crate::protocol::catalog::snapshot::{FileKind, Snapshot};
use crate::protocol::catalog::{Catalog, List};
use crate::sources::recording;

#[derive(Debug, clap::Args)]
pub struct SnapshotArgs {
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    target: TargetArgs,
}

pub async fn run(args: SnapshotArgs, context: &Context) -> CommandResult {
    context.format(&[Format::Json])?;
    if args.setup.all {
        return of_setup(&args, context).await;
    }
    if let Some(path) = &context.common.output {
        recording::check_replaceable(path, FileKind::Snapshot)?;
    }
    let catalog = served::catalog(&args.target, Wanted::Everything, context).await?;
    check_whole(&catalog, context)?;
    context.emit(&Snapshot::of(&catalog).text())?;
    Ok(Exit::Done)
}

/// Refuses an incomplete list of tools, since a baseline with tools missing would hide their removal later.
fn check_whole(catalog: &Catalog, context: &Context) -> Result<(), CommandFailure> {
    let exit = served::shortfall(catalog, List::Tools, context);
    if exit != Exit::Done {
        return Err(CommandFailure::new(exit, msg!("snapshot-not-taken")));
    }
    for list in [List::Resources, List::Templates, List::Prompts] {
        if !catalog.is_whole(list) {
            served::shortfall(catalog, list, context);
        }
    }
    Ok(())
}

async fn of_setup(args: &SnapshotArgs, context: &Context) -> CommandResult {
    let output = context.common.output.as_deref();
    let earlier = output
        .map(recording::replaced_setup)
        .transpose()?
        .unwrap_or_default();
    let setup = args.setup.resolve(&args.target, &[], context)?;
    let inspected = setup.inspect(&InspectionPlan::listing_everything()).await;
    let (mut members, mut exits) = (Vec::new(), Vec::new());
    for (member, inspection) in setup.members.iter().zip(inspected) {
        let catalog = inspection.map(|it| served::masked(&it.catalog, &member.context));
        let catalog = catalog.and_then(|it| check_whole(&it, &member.context).map(|()| it));
        exits.push(member.conclude(catalog.as_ref().map(|_| Exit::Done)));
        members.push(StoredMember {
            entry: member.entry.name.clone(),
            catalog: catalog.map_err(|failure| member.cause(&failure)),
        });
    }
    // A server's error must not overwrite its stored definitions, which may exist nowhere else.
    let was_stored = |entry: &&String| {
        earlier
            .iter()
            .any(|it| it.entry == **entry && it.catalog.is_ok())
    };
    let failed = members.iter().filter(|it| it.catalog.is_err());
    let lost: Vec<_> = failed.map(|it| &it.entry).filter(was_stored).collect();
    if let Some(path) = output.filter(|_| !lost.is_empty()) {
        let message = msg!("setup-snapshot-kept", path = path, servers = lost);
        return Err(CommandFailure::new(gravest(exits), message));
    }
    context.emit(&setup_snapshot::text(&members))?;
    Ok(gravest(exits))
}
