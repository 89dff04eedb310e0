//! Reads a TOML file into a type, and words what is wrong with it.

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::base::i18n::Message;
use crate::msg;

pub fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Message> {
    toml::from_str(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let before = text.get(..offset).unwrap_or_default();
        let line = before.matches('\n').count();
        let source = text.lines().nth(line).unwrap_or_default().trim();
        let problem = match text.parse::<toml::Table>() {
            Ok(_) => misfit(error.message(), source),
            Err(_) => msg!("toml-syntax", source = source),
        };
        at_line(path, line + 1, problem)
    })
}

pub fn at_line(path: &Path, line: usize, problem: Message) -> Message {
    msg!(
        "file-problem",
        path = path,
        line = line.to_string(),
        problem = problem
    )
}

/// The candidate that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |candidate: &str| strsim::jaro_winkler(typed, candidate);
    candidates
        .into_iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// serde gives its errors only as English sentences, with the names in backquotes.
fn misfit(sentence: &str, source: &str) -> Message {
    let mut names = sentence.split('`').skip(1).step_by(2);
    let name = names.next().unwrap_or_default();
    if sentence.starts_with("unknown field") {
        let nearest = nearest(name, names).unwrap_or_default();
        msg!("toml-unknown-key", key = name, nearest = nearest)
    } else if sentence.starts_with("unknown variant") {
        msg!(
            "toml-unknown-choice",
            value = name,
            choices = names.collect::<Vec<_>>()
        )
    } else if sentence.starts_with("missing field") {
        msg!("toml-missing-key", key = name)
    } else {
        let expected = sentence
            .rsplit_once("expected ")
            .map_or("", |(_, kind)| kind);
        msg!(
            "toml-wrong-value",
            source = source,
            kind = value_kind(expected)
        )
    }
}

fn value_kind(expected: &str) -> &'static str {
    match expected {
        "a boolean" => "boolean",
        "a string" | "path string" => "string",
        "a sequence" => "list",
        "a colour" => "colour",
        "usize" | "u64" | "u32" | "u16" | "a nonzero usize" => "count",
        "seconds" | "f64" => "seconds",
        _ if expected == "a map" || expected.starts_with("struct") => "table",
        _ => "other",
    }
}
