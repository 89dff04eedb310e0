//! Hints and declarations: in a line at the top of the page, and in full at its end.

use ratatui::text::Span;
use serde_json::Value;

use super::ToolPageWriter;
use super::marks::is_within;
use crate::base::text::{fit, pad, visible, width};
use crate::protocol::catalog::Hint;
use crate::protocol::catalog::declarations::SideEffect;
use crate::t;
use crate::tui::screens::tools::order::{ToolFilter, effect_of};
use crate::tui::widgets::spans;

/// The members of a definition that have a place of their own on the page.
const SHOWN_ELSEWHERE: [&str; 5] = [
    "name",
    "title",
    "description",
    "inputSchema",
    "outputSchema",
];
const NESTS: [&str; 2] = ["annotations", "_meta"];
const MOST_ROWS: usize = 60;
const LONGEST_VALUE: usize = 200;

impl ToolPageWriter<'_> {
    pub(super) fn write_summary(&mut self) {
        let (theme, locale, tool) = (&self.state.theme, self.locale, self.tool);
        let declarations = self.state.inspection.evidence.declarations(tool);
        let mut words = Vec::new();
        if let Some(effect) = effect_of(self.state, tool) {
            let style = if matches!(effect, SideEffect::Writes | SideEffect::External) {
                theme.warning
            } else {
                theme.accent
            };
            words.extend(
                ToolFilter::SideEffect(effect)
                    .label()
                    .map(|label| Span::styled(locale.say(&label), style)),
            );
        }
        if tool.says_it_is_destructive() {
            words.push(Span::styled(t!(locale, "toolbox-destructive"), theme.error));
        }
        if tool.hint(Hint::Idempotent) == Some(true) {
            words.push(Span::styled(t!(locale, "toolbox-idempotent"), theme.dim));
        }
        if tool.hint(Hint::OpenWorld) == Some(true) {
            words.push(Span::styled(t!(locale, "toolbox-open-world"), theme.dim));
        }
        words.extend(
            declarations
                .verb()
                .map(|verb| Span::styled(verb.word(), theme.code)),
        );
        let tiers = [
            declarations.read_authority(),
            declarations.write_authority(),
        ];
        if tiers.iter().any(Option::is_some) {
            let [read, write] =
                tiers.map(|tier| visible(tier.and_then(|tier| tier.text()).unwrap_or("?")));
            words.push(Span::styled(format!("{read} / {write}"), theme.dim));
        }
        self.page.lines.extend(spans::flow(
            words,
            &Span::styled(" · ", theme.dim),
            self.columns,
        ));
    }

    pub(super) fn write_declared(&mut self) {
        let theme = &self.state.theme;
        let mut rows = Vec::new();
        for (key, value) in self.tool.definition().as_object().into_iter().flatten() {
            match value.as_object() {
                Some(nest) if NESTS.contains(&key.as_str()) => rows.extend(nest),
                _ if SHOWN_ELSEWHERE.contains(&key.as_str()) => {}
                _ => rows.push((key, value)),
            }
        }
        self.heading(t!(self.locale, "toolbox-declared"), String::new());
        if rows.is_empty() {
            self.remark(&t!(self.locale, "toolbox-nothing-declared"));
        }
        let longest = rows.iter().map(|(key, _)| width(key)).max().unwrap_or(0);
        let key_columns = longest.min(self.columns * 3 / 5);
        for (key, value) in rows.iter().take(MOST_ROWS) {
            let (text, style) = match value {
                Value::String(text) => (format!("\"{text}\""), theme.json_string),
                Value::Number(number) => (number.to_string(), theme.json_number),
                Value::Bool(_) | Value::Null => (value.to_string(), theme.json_literal),
                Value::Array(_) | Value::Object(_) => (value.to_string(), theme.text),
            };
            let lead = vec![Span::styled(
                format!(" {}  ", pad(&visible(key), key_columns)),
                theme.dim,
            )];
            // A translation is shown whole in its own language, so a line of it is enough here.
            let room = if key.contains("description") || key.contains('@') {
                self.columns.saturating_sub(key_columns + 3)
            } else {
                LONGEST_VALUE
            };
            self.page.lines.extend(spans::hanging(
                lead,
                &fit(&visible(&text), room),
                style,
                self.columns,
            ));
        }
        if rows.len() > MOST_ROWS {
            self.remark(&t!(
                self.locale,
                "toolbox-more",
                key = self.state.key_for("tools-definition")
            ));
        }
        self.mark(0, |found| {
            is_within(found, "/annotations") || is_within(found, "/_meta")
        });
    }
}
