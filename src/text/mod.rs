//! Text on its way to a person: decoding, escaping, width and Markdown.

mod decode;
pub mod markdown;
mod visible;
mod width;

pub use decode::decode;
pub use visible::{Hidden, hidden_characters, mark, visible, visible_lines};
pub use width::{fit, pad, width, wrap};
