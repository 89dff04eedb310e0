//! Breaks a run of pieces into rows, keeping the source of each fragment.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::MarkdownPiece;
use crate::base::text::width;

struct Grapheme {
    piece: usize,
    bytes: Range<usize>,
    columns: usize,
    is_space: bool,
}

pub fn width_of(pieces: &[MarkdownPiece]) -> usize {
    pieces.iter().map(|piece| width(&piece.text)).sum()
}

/// Wraps pieces into at least one row. Rows after the first hang under the first one's indentation.
pub fn wrap(pieces: Vec<MarkdownPiece>, columns: usize) -> Vec<Vec<MarkdownPiece>> {
    if width_of(&pieces) <= columns {
        return vec![pieces];
    }
    let graphemes = split(&pieces);
    let indent = graphemes.iter().take_while(|it| it.is_space).count();
    let hanging = indent.min(columns / 2);
    let mut rest = &graphemes[indent..];
    let mut rows = Vec::new();
    loop {
        let (row, after) = rest.split_at(row_length(rest, columns - hanging));
        let margin = (hanging > 0).then(|| MarkdownPiece::spaces(hanging));
        rows.push(margin.into_iter().chain(join(row, &pieces)).collect());
        rest = &after[after.iter().take_while(|it| it.is_space).count()..];
        if rest.is_empty() {
            return rows;
        }
    }
}

fn split(pieces: &[MarkdownPiece]) -> Vec<Grapheme> {
    let mut graphemes = Vec::new();
    for (piece, MarkdownPiece { text, .. }) in pieces.iter().enumerate() {
        graphemes.extend(text.grapheme_indices(true).map(|(at, text)| Grapheme {
            piece,
            bytes: at..at + text.len(),
            columns: width(text),
            is_space: text == " ",
        }));
    }
    graphemes
}

fn row_length(graphemes: &[Grapheme], columns: usize) -> usize {
    let (mut used, mut last_space) = (0, None);
    for (index, grapheme) in graphemes.iter().enumerate() {
        if grapheme.is_space && index > 0 && !graphemes[index - 1].is_space {
            last_space = Some(index);
        }
        used += grapheme.columns;
        if used > columns {
            // A character wider than the row is taken all the same, or wrapping would never end.
            return last_space.unwrap_or(index.max(1));
        }
    }
    graphemes.len()
}

fn join(row: &[Grapheme], pieces: &[MarkdownPiece]) -> impl Iterator<Item = MarkdownPiece> {
    let runs = row.chunk_by(|left, right| left.piece == right.piece);
    runs.filter_map(|run| {
        let whole = &pieces[run.first()?.piece];
        let bytes = run.first()?.bytes.start..run.last()?.bytes.end;
        let source = match &whole.source {
            Some(at) if whole.is_literal() => Some(at.start + bytes.start..at.start + bytes.end),
            other => other.clone(),
        };
        Some(MarkdownPiece {
            text: whole.text[bytes].to_owned(),
            style: whole.style,
            source,
        })
    })
}
