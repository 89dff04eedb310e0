//! The credentials among the words of a server's command line.

use super::mask::split_scheme;
use super::secrets::{self, is_secret_setting};
use super::{MASK, mask_address};
use crate::pattern;

/// Each word with its credential masked, be it known by its name or by its shape.
pub fn mask_words(words: &[String]) -> Vec<String> {
    let mask = |(word, secret): (&str, Option<&str>)| match secret {
        Some(secret) => format!("{}{MASK}", &word[..word.len() - secret.len()]),
        None if word.contains("://") => secrets::mask(&mask_address(word)).into_owned(),
        None => secrets::mask(word).into_owned(),
    };
    with_named_secrets(words).map(mask).collect()
}

/// Some services put the key in an address's path, with no name to tell it by.
pub fn mask_path_keys(word: &str) -> String {
    if !word.contains("://") {
        return word.to_owned();
    }
    let runs = pattern!("[A-Za-z0-9]{28,}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}");
    let mut masked = word.to_owned();
    let found: Vec<_> = runs
        .captures_iter(word)
        .map(|run| run.get_match())
        .collect();
    for run in found.iter().rev() {
        if run.as_str().bytes().any(|byte| byte.is_ascii_digit()) {
            masked.replace_range(run.range(), MASK);
        }
    }
    masked
}

/// Each word, with the end of it that a name says is a credential.
pub(super) fn with_named_secrets(words: &[String]) -> impl Iterator<Item = (&str, Option<&str>)> {
    let before = [""].into_iter().chain(words.iter().map(String::as_str));
    words.iter().zip(before).map(|(word, before)| {
        // A variable that the client fills in holds nothing yet.
        let secret = named_secret(before, word).filter(|it| !it.is_empty() && !it.starts_with('$'));
        (word.as_str(), secret)
    })
}

fn named_secret<'a>(before: &str, word: &'a str) -> Option<&'a str> {
    let (flag, value) = match word.split_once('=') {
        Some(pair) if word.starts_with('-') => pair,
        _ if word.starts_with('-') => return None,
        // `--no-auth server.js` is a switch, and no value of its own follows.
        _ if before.starts_with("--no-") || before.contains('=') => ("", word),
        _ => (if before.starts_with('-') { before } else { "" }, word),
    };
    if is_secret_setting(flag) {
        return Some(value);
    }
    let name_end = value.find(|it: char| !it.is_ascii_alphanumeric() && !"-_.".contains(it))?;
    let (name, rest) = value.split_at(name_end);
    let is_header = flag == "-H" || flag.contains("header") || rest.starts_with(": ");
    let secret = match rest.split_at_checked(1)? {
        ("=", secret) => secret,
        (":", secret) if is_header => secret.trim_start(),
        _ => return None,
    };
    is_secret_setting(name).then(|| split_scheme(secret).1)
}
