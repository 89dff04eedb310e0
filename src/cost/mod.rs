//! What definitions, arguments and results cost in tokens.

mod breakdown;
mod costs;
mod tokenizer;

pub use breakdown::{Part, PartKind, breakdown};
pub use costs::{CostCache, Costs};
pub use tokenizer::{Tokenizer, billed_text};
