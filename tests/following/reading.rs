//! A recording is read in bounded room, whatever its client did.

use std::io::Write;

use mcp_inspect::inspection::{ReadingPlan, read_file, tap_usage};
use mcp_inspect::judge::cost::Tokenizer;
use mcp_inspect::protocol::json::Served;
use mcp_inspect::protocol::wire::WireLog;
use mcp_inspect::sources::recording::FileLines;
use mcp_inspect::system::storage::Home;
use mcp_inspect::system::taps::TapStore;
use serde_json::{Value, json};

use crate::conversation::{Conversation, NAME, text, tool};
use crate::support::binary::Sandbox;

fn names(talk: &Conversation) -> Vec<Value> {
    let listed = talk.run("tools --format json").json();
    let tools = listed["tools"].as_array().unwrap().iter();
    tools.map(|tool| tool["name"].clone()).collect()
}

fn page(talk: Conversation, cursor: Value, name: &str, next: Value) -> Conversation {
    let asked = talk.ask("tools/list", json!({"cursor": cursor}));
    asked.reply(json!({"tools": [tool(name)], "nextCursor": next}))
}

#[test]
fn a_growing_file_gives_each_line_once_it_is_whole() {
    let sandbox = Sandbox::new();
    let path = sandbox.write("growing", b"one\ncaf\xc3");
    let mut lines = FileLines::open(&path).unwrap();
    assert_eq!(lines.next_line(), Ok(Some("one".into())));
    assert_eq!(lines.next_line(), Ok(None));
    let mut file = std::fs::File::options().append(true).open(&path).unwrap();
    file.write_all(b"\xa9\nthree").unwrap();
    assert_eq!(lines.next_line(), Ok(Some("café".into())));
    assert_eq!(lines.next_line(), Ok(None));
    assert_eq!(lines.unfinished_line(), "three");
}

#[test]
fn a_recording_reads_the_same_however_it_was_saved() {
    let (sandbox, saved) = (Sandbox::new(), Conversation::listed().own_recording());
    let read = |bytes: &[u8]| {
        sandbox.write("run.jsonl", bytes);
        sandbox
            .run(["tools", "--from", "run.jsonl"])
            .exited(0)
            .stdout
    };
    let marked = format!("\u{feff}\n{}", saved.replace('\n', "\r\n"));
    let wide: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for variant in [marked.as_bytes(), &wide, saved.trim_end().as_bytes()] {
        assert_eq!(read(variant), read(saved.as_bytes()));
    }
}

#[test]
fn the_log_lets_frames_go_while_the_totals_cover_them_all() {
    let result = text(&"word ".repeat(10_000));
    let talk = (0..200).fold(Conversation::listed(), |talk, _| talk.call(result.clone()));
    let (sandbox, log) = (Sandbox::new(), WireLog::with_capacity(1 << 20));
    let path = sandbox.write("run.jsonl", talk.recording());
    let read = read_file(&path, log.clone(), ReadingPlan::default(), || true).unwrap();
    assert!(log.since(0).dropped > 200);
    let usage = read.usage.get("get_book").unwrap();
    assert_eq!(usage.calls, 200);
    assert_eq!(
        usage.result_tokens,
        200 * Tokenizer::default().result_cost(Served::of(&result).unwrap().json())
    );
}

#[test]
fn a_fault_is_found_and_quoted_long_after_the_log_let_it_go() {
    let stray = json!({"direction": "received", "kind": "stray", "text": "Listening on 3000"});
    let noise = json!({"direction": "sent", "kind": "http", "text": "x".repeat(1 << 20)});
    let talk = (0..72).fold(Conversation::listed().line(stray), |it, _| {
        it.line(noise.clone())
    });
    let sandbox = Sandbox::new();
    sandbox.write("run.jsonl", talk.own_recording());
    let words = "check --select P-1 --format json --from run.jsonl";
    let report = sandbox.run(words.split(' ')).exited(1).json();
    let finding = &report["rules"][0]["findings"][0];
    assert_eq!(finding["evidence"]["text"], "Listening on 3000");
}

#[test]
fn the_messages_of_a_batch_are_read() {
    let batch = |direction, messages: Value| json!({"direction": direction, "kind": "batch", "text": messages.to_string()});
    let requests = json!([
        {"jsonrpc": "2.0", "id": 7, "method": "tools/list"},
        {"jsonrpc": "2.0", "id": 8, "method": "tools/call", "params": {"name": "get_book"}},
    ]);
    let listed = json!([{"jsonrpc": "2.0", "id": 7, "result": {"tools": [tool("get_book")]}}]);
    let talk = (Conversation::new().greet(json!({"tools": {}})))
        .line(batch("sent", requests))
        .line(batch("received", listed))
        .receive(json!({"id": 8, "result": text("Error: no such book")}));
    assert_eq!(names(&talk), ["get_book"]);
    assert_eq!(talk.summary()["tools"][0]["calls"], 1);
    talk.is("P-2", "present").is("T-7", "non-conforming");
}

#[test]
fn pages_are_put_together_by_their_cursors() {
    let greeted = Conversation::new().greet(json!({"tools": {}}));
    let first = page(greeted, Value::Null, "a", json!("2"));
    let stopped = first.run("tools").exited(5);
    assert!(
        stopped
            .stderr
            .contains("did not ask for the remaining pages")
    );
    let second = page(first, json!("2"), "b", json!("3"));
    let repeated = page(second, json!("2"), "b", json!("3"));
    let whole = page(repeated, json!("3"), "c", Value::Null);
    assert_eq!(names(&whole), ["a", "b", "c"]);
    whole.is("P-6", "present");

    let begun_again = page(whole, Value::Null, "d", json!("2"));
    assert_eq!(names(&begun_again), ["a", "b", "c"]);
    assert_eq!(
        names(&page(begun_again, json!("2"), "e", Value::Null)),
        ["d", "e"]
    );
}

#[test]
fn a_call_is_judged_by_the_definition_that_its_tool_had_then() {
    let mut stricter = tool("get_book");
    stricter["outputSchema"] = json!({"type": "object"});
    stricter["inputSchema"]["required"] = json!(["key"]);
    let relisted = Conversation::listed().call(text("Dune")).list([stricter]);
    assert_eq!(relisted.summary()["tools"][0]["invalid_arguments"], 0);
    assert_ne!(relisted.states()["S-11"], "non-conforming");
    let again = relisted.call(text("Dune"));
    assert_eq!(again.summary()["tools"][0]["invalid_arguments"], 1);
    again.is("S-11", "non-conforming");
}

#[test]
fn sessions_that_use_the_same_ids_are_told_apart_and_all_count() {
    let session = |talk: Conversation, number| {
        let greeted = talk.on_connection(number).greet(json!({"tools": {}}));
        greeted.list([tool("get_book"), tool("burn_book")])
    };
    let first = session(Conversation::over_http(), 1).begin("get_book", json!({}));
    let both = session(first, 2).begin("burn_book", json!({}));
    let failure = json!({"id": 3, "result": {"isError": true, "content": "burnt"}});
    let ended = (both.reply(text("Done")).on_connection(1)).receive(failure);
    let last = session(ended, 3);
    let summary = last.summary();
    let errors = [0, 1].map(|it| summary["tools"][it]["errors"].clone());
    assert_eq!(errors, [1, 0]);
    assert_eq!(summary["connections"], 3);
    last.is("P-2", "present").is("P-16", "non-conforming");
}

#[test]
fn a_tap_is_summed_over_its_stored_connections() {
    let sandbox = Sandbox::new();
    let once = Conversation::listed().call(text("Dune"));
    once.store(&sandbox.home());
    let twice = Conversation::listed().call(text("Emma")).call(text("Kim"));
    twice.store(&sandbox.home());
    let store = TapStore::of(&Home::at(sandbox.home()));
    let tapped = tap_usage(&store, NAME, Tokenizer::default()).unwrap();
    assert_eq!((tapped.connections, tapped.usage.total().calls), (2, 3));
    assert_eq!(tapped.usage.get("burn_book"), None);
    assert_eq!(tap_usage(&store, "other", Tokenizer::default()), None);
}
