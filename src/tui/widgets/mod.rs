//! What more than one screen draws.

pub mod canvas;
pub mod compact_json;
pub mod fate;
pub mod form;
mod fuzzy;
mod large_digits;
mod panel;
mod scrolling;
pub mod spans;
mod text_box;
mod text_input;
pub mod verdict;
pub mod viewer;

pub use fuzzy::Fuzzy;
pub use large_digits::large_digits;
pub use panel::{Panel, Side, dialog_columns};
pub use scrolling::{Cursor, Scroll, ScrollingList};
pub use text_box::TextBox;
pub use text_input::TextInput;
