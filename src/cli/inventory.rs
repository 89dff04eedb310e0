//! What `resources` and `prompts` share: getting a list, and printing its entries.

use std::sync::Arc;

use super::{Context, Failure, TargetArgs, connect, served};
use crate::base::text::{visible, visible_lines, wrap};
use crate::protocol::catalog::translation::{Subject, Translator};
use crate::protocol::catalog::{Catalog, List};
use crate::protocol::json::Parsed;
use crate::system::config::Source;

/// Only these lists, so that a server whose tools are broken still gives them.
pub async fn catalog(
    target: &TargetArgs,
    lists: &[List],
    context: &Context,
) -> Result<Catalog, Failure> {
    let is_stored = matches!(target.required_source(context)?, Source::File(_));
    if is_stored || context.common.record.is_some() {
        return served::catalog(target, served::Wanted::Everything, context).await;
    }
    let session = connect(target, context).await?;
    let mut catalog = Catalog {
        server: session.server(),
        ..Catalog::default()
    };
    for list in lists {
        let listing = match list {
            List::Resources => &mut catalog.resources,
            List::Templates => &mut catalog.templates,
            List::Prompts => &mut catalog.prompts,
            List::Tools => continue,
        };
        *listing = session.list(*list).await;
    }
    session.leave().await;
    Ok(served::masked(&catalog, context))
}

/// Each entry under its name or address, or whole where that is missing. Texts are in the operator's
/// language where the entry itself has them. `more` adds lines to one.
pub fn lines(
    entries: &[Arc<Parsed>],
    list: List,
    context: &Context,
    more: impl Fn(Subject, Translator) -> Vec<String>,
) -> Vec<String> {
    let paint = context.paint();
    let (listed, own) = Default::default();
    let translator = Translator::new(context.locale.language(), &listed, &own);
    let mut lines = Vec::new();
    for entry in entries {
        let subject = Subject::entry(list, entry);
        let Some(name) = subject.key() else {
            lines.push(paint.error(format!("  ✗ {}", visible(&entry.served().to_string()))));
            continue;
        };
        let title = translator.title(subject);
        let title = title
            .as_ref()
            .map(|it| it.text.as_str())
            .or(entry["name"].as_str())
            .filter(|title| *title != name);
        let remarks: Vec<_> = [title, entry["mimeType"].as_str()]
            .into_iter()
            .flatten()
            .map(visible)
            .collect();
        let mut line = format!("  {}", paint.strong(visible(name)));
        if !remarks.is_empty() {
            line += &paint.dim(format!("  {}", remarks.join(" · ")));
        }
        lines.push(line);
        if let Some(description) = translator.description(subject) {
            let description = visible_lines(description.text.trim());
            let rows = wrap(&description, context.width().saturating_sub(4));
            lines.extend(rows.into_iter().map(|row| format!("    {row}")));
        }
        lines.extend(
            more(subject, translator)
                .into_iter()
                .map(|line| format!("    {line}")),
        );
    }
    lines
}
