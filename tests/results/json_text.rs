//! Reading JSON in place, held to what `serde_json` makes of the same text.

use std::collections::HashSet;

use mcp_inspect::protocol::catalog::Tool;
use mcp_inspect::protocol::json::{self, Json, Lookup, Node, Served, Unreadable};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::seeded;

fn values() -> impl Strategy<Value = Value> {
    let text = r#"[a-c"\\/\]}{:, \né😀]{0,90}"#;
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        text.prop_map(Value::from),
    ];
    scalar.prop_recursive(4, 40, 5, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..5).prop_map(Value::from),
            prop::collection::vec((text, inner), 0..5).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn text_is_read_and_printed_as_its_value_is(value in values()) {
        let (compact, indented) = (value.to_string(), format!("{value:#}"));
        for text in [&compact, &indented] {
            let json = Json::new(text).unwrap();
            prop_assert_eq!(&json.to_value(), &value);
            prop_assert_eq!(&json.to_string(), &compact);
            prop_assert_eq!(&format!("{json:#}"), &indented);
            prop_assert_eq!(json.repeated_member(), None);
            for (key, member) in value.as_object().into_iter().flatten() {
                prop_assert_eq!(&json.get(key).unwrap().to_value(), member);
            }
            let items: Vec<_> = json.items().map(Json::to_value).collect();
            prop_assert_eq!(items, value.as_array().cloned().unwrap_or_default());
        }
    }

    #[test]
    fn a_member_is_found_in_an_object_of_any_size(size in 0..40_usize, sought in 0..40_usize) {
        let object = Value::from_iter((0..size).map(|index| (format!("k{index}"), index)));
        let key = format!("k{sought}");
        prop_assert_eq!(object.member(&key), object.get(&key));
        prop_assert_eq!(object.at(&key), &object[&key]);
    }

    #[test]
    fn the_same_texts_are_refused(text in r#"[\[\]{}",:\\ 01eé-]{0,12}"#) {
        let expected = serde_json::from_str::<Value>(&text).ok();
        prop_assert_eq!(Json::new(&text).ok().map(Json::to_value), expected);
    }
}

#[test]
fn definitions_that_differ_only_in_shape_have_other_fingerprints() {
    let texts = [
        r#"{"a":"1"}"#,
        r#"{"a":1}"#,
        r#"{"a1":""}"#,
        r#"["a","1"]"#,
        r#"[["a"],"1"]"#,
        r#"[["a","1"]]"#,
        r#"{"a":true,"b":false}"#,
        r#"{"b":false,"a":true}"#,
        r#"{"a":false,"b":null}"#,
    ];
    let fingerprint = |text| Tool::new(json::parse(text).unwrap()).fingerprint();
    assert_eq!(HashSet::from(texts.map(fingerprint)).len(), texts.len());
    assert_eq!(fingerprint(r#"{ "\u0061": 1 }"#), fingerprint(texts[1]));
}

#[test]
fn a_repeated_member_is_found_wherever_it_is() {
    for (text, pointer) in [
        (r#"{"a":1,"b":2,"a":1}"#, Some("/a")),
        (
            r#"{"z":[0,{"y":{},"a/b":{"x":1,"\u0078":2}}]}"#,
            Some("/z/1/a~1b/x"),
        ),
        (r#"{"a":{"a":"a"},"b":[{"a":1},{"a":2}]}"#, None),
    ] {
        let found = Json::new(text).unwrap().repeated_member();
        assert_eq!(found.as_deref(), pointer, "{text}");
    }
}

#[test]
fn the_private_names_of_serde_json_are_ordinary_members() {
    for name in [
        "$serde_json::private::Number",
        "$serde_json::private::RawValue",
    ] {
        for member in [json!("12"), json!("not JSON"), json!([1])] {
            let value = json!({"z": {name: member}});
            assert_eq!(json::parse(&value.to_string()).unwrap(), value);
            let stored: Served = serde_json::from_str(&value.to_string()).unwrap();
            assert_eq!(stored.to_value(), value);
            assert_eq!(serde_json::to_string(&stored).unwrap(), value.to_string());
        }
    }
}

#[test]
fn half_a_surrogate_pair_is_kept_and_read_as_a_replacement() {
    let text = r#"["\ud83d \ud83d\ude00 \\ud83d"]"#;
    let json = Json::new(text).unwrap();
    assert_eq!(json.to_string(), text);
    assert_eq!(json.to_value(), json!(["\u{fffd} 😀 \\ud83d"]));
    assert!(json::parse(text).is_err());
}

#[test]
fn nesting_stops_where_serde_json_stops() {
    let nested = |depth: usize| "[".repeat(depth) + &"]".repeat(depth);
    assert!(Json::new(&nested(127)).is_ok());
    assert_eq!(Json::new(&nested(128)), Err(Unreadable::TooDeep));
    assert!(json::parse(&nested(128)).is_err());
}

/// Enough rows for many parts, with lists inside lists, empty ones, and served text.
fn long_document() -> Vec<(usize, Vec<Vec<&'static str>>, Served)> {
    let row = |number| {
        let lists = vec![vec!["é\n]"; number % 3], Vec::new()];
        (number, lists, json!({"a": [number, {}]}).into())
    };
    (0..20_000).map(row).collect()
}

#[test]
fn a_document_written_in_parts_is_indented_as_a_whole_one() {
    let (document, mut written) = (long_document(), Vec::new());
    json::write_indented(&mut written, &document, |it| it.into()).unwrap();
    let whole: Value = serde_json::from_str(&serde_json::to_string(&document).unwrap()).unwrap();
    assert!(String::from_utf8(written).unwrap() == format!("{whole:#}"));
}

#[test]
fn a_reader_that_stops_ends_the_writing_with_its_own_error() {
    let mut room = &mut [0; 100][..];
    let error = json::write_indented(&mut room, &long_document(), |it| it.into()).unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::WriteZero);
}
