//! Helpers shared by the test binaries, each of which uses only some.
#![allow(dead_code)]

pub mod binary;
pub mod mock;
pub mod rules;
pub mod screen;
pub mod servers;
pub mod terminal;

use mcp_inspect::i18n::{Locale, Locales};
use proptest::test_runner::{Config, RngSeed};

pub fn english() -> Locale {
    Locales::built_in().english().clone()
}

pub fn french() -> Locale {
    Locales::built_in().find("fr").unwrap().clone()
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
