use mcp_inspect::base::i18n::Locales;
use mcp_inspect::protocol::content::{self, Body, Medium};
use mcp_inspect::protocol::json::Served;
use serde_json::{Value, json};

fn printed(result: &Value) -> String {
    content::plain_text(Served::from(result).json(), Locales::built_in().english()).to_string()
}

fn mixed() -> Value {
    json!({
        "content": [
            {"type": "text", "text": "Hello \u{1b}[2J"},
            {"type": "image", "data": "AAEC", "mimeType": "image/png"},
            {"type": "audio", "data": "no!!", "mimeType": "audio/wav"},
            {"type": "resource_link", "uri": "a://b", "name": "B"},
            {"type": "resource", "resource": {"uri": "a://c", "text": "inside"}},
            {"type": "text", "text": 7},
        ],
        "structuredContent": [1],
        "isError": "yes",
        "_meta": {},
    })
}

#[test]
fn every_block_is_printed_even_a_malformed_one() {
    let expected = r#"Hello ‹ESC›[2J
[image/png, 3 B]
[audio/wav, 3 B]
The data is not valid base64.
[link, a://b]
B
[text, a://c, 6 B]
inside
[malformed content at “/content/5”]
{
  "type": "text",
  "text": 7
}
[structured content]
[
  1
]
[isError]
yes
"#;
    assert_eq!(printed(&mixed()), expected);
}

#[test]
fn a_lone_text_is_printed_bare_and_once() {
    let result = json!({
        "content": [{"type": "text", "text": "{\"a\": 1}"}],
        "structuredContent": {"a": 1},
    });
    assert_eq!(printed(&result), "{\"a\": 1}\n");
    assert_eq!(
        printed(&json!({"contents": [{"uri": "a://b", "text": "x\n"}]})),
        "x\n"
    );
}

#[test]
fn messages_and_resources_are_parts_too() {
    let prompt = json!({"messages": [{"role": "user", "content": {"type": "text", "text": "Hi"}}]});
    assert_eq!(printed(&prompt), "[user, text, 2 B]\nHi\n");

    let read = json!({"contents": [{"uri": "a://b", "mimeType": "image/png", "blob": "AAE="}]});
    let Body::Binary(binary) = content::parts(&read).next().unwrap().body else {
        panic!("not binary");
    };
    assert_eq!((binary.medium, binary.size()), (Medium::Image, 2));
    assert_eq!(binary.decode().unwrap(), [0, 1]);
}

#[test]
fn a_result_of_the_wrong_shape_is_kept_whole() {
    for (result, kept) in [(json!(3), json!(3)), (json!({"content": "x"}), json!("x"))] {
        assert_eq!(
            content::parts(&result).next().unwrap().body,
            Body::Malformed(&kept)
        );
    }
}

#[test]
fn the_cost_covers_text_and_never_counts_it_twice() {
    let expected = "Hello \u{1b}[2J\n\
        {\"type\":\"resource_link\",\"uri\":\"a://b\",\"name\":\"B\"}\n\
        inside\n\
        {\"type\":\"text\",\"text\":7}";
    assert_eq!(content::billed_text(&mixed()), expected);
    let structured = json!({"content": [], "structuredContent": {"a": 1}});
    assert_eq!(content::billed_text(&structured), r#"{"a":1}"#);
}
