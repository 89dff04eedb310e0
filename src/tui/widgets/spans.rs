//! Cutting, aligning and wrapping styled lines.

use std::ops::Range;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::text::{self, markdown};
use crate::tui::theme::Theme;

/// `line` within `columns`, ending in an ellipsis if it had to be cut.
pub fn fit(mut line: Line<'_>, columns: usize) -> Line<'_> {
    if line.width() <= columns {
        return line;
    }
    let mut left = columns;
    let last = line
        .spans
        .iter()
        .position(|span| match left.checked_sub(span.width()) {
            Some(rest @ 1..) => {
                left = rest;
                false
            }
            _ => true,
        });
    line.spans.truncate(last.map_or(0, |last| last + 1));
    if let Some(span) = line.spans.last_mut() {
        // The added space makes sure of the ellipsis where the span fills the room exactly.
        span.content = text::fit(&format!("{} ", span.content), left)
            .into_owned()
            .into();
    }
    line
}

/// `left` and `right` at the two ends of `columns`. `left` is cut first.
pub fn justify<'a>(left: Line<'a>, right: Line<'a>, columns: usize) -> Line<'a> {
    let right = fit(right, columns);
    let room = columns.saturating_sub(right.width());
    let mut line = fit(left, room.saturating_sub(usize::from(right.width() > 0)));
    line.push_span(" ".repeat(room.saturating_sub(line.width())));
    line.spans.extend(right.spans.into_iter().map(|span| {
        let style = right.style.patch(span.style);
        span.style(style)
    }));
    line
}

/// Wraps `text` to `columns`. Its hidden characters must already be made visible.
pub fn paragraph(text: &str, style: Style, columns: usize) -> Vec<Line<'static>> {
    hanging(Vec::new(), text, style, columns)
}

/// `text` wrapped after `lead`, with its later lines under its first.
pub fn hanging(
    lead: Vec<Span<'static>>,
    text: &str,
    style: Style,
    columns: usize,
) -> Vec<Line<'static>> {
    let indent: usize = lead.iter().map(Span::width).sum();
    let mut lead = Some(lead);
    let rows = text::wrap(text, columns.saturating_sub(indent).max(1)).into_iter();
    rows.map(|row| {
        let mut spans = lead
            .take()
            .unwrap_or_else(|| vec![" ".repeat(indent).into()]);
        spans.push(Span::styled(row.to_owned(), style));
        Line::from(spans)
    })
    .collect()
}

/// Items joined by `separator`, moving to a new line between items.
pub fn flow(
    items: Vec<Span<'static>>,
    separator: &Span<'static>,
    columns: usize,
) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.width() + separator.width() + item.width() <= columns => {
                line.spans.extend([separator.clone(), item]);
            }
            _ => lines.push(item.into()),
        }
    }
    lines
}

/// `text` with `found` laid over the given byte ranges, which are in order.
pub fn highlight(
    text: &str,
    ranges: &[Range<usize>],
    base: Style,
    found: Style,
) -> Vec<Span<'static>> {
    let piece = |range: Range<usize>, style| {
        Span::styled(text.get(range).unwrap_or_default().to_owned(), style)
    };
    let (mut spans, mut done) = (Vec::new(), 0);
    for range in ranges {
        spans.extend([
            piece(done..range.start, base),
            piece(range.clone(), base.patch(found)),
        ]);
        done = range.end;
    }
    spans.push(piece(done..text.len(), base));
    spans
}

pub fn markdown_line(line: &markdown::MarkdownLine, theme: &Theme) -> Line<'static> {
    let span = |piece: &markdown::MarkdownPiece| {
        Span::styled(piece.text.clone(), markdown_style(piece.style, theme))
    };
    line.pieces.iter().map(span).collect()
}

pub fn markdown_style(style: markdown::Style, theme: &Theme) -> Style {
    use markdown::MarkdownRole;
    let mut shown = match style.role {
        MarkdownRole::Text => theme.text,
        MarkdownRole::Heading => theme.heading,
        MarkdownRole::Code => theme.code,
        MarkdownRole::Link => theme.link,
        MarkdownRole::Address | MarkdownRole::Decoration => theme.dim,
        MarkdownRole::Html => theme.convention,
        MarkdownRole::Hidden => theme.hidden,
    };
    if style.bold {
        shown = shown.bold();
    }
    if style.italic {
        shown = shown.italic();
    }
    if style.struck {
        shown = shown.crossed_out();
    }
    shown
}

/// A thin gauge of exactly `columns`: `━━━━╸───`.
pub fn gauge(share: f64, columns: usize, style: Style, theme: &Theme) -> [Span<'static>; 2] {
    let halves = (share.clamp(0.0, 1.0) * (columns * 2) as f64).ceil() as usize;
    let filled = "━".repeat(halves / 2) + &"╸".repeat(halves % 2);
    let rest = "─".repeat(columns.saturating_sub(halves.div_ceil(2)));
    [
        Span::styled(filled, style),
        Span::styled(rest, theme.border),
    ]
}

/// Two blocks of lines as one, the right block starting at column `start`.
pub fn beside<'a>(left: Vec<Line<'a>>, right: Vec<Line<'a>>, start: usize) -> Vec<Line<'a>> {
    let rows = left.len().max(right.len());
    let (mut left, mut right) = (left.into_iter(), right.into_iter());
    let own_spans = |line: Line<'a>| {
        let style = line.style;
        line.spans.into_iter().map(move |span| {
            let style = style.patch(span.style);
            span.style(style)
        })
    };
    let row = |_| {
        let mut line: Line = own_spans(left.next().unwrap_or_default()).collect();
        line.push_span(" ".repeat(start.saturating_sub(line.width())));
        line.extend(own_spans(right.next().unwrap_or_default()));
        line
    };
    (0..rows).map(row).collect()
}
