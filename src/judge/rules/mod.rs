//! The rules and their verdicts. A rule gets its evidence as data and does no I/O.
//!
//! A [`Rule`] is made of parts, and a part of clauses. The [`Judge`] runs a clause only when its
//! evidence is at hand, and what nobody looked at is never counted as a pass.

mod app;
mod attested;
mod changes;
mod common;
mod engine;
pub mod evidence;
mod extension;
mod finding;
mod fixes;
mod hardening;
mod outcome;
pub mod patterns;
mod portability;
mod prelude;
mod project_files;
mod protocol;
mod registry;
mod rule;
pub mod scope;
pub mod sdk;
mod selection;
mod server;
pub mod settings;
pub mod setup;
mod tool_case;
mod tooling;
mod verdicts;

pub use engine::{ClauseVerdict, Judge};
pub use evidence::Evidence;
pub use finding::{FileLine, Finding, Lead};
pub use outcome::{Outcome, RuleState, Standing};
pub use registry::{RULES, SETUP_RULES, every_rule, find};
pub use rule::{Clause, EvidenceKind, Family, Level, Rule, RuleKind, RulePart, TrafficCheck};
pub use selection::Selection;
pub use settings::RuleSettings;
pub use tool_case::{ToolCase, ToolSchema};
pub use verdicts::{Badge, Conclusion, PartVerdict, PlacedFinding, RuleVerdict, Summary, Verdicts};
