//! CI services take commands from a job's output, and a server must not be able to give them one.
//!
//! GitHub Actions and its kin read `::name::` at the start of a line, after any spaces. They, Azure
//! Pipelines and TeamCity read `##[`, `##vso[` and `##teamcity[` anywhere in a line.

use std::borrow::Cow;

/// The text with the two characters that open each command set in a mark: `‹::›error::`.
pub fn inert_in_ci(text: &str) -> Cow<'_, str> {
    let mut openings: Vec<_> = colon_commands(text).chain(hash_commands(text)).collect();
    openings.sort_unstable();
    respell(text, openings, |opening| format!("‹{opening}›"))
}

/// The same JSON value, with no CI command in it. No line of JSON starts with a colon, and `#` can only be in a string.
pub(super) fn inert_in_json(json: &str) -> Cow<'_, str> {
    respell(json, hash_commands(json), |_| r"#\u0023".to_owned())
}

fn colon_commands(text: &str) -> impl Iterator<Item = usize> {
    let mut next_line = 0;
    text.split_inclusive('\n').filter_map(move |line| {
        next_line += line.len();
        let start = without_indentation(line);
        let is_command = start.strip_prefix("::")?.contains("::");
        is_command.then_some(next_line - start.len())
    })
}

/// Our own colour codes count as indentation, since a service may strip them first.
fn without_indentation(mut line: &str) -> &str {
    loop {
        line = line.trim_start();
        match line.strip_prefix("\x1b[").and_then(|it| it.split_once('m')) {
            Some((_, rest)) => line = rest,
            None => return line,
        }
    }
}

fn hash_commands(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices('[').filter_map(|(bracket, _)| {
        let before_name = text[..bracket].trim_end_matches(|it: char| it.is_ascii_alphabetic());
        before_name.strip_suffix("##").map(str::len)
    })
}

/// `openings` are in order, and each is two bytes long.
fn respell(
    text: &str,
    openings: impl IntoIterator<Item = usize>,
    spell: impl Fn(&str) -> String,
) -> Cow<'_, str> {
    let (mut respelled, mut copied) = (String::new(), 0);
    for opening in openings {
        respelled += &text[copied..opening];
        copied = opening + 2;
        respelled += &spell(&text[opening..copied]);
    }
    match copied {
        0 => Cow::Borrowed(text),
        _ => Cow::Owned(respelled + &text[copied..]),
    }
}
