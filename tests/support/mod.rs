//! Helpers shared by the test binaries, each of which uses only some.
#![allow(dead_code)]

pub mod binary;
pub mod mock;
pub mod rules;
pub mod screen;
pub mod servers;
pub mod terminal;

use mcp_inspect::base::i18n::{Locale, Locales};
use mcp_inspect::judge::cost::Tokenizer;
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

/// A generated file must be current. With `UPDATE_DOCS` set, it is rewritten instead.
#[track_caller]
pub fn assert_generated(name: &str, expected: &str) {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(path, expected).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap() == expected;
    assert!(is_current, "{name} is out of date: run docs/update");
}

/// The count of another implementation, which ours must equal.
pub fn reference_count(tokenizer: Tokenizer, text: &str) -> usize {
    let encoding = match tokenizer {
        Tokenizer::O200k => tiktoken_rs::o200k_base_singleton(),
        Tokenizer::Cl100k => tiktoken_rs::cl100k_base_singleton(),
    };
    encoding.encode_ordinary(text).len()
}
