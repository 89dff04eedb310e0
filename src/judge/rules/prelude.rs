//! What nearly every rule file needs.

pub use super::{
    Clause, Evidence, Finding, Kind, Level, Outcome, Part, Rule, Source, ToolCase, ToolSchema,
    scope,
};
pub use crate::msg;
