//! Measuring and cutting text in terminal columns. All of it expects text already made visible.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

pub fn width(text: &str) -> usize {
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    if is_plain { text.len() } else { text.width() }
}

/// `text` within `columns`, ending in an ellipsis if it had to be cut.
pub fn fit(text: &str, columns: usize) -> Cow<'_, str> {
    if prefix(text, columns).len() == text.len() {
        return Cow::Borrowed(text);
    }
    match columns.checked_sub(1) {
        Some(room) => Cow::Owned(format!("{}…", prefix(text, room))),
        None => Cow::Borrowed(""),
    }
}

/// `text` cut or filled with spaces to exactly `columns`.
pub fn pad(text: &str, columns: usize) -> String {
    let fitted = fit(text, columns);
    let missing = columns.saturating_sub(width(&fitted));
    format!("{fitted}{:missing$}", "")
}

/// Lines of at most `columns`, broken at line feeds, then at spaces, then anywhere.
pub fn wrap(text: &str, columns: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut rest in text.split('\n') {
        loop {
            let line = next_line(rest, columns);
            lines.push(line);
            rest = rest[line.len()..].trim_start_matches(' ');
            if rest.is_empty() {
                break;
            }
        }
    }
    lines
}

fn next_line(text: &str, columns: usize) -> &str {
    let head = prefix(text, columns);
    if head.len() == text.len() || (!head.is_empty() && text[head.len()..].starts_with(' ')) {
        return head;
    }
    let words = head.rfind(' ').map(|at| head[..at].trim_end_matches(' '));
    match words {
        Some(words) if !words.is_empty() => words,
        // A character wider than the line is taken all the same, or wrapping would never end.
        _ if head.is_empty() => text.graphemes(true).next().unwrap_or(text),
        _ => head,
    }
}

/// The longest start of `text` that fits in `columns`.
fn prefix(text: &str, columns: usize) -> &str {
    if text.len() <= columns {
        return text;
    }
    let mut used = 0;
    for (offset, grapheme) in text.grapheme_indices(true) {
        used += grapheme.width();
        if used > columns {
            return &text[..offset];
        }
    }
    text
}
