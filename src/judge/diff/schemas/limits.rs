//! The keywords that limit a value without describing its parts: bounds, patterns and conditions.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::ptr;

use serde_json::{Number, Value, json};

use super::{Consequence, Difference, SchemaComparer};
use crate::protocol::schema::{Schema, Shape, Type, compare_numbers};

struct Range {
    inclusive: &'static str,
    exclusive: Option<&'static str>,
    /// Which way the bound tightens. It is `Greater` for a lower bound: the greater it is, the fewer values pass.
    tighter: Ordering,
}

const fn counts(least: &'static str, most: &'static str) -> [Range; 2] {
    [
        Range {
            inclusive: least,
            exclusive: None,
            tighter: Ordering::Greater,
        },
        Range {
            inclusive: most,
            exclusive: None,
            tighter: Ordering::Less,
        },
    ]
}

const LENGTH: [Range; 2] = counts("minLength", "maxLength");
const ITEMS: [Range; 2] = counts("minItems", "maxItems");
const MEMBERS: [Range; 2] = counts("minProperties", "maxProperties");
const MAGNITUDE: [Range; 2] = [
    Range {
        inclusive: "minimum",
        exclusive: Some("exclusiveMinimum"),
        tighter: Ordering::Greater,
    },
    Range {
        inclusive: "maximum",
        exclusive: Some("exclusiveMaximum"),
        tighter: Ordering::Less,
    },
];
const OF_ANY_TYPE: [&str; 5] = ["not", "if", "then", "else", "$ref"];

fn ranges(kind: Type) -> &'static [Range] {
    match kind {
        Type::String => &LENGTH,
        Type::Integer | Type::Number => &MAGNITUDE,
        Type::Array => &ITEMS,
        Type::Object => &MEMBERS,
        Type::Boolean | Type::Null => &[],
    }
}

/// The keywords that are not bounds, and so are compared only by whether they come, go or differ.
fn opaque(kind: Type) -> impl Iterator<Item = &'static str> {
    let own: &[&str] = match kind {
        Type::String => &["pattern", "format", "contentEncoding"],
        Type::Integer | Type::Number => &["multipleOf"],
        Type::Array => &["uniqueItems", "contains", "minContains", "maxContains"],
        Type::Object => &[
            "patternProperties",
            "propertyNames",
            "dependentRequired",
            "dependentSchemas",
            "dependencies",
        ],
        Type::Boolean | Type::Null => &[],
    };
    own.iter().copied().chain(OF_ANY_TYPE)
}

/// Whether this module is the one that compares `keyword`.
pub(super) fn is_limit(keyword: &str) -> bool {
    let bounds = |range: &Range| range.inclusive == keyword || range.exclusive == Some(keyword);
    let is_of = |kind| ranges(kind).iter().any(bounds) || opaque(kind).any(|it| it == keyword);
    Type::ALL.into_iter().any(is_of)
}

impl<'a> SchemaComparer<'a> {
    pub(super) fn limits(&self, kind: Type, shapes: [&Shape<'a>; 2]) -> Vec<Difference<'a>> {
        let bounds = ranges(kind)
            .iter()
            .filter_map(|range| self.bound(range, shapes));
        let others = opaque(kind).filter_map(|keyword| self.opaque(keyword, shapes));
        bounds.chain(others).collect()
    }

    fn bound(&self, range: &Range, shapes: [&Shape<'a>; 2]) -> Option<Difference<'a>> {
        let whole_numbers = !shapes.iter().all(|it| it.types().contains(Type::Number));
        let [before, after] = shapes.map(|shape| tightest(range, shape, whole_numbers));
        let tightness = match (&before, &after) {
            (Some(before), Some(after)) => after.tightness(before, range),
            _ => after.is_some().cmp(&before.is_some()),
        };
        let effect = match tightness {
            Ordering::Equal => return None,
            Ordering::Greater => Consequence::Narrows,
            Ordering::Less => Consequence::Widens,
        };
        let keyword = after.as_ref().or(before.as_ref())?.keyword;
        let [before, after] = [before, after].map(|bound| bound.map(|it| it.stated));
        Difference::of_keyword(keyword, before, after, self.breaks(effect))
    }

    fn opaque(&self, keyword: &str, shapes: [&Shape<'a>; 2]) -> Option<Difference<'a>> {
        let [old, new] = [0, 1].map(|side| uses(&self.schemas[side], shapes[side], keyword));
        let missing_from = |these: &[Use<'a>], those: &[Use<'a>]| {
            let is_missing = |one: &&Use| those.iter().all(|other| one.meaning != other.meaning);
            these.iter().find(is_missing).map(|it| it.stated)
        };
        let (before, after) = (missing_from(&old, &new), missing_from(&new, &old));
        let effect = match (before, after, keyword) {
            (None, None, _) => return None,
            (_, _, "patternProperties") => Consequence::Both,
            (None, Some(_), _) => Consequence::Narrows,
            (Some(_), None, _) => Consequence::Widens,
            (Some(before), Some(after), "multipleOf") => step_effect(before, after)?,
            _ => Consequence::Both,
        };
        Difference::of_keyword(keyword, before, after, self.breaks(effect))
    }
}

struct Bound<'a> {
    keyword: &'static str,
    stated: &'a Value,
    number: Number,
    exclusive: bool,
}

impl Bound<'_> {
    /// `Greater` where `self` lets fewer values through.
    fn tightness(&self, other: &Self, range: &Range) -> Ordering {
        let order = compare_numbers(&self.number, &other.number);
        let order = if range.tighter.is_gt() {
            order
        } else {
            order.reverse()
        };
        order.then(self.exclusive.cmp(&other.exclusive))
    }
}

fn tightest<'a>(range: &Range, shape: &Shape<'a>, whole_numbers: bool) -> Option<Bound<'a>> {
    let bound = |part: &'a Value, keyword: &'static str| {
        let stated = part.get(keyword)?;
        let number = stated.as_number()?.clone();
        let is_count = range.exclusive.is_none();
        if is_count && range.tighter.is_gt() && number.as_u64() == Some(0) {
            return None;
        }
        // Draft 4 spells an exclusive bound as a flag beside the inclusive one.
        let exclusive = range
            .exclusive
            .is_some_and(|it| it == keyword || part[it] == true);
        let next = number
            .as_i64()
            .and_then(|it| it.checked_add(range.tighter as i64));
        let (number, exclusive) = match next.filter(|_| whole_numbers && exclusive) {
            Some(next) => (next.into(), false),
            None => (number, exclusive),
        };
        Some(Bound {
            keyword,
            stated,
            number,
            exclusive,
        })
    };
    let keywords = [range.inclusive].into_iter().chain(range.exclusive);
    let bounds = keywords.flat_map(|keyword| {
        shape
            .parts()
            .iter()
            .filter_map(move |part| bound(part, keyword))
    });
    bounds.max_by(|one, other| one.tightness(other, range))
}

struct Use<'a> {
    stated: &'a Value,
    meaning: Meaning<'a>,
}

#[derive(PartialEq)]
enum Meaning<'a> {
    /// The patterns of `patternProperties`. Their schemas are compared along with the object's other members.
    Patterns(HashSet<&'a String>),
    Text(Vec<Value>),
}

fn uses<'a>(schema: &Schema<'a>, shape: &Shape<'a>, keyword: &str) -> Vec<Use<'a>> {
    let meaning = |stated: &'a Value| match (keyword, stated) {
        ("$ref", Value::String(reference)) if schema.resolve(reference).is_some() => None,
        ("uniqueItems", Value::Bool(false)) => None,
        ("patternProperties", Value::Object(all)) => Some(Meaning::Patterns(all.keys().collect())),
        _ => Some(Meaning::Text(assertions(schema, &json!({keyword: stated})))),
    };
    let uses = shape.keywords(keyword);
    uses.filter_map(|stated| meaning(stated).map(|meaning| Use { stated, meaning }))
        .collect()
}

/// The effect of a change of `multipleOf`. `None` where both steps are the same.
fn step_effect(before: &Value, after: &Value) -> Option<Consequence> {
    let (Some(before), Some(after)) = (before.as_f64(), after.as_f64()) else {
        return Some(Consequence::Both);
    };
    let is_whole = |ratio: f64| ratio >= 0.5 && (ratio - ratio.round()).abs() < 1e-9;
    match (is_whole(after / before), is_whole(before / after)) {
        (true, true) => None,
        (true, false) => Some(Consequence::Narrows),
        (false, true) => Some(Consequence::Widens),
        (false, false) => Some(Consequence::Both),
    }
}

/// Copies of `subschema` and of its references' targets, without the keywords that assert nothing.
pub(super) fn assertions(schema: &Schema, subschema: &Value) -> Vec<Value> {
    const PROSE: [&str; 6] = [
        "description",
        "title",
        "examples",
        "default",
        "deprecated",
        "$comment",
    ];
    let stripped = |value: &Value| {
        let mut copy = value.clone();
        for place in Schema::new(value).walk() {
            if let Some(Value::Object(keywords)) = copy.pointer_mut(&place.pointer()) {
                keywords.retain(|keyword, _| !PROSE.contains(&keyword.as_str()));
            }
        }
        copy
    };
    with_targets(schema, subschema)
        .into_iter()
        .map(stripped)
        .collect()
}

/// `value` and all that its references lead to, since an unchanged `$ref` may point to something that changed.
fn with_targets<'a, 's: 'a>(schema: &Schema<'s>, value: &'a Value) -> Vec<&'a Value> {
    let (mut found, mut waiting, mut seen) = (vec![value], vec![value], HashSet::new());
    while let Some(next) = waiting.pop() {
        let target = next["$ref"].as_str().and_then(|it| schema.resolve(it));
        if let Some(target) = target.filter(|it| seen.insert(ptr::from_ref(*it))) {
            found.push(target);
            waiting.push(target);
        }
        match next {
            Value::Object(members) => waiting.extend(members.values()),
            Value::Array(elements) => waiting.extend(elements),
            _ => {}
        }
    }
    found
}
