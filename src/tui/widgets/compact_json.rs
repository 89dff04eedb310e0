//! A JSON value in colour, with no spacing, cut to a few lines.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use serde_json::Value;
use unicode_segmentation::UnicodeSegmentation;

use crate::base::text::{fit, visible, width};
use crate::tui::theme::Theme;

/// At most `height` lines. If more were needed, the last is too long, and so is drawn with an ellipsis.
pub fn lines(value: &Value, theme: &Theme, columns: usize, height: usize) -> Vec<Line<'static>> {
    let mut writer = CompactJsonWriter {
        lines: vec![Line::default()],
        used: 0,
        columns: columns.max(1),
        height,
        theme,
    };
    writer.value(value);
    let mut lines = writer.lines;
    if lines.len() > height {
        lines.truncate(height);
        if let Some(last) = lines.last_mut() {
            last.push_span("……");
        }
    }
    lines
}

/// Writes compact JSON in colour, and stops once it has more lines than are wanted.
struct CompactJsonWriter<'a> {
    lines: Vec<Line<'static>>,
    used: usize,
    columns: usize,
    height: usize,
    theme: &'a Theme,
}

impl CompactJsonWriter<'_> {
    fn value(&mut self, value: &Value) {
        let theme = self.theme;
        match value {
            Value::Array(items) => self.children(["[", "]"], items.iter().map(|it| (None, it))),
            Value::Object(members) => {
                self.children(
                    ["{", "}"],
                    members.iter().map(|(name, it)| (Some(&**name), it)),
                );
            }
            Value::String(text) => self.string(text, theme.json_string),
            Value::Number(number) => self.piece(number.as_str(), theme.json_number),
            literal => self.piece(&literal.to_string(), theme.json_literal),
        }
    }

    fn children<'v>(
        &mut self,
        [open, close]: [&str; 2],
        children: impl Iterator<Item = (Option<&'v str>, &'v Value)>,
    ) {
        self.piece(open, self.theme.dim);
        for (position, (name, child)) in children.enumerate() {
            if self.lines.len() > self.height {
                return;
            }
            self.piece(if position > 0 { "," } else { "" }, self.theme.dim);
            if let Some(name) = name {
                self.string(name, self.theme.json_key);
                self.piece(":", self.theme.dim);
            }
            self.value(child);
        }
        self.piece(close, self.theme.dim);
    }

    fn string(&mut self, text: &str, style: Style) {
        let in_sight = fit(text, self.columns * (self.height + 1));
        self.piece(&visible(&Value::from(in_sight).to_string()), style);
    }

    fn piece(&mut self, text: &str, style: Style) {
        for grapheme in text.graphemes(true) {
            if self.used + width(grapheme) > self.columns {
                self.lines.push(Line::default());
                self.used = 0;
            }
            let is_wanted = self.lines.len() <= self.height;
            let Some(line) = self.lines.last_mut().filter(|_| is_wanted) else {
                return;
            };
            self.used += width(grapheme);
            match line.spans.last_mut().filter(|span| span.style == style) {
                Some(span) => span.content.to_mut().push_str(grapheme),
                None => line.push_span(Span::styled(grapheme.to_owned(), style)),
            }
        }
    }
}
