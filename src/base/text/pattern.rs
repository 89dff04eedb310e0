//! Regular expressions that cost nothing until they are first used.

use std::borrow::Cow;
use std::sync::OnceLock;

use regex::{Captures, Match, Regex};

/// Cues are not looked for in a text of more bytes than this, where the regular expression is the faster search.
const LONGEST_CUED: usize = 2_000;

/// A `&'static` [`Pattern`], written where it is used: `pattern!(r"^[a-z]+$").is_match(name)`.
///
/// Compiling takes longer than reading most catalogs, so a large pattern has cues: `pattern!(["cat", "dog"], r"…")` is
/// compiled only once a text has one of them. Every match must hold a cue, which `tests/core/cues.rs` proves.
#[macro_export]
macro_rules! pattern {
    ($source:literal) => {
        $crate::pattern!([], $source)
    };
    ($cues:expr, $($piece:literal),+ $(,)?) => {{
        static PATTERN: $crate::base::text::Pattern =
            $crate::base::text::Pattern::new(&$cues, concat!($($piece),+));
        &PATTERN
    }};
}

/// A regular expression. One that does not compile fails every test that reaches it, and otherwise matches nothing.
pub struct Pattern {
    /// In lower case, if the source starts by ignoring case.
    cues: &'static [&'static str],
    source: &'static str,
    compiled: OnceLock<Option<Regex>>,
}

impl Pattern {
    pub const fn new(cues: &'static [&'static str], source: &'static str) -> Self {
        Self {
            cues,
            source,
            compiled: OnceLock::new(),
        }
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex_for(text)
            .is_some_and(|regex| regex.is_match(text))
    }

    pub fn find<'t>(&self, text: &'t str) -> Option<Match<'t>> {
        self.regex_for(text)?.find(text)
    }

    pub fn captures<'t>(&self, text: &'t str) -> Option<Captures<'t>> {
        self.regex_for(text)?.captures(text)
    }

    pub fn captures_iter<'t>(&self, text: &'t str) -> impl Iterator<Item = Captures<'t>> {
        let regex = self.regex_for(text).into_iter();
        regex.flat_map(move |regex| regex.captures_iter(text))
    }

    fn may_match(&self, text: &str) -> bool {
        if self.cues.is_empty() || text.len() > LONGEST_CUED {
            return true;
        }
        let text = match self.source.starts_with("(?i") {
            true => Cow::Owned(text.to_lowercase()),
            false => Cow::Borrowed(text),
        };
        self.cues.iter().any(|cue| text.contains(cue))
    }

    fn regex_for(&self, text: &str) -> Option<&Regex> {
        if !self.may_match(text) {
            return None;
        }
        let compiled = self.compiled.get_or_init(|| {
            let compiled = Regex::new(self.source);
            debug_assert!(compiled.is_ok(), "{compiled:?}");
            compiled.ok()
        });
        compiled.as_ref()
    }
}
