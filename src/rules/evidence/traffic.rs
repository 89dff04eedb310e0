//! A frame, read once for all the rules.

#[derive(Clone, Debug, Default)]
pub struct Observed {}
