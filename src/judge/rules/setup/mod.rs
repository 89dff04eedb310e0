//! Family W: what shows only when all of a client's servers are seen together.

pub(super) mod colliding_names;
pub(super) mod confusable_tools;
pub(super) mod declared_twice;
mod evidence;
pub(super) mod foreign_orders;
pub(super) mod too_many_together;
mod verdicts;

pub use evidence::{MemberEvidence, SetupEvidence};
pub use verdicts::{SetupFinding, SetupOutcome, SetupVerdict, SetupVerdicts};
