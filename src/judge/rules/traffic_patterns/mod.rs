//! What several rules read from observed frames in the same way.

pub mod frames;
pub mod list_changes;
pub mod login;
pub mod questions;
