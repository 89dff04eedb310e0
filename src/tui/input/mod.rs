//! What the operator presses, pastes and scrolls.

mod key;

pub use key::Key;

/// A key that no binding took, or a paste.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Paste(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Up(usize),
    Down(usize),
    PageUp,
    PageDown,
    First,
    Last,
}

impl Motion {
    /// The position that this motion leads to from `from`, between 0 and `last`.
    pub fn applied(self, from: usize, last: usize, page: usize) -> usize {
        let page = page.saturating_sub(1).max(1);
        let from = from.min(last);
        match self {
            Self::Up(rows) => from.saturating_sub(rows),
            Self::Down(rows) => from.saturating_add(rows).min(last),
            Self::PageUp => from.saturating_sub(page),
            Self::PageDown => from.saturating_add(page).min(last),
            Self::First => 0,
            Self::Last => last,
        }
    }
}
