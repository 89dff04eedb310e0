//! What registries and CI services say of the package.

#[derive(Clone, Debug, Default)]
pub struct Gate {}
