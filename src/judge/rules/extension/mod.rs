//! E: the standard's rules for extensions.

pub mod bad_identifier;
pub mod bad_type;
pub mod lifecycle_mismatch;
pub mod missing_degradation;
