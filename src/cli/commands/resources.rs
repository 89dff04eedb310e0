//! `resources`: the resources and their templates.

use std::sync::Arc;

use serde::Serialize;

use crate::cli::{CommandResult, Context, Exit, Format, TargetArgs, inventory, served};
use crate::protocol::catalog::{List, ServerIdentity};
use crate::protocol::json::Parsed;
use crate::t;

#[derive(Debug, clap::Args)]
pub struct ResourcesArgs {
    #[command(flatten)]
    target: TargetArgs,
}

#[derive(Serialize)]
struct ResourcesOutput<'a> {
    format: u32,
    server: ServerIdentity,
    resources: &'a [Arc<Parsed>],
    templates: &'a [Arc<Parsed>],
}

pub async fn run(args: ResourcesArgs, context: &Context) -> CommandResult {
    let format = context.format(&[Format::Text, Format::Json])?;
    let catalog = served::catalog(
        &args.target,
        served::Wanted::Lists(&[List::Resources, List::Templates]),
        context,
    )
    .await?;
    let (resources, templates) = (&catalog.resources.entries, &catalog.templates.entries);
    let (locale, paint) = (&context.locale, context.paint());
    if format == Format::Json {
        let server = catalog.server.identity();
        context.emit_json(&ResourcesOutput {
            format: 1,
            server,
            resources,
            templates,
        })?;
    } else if catalog.server.capability("resources").is_none() {
        context.emit(&t!(
            locale,
            "inventory-no-resources",
            server = catalog.server.title()
        ))?;
    } else {
        let mut lines =
            vec![paint.accent(t!(locale, "inventory-resources", count = resources.len()))];
        lines.extend(inventory::lines(
            resources,
            List::Resources,
            context,
            |_, _| Vec::new(),
        ));
        if !templates.is_empty() {
            lines.push(String::new());
            lines.push(paint.accent(t!(locale, "inventory-templates", count = templates.len())));
            lines.extend(inventory::lines(
                templates,
                List::Templates,
                context,
                |_, _| Vec::new(),
            ));
        }
        context.emit(&lines.join("\n"))?;
    }
    Ok(
        match served::shortfall(&catalog, List::Resources, context) {
            // Many servers have resources and no method for templates.
            Exit::Done if !catalog.templates.end.is_unknown_method() => {
                served::shortfall(&catalog, List::Templates, context)
            }
            exit => exit,
        },
    )
}
