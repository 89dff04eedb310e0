//! `diff`: what changed since a snapshot.

mod markdown;
mod setup;
mod text;

use std::path::PathBuf;

use serde::Serialize;

use crate::base::i18n::{Locale, Message};
use crate::cli::served::{self, Wanted};
use crate::cli::setup::SetupArgs;
use crate::cli::{CommandResult, Context, Exit, Format, TargetArgs};
use crate::judge::cost::{CostCache, CostComparison, Movement, Tokenizer};
use crate::judge::diff::{Change, ChangeKind, ChangeSubject};
use crate::msg;
use crate::protocol::catalog::{Catalog, List};

#[derive(Debug, clap::Args)]
pub struct DiffArgs {
    #[arg(value_name = "old")]
    old: PathBuf,
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    target: TargetArgs,
}

#[derive(Serialize)]
struct DiffOutput<'a> {
    format: u32,
    tokenizer: Tokenizer,
    tokens: Movement,
    changes: Vec<ChangeEntry<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unfinished: Vec<&'static str>,
}

#[derive(Serialize)]
struct ChangeEntry<'a> {
    subject: &'static str,
    name: Option<&'a str>,
    tool: Option<&'a str>,
    pointer: &'a str,
    change: ChangeKind,
    breaking: bool,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<&'a str>,
}

impl<'a> ChangeEntry<'a> {
    fn of(change: &'a Change, locale: &Locale) -> Self {
        Self {
            subject: match change.subject {
                ChangeSubject::Server => "server",
                ChangeSubject::Tool(_) => "tool",
                ChangeSubject::Resource(_) => "resource",
                ChangeSubject::Template(_) => "template",
                ChangeSubject::Prompt(_) => "prompt",
            },
            name: change.subject.name(),
            tool: change.tool(),
            pointer: &change.pointer,
            change: change.kind,
            breaking: change.breaking,
            message: locale.say(&change.message()),
            before: change.rewording.as_ref().map(|it| it.before.as_str()),
            after: change.rewording.as_ref().map(|it| it.after.as_str()),
        }
    }
}

pub async fn run(args: DiffArgs, context: &Context) -> CommandResult {
    let format = context.format(&[Format::Text, Format::Json, Format::Markdown])?;
    if args.setup.all {
        return setup::run(&args, format, context).await;
    }
    let old = served::stored(&args.old, context)?;
    let new = served::catalog(&args.target, Wanted::Everything, context).await?;
    let old = context.wire.masker().catalog(&old);
    let comparison = compare(&old, &new, context);
    let title = title(&old, &new);
    match format {
        Format::Text => context.emit(&text::page(&title, &comparison, context)),
        Format::Markdown => context.emit(&markdown::page(&title, &comparison, context)),
        _ => context.emit_json(&DiffOutput::of(&comparison, context)),
    }?;
    Ok(exit(&comparison, &new, context))
}

fn compare(old: &Catalog, new: &Catalog, context: &Context) -> CostComparison {
    let (tokenizer, mut cache) = (context.settings.tokenizer, CostCache::default());
    let (old_costs, new_costs) = (cache.costs(old, tokenizer), cache.costs(new, tokenizer));
    CostComparison::between(old, &old_costs, new, &new_costs)
}

impl<'a> DiffOutput<'a> {
    fn of(CostComparison { diff, total, .. }: &'a CostComparison, context: &Context) -> Self {
        Self {
            format: 1,
            tokenizer: context.settings.tokenizer,
            tokens: *total,
            changes: diff
                .changes
                .iter()
                .map(|it| ChangeEntry::of(it, &context.locale))
                .collect(),
            unfinished: diff.unfinished.iter().map(|list| list.method()).collect(),
        }
    }
}

fn exit(CostComparison { diff, .. }: &CostComparison, new: &Catalog, context: &Context) -> Exit {
    match served::shortfall(new, List::Tools, context) {
        _ if diff.breaking().next().is_some() => Exit::FellShort,
        Exit::Done if !diff.unfinished.is_empty() => Exit::Unjudged,
        exit => exit,
    }
}

fn title(old: &Catalog, new: &Catalog) -> Message {
    let (before, after) = (old.server.title(), new.server.title());
    if before == after {
        return after;
    }
    msg!("diff-title", before = before, after = after)
}
