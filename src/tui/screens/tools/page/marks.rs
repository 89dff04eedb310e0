//! `╰─ ✗ C-4  accepts anything`, under the text or the field concerned.

use ratatui::text::Span;

use super::ToolPageWriter;
use crate::judge::rules::PlacedFinding;
use crate::protocol::schema::pointer;
use crate::t;
use crate::tui::widgets::{spans, verdict};

/// A finding's pointer into the tool's definition. `None` if the finding points into a frame or a file instead.
pub fn pointer_of(found: &PlacedFinding) -> Option<&str> {
    found
        .pointer
        .as_deref()
        .filter(|_| found.frame.is_none() && found.file.is_none())
}

pub fn is_within(found: &PlacedFinding, ancestor: &str) -> bool {
    pointer_of(found).is_some_and(|place| pointer::is_within(place, ancestor))
}

impl ToolPageWriter<'_> {
    /// Marks the findings that `belongs` picks among those left, starting at column `indent`.
    pub(super) fn mark(&mut self, indent: usize, belongs: impl Fn(&PlacedFinding) -> bool) {
        let picked: Vec<_> = self
            .findings
            .extract_if(.., |found| belongs(found))
            .collect();
        for (position, found) in picked.iter().enumerate() {
            self.write_mark(found, indent, position + 1 == picked.len());
        }
    }

    pub(super) fn write_mark(&mut self, found: &PlacedFinding, indent: usize, is_last: bool) {
        let theme = &self.state.theme;
        let (style, text) = match found.waiver {
            Some(_) => (
                theme.dim,
                t!(self.locale, "toolbox-waived", finding = found.statement()),
            ),
            None => (
                verdict::level_style(found.level, theme),
                self.locale.say(&found.statement()),
            ),
        };
        if let Some(pointer) = pointer_of(found) {
            self.page
                .marks
                .push((pointer.to_owned(), self.page.lines.len()));
        }
        let text = format!("{} {}  {text}", found.level.symbol(), found.rule.id);
        self.write_branch(&Span::styled(text, style), indent, is_last);
    }

    /// Writes a text with a branch (`╰─`) that ties it to the line above.
    pub(super) fn write_branch(&mut self, text: &Span, indent: usize, is_last: bool) {
        let theme = &self.state.theme;
        let margin = " ".repeat(indent.min(self.columns / 3));
        let lead = Span::styled(
            format!("{margin}{}", if is_last { "╰─ " } else { "├─ " }),
            theme.dim,
        );
        let mut lines = spans::hanging(vec![lead], &text.content, text.style, self.columns);
        for line in lines.iter_mut().skip(1).filter(|_| !is_last) {
            line.spans[0] = Span::styled(format!("{margin}│  "), theme.dim);
        }
        self.page.lines.extend(lines);
    }
}
