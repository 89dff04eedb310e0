//! A line of text being typed.

use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use unicode_segmentation::UnicodeSegmentation;

use super::TextBox;
use crate::text::{visible, width};
use crate::tui::Input;
use crate::tui::canvas::{Canvas, cells};

#[derive(Clone, Debug, Default)]
pub struct TextInput {
    editor: TextBox,
    /// Drawn as dots.
    pub masked: bool,
}

impl TextInput {
    pub fn new(text: &str) -> Self {
        Self {
            editor: TextBox::new(&one_line(text)),
            masked: false,
        }
    }

    pub fn text(&self) -> &str {
        self.editor.lines().first().map_or("", String::as_str)
    }

    /// Whether the text changed.
    pub fn input(&mut self, input: Input) -> bool {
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
