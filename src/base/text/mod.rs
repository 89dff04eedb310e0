//! Text on its way to a person: decoding, escaping, width, colour and Markdown.

mod bar;
mod ci_commands;
mod flags;
mod language;
mod literal;
pub mod markdown;
mod paint;
mod pattern;
mod short_language;
mod source_place;
mod streamed;
mod visible;
mod width;
mod words;

pub use bar::bar;
pub use ci_commands::inert_in_ci;
pub use flags::without_flags;
pub use language::{Language, guess_language};
pub use literal::markdown_literal;
pub use paint::Paint;
pub use pattern::Pattern;
pub use short_language::guess_short_language;
pub use source_place::{PlaceReader, SourcePlace};
pub use streamed::{lines_inert_in_ci, write_json_line};
pub use visible::{
    Hidden, hidden_characters, inert_json, mark, visible, visible_json, visible_lines,
};
pub use width::{fit, pad, width, wrap};
pub use words::words;

/// What replaces a private value, whatever its length.
pub const MASK: &str = "••••••";
