//! `.env` files: `NAME=value` lines, with comments, `export` and quotes. Nothing is expanded.

use std::path::Path;

use super::toml_file::at_line;
use crate::base::i18n::Message;
use crate::msg;
use crate::system::storage;

const MOST_PROBLEMS: usize = 3;

pub fn read(path: &Path) -> Result<Vec<(String, String)>, Message> {
    let (variables, problems) = read_what_is_sound(path);
    problems.into_iter().next().map_or(Ok(variables), Err)
}

/// The variables of the lines that can be read, and what is wrong with the first few others.
pub fn read_what_is_sound(path: &Path) -> (Vec<(String, String)>, Vec<Message>) {
    let text = match storage::read_text(path) {
        Ok(text) => text.replace("\r\n", "\n").replace('\r', "\n"),
        Err(problem) => return (Vec::new(), vec![problem]),
    };
    let (mut variables, mut problems) = (Vec::new(), Vec::new());
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let mut after = split_line(rest).1;
        match (!rest.starts_with('#')).then(|| variable_of(rest)) {
            Some(Ok((name, value, next))) => {
                variables.push((name.to_owned(), value));
                after = next;
            }
            // The line is never quoted back: it may hold a secret.
            Some(Err(problem)) if problems.len() < MOST_PROBLEMS => {
                let line = text[..text.len() - rest.len()].matches('\n').count() + 1;
                problems.push(at_line(path, line, problem));
            }
            _ => {}
        }
        rest = after.trim_start();
    }
    (variables, problems)
}

/// The name, the value, and the text after them.
fn variable_of(text: &str) -> Result<(&str, String, &str), Message> {
    let (name, value) = name_of(text).ok_or_else(|| msg!("env-file-no-name"))?;
    let (value, after) = value_of(value).ok_or_else(|| msg!("env-file-quote"))?;
    Ok((name, value, after))
}

fn split_line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}

fn name_of(entry: &str) -> Option<(&str, &str)> {
    let entry = entry.strip_prefix("export ").unwrap_or(entry);
    let (name, _) = split_line(entry).0.split_once('=')?;
    let value = &entry[name.len() + 1..];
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
