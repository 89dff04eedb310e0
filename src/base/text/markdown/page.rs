//! The lines so far, and the margin that open quotes and list items put before the next one.

use super::{MarkdownLine, MarkdownPiece, flow};
use crate::base::text::width;

const QUOTE_BAR: &str = "│ ";
const WIDEST_MARGIN: usize = 40;

enum Margin {
    Quote,
    /// The marker goes on the item's first line, and spaces on the others.
    Item {
        marker: Option<MarkdownPiece>,
        columns: usize,
    },
}

pub struct MarkdownPage {
    columns: usize,
    lines: Vec<MarkdownLine>,
    margins: Vec<Margin>,
    margin_columns: usize,
    /// Open containers that get no margin, because they would leave no room for the text.
    flattened: usize,
}

impl MarkdownPage {
    pub fn new(columns: usize) -> Self {
        Self {
            columns,
            lines: Vec::new(),
            margins: Vec::new(),
            margin_columns: 0,
            flattened: 0,
        }
    }

    pub fn into_lines(self) -> Vec<MarkdownLine> {
        self.lines
    }

    /// The columns left for text.
    pub fn room(&self) -> usize {
        self.columns - self.margin_columns
    }

    pub fn open_quote(&mut self) {
        if self.reserve(width(QUOTE_BAR)) {
            self.margins.push(Margin::Quote);
        }
    }

    /// Gives the marker back where the margin has no room for it.
    pub fn open_item(&mut self, marker: MarkdownPiece) -> Option<MarkdownPiece> {
        let columns = width(&marker.text) + 1;
        if !self.reserve(columns) {
            return Some(marker);
        }
        let marker = Some(marker);
        self.margins.push(Margin::Item { marker, columns });
        None
    }

    pub fn close(&mut self) {
        if self.flattened > 0 {
            self.flattened -= 1;
            return;
        }
        let is_empty_item = |last| {
            matches!(
                last,
                &Margin::Item {
                    marker: Some(_),
                    ..
                }
            )
        };
        if self.margins.last().is_some_and(is_empty_item) {
            self.write(Vec::new());
        }
        self.margin_columns -= match self.margins.pop() {
            Some(Margin::Quote) => width(QUOTE_BAR),
            Some(Margin::Item { columns, .. }) => columns,
            None => 0,
        };
    }

    pub fn write(&mut self, pieces: Vec<MarkdownPiece>) {
        for row in flow::wrap(pieces, self.room()) {
            let mut pieces = Vec::with_capacity(self.margins.len() + row.len());
            for margin in &mut self.margins {
                match margin {
                    Margin::Quote => pieces.push(MarkdownPiece::decoration(QUOTE_BAR)),
                    Margin::Item { marker, columns } => match marker.take() {
                        Some(marker) => pieces.extend([marker, MarkdownPiece::spaces(1)]),
                        None => pieces.push(MarkdownPiece::spaces(*columns)),
                    },
                }
            }
            pieces.extend(row);
            self.lines.push(MarkdownLine { pieces });
        }
    }

    /// The empty line between two blocks.
    pub fn separate(&mut self) {
        if !self.lines.is_empty() {
            self.write(Vec::new());
        }
    }

    fn reserve(&mut self, columns: usize) -> bool {
        let widest = WIDEST_MARGIN.min(self.columns / 2);
        let fits = self.flattened == 0 && self.margin_columns + columns <= widest;
        if fits {
            self.margin_columns += columns;
        } else {
            self.flattened += 1;
        }
        fits
    }
}
