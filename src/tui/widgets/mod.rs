//! What more than one screen draws.

mod fuzzy;
mod panel;
mod scrolling;
pub mod spans;
mod text_input;
pub mod verdict;

pub use fuzzy::Fuzzy;
pub use panel::{Panel, Side, dialog_columns};
pub use scrolling::{Cursor, List, Motion, Scroll};
pub use text_input::TextInput;
