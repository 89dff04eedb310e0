//! A place in a document.

/// A place that survives a change of width: a byte of a line, or a row of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub offset: usize,
}

impl Position {
    pub fn of(line: usize) -> Self {
        Self { line, offset: 0 }
    }
}
