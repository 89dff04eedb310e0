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
mod evidence_kind;
mod extension;
mod finding;
mod fixes;
mod hardening;
mod level;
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
mod settings_validation;
mod setup;
mod setup_outcome;
mod setup_verdicts;
mod tool_case;
mod tooling;
pub mod traffic_patterns;
mod verdicts;

pub use engine::Judge;
pub use evidence::Evidence;
pub use evidence_kind::EvidenceKind;
pub use finding::{FileLine, Finding, Lead};
pub use level::Level;
pub use outcome::{Outcome, RuleState, Standing};
pub use registry::{RULES, SETUP_RULES, every_rule, find};
pub use rule::{Clause, Family, Rule, RuleKind, RulePart, TrafficCheck};
pub use selection::Selection;
pub use settings::RuleSettings;
pub use settings_validation::validate_settings;
pub use setup_outcome::{SetupFinding, SetupOutcome};
pub use setup_verdicts::{SetupCase, SetupVerdict, SetupVerdicts};
pub use tool_case::{ToolCase, ToolSchema};
pub use verdicts::{
    Badge, ClauseVerdict, Conclusion, PartVerdict, PlacedFinding, RuleVerdict, Summary, Verdicts,
};
