use std::collections::BTreeMap;

use serde_json::Value;

use super::concerned;
use crate::judge::rules::prelude::*;
use crate::judge::views::Ground;
use crate::protocol::json::{Lookup, child, pointer};

pub static RULE: Rule = Rule {
    id: "X-15",
    kinds: &[RuleKind::Dynamic],
    // Only a convention: most servers have such a limit, and a refused call can be made again.
    parts: &[RulePart::convention(&[Clause::input_schema(check)])],
};

/// A wider bound is a type's own range, written by a generator, and no model comes near it.
const WIDEST_MEANT: f64 = 2e9;
const EXAMPLE_MARKS: [&str; 7] = [
    "e.g", "example", "exemple", "ex.", "such as", "like ", "format",
];
/// The formats that restrict a text, each with the words that tell a model of it.
const FORMATS: [(&[&str], &[&str]); 7] = [
    (
        &["date-time", "date", "time", "duration"],
        &["iso", "rfc", "yyyy", "aaaa", "hh:"],
    ),
    (
        &["uri", "url", "uri-reference", "iri"],
        &["uri", "url", "link", "http", "lien"],
    ),
    (&["email", "idn-email"], &["mail", "courriel"]),
    (&["uuid"], &["uuid", "guid"]),
    (&["ipv4", "ipv6"], &["ip"]),
    (&["hostname"], &["host", "hôte", "domain"]),
    (&["byte"], &["base64"]),
];

fn check(case: &ToolCase, _: &ToolSchema) -> Outcome {
    let definition = case.tool.definition();
    let of_the_tool = case.tool.description().unwrap_or_default().to_lowercase();
    let removals = concerned::on_ground(Ground::Limit, case.alterations());
    let mut unsaid: BTreeMap<_, (_, Vec<_>)> = BTreeMap::new();
    for removal in removals {
        let Some((place, keyword)) = pointer::split(&removal.alteration.pointer) else {
            continue;
        };
        let surroundings = LimitSurroundings::of(definition, place);
        let Some(LimitSurroundings { schema, words }) =
            surroundings.filter(|it| restricts(it.schema, &keyword))
        else {
            continue;
        };
        let is_repeated_in = |text| repeats(text, &keyword, schema.at(&keyword));
        if !is_repeated_in(&words) && !is_repeated_in(&of_the_tool) {
            let (_, keywords) = unsaid.entry(place).or_insert((removal, Vec::new()));
            keywords.push(keyword.into_owned());
        }
    }
    Outcome::checked(unsaid.into_values().map(|(first, keywords)| {
        let message = msg!(
            "rule-x-15-unseen",
            keywords = keywords,
            clients = first.clients
        );
        Finding::new(message).at(&first.alteration.pointer)
    }))
}

/// Whether the keyword rules out a value that a model might well send.
fn restricts(schema: &Value, keyword: &str) -> bool {
    let format = schema.at("format").as_str().unwrap_or_default();
    let number = schema.at(keyword).as_f64().unwrap_or_default();
    match keyword {
        // A choice among values already says all that is allowed.
        _ if schema.member("enum").is_some() => false,
        "format" => words_for(format).is_some(),
        // Zod spells each format out as a pattern too.
        "pattern" => words_for(format).is_none(),
        "uniqueItems" => schema.at(keyword) == true,
        "minLength" | "minProperties" => number > 1.0,
        "minimum" if number == 0.0 => !format.starts_with("uint"),
        _ => number.abs() < WIDEST_MEANT,
    }
}

fn words_for(format: &str) -> Option<&'static [&'static str]> {
    let known = FORMATS.iter().find(|(names, _)| names.contains(&format));
    known.map(|(_, words)| *words)
}

struct LimitSurroundings<'a> {
    schema: &'a Value,
    /// The names and descriptions from the root down to the subschema, in lower case.
    words: String,
}

impl<'a> LimitSurroundings<'a> {
    fn of(definition: &'a Value, place: &str) -> Option<Self> {
        let (mut schema, mut words) = (definition, String::new());
        for (depth, segment) in pointer::segments(place).enumerate() {
            schema = child(schema, &segment)?;
            if depth > 0 && segment != "properties" && segment.parse::<usize>().is_err() {
                words.extend([&segment, " "]);
            }
            if let Some(description) = schema.at("description").as_str() {
                words.extend([description, " "]);
            }
        }
        let words = words.to_lowercase();
        Some(Self { schema, words })
    }
}

fn repeats(text: &str, keyword: &str, limit: &Value) -> bool {
    let has_any = |words: &[&str]| words.iter().any(|word| text.contains(word));
    match (keyword, limit) {
        ("format", Value::String(format)) => {
            has_any(words_for(format).unwrap_or_default()) || has_any(&EXAMPLE_MARKS)
        }
        ("pattern", Value::String(pattern)) => {
            let counts = pattern
                .split('{')
                .skip(1)
                .filter_map(|it| it.split_once('}'));
            let mut counts = counts.flat_map(|(inside, _)| numbers(inside)).peekable();
            let tells_the_counts =
                counts.peek().is_some() && counts.all(|it| numbers(text).any(|said| said == it));
            tells_the_counts || text.contains(&pattern.to_lowercase()) || has_any(&EXAMPLE_MARKS)
        }
        ("uniqueItems", _) => has_any(&["unique", "distinct", "duplicate", "doublon"]),
        _ => limit.as_f64().is_none_or(|limit| {
            let is_a_floor =
                matches!(keyword, "minimum" | "exclusiveMinimum") && (0.0..=1.0).contains(&limit);
            numbers(text).any(|said| said == limit.abs())
                || (is_a_floor && has_any(&["positi", "negative", "négati"]))
        }),
    }
}

/// The numbers in a text, each read both ways: `1,000` is a thousand, and in French `0,5` is a half.
fn numbers(text: &str) -> impl Iterator<Item = f64> {
    let mut rest = text;
    let figures = std::iter::from_fn(move || {
        let figure = &rest[rest.bytes().position(|it| it.is_ascii_digit())?..];
        rest = figure.trim_start_matches(|it| {
            matches!(it, '0'..='9' | '.' | ',' | '_' | '\u{a0}' | '\u{202f}')
        });
        let figure = &figure[..figure.len() - rest.len()];
        Some(figure.trim_end_matches(|it: char| !it.is_ascii_digit()))
    });
    figures.flat_map(|figure| {
        if let Ok(plain) = figure.parse() {
            return vec![plain];
        }
        let grouped = figure.replace(|it: char| !it.is_ascii_digit() && it != '.', "");
        let apart = figure.split(',').map(str::to_owned);
        let readings = [grouped, figure.replace(',', ".")].into_iter().chain(apart);
        readings.filter_map(|it| it.parse().ok()).collect()
    })
}
