//! What several rules recognise in the same way.

pub mod frames;
pub mod injection;
pub mod listing;
pub mod lists;
pub mod members;
pub mod network;
pub mod subschema;
