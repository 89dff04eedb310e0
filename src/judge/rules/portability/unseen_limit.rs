use std::collections::BTreeMap;

use serde_json::Value;

use super::concerned;
use crate::judge::rules::prelude::*;
use crate::judge::views::Ground;
use crate::protocol::json::pointer;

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
        let Some(schema) = definition
            .pointer(place)
            .filter(|it| restricts(it, &keyword))
        else {
            continue;
        };
        let around = words_around(definition, place);
        if ![&around, &of_the_tool]
            .iter()
            .any(|text| repeats(text, &keyword, &schema[&*keyword]))
        {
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
    let format = schema["format"].as_str().unwrap_or_default();
    let number = schema[keyword].as_f64().unwrap_or_default();
    match keyword {
        // A choice among values already says all that is allowed.
        _ if schema.get("enum").is_some() => false,
        "format" => words_for(format).is_some(),
        // Zod spells each format out as a pattern too.
        "pattern" => words_for(format).is_none(),
        "uniqueItems" => schema[keyword] == true,
        "minLength" | "minProperties" => number > 1.0,
        "minimum" if number == 0.0 => !format.starts_with("uint"),
        _ => number.abs() < WIDEST_MEANT,
    }
}

fn words_for(format: &str) -> Option<&'static [&'static str]> {
    let known = FORMATS.iter().find(|(names, _)| names.contains(&format));
    known.map(|(_, words)| *words)
}

/// The names and descriptions from a subschema up to the root, in lower case.
fn words_around(definition: &Value, place: &str) -> String {
    let places = std::iter::successors(Some(place), |it| Some(pointer::split(it)?.0));
    let inside = places.take_while(|it| !it.is_empty());
    let descriptions = inside.filter_map(|it| definition.pointer(it)?["description"].as_str());
    let names = pointer::segments(place).filter(|it| it.parse::<usize>().is_err());
    let names: Vec<_> = names.skip(1).filter(|it| it != "properties").collect();
    let words: Vec<_> = descriptions.chain(names.iter().map(|it| &**it)).collect();
    words.join(" ").to_lowercase()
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
                keyword.to_lowercase().contains("minimum") && (0.0..=1.0).contains(&limit);
            numbers(text).any(|said| said == limit.abs())
                || (is_a_floor && has_any(&["positi", "negative", "négati"]))
        }),
    }
}

/// The numbers in a text, each read both ways: `1,000` is a thousand, and in French `0,5` is a half.
fn numbers(text: &str) -> impl Iterator<Item = f64> {
    let is_inside = |it: char| it.is_ascii_digit() || ".,_\u{a0}\u{202f}".contains(it);
    let figures = text.split(move |it| !is_inside(it));
    let figures = figures.filter(|it| it.contains(|it: char| it.is_ascii_digit()));
    figures.flat_map(|figure| {
        let figure = figure.trim_matches(|it: char| !it.is_ascii_digit());
        let grouped = figure.replace(|it: char| !it.is_ascii_digit() && it != '.', "");
        let apart = figure.split(',').map(str::to_owned);
        let readings = [grouped, figure.replace(',', ".")].into_iter().chain(apart);
        readings.filter_map(|it| it.parse().ok())
    })
}
