//! Regular expressions that cost nothing until they are first used.

use std::sync::OnceLock;

use regex::{Captures, Match, Regex};

/// A `&'static` [`Pattern`], written where it is used: `pattern!(r"^[a-z]+$").is_match(name)`.
#[macro_export]
macro_rules! pattern {
    ($source:literal) => {{
        static PATTERN: $crate::base::text::Pattern = $crate::base::text::Pattern::new($source);
        &PATTERN
    }};
}

/// A regular expression. One that does not compile fails every test that reaches it, and otherwise matches nothing.
pub struct Pattern {
    source: &'static str,
    compiled: OnceLock<Option<Regex>>,
}

impl Pattern {
    pub const fn new(source: &'static str) -> Self {
        Self {
            source,
            compiled: OnceLock::new(),
        }
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex().is_some_and(|regex| regex.is_match(text))
    }

    pub fn find<'t>(&self, text: &'t str) -> Option<Match<'t>> {
        self.regex()?.find(text)
    }

    pub fn captures<'t>(&self, text: &'t str) -> Option<Captures<'t>> {
        self.regex()?.captures(text)
    }

    pub fn captures_iter<'t>(&self, text: &'t str) -> impl Iterator<Item = Captures<'t>> {
        let regex = self.regex().into_iter();
        regex.flat_map(move |regex| regex.captures_iter(text))
    }

    fn regex(&self) -> Option<&Regex> {
        let compiled = self.compiled.get_or_init(|| {
            let compiled = Regex::new(self.source);
            debug_assert!(compiled.is_ok(), "{compiled:?}");
            compiled.ok()
        });
        compiled.as_ref()
    }
}
