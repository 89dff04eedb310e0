//! `prompt`: gets a prompt's messages, or completes one of its arguments.

use serde_json::json;

use crate::base::i18n::Message;
use crate::cli::named_values::NamedValues;
use crate::cli::{CommandResult, Context, Format, TargetArgs, exchange};
use crate::msg;
use crate::protocol::catalog::{List, Listing, ListingEnd, prompt};
use crate::protocol::json::Parsed;
use crate::sources::session::Request;
use crate::system::config::toml_file::nearest;

#[derive(Debug, clap::Args)]
pub struct PromptArgs {
    #[arg(value_name = "name")]
    name: String,
    #[command(flatten)]
    values: NamedValues,
    #[arg(long, value_name = "answer", allow_hyphen_values = true)]
    answer: Vec<String>,
    #[command(flatten)]
    target: TargetArgs,
}

pub async fn run(args: PromptArgs, context: &Context) -> CommandResult {
    let format = context.format(&[Format::Text, Format::Json])?;
    let values = args.values.read()?;
    let reference = json!({"type": "ref/prompt", "name": args.name});
    let completion = args.values.completion(reference, &values);
    let request = completion.unwrap_or_else(|| Request::prompt(&args.name, values));
    exchange::with_session(
        &args.target,
        &[List::Prompts],
        &args.answer,
        context,
        async |session, events, catalog| {
            check(&args, &catalog.prompts)?;
            let outcome = exchange::send(session, events, request, &args.answer, context).await;
            exchange::print(outcome.answer, format, context)
        },
    )
    .await
}

/// Checks the prompt's name and arguments. If the list is incomplete, an unknown name is left for the server to judge.
fn check(args: &PromptArgs, prompts: &Listing<Parsed>) -> Result<(), Message> {
    if let Some(prompt) = prompts
        .entries
        .iter()
        .find(|prompt| prompt["name"] == args.name)
    {
        let declared = prompt::arguments(prompt).map(|(name, required, _)| (name, required));
        return args.values.check(&declared.collect::<Vec<_>>());
    }
    let names = prompts
        .entries
        .iter()
        .filter_map(|prompt| prompt["name"].as_str());
    match (&prompts.end, nearest(&args.name, names)) {
        (ListingEnd::Complete, Some(nearest)) => Err(msg!(
            "inventory-unknown-prompt",
            name = &args.name,
            nearest = nearest
        )),
        (ListingEnd::Complete | ListingEnd::NotAsked, None) => {
            Err(msg!("inventory-no-such-prompt", name = &args.name))
        }
        _ => Ok(()),
    }
}
