//! The stretches of a text to hide. All the rest is kept byte for byte.

use crate::base::text::MASK;
use std::borrow::Cow;
use std::ops::Range;

pub type ByteSpan = Range<usize>;

/// Where `part`, a slice of `text`, lies in it.
pub fn span_of(part: &str, text: &str) -> ByteSpan {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// Sorts the spans, and joins those that overlap or touch.
pub fn merged(mut spans: Vec<ByteSpan>) -> Vec<ByteSpan> {
    spans.sort_unstable_by_key(|span| span.start);
    spans.dedup_by(|later, earlier| {
        let joins = later.start <= earlier.end;
        if joins {
            earlier.end = earlier.end.max(later.end);
        }
        joins
    });
    spans
}

pub fn masked(text: &str, spans: Vec<ByteSpan>) -> Cow<'_, str> {
    replaced(text, merged(spans), |_| MASK)
}

/// `spans` must be in order, and must not overlap.
pub fn replaced(
    text: &str,
    spans: Vec<ByteSpan>,
    mask: impl Fn(&ByteSpan) -> &'static str,
) -> Cow<'_, str> {
    if spans.is_empty() {
        return text.into();
    }
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    for span in spans {
        let start = text.floor_char_boundary(span.start).max(copied);
        result.extend([&text[copied..start], mask(&span)]);
        copied = text.ceil_char_boundary(span.end).max(start);
    }
    (result + &text[copied..]).into()
}
