//! `.env` files: `NAME=value` lines, with comments, `export` and quotes. Nothing is expanded.

use std::path::Path;

use super::toml_file::at_line;
use crate::i18n::Message;
use crate::{msg, storage};

pub fn read(path: &Path) -> Result<Vec<(String, String)>, Message> {
    let text = storage::read_text(path)?
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let mut variables = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        // The line is never quoted back: it may hold a secret.
        let refused = |problem| {
            let line = text[..text.len() - rest.len()].matches('\n').count() + 1;
            at_line(path, line, problem)
        };
        let after = if rest.starts_with('#') {
            split_line(rest).1
        } else {
            let (name, value) = name_of(rest).ok_or_else(|| refused(msg!("env-file-no-name")))?;
            let (value, after) = value_of(value).ok_or_else(|| refused(msg!("env-file-quote")))?;
            variables.push((name.to_owned(), value));
            after
        };
        rest = after.trim_start();
    }
    Ok(variables)
}

fn split_line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}

fn name_of(entry: &str) -> Option<(&str, &str)> {
    let (name, value) = entry
        .strip_prefix("export ")
        .unwrap_or(entry)
        .split_once('=')?;
    let name = name.trim_matches([' ', '\t']);
    (!name.is_empty() && !name.contains(char::is_whitespace)).then_some((name, value))
}

/// The value, and the text after its line.
fn value_of(text: &str) -> Option<(String, &str)> {
    let opening = text.trim_start_matches([' ', '\t']);
    let Some(quote) = opening
        .chars()
        .next()
        .filter(|first| matches!(first, '"' | '\''))
    else {
        let (line, after) = split_line(text);
        let value = line.split_once(" #").map_or(line, |(value, _)| value);
        return Some((value.trim().to_owned(), after));
    };
    let mut value = String::new();
    let mut letters = opening[1..].chars();
    loop {
        match letters.next()? {
            letter if letter == quote => break,
            '\\' if quote == '"' => match letters.next()? {
                'n' => value.push('\n'),
                escaped @ ('"' | '\\') => value.push(escaped),
                other => value.extend(['\\', other]),
            },
            letter => value.push(letter),
        }
    }
    let (tail, after) = split_line(letters.as_str());
    let tail = tail.trim();
    (tail.is_empty() || tail.starts_with('#')).then_some((value, after))
}
