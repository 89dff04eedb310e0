//! What `resources` and `prompts` share: printing a list's entries.

use std::sync::Arc;

use super::Context;
use crate::base::text::{visible, visible_lines, wrap};
use crate::protocol::catalog::List;
use crate::protocol::catalog::translation::{TextOwner, Translator};
use crate::protocol::json::Parsed;

/// Lists each entry under its name or address, or whole if it has none. Texts are in the operator's
/// language where the entry has them. `more` gives further lines for an entry.
pub fn lines(
    entries: &[Arc<Parsed>],
    list: List,
    context: &Context,
    more: impl Fn(TextOwner, Translator) -> Vec<String>,
) -> Vec<String> {
    let paint = context.paint();
    let (listed, own) = Default::default();
    let translator = Translator::new(context.locale.language(), &listed, &own);
    let mut lines = Vec::new();
    for entry in entries {
        let subject = TextOwner::entry(list, entry);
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
