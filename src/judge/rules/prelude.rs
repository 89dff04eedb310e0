//! What nearly every rule file needs.

pub use super::{
    Clause, Evidence, EvidenceKind, Finding, Level, Outcome, Rule, RuleKind, RulePart, ToolCase,
    ToolSchema, scope,
};
pub use crate::msg;
