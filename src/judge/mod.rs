//! What we make of the evidence: verdicts, costs, differences and eval outcomes. No I/O.

mod activity;
pub mod analysis;
pub mod cost;
pub mod counted_view;
pub mod diff;
pub mod eval;
pub mod offered;
pub mod rules;
pub mod usage;
pub mod views;
