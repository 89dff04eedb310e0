//! Shortens one of our messages for a reader who has no command line, and so no use for flags.

use std::borrow::Cow;

use crate::pattern;

/// Leaves out the brackets, clauses and sentences that name a flag. The first clause, which says what
/// is the matter, always stays.
pub fn without_flags(text: &str) -> Cow<'_, str> {
    let flag = pattern!(r"(?:^|[\s(`])--[a-z]");
    if !flag.is_match(text) {
        return text.into();
    }
    let mut bare = String::new();
    let mut done = 0;
    let brackets = pattern!(r"\s*\((?:[^()]*\s)?--[a-z][^()]*\)").captures_iter(text);
    for found in brackets.map(|it| it.get_match()) {
        bare.push_str(&text[done..found.start()]);
        done = found.end();
    }
    bare.push_str(&text[done..]);

    let breaks = pattern!(r"\s?;\s|\.\s")
        .captures_iter(&bare)
        .map(|it| it.get_match().start());
    let starts: Vec<_> = [0].into_iter().chain(breaks).chain([bare.len()]).collect();
    let clauses = starts.windows(2).map(|it| (it[0], &bare[it[0]..it[1]]));
    let kept = clauses.filter(|(start, clause)| *start == 0 || !flag.is_match(clause));
    let mut kept: String = kept.map(|(_, clause)| clause).collect();
    if bare.ends_with('.') && !kept.ends_with('.') {
        kept.push('.');
    }
    kept.into()
}
