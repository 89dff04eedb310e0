//! What several rules recognise in the same way.

pub mod bundle;
pub mod codes;
pub mod frames;
pub mod injection;
pub mod leaks;
pub mod list_changes;
pub mod listing;
pub mod lists;
pub mod locales;
pub mod login;
pub mod members;
pub mod network;
pub mod paging;
pub mod placeholder;
pub mod questions;
pub mod records;
pub mod secret_fields;
pub mod subschema;
