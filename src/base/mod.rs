//! Text, and messages with their bundles. No I/O.

pub mod encoding;
pub mod i18n;
mod stored_enum;
pub mod text;
