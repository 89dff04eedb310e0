//! What the server answered to requests that run no listed tool.

#[derive(Clone, Debug, Default)]
pub struct Asks {}
