//! Tables, whose cells wrap so that no text is cut.

use pulldown_cmark::Alignment;

use super::{MarkdownPiece, flow};

pub const BORDER: &str = " │ ";
const BORDER_COLUMNS: usize = 3;
const NARROWEST_CELL: usize = 6;
const WIDEST_CELL: usize = 100;

type Cell = Vec<MarkdownPiece>;

pub struct Table {
    pub alignments: Vec<Alignment>,
    /// The first row is the table's head.
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn into_lines(self, room: usize) -> Vec<Vec<MarkdownPiece>> {
        let Some(widths) = self.widths(room) else {
            return self.rows.into_iter().map(bordered).collect();
        };
        let mut lines = Vec::new();
        for (index, row) in self.rows.into_iter().enumerate() {
            lines.extend(row_lines(row, &widths, &self.alignments));
            if index == 0 {
                let rules: Vec<_> = widths.iter().map(|width| "─".repeat(*width)).collect();
                lines.push(vec![MarkdownPiece::decoration(rules.join("─┼─"))]);
            }
        }
        lines
    }

    /// Narrow columns keep their width and the others share the rest. `None` where there are too
    /// many to align.
    fn widths(&self, room: usize) -> Option<Vec<usize>> {
        let mut widths = vec![1; self.rows.iter().map(Vec::len).max()?];
        for row in &self.rows {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = flow::width_of(cell).max(*width);
            }
        }
        let room = room.checked_sub(BORDER_COLUMNS * widths.len().checked_sub(1)?)?;
        let total = |cap: usize| widths.iter().map(|width| cap.min(*width)).sum::<usize>();
        let caps = NARROWEST_CELL..=WIDEST_CELL;
        let cap = caps.take_while(|cap| total(*cap) <= room).last()?;
        Some(widths.iter().map(|width| cap.min(*width)).collect())
    }
}

fn row_lines(
    row: Vec<Cell>,
    widths: &[usize],
    alignments: &[Alignment],
) -> Vec<Vec<MarkdownPiece>> {
    let wrap = |(cell, width): (Cell, &usize)| flow::wrap(cell, *width).into_iter();
    let mut cells: Vec<_> = row.into_iter().zip(widths).map(wrap).collect();
    let height = cells.iter().map(ExactSizeIterator::len).max().unwrap_or(0);
    let line = |_| {
        bordered(cells.iter_mut().enumerate().map(|(column, rows)| {
            let alignment = alignments.get(column).unwrap_or(&Alignment::None);
            align(rows.next().unwrap_or_default(), widths[column], *alignment)
        }))
    };
    (0..height).map(line).collect()
}

fn align(mut cell: Cell, width: usize, alignment: Alignment) -> Cell {
    let spare = width.saturating_sub(flow::width_of(&cell));
    let before = match alignment {
        Alignment::None | Alignment::Left => 0,
        Alignment::Center => spare / 2,
        Alignment::Right => spare,
    };
    cell.insert(0, MarkdownPiece::spaces(before));
    cell.push(MarkdownPiece::spaces(spare - before));
    cell
}

fn bordered(cells: impl IntoIterator<Item = Cell>) -> Vec<MarkdownPiece> {
    let cells: Vec<_> = cells.into_iter().collect();
    cells.join(&MarkdownPiece::decoration(BORDER))
}
