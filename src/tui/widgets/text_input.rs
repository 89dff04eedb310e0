//! A line of text being typed.

use crossterm::event::{KeyCode, KeyModifiers};
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use unicode_segmentation::UnicodeSegmentation;

use super::TextBox;
use crate::base::text::{visible, width};
use crate::tui::Input;
use crate::tui::widgets::canvas::{Canvas, cells};

#[derive(Clone, Debug, Default)]
pub struct TextInput {
    editor: TextBox,
    /// Whether the text is drawn as dots.
    pub masked: bool,
    /// The text is ours, so typing replaces it. Any other edit or move makes it the operator's.
    is_suggestion: bool,
}

impl TextInput {
    pub fn new(text: &str) -> Self {
        Self {
            editor: TextBox::new(&one_line(text)),
            masked: false,
            is_suggestion: false,
        }
    }

    pub fn suggesting(text: &str) -> Self {
        Self {
            is_suggestion: true,
            ..Self::new(text)
        }
    }

    pub fn text(&self) -> &str {
        self.editor.lines().first().map_or("", String::as_str)
    }

    /// Takes a key or a paste, and tells whether the text changed.
    pub fn input(&mut self, input: Input) -> bool {
        let is_typing = match &input {
            Input::Paste(_) => true,
            Input::Key(key) => {
                matches!(key.code, KeyCode::Char(_)) && key.modifiers == KeyModifiers::NONE
            }
        };
        if std::mem::take(&mut self.is_suggestion) && is_typing {
            self.editor = TextBox::default();
        }
        self.editor.input(match input {
            Input::Paste(text) => Input::Paste(one_line(&text)),
            key @ Input::Key(_) => key,
        })
    }

    fn shown(&self, text: &str) -> String {
        if self.masked {
            "•".repeat(text.graphemes(true).count())
        } else {
            visible(text).into_owned()
        }
    }
}

fn one_line(text: &str) -> String {
    text.lines().collect::<Vec<_>>().join(" ")
}

impl Canvas<'_> {
    /// The text, scrolled to keep the cursor in sight, or `placeholder` while there is none.
    pub fn text_input(&mut self, area: Rect, input: &TextInput, placeholder: &str, focused: bool) {
        let (before, after) = input.editor.around_cursor();
        let before = input.shown(before);
        let mut room = usize::from(area.width.saturating_sub(1));
        let overflow = before.grapheme_indices(true).rfind(|(_, grapheme)| {
            let rest = room.checked_sub(width(grapheme));
            room = rest.unwrap_or(0);
            rest.is_none()
        });
        let before = &before[overflow.map_or(0, |(offset, grapheme)| offset + grapheme.len())..];
        if input.text().is_empty() {
            self.line(area, Line::styled(placeholder, self.theme.dim));
        } else {
            let style = match input.is_suggestion && focused {
                true => self.theme.text.reversed(),
                false => self.theme.text,
            };
            let text = format!("{before}{}", input.shown(after));
            self.line(area, Line::from(Span::styled(text, style)));
        }
        if focused && !area.is_empty() {
            self.cursor = Some(Position::new(area.x + cells(width(before)), area.y));
        }
    }
}
