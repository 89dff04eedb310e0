//! `translate`: the Fluent file in which the operator translates a server's texts.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use unic_langid::LanguageIdentifier;

use crate::base::i18n::{FluentFiles, Message};
use crate::cli::{CommandFailure, CommandResult, Context, Exit, Format, TargetArgs, served};
use crate::inspection::{InspectionPlan, Translations};
use crate::judge::rules::Evidence;
use crate::protocol::catalog::translation::skeleton::{Skeleton, TranslationProgress};
use crate::protocol::catalog::translation::{ListedTranslations, SubjectKind};
use crate::protocol::catalog::{Catalog, List, ServerIdentity};
use crate::system::languages;
use crate::system::storage::{self, Access};
use crate::{msg, t};

const DEFAULT_FOLDER: &str = "translations";
/// The language that the standard asks for beside English.
const DEFAULT_LANGUAGE: &str = "fr";
const MOST_IDS_SHOWN: usize = 10;

#[derive(Debug, clap::Args)]
pub struct TranslateArgs {
    #[arg(long, value_name = "language")]
    to: Option<String>,
    #[arg(long, value_name = "folder")]
    descriptions: Option<PathBuf>,
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    target: TargetArgs,
}

#[derive(Serialize)]
struct TranslateOutput<'a> {
    format: u32,
    server: ServerIdentity,
    language: &'a str,
    file: &'a Path,
    #[serde(flatten)]
    progress: &'a TranslationProgress,
}

pub async fn run(args: TranslateArgs, context: &Context) -> CommandResult {
    let format = context.format(&[Format::Text, Format::Json])?;
    let before_start = files(&args, context)?;
    let (catalog, listed) = list(&args.target, before_start.language(), context).await?;
    // A server may take many seconds to start, and what a translator saved meanwhile must be kept.
    let files = files(&args, context)?;
    for list in List::ALL.into_iter().filter(|it| !catalog.is_whole(*it)) {
        let exit = served::shortfall(&catalog, list, context);
        if exit == Exit::Unreachable {
            return Err(CommandFailure::new(exit, msg!("translate-not-listed")));
        }
    }
    let locale = context
        .locales
        .find(files.language())
        .unwrap_or(&context.locale);
    let skeleton = Skeleton {
        catalog: &catalog,
        listed: &listed,
        header: &t!(locale, "translate-header"),
        mask: &|text| context.wire.masker().text(text).into_owned(),
    };
    let (texts, progress) = skeleton.update(&files);
    for ((path, before), after) in files.files.iter().zip(&texts) {
        if !args.check && before != after {
            storage::write_atomically(path, after.as_bytes(), Access::Shared)?;
        }
    }

    // `--output` names the Fluent file, so the report about that file goes to stdout.
    let mut context = context.clone();
    context.common.output = None;
    let file = files.files.last().map_or(Path::new(""), |(path, _)| path);
    match format {
        Format::Json => context.emit_json(&TranslateOutput {
            format: 1,
            server: catalog.server.identity(),
            language: files.language(),
            file,
            progress: &progress,
        })?,
        _ => context.emit(&summary(&progress, file, &args, &context))?,
    }
    let is_done = [&progress.missing, &progress.changed, &progress.broken]
        .iter()
        .all(|it| it.is_empty());
    Ok(if args.check && !is_done {
        Exit::FellShort
    } else {
        Exit::Done
    })
}

/// The language's existing Fluent files, or else a new one.
fn files(args: &TranslateArgs, context: &Context) -> Result<FluentFiles, Message> {
    let output = context.common.output.as_deref();
    if let Some(path) = output.filter(|it| it.extension().is_none_or(|it| it != "ftl")) {
        return Err(msg!("translate-bad-output", path = path));
    }
    let tag = language(args, context)?;
    let existing = match output {
        Some(path) if path.exists() => Some(languages::read(tag.clone(), vec![path.into()])?),
        Some(_) => None,
        None => {
            let found = languages::found_in(folder(args, context))?;
            found.into_iter().find(|it| it.tag.language == tag.language)
        }
    };
    let path = output.map_or_else(
        || folder(args, context).join(format!("{tag}.ftl")),
        Path::to_owned,
    );
    Ok(existing.unwrap_or(FluentFiles {
        tag,
        files: vec![(path, String::new())],
    }))
}

fn folder<'a>(args: &'a TranslateArgs, context: &'a Context) -> &'a Path {
    let named = args
        .descriptions
        .as_ref()
        .or(context.settings.descriptions.as_ref());
    named.map_or(Path::new(DEFAULT_FOLDER), PathBuf::as_path)
}

/// `--to`, else the name of `--output`, else the operator's language unless that is English.
fn language(args: &TranslateArgs, context: &Context) -> Result<LanguageIdentifier, Message> {
    // The grammar of tags also admits longer words, such as "french".
    let parse = |tag: &str| {
        let parsed = tag.parse::<LanguageIdentifier>().ok();
        parsed.filter(|it| it.language.as_str().len() <= 3 && !it.language.is_empty())
    };
    let stem = context
        .common
        .output
        .as_ref()
        .and_then(|it| it.file_stem()?.to_str());
    let spoken = Some(context.locale.language()).filter(|it| *it != "en");
    let implied = stem.filter(|it| parse(it).is_some()).or(spoken);
    let tag = args.to.as_deref().or(implied).unwrap_or(DEFAULT_LANGUAGE);
    parse(tag).ok_or_else(|| msg!("translate-bad-language", tag = tag))
}

async fn list(
    target: &TargetArgs,
    language: &str,
    context: &Context,
) -> Result<(Catalog, ListedTranslations), CommandFailure> {
    let plan = InspectionPlan {
        translations: Translations::AtOnce {
            languages: vec![language.to_owned()],
            kinds: SubjectKind::SERVED.to_vec(),
        },
        ..InspectionPlan::listing_everything()
    };
    let Evidence {
        catalog, listed, ..
    } = served::inspect(target, plan, context).await?.evidence;
    Ok((Arc::unwrap_or_clone(catalog), Arc::unwrap_or_clone(listed)))
}

fn summary(
    progress: &TranslationProgress,
    file: &Path,
    args: &TranslateArgs,
    context: &Context,
) -> String {
    let (locale, paint) = (&context.locale, context.paint());
    let TranslationProgress {
        served,
        translated,
        missing,
        changed,
        removed,
        broken,
    } = progress;
    let total = served + translated + missing.len() + changed.len() + broken.len();
    let mut lines = vec![paint.strong(t!(locale, "translate-total", path = file, count = total))];
    let unnamed: &[String] = &[];
    let rows = [
        (
            "✓",
            *served,
            msg!("translate-served", count = *served),
            unnamed,
        ),
        (
            "✓",
            *translated,
            msg!("translate-translated", count = *translated),
            unnamed,
        ),
        (
            "·",
            missing.len(),
            msg!("translate-missing", count = missing.len()),
            if args.check { missing } else { unnamed },
        ),
        (
            "▲",
            changed.len(),
            msg!("translate-changed", count = changed.len()),
            changed,
        ),
        (
            "▲",
            removed.len(),
            msg!("translate-removed", count = removed.len()),
            removed,
        ),
        (
            "✗",
            broken.len(),
            msg!("translate-broken", count = broken.len()),
            broken,
        ),
    ];
    for (symbol, _, message, ids) in rows.into_iter().filter(|row| row.1 > 0) {
        lines.push(format!("  {symbol} {}", locale.say(&message)));
        let more = ids.len().saturating_sub(MOST_IDS_SHOWN);
        let more = (more > 0).then(|| t!(locale, "report-more", count = more));
        let shown = ids.iter().take(MOST_IDS_SHOWN).cloned().chain(more);
        lines.extend(shown.map(|id| paint.dim(format!("      {id}"))));
    }
    let folder = folder(args, context);
    let is_set = context.settings.descriptions.as_deref() == Some(folder);
    if !args.check && !is_set && file.starts_with(folder) {
        lines.push(t!(locale, "translate-next", folder = folder));
    }
    lines.join("\n")
}
