//! How JavaScript holds JSON and text, which shows in all that its clients pass on.

use std::borrow::Cow;

use serde_json::{Number, Value};

const LARGEST_EXACT: u128 = 1 << 53;
/// The parser of patterns recurses once for each group and each alternative.
const MOST_BRANCHES: usize = 250;

/// `value` after `JSON.parse` and `JSON.stringify`: numbers are doubles, and keys that are indexes come first.
pub(super) fn reparsed(value: &Value) -> Cow<'_, Value> {
    let is_affected = |node: &Value| match node {
        Value::Number(number) => !is_short_integer(number),
        Value::Object(members) => members.keys().any(|key| index(key).is_some()),
        _ => false,
    };
    edited(Cow::Borrowed(value), &is_affected, &|node| match node {
        Value::Number(number) => *node = as_double(number),
        Value::Object(members) => {
            let mut sorted: Vec<_> = std::mem::take(members).into_iter().collect();
            sorted.sort_by_key(|(key, _)| index(key).unwrap_or(u32::MAX));
            members.extend(sorted);
        }
        _ => {}
    })
}

/// Edits each node that `is_affected`, and copies nothing where none is. The depth is bounded by the parser's.
pub(super) fn edited<'a>(
    mut value: Cow<'a, Value>,
    is_affected: &impl Fn(&Value) -> bool,
    edit: &impl Fn(&mut Value),
) -> Cow<'a, Value> {
    fn has(node: &Value, is_affected: &impl Fn(&Value) -> bool) -> bool {
        is_affected(node)
            || match node {
                Value::Array(items) => items.iter().any(|it| has(it, is_affected)),
                Value::Object(members) => members.values().any(|it| has(it, is_affected)),
                _ => false,
            }
    }
    fn visit(node: &mut Value, is_affected: &impl Fn(&Value) -> bool, edit: &impl Fn(&mut Value)) {
        if is_affected(node) {
            edit(node);
        }
        match node {
            Value::Array(items) => items.iter_mut().for_each(|it| visit(it, is_affected, edit)),
            Value::Object(members) => members
                .values_mut()
                .for_each(|it| visit(it, is_affected, edit)),
            _ => {}
        }
    }
    if has(&value, is_affected) {
        visit(value.to_mut(), is_affected, edit);
    }
    value
}

fn index(key: &str) -> Option<u32> {
    let is_plain = key == "0" || key.starts_with(|first| matches!(first, '1'..='9'));
    is_plain.then(|| key.parse().ok())?
}

fn is_short_integer(number: &Number) -> bool {
    let text = number.as_str();
    text.len() <= 15 && text != "-0" && !text.contains(['.', 'e', 'E'])
}

/// Whether it is an integer that a double cannot be trusted to hold.
pub(super) fn is_rounded(number: &Number) -> bool {
    let digits = number.as_str().trim_start_matches('-');
    let is_integer = digits.bytes().all(|byte| byte.is_ascii_digit());
    is_integer && !digits.parse::<u128>().is_ok_and(|it| it <= LARGEST_EXACT)
}

/// The number as JavaScript writes it, or `null` if it is too large for a double.
pub(super) fn as_double(number: &Number) -> Value {
    let Some(double) = number.as_f64() else {
        return Value::Null;
    };
    let text = match double.abs() {
        0.0 => "0".to_owned(),
        1e-6..1e21 => format!("{double}"),
        1e21.. => format!("{double:e}").replace('e', "e+"),
        _ => format!("{double:e}"),
    };
    text.parse().map_or(Value::Null, Value::Number)
}

/// The length in UTF-16 units, as JavaScript counts it.
pub(super) fn length(text: &str) -> usize {
    text.chars().map(char::len_utf16).sum()
}

/// As much of the start as fits in `units`.
pub(super) fn head(text: &str, units: usize) -> &str {
    &text[..bytes_within(text.chars(), units)]
}

pub(super) fn tail(text: &str, units: usize) -> &str {
    &text[text.len() - bytes_within(text.chars().rev(), units)..]
}

fn bytes_within(characters: impl Iterator<Item = char>, units: usize) -> usize {
    let mut used = 0;
    let fitting = characters.take_while(|character| {
        used += character.len_utf16();
        used <= units
    });
    fitting.map(char::len_utf8).sum()
}

/// The name with `_` for each UTF-16 unit that is no ASCII letter or digit, nor one of `allowed`.
pub(super) fn underscored(name: &str, allowed: &str) -> String {
    if name
        .bytes()
        .all(|it| it.is_ascii_alphanumeric() || it == b'_')
    {
        return name.to_owned();
    }
    let mut result = String::with_capacity(name.len());
    for character in name.chars() {
        match character.is_ascii_alphanumeric() || allowed.contains(character) {
            true => result.push(character),
            false => result.extend(std::iter::repeat_n('_', character.len_utf16())),
        }
    }
    result
}

/// `12,345`, as `toLocaleString` writes it in English.
pub(super) fn grouped(count: usize) -> String {
    match count {
        ..1_000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1_000), count % 1_000),
    }
}

/// Whether `new RegExp(pattern, "u")` throws. A pattern with too many branches to parse safely is taken as sound.
pub(super) fn is_refused_pattern(pattern: &str) -> bool {
    // The optimiser unrolls repeats, which a server could nest.
    let flags = regress::Flags {
        unicode: true,
        no_opt: true,
        ..regress::Flags::default()
    };
    pattern.matches(['|', '(']).count() <= MOST_BRANCHES
        && regress::Regex::with_flags(pattern, flags).is_err()
}
