//! `pattern` and `format`, which the `jsonschema` crate checks for us: it knows the dialect of
//! ECMAScript's regular expressions and the grammar of each format.

use std::cell::RefCell;
use std::collections::HashMap;

use jsonschema::error::ValidationErrorKind;
use jsonschema::{PatternOptions, Validator};
use serde_json::{Value, json};

const MOST_BACKTRACKS: usize = 100_000;
const MOST_COMPILED: usize = 512;

thread_local! {
    /// Compiled checks are kept, since a form validates on every key and a pattern can take milliseconds to compile.
    static COMPILED: RefCell<HashMap<(&'static str, String), Option<Validator>>> =
        RefCell::default();
}

/// `None` where the pattern does not compile, or takes too long on this text.
pub(super) fn matches_pattern(pattern: &str, text: &str) -> Option<bool> {
    check("pattern", pattern, text)
}

/// A format that nobody defined accepts anything.
pub(super) fn matches_format(format: &str, text: &str) -> bool {
    check("format", format, text).unwrap_or(true)
}

fn check(keyword: &'static str, argument: &str, text: &str) -> Option<bool> {
    COMPILED.with_borrow_mut(|compiled| {
        if compiled.len() >= MOST_COMPILED {
            compiled.clear();
        }
        let entry = compiled.entry((keyword, argument.to_owned()));
        let validator = entry
            .or_insert_with(|| compile(keyword, argument))
            .as_ref()?;
        match validator.validate(&Value::from(text)) {
            Ok(()) => Some(true),
            Err(error) => match error.kind() {
                ValidationErrorKind::BacktrackLimitExceeded { .. } => None,
                _ => Some(false),
            },
        }
    })
}

fn compile(keyword: &str, argument: &str) -> Option<Validator> {
    jsonschema::options()
        .offline()
        .should_validate_formats(true)
        .with_pattern_options(PatternOptions::fancy_regex().backtrack_limit(MOST_BACKTRACKS))
        .build(&json!({ keyword: argument }))
        .ok()
}
