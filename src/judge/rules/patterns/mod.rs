//! What several rules recognise in the same way, in a text, a definition or a result.

pub mod bundle;
pub mod codes;
pub mod injection;
pub mod leaks;
pub mod listing;
pub mod lists;
pub mod locales;
pub mod members;
pub mod network;
pub mod paging;
pub mod placeholder;
pub mod records;
pub mod secret_fields;
pub mod subschema;
