//! Results with too many values to parse at once: validation, layout and counting.

use mcp_inspect::judge::cost::Tokenizer;
use mcp_inspect::protocol::content::{Reply, ResultComparison};
use mcp_inspect::protocol::json::{MOST_PARSED, Served};
use mcp_inspect::protocol::schema::{Schema, Validation};
use mcp_inspect::report::document::{DocumentSubject, Ink, ViewportMotion};
use serde_json::{Value, json};

use crate::document::{Reader, reply};
use crate::support::reference_count;

fn rows() -> Value {
    let row = |id| json!({"id": id, "name": format!("Item {id}"), "tags": ["a", "b", "c", "d", "e", "f", "g"]});
    json!({"rows": (0..MOST_PARSED / 10).map(row).collect::<Value>()})
}

fn of_rows(rows: Value) -> Value {
    json!({"type": "object", "required": ["rows"], "properties": {"rows": rows}})
}

fn result(structured: &Value) -> Reply {
    Reply::Result(json!({"structuredContent": structured}).into())
}

#[test]
fn heavy_text_gets_the_verdict_of_its_value() {
    let mut value = rows();
    value["rows"][9_000]["id"] = "nine".into();
    let served = Served::from(&value);
    assert!(served.json().is_heavy());
    let id = json!({"properties": {"id": {"type": "integer"}}});
    for (schema, is_valid) in [
        (
            of_rows(json!({"items": {"required": ["id"]}, "minItems": 10_000})),
            true,
        ),
        (
            of_rows(json!({"anyOf": [{"type": "null"}, {"type": "array"}]})),
            true,
        ),
        (of_rows(json!({"maxItems": 9_999})), false),
        (of_rows(json!({"type": "object"})), false),
        (of_rows(json!({"prefixItems": [true, false]})), false),
        (
            json!({"required": ["rows", "total"], "minProperties": 2}),
            false,
        ),
        (json!({"additionalProperties": false}), false),
        (
            json!({"additionalProperties": {"items": {"$ref": "#/$defs/id"}}, "$defs": {"id": id}}),
            false,
        ),
    ] {
        let checked = Schema::new(&schema).validate_served(served.json());
        assert_eq!(checked, Schema::new(&schema).validate(&value), "{schema}");
        assert_eq!(checked.is_valid(), is_valid, "{schema}");
    }
}

#[test]
fn a_keyword_that_needs_all_the_items_at_once_is_left_unchecked() {
    let schema = of_rows(json!({"uniqueItems": true}));
    let checked = Schema::new(&schema).validate_served(Served::from(rows()).json());
    assert!(matches!(checked, Validation::Unchecked(_)), "{checked:?}");
}

#[test]
fn short_values_share_a_line_and_can_still_be_copied() {
    let value = rows();
    let mut reader = Reader::new(&DocumentSubject::Json(Served::from(&value)), 100, 4);
    let first = r#"{"id": 0, "name": "Item 0", "tags": ["a", "b", "c", "d", "e", "f", "g"]}"#;
    assert_eq!(
        reader.shown()[..3],
        ["{", "  \"rows\": [", &format!("    {first},")]
    );
    let inks: Vec<_> = reader.rows()[2].spans.iter().map(|it| it.ink).collect();
    assert_eq!(
        inks[..4],
        [Ink::Punctuation, Ink::Key, Ink::Punctuation, Ink::Number]
    );
    assert_eq!(reader.document.pointer_at(7).unwrap(), "/rows/5");
    assert_eq!(reader.document.copy_value(2).unwrap(), first);
    let whole = reader.document.copy_value(0).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&whole).unwrap(), value);

    let mut reader = Reader::new(
        &DocumentSubject::Json(json!(vec![0; MOST_PARSED]).into()),
        80,
        2,
    );
    assert_eq!(reader.shown()[1], format!(" {}", " 0,".repeat(22)));
    reader.apply(&[ViewportMotion::ToggleFold]);
    assert_eq!(reader.shown(), ["[ … 100,000 ]"]);
}

#[test]
fn a_fault_among_packed_values_is_marked_under_its_own_line() {
    let mut value = rows();
    value["rows"][9_000]["id"] = "nine".into();
    let schema = of_rows(json!({"items": {"properties": {"id": {"type": "integer"}}}}));
    let document = reply(result(&value), Some(schema)).document();
    let line = document.next_fault(0).unwrap() - 1;
    assert_eq!(document.pointer_at(line).unwrap(), "/rows/9000/id");
}

#[test]
fn a_comparison_finds_the_one_row_that_changed() {
    let (before, mut after) = (rows(), rows());
    after["rows"][9_000]["name"] = "Other".into();
    let comparison = ResultComparison::of(&result(&before), &result(&after));
    let words = comparison.hunks.iter().flatten().flat_map(|it| &it.words);
    assert_eq!(comparison.hunks.len(), 1);
    assert!(
        words
            .into_iter()
            .any(|(differs, it)| *differs && it.contains("Other"))
    );
}

#[test]
fn counting_a_long_text_in_slices_changes_no_count() {
    let structured = json!({"rows": rows()["rows"].as_array().unwrap()[..500]});
    let result = Served::from(json!({"structuredContent": structured}));
    let texts = [
        rows().to_string()[..40_000].to_owned(),
        "It's 12345 o'clock,  we'll see.\n\n  L’été :\tçà et là/\n".repeat(700),
        "東京は日本の首都です。人口は多い、".repeat(700),
        "a".repeat(30_000),
        "7".repeat(30_000),
    ];
    for tokenizer in Tokenizer::ALL {
        let whole = |text: &str| reference_count(tokenizer, text);
        assert_eq!(
            tokenizer.result_cost(result.json()),
            whole(&structured.to_string())
        );
        for text in &texts {
            assert_eq!(tokenizer.count(text), whole(text), "{text:.20}");
        }
    }
}
