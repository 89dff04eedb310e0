//! A value that a schema accepts, to start from or to probe with.

use regex_syntax::hir::{Class, Hir, HirKind};
use serde_json::{Map, Number, Value};

use super::{Member, Schema, Shape, Type, Types, View, same_value, samples};

/// How many places may be filled. This limit stops a schema that requires itself.
const MOST_PLACES: usize = 2_000;
const MOST_DEPTH: usize = 24;
const LONGEST_TEXT: usize = 10_000;
/// How many different values are tried for an item that must be unique.
const MOST_TRIES: usize = 8;
/// How many values a new one is kept distinct from.
const MOST_COMPARED: usize = 128;

impl Schema<'_> {
    /// A valid value with only what is required, or `None` where none was found.
    pub fn example(&self) -> Option<Value> {
        self.view().example()
    }

    /// A valid value that also shows the optional members of the top two levels, where it can.
    pub fn full_example(&self) -> Option<Value> {
        (0..=2)
            .rev()
            .find_map(|levels| ExampleBuilder::new(levels).place(&self.view(), "", 0, 0))
    }
}

impl View<'_> {
    /// A valid value with only what is required, or `None` where none was found.
    pub fn example(&self) -> Option<Value> {
        ExampleBuilder::new(0).place(self, "", 0, 0)
    }
}

struct ExampleBuilder {
    places: usize,
    /// How many levels get their optional members, and an item in their lists.
    full_levels: usize,
    /// The texts and numbers made up so far.
    used: Vec<Value>,
}

impl ExampleBuilder {
    fn new(full_levels: usize) -> Self {
        Self {
            places: MOST_PLACES,
            full_levels,
            used: Vec::new(),
        }
    }

    /// Makes a value for one place. A different `seed` asks for a different value. `name` is the nearest member's.
    fn place(&mut self, view: &View, name: &str, depth: usize, seed: usize) -> Option<Value> {
        let shapes = if depth > MOST_DEPTH {
            &[]
        } else {
            view.shapes()
        };
        let skipped = if view.choices().is_some() {
            seed % shapes.len().max(1)
        } else {
            0
        };
        for shape in shapes.iter().skip(skipped) {
            self.places = self.places.checked_sub(1)?;
            let listed = shape
                .keywords("examples")
                .filter_map(Value::as_array)
                .flatten();
            let stated = listed
                .chain(shape.keywords("example"))
                .chain(shape.keywords("default"));
            let mut stated = stated
                .filter(|it| !it.is_null())
                .skip(seed)
                .take(MOST_TRIES);
            if let Some(value) = stated.find(|it| !shape.refuses(it)) {
                return Some(value.clone());
            }
            if let Some(value) = self.made_up(shape, name, depth, seed) {
                return Some(value);
            }
        }
        view.takes_null().then_some(Value::Null)
    }

    /// Makes up a value that no other field has, if it can. A private value is masked wherever it appears, so a field
    /// that repeated it would be masked too.
    fn made_up(&mut self, shape: &Shape, name: &str, depth: usize, seed: usize) -> Option<Value> {
        let valid = |builder: &mut Self, seed| {
            let candidates = builder.candidates(shape, name, depth, seed);
            candidates.into_iter().find(|it| !shape.refuses(it))
        };
        let first = valid(self, seed)?;
        let is_free = shape.values().is_none() && (first.is_string() || first.is_number());
        if !is_free || self.used.len() == MOST_COMPARED {
            return Some(first);
        }
        let mut seeds = (seed + 1..seed + MOST_TRIES).chain([seed + self.used.len()]);
        let other = (!self.is_new(&first))
            .then(|| seeds.find_map(|seed| valid(self, seed).filter(|it| self.is_new(it))));
        let value = other.flatten().unwrap_or(first);
        self.used.push(value.clone());
        Some(value)
    }

    fn is_new(&self, value: &Value) -> bool {
        let overlaps = |used: &Value| match (used.as_str(), value.as_str()) {
            (Some(one), Some(other)) if one.len().min(other.len()) > 3 => {
                one.contains(other) || other.contains(one)
            }
            _ => used == value,
        };
        !self.used.iter().any(overlaps)
    }

    fn candidates(&mut self, shape: &Shape, name: &str, depth: usize, seed: usize) -> Vec<Value> {
        if let Some(values) = shape.values() {
            let turned = values
                .iter()
                .cycle()
                .skip(seed)
                .take(values.len().min(MOST_TRIES));
            return turned.map(|it| (*it).clone()).collect();
        }
        match shape.main_type() {
            Some(Type::Null) => vec![Value::Null],
            Some(Type::Boolean) => vec![(seed % 2 == 1).into(), seed.is_multiple_of(2).into()],
            Some(Type::Integer | Type::Number) => numbers(shape, name, seed),
            Some(Type::Array) => Vec::from_iter(self.list(shape, name, depth, seed)),
            Some(Type::Object) => Vec::from_iter(self.object(shape, depth, seed)),
            Some(Type::String) => texts(shape, name, seed),
            None => [texts(shape, name, seed), numbers(shape, name, seed)].concat(),
        }
    }

    fn list(&mut self, shape: &Shape, name: &str, depth: usize, seed: usize) -> Option<Value> {
        let least = shape.limit("minItems").unwrap_or(0);
        let wanted = usize::from(depth <= self.full_levels)
            .max(shape.positions())
            .max(least);
        let unique = shape.keyword("uniqueItems") == Some(&Value::Bool(true));
        let contained = shape
            .keyword("contains")
            .map(|it| shape.schema().view_of(it));
        let mut items =
            Vec::from_iter(contained.and_then(|it| self.place(&it, name, depth + 1, seed)));
        while items.len() < wanted.min(shape.limit("maxItems").unwrap_or(usize::MAX)) {
            let view = View::of_item(shape, items.len());
            let first = seed + if unique { items.len() } else { 0 };
            let is_new = |value: &Value| !unique || !items.iter().any(|it| same_value(it, value));
            let tries = first..first + MOST_TRIES;
            match tries
                .map_while(|seed| self.place(&view, name, depth + 1, seed))
                .find(is_new)
            {
                Some(item) if self.places > 0 => items.push(item),
                _ => break,
            }
            self.places -= 1;
        }
        Some(items.into()).filter(|_| self.places > 0)
    }

    fn object(&mut self, shape: &Shape, depth: usize, seed: usize) -> Option<Value> {
        let least = shape.limit("minProperties").unwrap_or(0);
        let mut members = Map::new();
        // Filling in a member can make others required, through `if` and dependencies.
        for _ in 0..if shape.is_conditional() { 4 } else { 1 } {
            let current = shape.given(&Value::Object(members.clone()));
            for member in Member::all_of(&current) {
                let view = member.view();
                let held = members.get(member.name);
                if held.is_some_and(|value| view.shapes().iter().any(|it| !it.refuses(value))) {
                    continue;
                }
                let wanted = depth < self.full_levels || members.len() < least;
                if member.required {
                    members.insert(
                        member.name.to_owned(),
                        self.place(&view, member.name, depth + 1, seed)?,
                    );
                } else if wanted && view.types() != Types::NONE {
                    let value = self.place(&view, member.name, depth + 1, seed);
                    members.extend(value.map(|value| (member.name.to_owned(), value)));
                }
            }
        }
        for number in members.len()..least.min(MOST_PLACES) {
            let name = format!("key{}", number + 1);
            let value = self.place(&View::of_member(shape, &name), "value", depth + 1, seed)?;
            members.insert(name, value);
        }
        Some(members.into())
    }
}

fn numbers(shape: &Shape, name: &str, seed: usize) -> Vec<Value> {
    let bound = |keywords: [&str; 2]| {
        let mut stated = keywords
            .into_iter()
            .flat_map(|it| shape.keywords(it).collect::<Vec<_>>());
        stated.find_map(Value::as_f64)
    };
    let low = bound(["minimum", "exclusiveMinimum"]);
    let high = bound(["maximum", "exclusiveMaximum"]);
    let step = shape
        .keyword("multipleOf")
        .and_then(Value::as_f64)
        .unwrap_or(1.0);
    let offset = seed as f64 * step;
    let mut near = Vec::from_iter(samples::number_named(name).map(|it| it + offset));
    near.push(step + offset);
    near.extend(
        low.iter()
            .flat_map(|low| [0.0, 1.0].map(|it| ((low / step).ceil() + it) * step + offset)),
    );
    near.extend(
        high.iter()
            .flat_map(|high| [0.0, 1.0].map(|it| ((high / step).floor() - it) * step - offset)),
    );
    near.extend(low.zip(high).map(|(low, high)| low.midpoint(high)));
    // Rounding hides the noise of binary fractions: three tenths must read 0.3.
    let spell = |number: f64| {
        let text = format!("{:.10}", number + 0.0);
        text.trim_end_matches('0')
            .trim_end_matches('.')
            .parse::<Number>()
            .ok()
    };
    let exact = ["minimum", "maximum", "multipleOf"].into_iter();
    let exact = exact.filter_map(|it| shape.keyword(it)).cloned();
    near.into_iter()
        .filter_map(spell)
        .map(Value::Number)
        .chain(exact)
        .collect()
}

fn texts(shape: &Shape, name: &str, seed: usize) -> Vec<Value> {
    let least = shape.limit("minLength").unwrap_or(0).min(LONGEST_TEXT);
    let most = shape.limit("maxLength").unwrap_or(usize::MAX);
    let keyword = |name| shape.keyword(name).and_then(Value::as_str);
    let mut texts = Vec::from_iter(keyword("format").and_then(|it| samples::of_format(it, seed)));
    texts.extend(samples::text_named(name, seed));
    let word = if seed == 0 {
        "example".to_owned()
    } else {
        format!("{seed}example")
    };
    texts.push(
        word.chars()
            .cycle()
            .take(word.len().max(least).min(most))
            .collect(),
    );
    if let Some(pattern) = keyword("pattern").and_then(|it| regex_syntax::parse(it).ok()) {
        texts.extend([1, 0, least].map(|repeats| {
            let mut text = String::new();
            spell_pattern(&pattern, repeats, seed, &mut text);
            text
        }));
    }
    texts.into_iter().map(Value::String).collect()
}

/// Appends a text that matches, with each repetition as near to `repeats` as it allows.
fn spell_pattern(pattern: &Hir, repeats: usize, seed: usize, text: &mut String) {
    match pattern.kind() {
        HirKind::Empty | HirKind::Look(_) | HirKind::Class(Class::Bytes(_)) => {}
        HirKind::Literal(literal) => text.push_str(&String::from_utf8_lossy(&literal.0)),
        HirKind::Class(Class::Unicode(class)) => {
            let holds = |it: &char| {
                class
                    .iter()
                    .any(|range| (range.start()..=range.end()).contains(it))
            };
            let plain: Vec<_> = ('a'..='z')
                .chain('0'..='9')
                .chain('A'..='Z')
                .filter(holds)
                .collect();
            let chosen = plain.get(seed % plain.len().max(1)).copied();
            text.extend(chosen.or_else(|| class.iter().next().map(|range| range.start())));
        }
        HirKind::Repetition(repetition) => {
            let mut once = String::new();
            spell_pattern(&repetition.sub, repeats, seed, &mut once);
            let most = repetition.max.map_or(usize::MAX, |it| it as usize);
            let times = repeats.max(repetition.min as usize).min(most);
            text.push_str(&once.repeat(times.min(LONGEST_TEXT / once.len().max(1))));
        }
        HirKind::Capture(group) => spell_pattern(&group.sub, repeats, seed, text),
        HirKind::Concat(parts) => parts
            .iter()
            .for_each(|it| spell_pattern(it, repeats, seed, text)),
        HirKind::Alternation(options) => {
            options
                .iter()
                .take(1)
                .for_each(|it| spell_pattern(it, repeats, seed, text));
        }
    }
}
