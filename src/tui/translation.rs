//! A server's texts on screen, in the operator's language, with a mark on what is not translated.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::State;
use super::widgets::spans;
use crate::base::i18n::Locale;
use crate::base::text::{fit, markdown, visible, visible_lines};
use crate::protocol::catalog::translation::{ShownText, Text, TextMember, TextOwner, Translator};

/// More than any pane shows of a title or of a field's description.
const LONGEST_NOTE: usize = 2_000;

impl State {
    pub fn translator<'a>(&'a self, locale: &'a Locale) -> Translator<'a> {
        Translator::new(
            locale.language(),
            &self.inspection.evidence.listed,
            &self.inspection.own_translations,
        )
    }

    /// `(not translated)`, where that is so.
    pub fn translation_mark(&self, shown: &ShownText, locale: &Locale) -> Option<Span<'static>> {
        let style = self.theme.unjudged.italic();
        shown
            .mark()
            .map(|mark| Span::styled(format!("({})", locale.say(&mark)), style))
    }

    /// A text and its mark on one line, made visible.
    pub fn marked(&self, text: &Text) -> Option<String> {
        let shown = self.translator(&self.locale).shown(text)?;
        let line = visible(&fit(&shown.text, LONGEST_NOTE)).into_owned();
        Some(match self.translation_mark(&shown, &self.locale) {
            Some(mark) => format!("{line} {}", mark.content),
            None => line,
        })
    }

    pub fn title_of(&self, subject: TextOwner) -> Option<String> {
        self.marked(&subject.text(TextMember::Title))
    }

    /// A short text wrapped after `indent` columns, and then its mark.
    pub fn noted(
        &self,
        shown: &ShownText,
        locale: &Locale,
        style: Style,
        indent: usize,
        columns: usize,
    ) -> Vec<Line<'static>> {
        let margin = || Span::raw(" ".repeat(indent));
        let text = fit(shown.text.trim(), LONGEST_NOTE);
        let mut lines = spans::hanging(vec![margin()], &visible_lines(&text), style, columns);
        if let Some(mark) = self.translation_mark(shown, locale) {
            match lines
                .last_mut()
                .filter(|it| it.width() + mark.width() < columns)
            {
                Some(last) => last.extend([" ".into(), mark]),
                None => lines.push(Line::from(vec![margin(), mark])),
            }
        }
        lines
    }

    /// The first `longest` bytes of a text in Markdown, and then where it comes from.
    pub fn prose(
        &self,
        shown: &ShownText,
        locale: &Locale,
        longest: usize,
        columns: usize,
    ) -> Vec<Line<'static>> {
        let laid_out = markdown::layout(
            &shown.text[..shown.text.floor_char_boundary(longest)],
            columns,
        );
        let lines = laid_out
            .iter()
            .map(|it| spans::markdown_line(it, &self.theme));
        let remark = shown
            .remark()
            .map(|remark| spans::paragraph(&locale.say(&remark), self.theme.dim.italic(), columns));
        lines.chain(remark.into_iter().flatten()).collect()
    }
}
