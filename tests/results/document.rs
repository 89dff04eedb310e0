use std::io::Cursor;
use std::sync::Arc;

use base64::Engine;
use image::{ImageFormat, Rgba, RgbaImage};
use mcp_inspect::base::i18n::{Locale, Message};
use mcp_inspect::base::text::{hidden_characters, width};
use mcp_inspect::protocol::catalog::Tool;
use mcp_inspect::protocol::content::Reply;
use mcp_inspect::report::document::{
    Document, DocumentRow, DocumentSubject, DocumentView, Ink, PartRole, Position, Search, Tone,
    Viewport, ViewportMotion,
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::english;
use crate::support::seeded;

pub struct Reader {
    pub document: Document,
    viewport: Viewport,
    locale: Locale,
    size: (usize, usize),
}

impl Reader {
    pub fn new(subject: &DocumentSubject, columns: usize, rows: usize) -> Self {
        let document = subject.document();
        Self {
            viewport: Viewport::new(&document),
            document,
            locale: english(),
            size: (columns, rows),
        }
    }

    pub fn with<T>(&mut self, act: impl FnOnce(&mut Viewport, DocumentView) -> T) -> T {
        let pane = DocumentView {
            document: &self.document,
            locale: &self.locale,
            columns: self.size.0,
            rows: self.size.1,
        };
        act(&mut self.viewport, pane)
    }

    pub fn apply(&mut self, motions: &[ViewportMotion]) {
        for motion in motions {
            self.with(|viewport, pane| viewport.apply(pane, *motion));
        }
    }

    pub fn rows(&mut self) -> Vec<DocumentRow> {
        self.with(|viewport, pane| viewport.rows(pane, None))
    }

    pub fn shown(&mut self) -> Vec<String> {
        self.rows().iter().map(text_of).collect()
    }
}

fn text_of(row: &DocumentRow) -> String {
    let text: String = row.spans.iter().map(|span| &*span.text).collect();
    format!("{}{text}", " ".repeat(row.indent))
}

fn text(text: &str) -> DocumentSubject {
    DocumentSubject::Text(text.into())
}

pub fn reply(reply: Reply, output_schema: Option<Value>) -> DocumentSubject {
    let tool = output_schema.map(|schema| Arc::new(Tool::new(json!({"outputSchema": schema}))));
    let reply = Arc::new(reply);
    DocumentSubject::Reply { reply, tool }
}

pub fn png(width: u32, height: u32) -> String {
    let halves = |x, _| {
        if x < width / 2 {
            Rgba([255, 0, 0, 255])
        } else {
            Rgba([0; 4])
        }
    };
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_fn(width, height, halves)
        .write_to(&mut bytes, ImageFormat::Png)
        .unwrap();
    base64::engine::general_purpose::STANDARD.encode(bytes.into_inner())
}

fn image(data: &str) -> DocumentSubject {
    let block = json!({"type": "image", "mimeType": "image/png", "data": data});
    reply(Reply::Result(json!({"content": [block]}).into()), None)
}

const TREE: &str =
    r#"{"a/b": [1.10, {"c": "x\ty"}], "e": {}, "e": 123456789012345678901234567890E5}"#;

#[test]
fn json_keeps_its_digits_and_repeated_keys() {
    let expected = [
        "{",
        r#"  "a/b": ["#,
        "    1.10,",
        "    {",
        r#"      "c": "x\ty""#,
        "    }",
        "  ],",
        r#"  "e": {},"#,
        r#"  "e": 123456789012345678901234567890E5"#,
        "}",
    ];
    assert_eq!(Reader::new(&text(TREE), 60, 20).shown(), expected);
}

#[test]
fn a_tree_folds_and_unfolds() {
    let mut reader = Reader::new(&text(TREE), 60, 20);
    reader.apply(&[ViewportMotion::Step(2), ViewportMotion::ToggleFold]);
    assert_eq!(
        reader.shown()[..3],
        ["{", r#"  "a/b": [ … 2 ],"#, r#"  "e": {},"#]
    );
    reader.apply(&[ViewportMotion::Step(1), ViewportMotion::Step(-1)]);
    assert_eq!(reader.viewport.cursor(), Position::of(1));
    reader.apply(&[ViewportMotion::Right]);
    assert_eq!(reader.shown().len(), 10);
    reader.apply(&[ViewportMotion::ToggleAll]);
    assert_eq!(reader.shown().len(), 5);
    reader.apply(&[ViewportMotion::ToggleAll]);
    assert_eq!(reader.shown().len(), 10);
}

#[test]
fn a_line_knows_its_pointer_and_its_value() {
    let document = text(TREE).document();
    assert_eq!(document.pointer_at(4).unwrap(), "/a~1b/1/c");
    assert_eq!(document.pointer_at(6).unwrap(), "/a~1b");
    assert_eq!(document.copy_value(4).unwrap(), "x\ty");
    assert_eq!(document.copy_value(2).unwrap(), "1.10");
    assert_eq!(document.copy_value(3).unwrap(), "{\n  \"c\": \"x\\ty\"\n}");
}

#[test]
fn a_long_string_breaks_at_its_line_ends_and_is_copied_whole() {
    let long = format!("{}\n\\n\u{202e}end", "a".repeat(60));
    let mut reader = Reader::new(&DocumentSubject::Json(json!([long]).into()), 80, 9);
    assert_eq!(reader.shown()[2], r#"    \\n\u202eend""#);
    assert_eq!(reader.document.copy_value(2).unwrap(), long);
}

#[test]
fn a_fault_is_marked_under_its_value() {
    let schema = json!({"properties": {"n": {"minimum": 1}}, "required": ["m"]});
    let result = json!({
        "content": [{"type": "text", "text": "{\"n\": 0}"}],
        "structuredContent": {"n": 0},
    });
    let mut reader = Reader::new(&reply(Reply::Result(result.into()), Some(schema)), 60, 20);
    let shown = reader.shown();
    assert_eq!(shown[0], "Does not match the tool’s outputSchema");
    assert_eq!(shown[2], "text, 8 B, same as the structured content …");
    assert_eq!(
        shown[5..],
        [
            "{",
            "  /m: is required",
            "  \"n\": 0",
            "  must be at least 1",
            "}"
        ]
    );
}

#[test]
fn only_checked_content_is_said_to_conform() {
    let first_ink = |result: Value, schema: Value| {
        let subject = reply(Reply::Result(result.into()), Some(schema));
        Reader::new(&subject, 80, 5).rows()[0].spans[0].ink
    };
    let result = json!({"structuredContent": {}});
    assert_eq!(
        first_ink(result.clone(), json!({})),
        Ink::Label(Tone::Conforms)
    );
    assert_eq!(
        first_ink(result, json!({"$ref": "#/lost"})),
        Ink::Label(Tone::Unjudged)
    );
    assert_eq!(
        first_ink(json!({"content": []}), json!({})),
        Ink::Label(Tone::Fault)
    );
}

#[test]
fn a_wrapped_quote_keeps_its_bar() {
    let result = json!({"content": [{"type": "text", "text": "> - one two three"}]});
    let shown = Reader::new(&reply(Reply::Result(result.into()), None), 16, 5).shown();
    assert_eq!(shown, ["│ • one two", "│   three"]);
}

#[test]
fn the_three_failures_look_different() {
    for (failure, tone) in [
        (
            Reply::Result(json!({"isError": true}).into()),
            Tone::ToolError,
        ),
        (
            Reply::Error(json!({"code": -32602, "message": "no"}).into()),
            Tone::ProtocolError,
        ),
        (Reply::Failed(Message::verbatim("late")), Tone::LocalFailure),
    ] {
        let rows = Reader::new(&reply(failure, None), 80, 5).rows();
        assert_eq!(rows[0].spans[0].ink, Ink::Label(tone));
    }
}

#[test]
fn an_image_is_fitted_to_the_pane_and_saved_as_it_came() {
    let subject = image(&png(80, 40));
    let mut reader = Reader::new(&subject, 20, 12);
    assert_eq!(reader.shown().last().unwrap(), "80 × 40 pixels");
    assert_eq!(
        reader.rows().iter().filter(|row| row.at.line == 1).count(),
        5
    );
    let picture = reader.document.picture(1).unwrap();
    assert_eq!(picture.colour((20, 10), 9, 9), Some([255, 0, 0]));
    assert_eq!(picture.colour((20, 10), 10, 0), None);

    assert_eq!(reader.document.section_at(1), Some((0, PartRole::Binary)));
    let attachment = subject.attachment(Some(0)).unwrap();
    assert_eq!(
        (attachment.extension, &attachment.bytes[1..4]),
        ("png", &b"PNG"[..])
    );
}

#[test]
fn an_image_that_cannot_be_drawn_says_why() {
    for (data, expected) in [
        (png(9_000, 1), "over 8,192 pixels"),
        (png(8, 8)[..60].to_owned(), "damaged"),
        ("AAAA".to_owned(), "Only PNG"),
        ("!".to_owned(), "not valid base64"),
    ] {
        let shown = Reader::new(&image(&data), 200, 5).shown();
        assert!(shown[1].contains(expected), "{shown:?}");
    }
}

#[test]
fn search_reaches_folded_lines_and_goes_round() {
    let mut reader = Reader::new(&text(r#"[["Été", "x"], ["un été"]]"#), 30, 20);
    reader.apply(&[ViewportMotion::ToggleAll]);
    let search = Search::new(&reader.document, "ÉTÉ").unwrap();
    let first = search
        .first_from(&reader.document, Position::default())
        .unwrap();
    let second = search.after(&reader.document, first).unwrap();
    assert_eq!((first.line, second.line), (2, 6));
    assert_eq!(
        english().say(&search.summary(&reader.document, second)),
        "2 of 2"
    );
    assert_eq!(search.after(&reader.document, second), Some(first));
    assert_eq!(search.before(&reader.document, first), Some(second));

    let rows = reader.with(|viewport, pane| {
        viewport.reveal(pane, second);
        viewport.rows(pane, Some(&search))
    });
    let spans = rows
        .iter()
        .filter(|row| row.is_cursor)
        .flat_map(|row| &row.spans);
    let found: Vec<_> = spans
        .filter(|span| span.is_match)
        .map(|span| &span.text)
        .collect();
    assert_eq!(found, ["été"]);
}

#[test]
fn without_wrapping_a_line_scrolls_sideways() {
    let mut reader = Reader::new(&text("one two three four"), 8, 5);
    assert_eq!(reader.shown(), ["one two", "three", "four"]);
    reader.viewport.toggle_wrap();
    assert_eq!(reader.shown(), ["one two "]);
    reader.apply(&[ViewportMotion::Right; 5]);
    assert_eq!(reader.shown(), ["ree four"]);
}

#[test]
fn the_end_of_one_huge_line_is_reached_and_found() {
    let mut reader = Reader::new(&text(&format!("{}end", "word ".repeat(2_000_000))), 40, 4);
    reader.apply(&[ViewportMotion::Last]);
    assert!(reader.shown()[3].ends_with("end"));
    let search = Search::new(&reader.document, "word").unwrap();
    let summary = search.summary(&reader.document, Position::default());
    assert_eq!(english().say(&summary), "over 999 matches");
}

#[test]
fn json_nested_too_deeply_is_shown_as_text() {
    let deep = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
    assert_eq!(Reader::new(&text(&deep), 5, 1).shown(), ["[[[[["]);
}

#[test]
fn a_comparison_ignores_key_order_and_the_envelope() {
    let answer = |text: &str, meta: u8| {
        let result = json!({"content": [{"type": "text", "text": text}], "_meta": meta});
        Arc::new(Reply::Result(result.into()))
    };
    let compared = |after| {
        let subject = DocumentSubject::Comparison(answer(r#"{"a":1,"b":2}"#, 1), answer(after, 2));
        Reader::new(&subject, 40, 10).shown()
    };
    assert_eq!(compared(r#"{"b": 2, "a": 1}"#), ["same result"]);
    let expected = [
        "1 line added, 1 removed",
        "",
        "  {",
        "    \"a\": 1,",
        "-   \"b\": 2",
        "+   \"b\": 3",
        "  }",
    ];
    assert_eq!(compared(r#"{"a":1,"b":3}"#), expected);
}

fn any_json() -> impl Strategy<Value = Value> {
    let string = "[a \n\t\u{1b}\u{200d}日é#*|\\\\\"-]{0,70}";
    let leaf = prop_oneof![
        any::<i8>().prop_map(Value::from),
        string.prop_map(Value::from)
    ];
    leaf.prop_recursive(4, 24, 4, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((string, inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

fn any_motion() -> impl Strategy<Value = ViewportMotion> {
    use ViewportMotion::{First, Last, Left, Right, ToggleAll, ToggleFold};
    prop_oneof![
        (-9..9_isize).prop_map(ViewportMotion::Step),
        (-9..9_isize).prop_map(ViewportMotion::Scroll),
        (0..9_usize).prop_map(ViewportMotion::Point),
        prop::sample::select(vec![First, Last, Left, Right, ToggleAll, ToggleFold]),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn copying_a_tree_gives_the_same_value(value in any_json()) {
        let tree = json!([value]);
        let copy = DocumentSubject::Json(tree.clone().into()).document().copy_value(0).unwrap();
        prop_assert_eq!(serde_json::from_str::<Value>(&copy).unwrap(), tree);
    }

    #[test]
    fn the_cursor_stays_in_view_and_rows_stay_in_the_pane(
        value in any_json(),
        steps in prop::collection::vec((any_motion(), 1..30_usize, 1..9_usize, any::<bool>()), 1..8),
    ) {
        let block = json!({"type": "text", "text": value.as_str()});
        let result = json!({"content": [block], "structuredContent": value});
        let mut reader = Reader::new(&reply(Reply::Result(result.into()), None), 20, 5);
        for (motion, columns, rows, wraps) in steps {
            reader.apply(&[motion]);
            reader.size = (columns, rows);
            if wraps != reader.viewport.wraps() {
                reader.viewport.toggle_wrap();
            }
            let shown = reader.rows();
            prop_assert_eq!(shown.iter().filter(|row| row.is_cursor).count(), 1);
            for row in shown.iter().filter(|row| !text_of(row).contains('…')) {
                prop_assert!(width(&text_of(row)) <= columns.max(3), "{row:?}");
                prop_assert_eq!(hidden_characters(&text_of(row).replace('\u{200d}', "")).count(), 0);
            }
        }
    }
}
