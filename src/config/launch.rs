//! How a server is launched, in words fit to show or to keep.

use crate::pattern;
use crate::rules::evidence::Launch;
use crate::wire::secrets::{self, is_secret_name};
use crate::wire::{MASK, mask_address};

/// The command line or the address, with whatever looks like a credential masked.
pub fn label(launch: &Launch) -> String {
    if let Some(address) = &launch.url {
        return masked(address);
    }
    let mut follows_secret_flag = false;
    let words = launch.command.iter().map(|word| {
        let is_value = follows_secret_flag && !word.starts_with(['-', '$']);
        follows_secret_flag = word.starts_with('-') && !word.contains('=') && is_secret_name(word);
        let word = if is_value {
            MASK.to_owned()
        } else {
            masked(word)
        };
        // Only what would otherwise be misread is quoted: this is for people, not for a shell.
        match word.is_empty() || word.contains(char::is_whitespace) {
            true => shell_words::quote(&word).into_owned(),
            false => word,
        }
    });
    words.collect::<Vec<_>>().join(" ")
}

fn masked(word: &str) -> String {
    let mut text = mask_address(word);
    for secret in secrets::find(&text).into_iter().rev() {
        text.replace_range(secret.range, MASK);
    }
    if !text.contains("://") {
        return text;
    }
    // Some services put the key in the path, with no name to tell it by.
    let runs = pattern!("[A-Za-z0-9]{28,}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}");
    let opaque = runs.captures_iter(&text).map(|run| run.get_match());
    let opaque = opaque.filter(|run| {
        run.as_str()
            .contains(|letter: char| letter.is_ascii_digit())
    });
    let ranges: Vec<_> = opaque.map(|run| run.range()).collect();
    for range in ranges.into_iter().rev() {
        text.replace_range(range, MASK);
    }
    text
}
