#![cfg(test)]
//! Markdown, the content of results, the history and evals.

#[path = "../support/mod.rs"]
mod support;

mod content;
mod document;
mod eval;
mod history;
mod markdown;
mod screens;
mod uri_template;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
