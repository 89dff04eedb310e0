//! Server text is untrusted: what a terminal would obey or hide is shown as a mark instead.

use std::borrow::Cow;

/// Why a character cannot be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hidden {
    Control,
    Bidirectional,
    ZeroWidth,
    Tag,
}

/// `text` on one line, with every control and invisible character replaced by its mark.
pub fn visible(text: &str) -> Cow<'_, str> {
    replace(text, |character, _| mark(character).into())
}

/// As [`visible`], but line feeds stay, CRLF becomes one, and a tab becomes spaces.
pub fn visible_lines(text: &str) -> Cow<'_, str> {
    replace(text, |character, rest| match character {
        '\n' => "\n".into(),
        '\r' if rest.starts_with('\n') => "".into(),
        '\t' => "    ".into(),
        other => mark(other).into(),
    })
}

/// The same JSON value, with the hidden characters that serde_json leaves raw written as `\u`
/// escapes, so that printing it can drive neither a terminal nor a CI service.
pub fn inert_json(json: &str) -> Cow<'_, str> {
    if memchr::memchr2(b'#', 0x7f, json.as_bytes()).is_none() && !may_hide_past_ascii(json) {
        return Cow::Borrowed(json);
    }
    match super::ci_commands::inert_in_json(json) {
        Cow::Borrowed(json) => escape_hidden(json),
        Cow::Owned(json) => escape_hidden(&json).into_owned().into(),
    }
}

/// Decodes only the blocks that are not ASCII, since accents and curly quotes are few and far between.
fn may_hide_past_ascii(text: &str) -> bool {
    const BLOCK: usize = 64;
    let blocks = text.as_bytes().chunks(BLOCK).zip((0..).step_by(BLOCK));
    blocks
        .filter(|(block, _)| !block.is_ascii())
        .any(|(block, start)| {
            let whole =
                text.ceil_char_boundary(start)..text.ceil_char_boundary(start + block.len());
            (text[whole].chars()).any(|it| !it.is_ascii() && classify(it).is_some())
        })
}

/// As [`visible`], for JSON, whose line feeds are only layout.
pub fn visible_json(json: &str) -> Cow<'_, str> {
    replace_in_json(json, |character, _| mark(character).into())
}

fn escape_hidden(json: &str) -> Cow<'_, str> {
    replace_in_json(json, |character, _| match character {
        // serde_json escapes these inside strings, so a raw one is only layout.
        '\r' | '\t' => character.to_string().into(),
        _ => {
            let mut units = [0; 2];
            let units = character.encode_utf16(&mut units).iter();
            units.map(|unit| format!("\\u{unit:04x}")).collect()
        }
    })
}

/// A JSON string holds no raw character below a space, so a line with nothing past `~` is copied whole.
fn replace_in_json<'a>(
    json: &'a str,
    show: impl Fn(char, &str) -> Cow<'static, str>,
) -> Cow<'a, str> {
    let (mut shown, mut rest) = (String::new(), json);
    while let Some(odd) = first_past_tilde(rest.as_bytes()) {
        let start = rest[..odd].rfind('\n').map_or(0, |end| end + 1);
        let end = rest[odd..].find('\n').map_or(rest.len(), |end| odd + end);
        shown.extend([&rest[..start], &replace(&rest[start..end], &show)]);
        rest = &rest[end..];
    }
    match shown.is_empty() {
        true => Cow::Borrowed(json),
        false => Cow::Owned(shown + rest),
    }
}

fn first_past_tilde(bytes: &[u8]) -> Option<usize> {
    let ascii = encoding_rs::Encoding::ascii_valid_up_to(bytes);
    memchr::memchr(0x7f, &bytes[..ascii]).or((ascii < bytes.len()).then_some(ascii))
}

/// What stands for a hidden character. The marks use glyphs that every terminal font has.
pub fn mark(character: char) -> String {
    match character {
        '\n' => "↵".to_owned(),
        '\t' => "‹TAB›".to_owned(),
        '\r' => "‹CR›".to_owned(),
        '\u{1b}' => "‹ESC›".to_owned(),
        other => format!("‹U+{:04X}›", u32::from(other)),
    }
}

/// Every hidden character, line feeds and tabs included, with its byte offset. Joiners and
/// selectors that an emoji or a script needs are not hidden: they change what is drawn.
pub fn hidden_characters(text: &str) -> impl Iterator<Item = (usize, char, Hidden)> + '_ {
    text.char_indices().filter_map(move |(offset, character)| {
        let kind = classify(character)?;
        let (before, after) = (&text[..offset], &text[offset + character.len_utf8()..]);
        (!is_needed(character, before, after)).then_some((offset, character, kind))
    })
}

fn replace<'a>(text: &'a str, show: impl Fn(char, &str) -> Cow<'static, str>) -> Cow<'a, str> {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return Cow::Borrowed(text);
    }
    let (mut shown, mut copied) = (String::new(), 0);
    for (offset, character, _) in hidden_characters(text) {
        shown.push_str(&text[copied..offset]);
        copied = offset + character.len_utf8();
        shown.push_str(&show(character, &text[copied..]));
    }
    if copied == 0 {
        return Cow::Borrowed(text);
    }
    Cow::Owned(shown + &text[copied..])
}

fn classify(character: char) -> Option<Hidden> {
    Some(match character {
        ' '..='~' => return None,
        '\0'..='\u{9f}' | '\u{2028}' | '\u{2029}' => Hidden::Control,
        '\u{61c}' | '\u{200e}' | '\u{200f}' => Hidden::Bidirectional,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Hidden::Bidirectional,
        '\u{e0000}'..='\u{e007f}' => Hidden::Tag,
        '\u{ad}' | '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180e}' => {
            Hidden::ZeroWidth
        }
        '\u{200b}'..='\u{200d}' | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{feff}' => {
            Hidden::ZeroWidth
        }
        '\u{ffa0}' | '\u{fff9}'..='\u{fffb}' | '\u{1d173}'..='\u{1d17a}' => Hidden::ZeroWidth,
        '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' => Hidden::ZeroWidth,
        _ => return None,
    })
}

fn is_needed(character: char, before: &str, after: &str) -> bool {
    let (previous, next) = (before.chars().next_back(), after.chars().next());
    // Latin, Greek and Cyrillic never need a joiner; the scripts from Hebrew on, and emoji, may.
    let joins = |side: char| side >= '\u{590}' && classify(side).is_none();
    match character {
        '\u{200c}' => previous.is_some_and(joins),
        '\u{200d}' => {
            previous.is_some_and(|side| side == '\u{fe0f}' || joins(side))
                && next.is_none_or(|side| classify(side).is_none())
        }
        '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' => {
            let keycap = next == Some('\u{20e3}');
            previous.is_some_and(|base| classify(base).is_none() && (keycap || !base.is_ascii()))
        }
        '\u{e0020}'..='\u{e007f}' => is_in_flag(character, before, after),
        _ => false,
    }
}

/// A regional flag is a black flag, a short lower-case code in tag characters, and a cancel tag.
fn is_in_flag(character: char, before: &str, after: &str) -> bool {
    const LONGEST_CODE: usize = 7;
    const CANCEL: char = '\u{e007f}';
    let is_code = |tag: &char| matches!(tag, '\u{e0030}'..='\u{e0039}' | '\u{e0061}'..='\u{e007a}');
    let start = before.chars().rev().take(LONGEST_CODE + 1);
    let opened = start.into_iter().find(|tag| !is_code(tag)) == Some('\u{1f3f4}');
    let end = std::iter::once(character).chain(after.chars());
    opened && end.take(LONGEST_CODE + 1).find(|tag| !is_code(tag)) == Some(CANCEL)
}
