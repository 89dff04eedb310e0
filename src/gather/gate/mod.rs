//! Look-ups at registries and CI services.
