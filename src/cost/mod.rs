//! What definitions, arguments and results cost in tokens.

mod tokenizer;

pub use tokenizer::{Tokenizer, billed_text};
