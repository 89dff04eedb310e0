//! How a server is launched, in words fit to show or to keep.

use crate::rules::evidence::Launch;
use crate::wire::command_words::{mask_path_keys, mask_words};

/// The command line or the address, with whatever looks like a credential masked.
pub fn label(launch: &Launch) -> String {
    let words = match &launch.url {
        Some(address) => std::slice::from_ref(address),
        None => &launch.command,
    };
    let shown = mask_words(words).into_iter().map(|word| {
        let word = mask_path_keys(&word);
        // Only what would otherwise be misread is quoted: this is for people, not for a shell.
        match word.is_empty() || word.contains(char::is_whitespace) {
            true => shell_words::quote(&word).into_owned(),
            false => word,
        }
    });
    shown.collect::<Vec<_>>().join(" ")
}
