//! Text that only holds a place for what is yet to be written.

use crate::pattern;
use crate::protocol::catalog::translation;

/// Whether the text is a placeholder such as "TODO: write this", "n/a" or "…". A sentence about a to-do list is not
/// one, nor is "1-100".
pub fn is_unwritten(text: &str) -> bool {
    /// A note to oneself is short, and a real description may open with the same word.
    const LONGEST: usize = 60;
    if !text.contains(char::is_alphabetic) {
        return !text.contains(char::is_numeric);
    }
    let note = pattern!(r"^\W*(?:(?:TODO|FIXME|TBD)\s*[:(-]|(?i:n/a|none|null|description)\W*$)");
    let start = text.trim_start_matches(|it: char| !it.is_alphanumeric());
    let may_be_a_note = start.starts_with(['n', 'N', 'd', 'D'])
        || ["TODO", "FIXME", "TBD"]
            .iter()
            .any(|it| start.starts_with(it));
    text.len() <= LONGEST
        && ((may_be_a_note && note.is_match(text)) || translation::is_placeholder(text))
}
