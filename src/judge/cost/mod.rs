//! What definitions, arguments and results cost in tokens.

mod breakdown;
mod comparison;
mod costs;
mod phrases;
mod savings;
mod slices;
mod slim;
mod study;
mod tokenizer;
mod vocabulary;

pub use breakdown::{CostPart, PartKind, breakdown};
pub use comparison::{CostComparison, Movement};
pub use costs::{CostCache, Costs, share_of_window};
pub use phrases::PhraseCounter;
pub use savings::{
    Saving, Slim, indentation_cost, percent, savings, slimming, unused_definitions_cost,
};
pub use slim::Cut;
pub use study::{Share, Study};
pub use tokenizer::{Tokenizer, billed_text};
