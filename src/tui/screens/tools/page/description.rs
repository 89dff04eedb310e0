//! The description, in the operator's language where there is one, as Markdown.

use std::ops::Range;

use ratatui::text::{Line, Span};

use super::ToolPageWriter;
use super::marks::pointer_of;
use crate::base::text::markdown;
use crate::judge::rules::PlacedFinding;
use crate::protocol::catalog::translation::{ShownText, TextOrigin, TextOwner};
use crate::t;
use crate::tui::widgets::{spans, verdict};

const PLAIN: &str = "/description";
/// Laying out more would keep a key waiting. The raw definition has the rest.
const LONGEST_LAID_OUT: usize = 64 << 10;

impl ToolPageWriter<'_> {
    pub(super) fn write_description(&mut self) {
        let description = self
            .state
            .translator(self.locale)
            .description(TextOwner::tool(self.tool));
        self.gap();
        match description {
            Some(description) => self.write_prose(&description),
            None => self.remark(&t!(self.locale, "toolbox-no-description")),
        }
        self.mark_changes(0, false, |change| change.pointer == PLAIN);
        let is_a_description = |pointer: &str| {
            pointer
                .rsplit('/')
                .next()
                .is_some_and(|key| key.contains("description"))
        };
        self.mark(0, |found| {
            pointer_of(found).is_some_and(|at| is_a_description(at) && !at.contains("Schema/"))
        });
    }

    fn write_prose(&mut self, description: &ShownText) {
        let theme = &self.state.theme;
        let text = &description.text[..description.text.floor_char_boundary(LONGEST_LAID_OUT)];
        for line in markdown::layout(text, self.columns) {
            self.page.lines.push(spans::markdown_line(&line, theme));
            let columns =
                |found: &PlacedFinding| line.columns_of(&range_in(found, &description.origin)?);
            let here: Vec<_> = self
                .findings
                .extract_if(.., |found| columns(found).is_some())
                .collect();
            for (found, columns) in here
                .iter()
                .filter_map(|found| Some((found, columns(found)?)))
            {
                let underline = " ".repeat(columns.start) + &"^".repeat(columns.len().max(1));
                self.page.lines.push(Line::from(Span::styled(
                    underline,
                    verdict::level_style(found.level, theme),
                )));
                self.write_mark(found, columns.start, true);
            }
        }
        if text.len() < description.text.len() {
            self.remark(&t!(
                self.locale,
                "toolbox-more",
                key = self.state.key_for("tools-definition")
            ));
        }
        if let Some(remark) = description.remark() {
            self.remark(&self.locale.say(&remark));
        }
    }
}

/// The offending bytes, where they are in the text on show.
fn range_in(found: &PlacedFinding, origin: &TextOrigin) -> Option<Range<usize>> {
    let (pointer, range) = (pointer_of(found)?, found.range.clone()?);
    match origin {
        TextOrigin::Plain | TextOrigin::Untranslated if pointer == PLAIN => Some(range),
        TextOrigin::Key(key) if pointer == key => Some(range),
        TextOrigin::Half(half) if pointer == PLAIN && half.contains(&range.start) => {
            Some(range.start - half.start..range.end - half.start)
        }
        _ => None,
    }
}
