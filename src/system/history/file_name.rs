//! The names under which histories and saved calls are stored.

use sha2::{Digest, Sha256};

const LONGEST_HINT: usize = 32;

/// A name that any file system takes: a readable hint, then what tells it from all others.
pub(super) fn file_name(hint: &str, identity: &str) -> String {
    let words = hint.split(|it: char| !it.is_ascii_alphanumeric());
    let words = words
        .filter(|word| !word.is_empty())
        .flat_map(|word| [word, "-"]);
    let hint: String = words.flat_map(str::chars).take(LONGEST_HINT).collect();
    format!("{hint}{:.16}", format!("{:x}", Sha256::digest(identity)))
}
