use mcp_inspect::base::encoding::decode;
use mcp_inspect::base::text::{
    fit, hidden_characters, inert_json, pad, visible, visible_json, visible_lines, width, wrap,
};
use proptest::prelude::*;
use serde_json::Value;

use crate::support::seeded;

#[test]
fn a_hidden_character_is_escaped_wherever_it_lies_in_json() {
    for offset in 0..200 {
        let json = |mark| format!("\"{}é{mark}“a”\"", "a".repeat(offset));
        assert_eq!(inert_json(&json("\u{202e}")), json("\\u202e"));
    }
}

#[test]
fn what_a_terminal_would_obey_or_hide_becomes_a_mark() {
    assert_eq!(visible("a\x1b[2Jb\x07"), "a‹ESC›[2Jb‹U+0007›");
    assert_eq!(visible("c1\u{9b}31m"), "c1‹U+009B›31m");
    assert_eq!(
        visible("\u{202e}flip\u{200b}\u{e0041}"),
        "‹U+202E›flip‹U+200B›‹U+E0041›"
    );
    assert_eq!(visible("one\ntwo"), "one↵two");
    assert_eq!(
        visible_lines("one\r\n\ttwo\rthree"),
        "one\n    two‹CR›three"
    );
}

#[test]
fn joiners_that_emoji_and_scripts_need_stay() {
    let england = "🏴\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}";
    for text in [
        "👩\u{200d}💻",
        "❤\u{fe0f}",
        "1\u{fe0f}\u{20e3}",
        "می\u{200c}خواهم",
        england,
        "1\u{a0}902",
    ] {
        assert_eq!(visible(text), text);
    }
    assert_eq!(visible("pass\u{200d}word"), "pass‹U+200D›word");
    let smuggled = format!("🏴{}\u{e007f}", "\u{e0061}".repeat(20));
    assert_eq!(hidden_characters(&smuggled).count(), 21);
}

#[test]
fn text_is_measured_in_columns() {
    assert_eq!(fit("雪雪雪", 5), "雪雪…");
    assert_eq!(fit("déjà", 4), "déjà");
    assert_eq!(pad("雪雪雪", 4), "雪… ");
    assert_eq!(
        wrap("one two three\n\nfourteenth", 7),
        ["one two", "three", "", "fourtee", "nth"]
    );
}

#[test]
fn files_are_read_as_editors_save_them() {
    let utf16 = |unit: fn(u16) -> [u8; 2], text: &str| {
        text.encode_utf16().flat_map(unit).collect::<Vec<_>>()
    };
    for bytes in [
        "\u{feff}a = \"é\"".as_bytes().to_vec(),
        utf16(u16::to_le_bytes, "\u{feff}a = \"é\""),
        utf16(u16::to_be_bytes, "\u{feff}a = \"é\""),
    ] {
        assert_eq!(decode(&bytes).unwrap(), "a = \"é\"");
    }
    let refusal = crate::support::english().say(&decode(b"one\ncaf\xe9").unwrap_err());
    assert!(refusal.starts_with("line 2 is not UTF-8"), "{refusal}");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn visible_text_has_no_control_and_fits_its_columns(letters in any::<Vec<char>>(), columns in 2..30usize) {
        let text: String = letters.into_iter().collect();
        let shown = visible(&text);
        prop_assert!(!shown.contains(char::is_control));
        prop_assert!(width(&fit(&shown, columns)) <= columns);
        let lines = wrap(&shown, columns);
        prop_assert_eq!(lines.concat().replace(' ', ""), shown.replace(' ', ""));
    }

    #[test]
    fn inert_json_is_the_same_value(letters in any::<Vec<char>>()) {
        let value = Value::String(letters.into_iter().collect());
        let json = inert_json(&value.to_string()).into_owned();
        prop_assert!(!json.contains(char::is_control));
        prop_assert_eq!(serde_json::from_str::<Value>(&json).unwrap(), value);
    }

    #[test]
    fn indented_json_is_shown_as_any_lines_are(texts in any::<Vec<Vec<char>>>()) {
        let value = Value::from_iter(texts.iter().map(String::from_iter));
        let indented = format!("{value:#}");
        prop_assert_eq!(visible_json(&indented), visible_lines(&indented));
    }
}
