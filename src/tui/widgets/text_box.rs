//! Text being typed, on any number of lines.

use std::cell::Cell;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use tui_textarea::{CursorMove, TextArea};
use unicode_segmentation::UnicodeSegmentation;

use crate::base::text::{visible, width};
use crate::tui::Input;
use crate::tui::widgets::canvas::{Canvas, cells};

#[derive(Clone, Debug, Default)]
pub struct TextBox {
    editor: TextArea<'static>,
    /// The first line in sight when it was last drawn.
    top: Cell<usize>,
}

/// The part of a text that is in sight, wrapped.
pub struct Window {
    rows: Vec<Line<'static>>,
    /// The cursor's column and row.
    cursor: (usize, usize),
}

impl TextBox {
    /// Makes a box that holds `text`, with the cursor at the end.
    pub fn new(text: &str) -> Self {
        let mut editor = TextArea::new(text.split('\n').map(str::to_owned).collect());
        editor.set_max_histories(0);
        editor.move_cursor(CursorMove::Bottom);
        editor.move_cursor(CursorMove::End);
        Self {
            editor,
            top: Cell::new(0),
        }
    }

    pub fn lines(&self) -> &[String] {
        self.editor.lines()
    }

    pub fn text(&self) -> String {
        self.lines().join("\n")
    }

    pub fn is_empty(&self) -> bool {
        self.editor.is_empty()
    }

    pub fn is_at_end(&self) -> bool {
        self.editor.cursor().0 + 1 >= self.lines().len() && self.around_cursor().1.is_empty()
    }

    /// Breaks the line, and gives the new one the same indentation if `indents`.
    pub fn break_line(&mut self, indents: bool) {
        let spaces = self
            .around_cursor()
            .0
            .chars()
            .take_while(|it| indents && *it == ' ');
        let indentation: String = spaces.collect();
        self.editor.insert_newline();
        self.editor.insert_str(indentation);
    }

    /// Moves the cursor one line up or down. Gives false if there is no line that way.
    pub fn step(&mut self, upward: bool) -> bool {
        let before = self.editor.cursor().0;
        self.editor.move_cursor(if upward {
            CursorMove::Up
        } else {
            CursorMove::Down
        });
        self.editor.cursor().0 != before
    }

    /// Takes a key or a paste, and tells whether the text changed. Enter and Tab are left to the box's owner.
    pub fn input(&mut self, input: Input) -> bool {
        let key = match input {
            Input::Paste(text) => return self.editor.insert_str(text),
            Input::Key(key) => key,
        };
        let letters = |grapheme: Option<&str>| grapheme.map_or(1, |it| it.chars().count());
        let (before, after) = self.around_cursor();
        // Count whole graphemes, since the editor would take an accent off its letter, or a member off an emoji family.
        let (behind, ahead) = (
            letters(before.graphemes(true).next_back()),
            letters(after.graphemes(true).next()),
        );
        let (code, times) = match (key.code, key.modifiers) {
            (KeyCode::Char('u'), KeyModifiers::CONTROL) if !before.is_empty() => {
                return self.editor.delete_line_by_head();
            }
            (KeyCode::Char('h'), KeyModifiers::CONTROL) => (KeyCode::Backspace, behind),
            (code @ (KeyCode::Backspace | KeyCode::Left), KeyModifiers::NONE) => (code, behind),
            (code @ (KeyCode::Delete | KeyCode::Right), KeyModifiers::NONE) => (code, ahead),
            (
                KeyCode::Char('a' | 'e' | 'k' | 'w') | KeyCode::Left | KeyCode::Right,
                KeyModifiers::CONTROL,
            )
            | (KeyCode::Char('b' | 'f' | 'd') | KeyCode::Backspace, KeyModifiers::ALT)
            | (KeyCode::Char(_) | KeyCode::Home | KeyCode::End, KeyModifiers::NONE) => {
                return self.editor.input(KeyEvent::from(key));
            }
            _ => return false,
        };
        (0..times)
            .filter(|_| self.editor.input(KeyEvent::from(code)))
            .count()
            > 0
    }

    /// The cursor's line, split at the cursor.
    pub fn around_cursor(&self) -> (&str, &str) {
        let cursor = self.editor.cursor();
        let line = self.lines().get(cursor.0).map_or("", String::as_str);
        let offset = line.char_indices().nth(cursor.1);
        line.split_at(offset.map_or(line.len(), |(offset, _)| offset))
    }

    /// At most `height` rows, the cursor's among them.
    pub fn window(&self, columns: usize, height: usize, masked: bool) -> Window {
        let (columns, height) = (columns.max(1), height.max(1));
        let current = self.editor.cursor().0;
        let last_top = self.lines().len().saturating_sub(height);
        let top = self
            .top
            .get()
            .min(last_top)
            .clamp((current + 1).saturating_sub(height), current);
        self.top.set(top);
        let mut wrapper = Wrapper {
            rows: Vec::new(),
            used: 0,
            columns,
            masked,
        };
        // However long a line is, no more of it than this can be in sight.
        let reach = columns * height;
        let mut cursor = (0, 0);
        for (number, line) in self.lines().iter().enumerate().skip(top).take(height) {
            wrapper.start_row();
            let (before, after) = match number {
                _ if number < current => (line.as_str(), ""),
                _ if number == current => self.around_cursor(),
                _ => ("", line.as_str()),
            };
            let far = before
                .grapheme_indices(true)
                .nth_back(reach * 4)
                .map_or(0, |(at, _)| at);
            before[far..]
                .graphemes(true)
                .for_each(|it| wrapper.push(it));
            if number == current {
                if wrapper.used >= columns {
                    wrapper.start_row();
                }
                cursor = (wrapper.used, wrapper.rows.len() - 1);
            }
            after
                .graphemes(true)
                .take(reach)
                .for_each(|it| wrapper.push(it));
        }
        let skipped = (cursor.1 + 1).saturating_sub(height);
        Window {
            rows: wrapper
                .rows
                .into_iter()
                .skip(skipped)
                .take(height)
                .map(Line::from)
                .collect(),
            cursor: (cursor.0, cursor.1 - skipped),
        }
    }
}

struct Wrapper {
    rows: Vec<String>,
    used: usize,
    columns: usize,
    masked: bool,
}

impl Wrapper {
    fn start_row(&mut self) {
        self.rows.push(String::new());
        self.used = 0;
    }

    fn push(&mut self, grapheme: &str) {
        let shown = if self.masked {
            "•".into()
        } else {
            visible(grapheme)
        };
        if self.used + width(&shown) > self.columns && self.used > 0 {
            self.start_row();
        }
        self.used += width(&shown);
        if let Some(row) = self.rows.last_mut() {
            row.push_str(&shown);
        }
    }
}

impl Window {
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Adds what is not part of the text, such as a hint, after its last row.
    pub fn trail(&mut self, hint: Span<'static>) {
        if let Some(row) = self.rows.last_mut() {
            row.push_span(hint);
        }
    }
}

impl Canvas<'_> {
    pub fn text_box(&mut self, area: Rect, window: Window) {
        let (column, row) = window.cursor;
        let cursor = Position::new(
            area.x.saturating_add(cells(column)),
            area.y.saturating_add(cells(row)),
        );
        self.cursor = area.contains(cursor).then_some(cursor);
        self.lines(area, window.rows);
    }
}
