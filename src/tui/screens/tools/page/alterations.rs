//! `╰─ − maximum is removed`: what the chosen client does, under the text or the field concerned.

use ratatui::text::Span;

use super::ToolPageWriter;
use crate::judge::counted_view::{ServedItem, title};
use crate::judge::views::{Alteration, Fate};
use crate::report::seen;
use crate::t;
use crate::tui::widgets::{fate, spans};

/// The most changes that are marked in one place. The difference view has them all.
const MOST_CHANGES: usize = 8;

impl ToolPageWriter<'_> {
    /// Names the client, and says what becomes of the tool and of its name.
    pub(super) fn write_fate(&mut self, index: usize) {
        let Some(counted) = self.seen else { return };
        let (theme, client) = (&self.state.theme, title(counted.client()));
        let passage = counted.passage(ServedItem::Tool(index));
        let sentence = match passage.fate {
            Fate::Intact => t!(self.locale, "seen-tool-intact", client = client),
            Fate::Altered => t!(self.locale, "seen-tool-altered", client = client),
            Fate::Dropped => t!(self.locale, "seen-tool-dropped", client = client),
        };
        let mark = fate::mark(passage.fate, counted.client(), theme);
        let (style, lead) = (mark.style.bold(), vec![mark, " ".into()]);
        self.page
            .lines
            .extend(spans::hanging(lead, &sentence, style, self.columns));
        // A dropped tool has all its changes marked here at the top, so that the cause is seen at once.
        let is_dropped = passage.fate == Fate::Dropped;
        self.mark_changes(0, true, |change| {
            let is_placed =
                ["/description", "/inputSchema"].map(|it| change.pointer.starts_with(it));
            is_dropped || is_placed == [false; 2]
        });
    }

    /// Marks the changes that `belongs` picks among those left, starting at column `indent`.
    /// Under their own field, they need not name it.
    pub(super) fn mark_changes(
        &mut self,
        indent: usize,
        names_field: bool,
        belongs: impl Fn(&Alteration) -> bool,
    ) {
        let (theme, locale) = (&self.state.theme, self.locale);
        let picked: Vec<_> = self.changes.extract_if(.., |it| belongs(it)).collect();
        let shown = picked.iter().take(MOST_CHANGES).map(|change| {
            let text = match names_field {
                true => locale.say(&seen::located(change)),
                false => locale.say(&change.message),
            };
            let symbol = seen::change_symbol(change.kind);
            (
                format!("{symbol} {text}"),
                fate::change_style(change, theme),
            )
        });
        let more = picked.len().saturating_sub(MOST_CHANGES);
        let more = (more > 0).then(|| {
            let key = self.state.key_for("tools-difference");
            (
                t!(locale, "seen-more-by-key", count = more, key = key),
                theme.dim,
            )
        });
        let marks: Vec<_> = shown.chain(more).collect();
        for (position, (text, style)) in marks.iter().enumerate() {
            let text = Span::styled(text.as_str(), *style);
            self.write_branch(&text, indent, position + 1 == marks.len());
        }
    }
}
