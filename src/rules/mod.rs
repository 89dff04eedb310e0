//! The rules, their registry and their verdicts.
