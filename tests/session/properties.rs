//! No byte stream panics the framing, the masking or the catalog.

use mcp_inspect::protocol::catalog::header_parameters::HeaderParameters;
use mcp_inspect::protocol::catalog::{Server, Tool};
use mcp_inspect::protocol::wire::framing::{EventStream, Lines, Piece};
use mcp_inspect::protocol::wire::salvage::{self, Boundary};
use mcp_inspect::protocol::wire::{Direction, Frame, WireLog, mask_address, sniff_id};
use proptest::prelude::*;
use serde_json::Value;

const LIMIT: usize = 400;

/// Pieces of the real thing, so that streams get past the first check.
fn bytes() -> impl Strategy<Value = Vec<u8>> {
    let words = [
        "{",
        "}",
        "[",
        "]",
        ",",
        ":",
        "\"",
        "\\",
        "\n",
        "\r",
        "\n\n",
        "data: ",
        "id: ",
        "retry: ",
        "\"id\":",
        "\"result\":",
        "\\ud83d",
        "\\ude00",
        "\\u",
        "é",
        "1",
        "\u{feff}",
        "token=",
        "://",
        "@",
        "?",
        "Bearer ",
    ];
    let piece = prop_oneof![
        6 => prop::sample::select(words.to_vec()).prop_map(Vec::from),
        1 => prop::collection::vec(any::<u8>(), 0..4),
        1 => json().prop_map(|value| format!("\n{value}\n").into_bytes()),
    ];
    prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

fn json() -> impl Strategy<Value = Value> {
    let keys = vec![
        "jsonrpc",
        "id",
        "method",
        "params",
        "result",
        "error",
        "name",
        "inputSchema",
        "properties",
        "x-mcp-header",
        "arguments",
        "password",
        "$ref",
        "pii",
        "_meta",
        "data",
        "structuredContent",
    ];
    let texts = prop::sample::select(vec!["2.0", "#", "", "é", "tools/call", "secret=é1"]);
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        texts.prop_map(Value::from),
    ];
    leaf.prop_recursive(4, 24, 5, move |inner| {
        let member = (prop::sample::select(keys.clone()).prop_map(String::from), inner.clone());
        prop_oneof![
            1 => prop::collection::vec(inner, 0..3).prop_map(Value::from),
            3 => prop::collection::vec(member, 0..6).prop_map(|it| Value::Object(it.into_iter().collect())),
        ]
    })
}

fn read_as_everything(log: &WireLog, piece: Piece) {
    let (Piece::Whole(bytes) | Piece::TooLarge(bytes)) = piece;
    assert!(bytes.len() <= LIMIT);
    sniff_id(&bytes);
    salvage::unreadable_reply(&bytes);
    let found = salvage::find_messages(&bytes, Boundary::Silence);
    let kept: usize = found.frames.iter().map(|frame| frame.bytes.len()).sum();
    assert!(kept <= found.length && found.length <= bytes.len());
    let frame = log.push(Frame::message(Direction::Received, bytes.clone()));
    assert_eq!(frame.bytes, bytes);
    log.masker().frame(&frame);
    mask_address(&frame.text());
    let Some(mut json) = frame.json() else { return };
    let tool = Tool::new(json.clone());
    assert_eq!(tool.definition(), &json);
    let _ = (
        tool.name(),
        tool.title(),
        tool.says_it_is_destructive(),
        HeaderParameters::of(&tool),
    );
    let server = Server {
        handshake: json.clone().into(),
        ..Server::default()
    };
    let _ = (
        server.name(),
        server.instructions(),
        server.capability("tools"),
    );
    log.masker().value(&mut json, Some(tool.definition()));
}

proptest! {
    #![proptest_config(crate::support::seeded(400))]

    #[test]
    fn any_stream_is_read_the_same_however_it_is_cut(stream in bytes(), size in 1..40_usize) {
        let (mut lines, mut events) = (Lines::new(LIMIT), EventStream::new(LIMIT));
        let cut_lines: Vec<_> = stream.chunks(size).flat_map(|chunk| lines.feed(chunk)).collect();
        let cut_events: Vec<_> = stream.chunks(size).flat_map(|chunk| events.feed(chunk)).collect();
        prop_assert_eq!(&cut_lines, &Lines::new(LIMIT).feed(&stream));
        prop_assert_eq!(&cut_events, &EventStream::new(LIMIT).feed(&stream));

        let log = WireLog::with_capacity(2000);
        for piece in cut_lines.into_iter().chain(lines.finish()) {
            read_as_everything(&log, piece);
        }
    }
}
