//! Helpers shared by the test binaries, each of which uses only some.
#![allow(dead_code)]

pub mod binary;
pub mod mock;
pub mod rules;
pub mod screen;
pub mod servers;

use mcp_inspect::i18n::{Locale, Locales};

pub fn english() -> Locale {
    Locales::built_in().english().clone()
}

pub fn french() -> Locale {
    Locales::built_in().find("fr").unwrap().clone()
}
