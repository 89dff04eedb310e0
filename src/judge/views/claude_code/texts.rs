//! What Claude Code does to names, descriptions and instructions.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::judge::views::alteration::AlterationKind::{Cut, Replaced};
use crate::judge::views::alteration::{Alteration, Ground};
use crate::judge::views::javascript;
use crate::msg;

pub(super) const HALF: char = char::REPLACEMENT_CHARACTER;
const LONGEST_TEXT: usize = 4_096;
const LONGEST_ARGUMENT_NAME: usize = 64;
/// In instructions, each of these becomes `&lt;`, as `<` does.
const LIKE_LESS_THAN: &str = "\u{2c2}\u{1438}\u{2039}\u{226a}\u{226e}\u{227a}\u{2280}\u{22d6}\u{22d8}\u{2329}\u{276c}\u{276e}\u{2770}\
    \u{27e8}\u{27ea}\u{2991}\u{2993}\u{29fc}\u{2a79}\u{2aa1}\u{2aa6}\u{2af7}\u{3008}\u{fe3d}\u{fe3f}\u{fe64}\u{ff1c}\u{1d236}";

pub(super) fn tool_name(server: &str, tool: &str) -> String {
    javascript::underscored(&["mcp__", server, "__", &cleaned(tool)].concat(), "_-")
}

pub(super) fn is_argument_name(name: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte);
    (1..=LONGEST_ARGUMENT_NAME).contains(&name.len()) && name.bytes().all(is_allowed)
}

/// The text in Unicode's compatibility form, without format, private and unassigned characters. It is owned only if it
/// changed.
pub(super) fn cleaned(text: &str) -> Cow<'_, str> {
    // This engine has Claude Code's version of Unicode, which decides what is unassigned.
    static UNSEEN: LazyLock<Option<regress::Regex>> =
        LazyLock::new(|| regress::Regex::with_flags(r"[\p{Cf}\p{Co}\p{Cn}]", "u").ok());
    if text.is_ascii() {
        return text.into();
    }
    let normal: String = text.nfkc().collect();
    let seen = UNSEEN.as_ref().map(|it| it.replace_all(&normal, ""));
    let clean: String = seen.unwrap_or(normal).nfkc().collect();
    if clean == text {
        text.into()
    } else {
        clean.into()
    }
}

/// Every text and every key is [`cleaned`].
pub(super) fn cleaned_json(value: Cow<'_, Value>) -> Cow<'_, Value> {
    let is_unclean = |text: &str| matches!(cleaned(text), Cow::Owned(_));
    let is_affected = |node: &Value| match node {
        Value::String(text) => is_unclean(text),
        Value::Object(members) => members
            .keys()
            .any(|key| key == "__proto__" || is_unclean(key)),
        _ => false,
    };
    javascript::edited(value, &is_affected, &|node| match node {
        Value::String(text) => *text = cleaned(text).into_owned(),
        Value::Object(members) => {
            let kept = std::mem::take(members)
                .into_iter()
                .filter(|(key, _)| key != "__proto__");
            members.extend(kept.map(|(key, value)| (cleaned(&key).into_owned(), value)));
        }
        _ => {}
    })
}

/// Removes the character that stands, once read, for half a surrogate pair.
pub(super) fn without_halves(value: Cow<'_, Value>) -> Cow<'_, Value> {
    let has_half = |node: &Value| node.as_str().is_some_and(|it| it.contains(HALF));
    javascript::edited(value, &has_half, &|node| {
        *node = node.as_str().unwrap_or_default().replace(HALF, "").into();
    })
}

pub(super) fn shortened<'a>(
    text: Cow<'a, str>,
    pointer: &str,
    changes: &mut Vec<Alteration>,
) -> Cow<'a, str> {
    if text.len() <= LONGEST_TEXT || javascript::length(&text) <= LONGEST_TEXT {
        return text;
    }
    let message = msg!(
        "view-text-cut",
        length = javascript::length(&text),
        limit = LONGEST_TEXT
    );
    changes.push(Cut.at(pointer, message).on(Ground::LongText));
    format!("{}… [truncated]", javascript::head(&text, LONGEST_TEXT)).into()
}

pub(super) fn instructions(served: &str, changes: &mut Vec<Alteration>) -> String {
    let short = shortened(served.into(), "/instructions", changes);
    let lines = short.replace("\r\n", "\n").replace(
        ['\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'],
        "\n",
    );
    let visible = without_unseen(&lines)
        .replace(['«', '《'], "“")
        .replace(['»', '》'], "”");
    let seen = without_tags(&visible);
    if seen != lines {
        changes.push(Replaced.at("/instructions", msg!("view-instructions-escaped")));
    }
    seen
}

/// Removes invisible characters and whole terminal escape sequences. Joiners and selectors stay where they shape an
/// emoji or a word.
fn without_unseen(text: &str) -> Cow<'_, str> {
    static UNSEEN: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let pattern = r"(?x) \x1b (?: \[ [0-?]* [\x20-/]* [@-~] | \] [^\x07\x1b]* \x07 | [\x20-/]* [0-~] )
            | ( \p{Emoji} \x{fe0f}? \x{20e3} | \p{Extended_Pictographic} [\x{fe0f}\p{Emoji_Modifier}]?
              (?: \x{200d} \p{Extended_Pictographic} [\x{fe0f}\p{Emoji_Modifier}]? )*
            | \p{Arabic} \x{200c} )
            | [ \p{Cc} \p{Co} \p{Default_Ignorable_Code_Point} \x{fff9}-\x{fffb} \x{13430}-\x{1343f} \x{2800} -- \t\n ]";
        Regex::new(pattern).ok()
    });
    if text
        .bytes()
        .all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t'))
    {
        return text.into();
    }
    (UNSEEN.as_ref()).map_or(text.into(), |it| it.replace_all(text, "$1"))
}

/// A `<` stays only where it compares with a number and no `>` closes it.
fn without_tags(text: &str) -> String {
    let is_comparison = |rest: &str| {
        let bound = [&['='][..], &[' ', '\t'], &['$']]
            .iter()
            .fold(rest, |rest, it| rest.strip_prefix(*it).unwrap_or(rest));
        let is_n = bound
            .strip_prefix('N')
            .is_some_and(|it| !it.starts_with(char::is_alphanumeric));
        (is_n || bound.starts_with(|first: char| first.is_ascii_digit()))
            && rest
                .matches(['<', '>', '‹', '›'])
                .next()
                .is_none_or(|next| next == "<")
    };
    let mut seen = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        match character {
            '<' if is_comparison(&text[at + 1..]) => seen.push('<'),
            _ if character == '<' || LIKE_LESS_THAN.contains(character) => seen.push_str("&lt;"),
            _ => seen.push(character),
        }
    }
    seen
}
