//! A line of text being typed.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use tui_textarea::{CursorMove, TextArea};
use unicode_segmentation::UnicodeSegmentation;

use crate::text::{visible, width};
use crate::tui::Input;
use crate::tui::canvas::{Canvas, cells};

#[derive(Clone, Debug, Default)]
pub struct TextInput {
    editor: TextArea<'static>,
    /// Drawn as dots.
    pub masked: bool,
}

impl TextInput {
    pub fn new(text: &str) -> Self {
        let mut editor = TextArea::new(vec![one_line(text)]);
        editor.move_cursor(CursorMove::End);
        Self {
            editor,
            masked: false,
        }
    }

    pub fn text(&self) -> &str {
        self.editor.lines().first().map_or("", String::as_str)
    }

    /// Whether the text changed.
    pub fn input(&mut self, input: Input) -> bool {
        let key = match input {
            Input::Paste(text) => return self.editor.insert_str(one_line(&text)),
            Input::Key(key) => key,
        };
        match (key.code, key.modifiers) {
            (KeyCode::Enter | KeyCode::Tab, _) | (KeyCode::Char('m'), KeyModifiers::CONTROL) => {
                false
            }
            // The editor would take an accent off its letter, or a member off an emoji family.
            (KeyCode::Backspace, KeyModifiers::NONE) => {
                let last = self.around_cursor().0.graphemes(true).next_back();
                let letters = last.map_or(0, |grapheme| grapheme.chars().count());
                (0..letters).filter(|_| self.editor.delete_char()).count() > 0
            }
            _ => self.editor.input(KeyEvent::from(key)),
        }
    }

    fn around_cursor(&self) -> (&str, &str) {
        let text = self.text();
        let offset = text.char_indices().nth(self.editor.cursor().1);
        text.split_at(offset.map_or(text.len(), |(offset, _)| offset))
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
        let (before, after) = input.around_cursor();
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
            self.line(
                area,
                Line::styled(format!("{before}{}", input.shown(after)), self.theme.text),
            );
        }
        if focused && !area.is_empty() {
            self.cursor = Some(Position::new(area.x + cells(width(before)), area.y));
        }
    }
}
