//! `prompts`: the prompts and their arguments.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use crate::base::text::{pad, visible, width};
use crate::cli::{CommandResult, Context, Format, TargetArgs, inventory, served};
use crate::protocol::catalog::translation::{Glossary, TextPart};
use crate::protocol::catalog::{List, ServerIdentity, prompt};
use crate::protocol::json::Parsed;
use crate::protocol::schema::pointer;
use crate::t;

#[derive(Debug, clap::Args)]
pub struct PromptsArgs {
    #[command(flatten)]
    target: TargetArgs,
}

#[derive(Serialize)]
struct PromptsOutput<'a> {
    format: u32,
    server: ServerIdentity,
    prompts: &'a [Arc<Parsed>],
}

pub async fn run(args: PromptsArgs, context: &Context) -> CommandResult {
    let format = context.format(&[Format::Text, Format::Json])?;
    let catalog = served::catalog(
        &args.target,
        served::Wanted::Lists(&[List::Prompts]),
        context,
    )
    .await?;
    let (prompts, locale) = (&catalog.prompts.entries, &context.locale);
    if format == Format::Json {
        context.emit_json(&PromptsOutput {
            format: 1,
            server: catalog.server.identity(),
            prompts,
        })?;
    } else if catalog.server.capability("prompts").is_none() {
        context.emit(&t!(
            locale,
            "inventory-no-prompts",
            server = catalog.server.title()
        ))?;
    } else {
        let mut lines =
            vec![
                context
                    .paint()
                    .accent(t!(locale, "inventory-prompts", count = prompts.len())),
            ];
        lines.extend(inventory::lines(
            prompts,
            List::Prompts,
            context,
            |prompt, translator| {
                arguments(
                    prompt.definition,
                    &translator.glossary(prompt, TextPart::Argument),
                    context,
                )
            },
        ));
        context.emit(&lines.join("\n"))?;
    }
    Ok(served::shortfall(&catalog, List::Prompts, context))
}

fn arguments(prompt: &Value, glossary: &Glossary, context: &Context) -> Vec<String> {
    let label =
        |name, is_required| format!("{}{}", visible(name), if is_required { " *" } else { "" });
    let labels = prompt::arguments(prompt).map(|(name, is_required, _)| label(name, is_required));
    let columns = labels.map(|label| width(&label)).max().unwrap_or(0);
    let line = |(name, is_required, argument): (_, _, &Value)| match glossary
        .shown(&pointer::join("", name), argument["description"].as_str())
    {
        Some(shown) => {
            let text = context.paint().dim(visible(&shown.text));
            format!("· {}  {text}", pad(&label(name, is_required), columns))
        }
        None => format!("· {}", label(name, is_required)),
    };
    prompt::arguments(prompt).map(line).collect()
}
