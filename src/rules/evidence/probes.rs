//! What the tools that the operator named answered when probed.

#[derive(Clone, Debug, Default)]
pub struct Probes {}
