//! A server's command or address without the credentials that are renewed from time to time.
//!
//! Histories and logins are stored under names made from these forms, so a change here loses them.
//! They are not fit to be shown: that is the masker's job.

use super::secrets::{self, is_secret_name, is_secret_setting};
use crate::base::text::MASK;

const LOGIN_FIELDS: [&str; 4] = ["code", "code_verifier", "client_assertion", "assertion"];

pub fn of_command(words: &[String]) -> Vec<String> {
    let before = [""].into_iter().chain(words.iter().map(String::as_str));
    let words = words.iter().zip(before).map(|(word, before)| {
        let secret = named_secret(before, word).filter(|it| !it.is_empty() && !it.starts_with('$'));
        match secret {
            Some(secret) => format!("{}{MASK}", &word[..word.len() - secret.len()]),
            None if word.contains("://") => of_address(word),
            None => word.clone(),
        }
    });
    words.map(|word| secrets::mask(&word).into()).collect()
}

pub fn of_address(address: &str) -> String {
    let masked = match address.split_once('?') {
        Some((start, query)) => format!("{}?{}", secrets::mask(start), mask_query(query)),
        None => address.to_owned(),
    };
    secrets::mask(&masked).into()
}

/// A query, or the form that a login posts, without the values that are named as credentials.
pub(super) fn mask_query(query: &str) -> String {
    let is_secret = |name| name == "key" || is_secret_name(name) || LOGIN_FIELDS.contains(&name);
    let pairs = query.split('&').map(|pair| match pair.split_once('=') {
        Some((name, _)) if is_secret(name) => format!("{name}={MASK}"),
        _ => pair.to_owned(),
    });
    pairs.collect::<Vec<_>>().join("&")
}

fn named_secret<'a>(before: &str, word: &'a str) -> Option<&'a str> {
    let (flag, value) = flag_and_value(before, word)?;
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
    let is_scheme = |word: &str| word.len() <= 6 && word.bytes().all(|it| it.is_ascii_alphabetic());
    let after_scheme = secret.split_once(' ').filter(|(word, _)| is_scheme(word));
    is_secret_setting(name).then(|| after_scheme.map_or(secret, |(_, rest)| rest))
}

/// The value in a word, and the flag that it belongs to, if any. `None` for a flag alone.
pub(super) fn flag_and_value<'a, 'w: 'a>(
    before: &'a str,
    word: &'w str,
) -> Option<(&'a str, &'w str)> {
    Some(match word.split_once('=') {
        Some(pair) if word.starts_with('-') => pair,
        _ if word.starts_with('-') => return None,
        // `--no-auth server.js` is a switch, and no value of its own follows.
        _ if before.starts_with("--no-") || before.contains('=') => ("", word),
        _ => (if before.starts_with('-') { before } else { "" }, word),
    })
}
