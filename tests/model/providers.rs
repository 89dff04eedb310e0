//! Each API's spelling, and the ways in which providers fail.

use serde_json::{Value, json};

use crate::endpoint::{Reply, calls, chunks, delta, document, events, refusal, says};
use crate::shop::{Shop, assert_says, case, right_call};
use crate::support::binary::Ran;
use crate::support::mock::Mock;

fn blocks(blocks: &[(Value, &[Value])], stop: &str) -> Reply {
    let usage = json!({"input_tokens": 90, "cache_read_input_tokens": 10, "output_tokens": 1});
    let mut all = vec![
        json!({"type": "message_start", "message": {"usage": usage}}),
        json!({"type": "ping"}),
    ];
    for (index, (block, deltas)) in blocks.iter().enumerate() {
        all.push(json!({"type": "content_block_start", "index": index, "content_block": block}));
        all.extend(
            deltas
                .iter()
                .map(|it| json!({"type": "content_block_delta", "index": index, "delta": it})),
        );
        all.push(json!({"type": "content_block_stop", "index": index}));
    }
    all.push(json!({"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": 7}}));
    all.push(json!({"type": "message_stop"}));
    events(all)
}

#[test]
fn anthropics_api_gets_its_own_spelling_and_its_thinking_back() {
    let tool_use = |id, name| json!({"type": "tool_use", "id": id, "name": name, "input": {}});
    let input = [r#"{"isbn""#, r#": "19"}"#]
        .map(|it| json!({"type": "input_json_delta", "partial_json": it}));
    let thought = [
        json!({"type": "thinking_delta", "thinking": "Hm"}),
        json!({"type": "signature_delta", "signature": "s"}),
    ];
    let first = [
        (json!({"type": "thinking", "thinking": ""}), &thought[..]),
        (tool_use("a", "get_book"), &input),
        (tool_use("b", "search"), &[]),
    ];
    let overloaded = events([
        json!({"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}),
    ]);
    let text = [json!({"type": "text_delta", "text": "Verne."})];
    let answer = blocks(&[(json!({"type": "text", "text": ""}), &text)], "end_turn");
    let shop = Shop::asking([blocks(&first, "tool_use"), overloaded, answer]);
    let mut command = shop.command("eval", &["--model-api", "anthropic", "--format", "json"]);
    let report = Ran::of(command.env("MCP_INSPECT_MODEL_KEY", "own-key"))
        .exited(0)
        .json();
    assert_eq!(report["usage"], json!({"input": 200, "output": 14}));
    assert_eq!(report["cases"][0]["attempts"][0]["answer"], "Verne.");

    let last = shop.endpoint.received().remove(2);
    assert_eq!(last.path, "/v1/messages");
    assert_eq!(
        [
            &last.headers["x-api-key"],
            &last.headers["anthropic-version"]
        ],
        ["own-key", "2023-06-01"]
    );
    assert_eq!(
        last.body["tools"][0]["input_schema"],
        shop.mock.script.tools[0]["inputSchema"]
    );
    let [said, results] = [1, 2].map(|at| &last.body["messages"][at]["content"]);
    assert_eq!(
        said[0],
        json!({"type": "thinking", "thinking": "Hm", "signature": "s"})
    );
    assert_eq!(said[1]["input"], json!({"isbn": "19"}));
    assert_eq!(
        results[0],
        json!({"type": "tool_result", "tool_use_id": "a", "content": "By Jules Verne"})
    );
    assert_eq!(results[1]["is_error"], true);
}

#[test]
fn a_schema_is_passed_on_as_served_and_a_refused_name_is_mapped_back() {
    let schema = r##"{"z":1,"type":"object","$defs":{"n":{"maximum":12345678901234567890.10}},"properties":{"a":{"$ref":"#/$defs/n"}}}"##;
    let tool = |name: &str| json!({"name": name, "inputSchema": serde_json::from_str::<Value>(schema).unwrap()});
    let tools = [
        tool("get.book"),
        tool("get_book"),
        tool(&"x".repeat(70)),
        json!({"name": "bare"}),
    ];
    let shop = Shop::new(
        [case(json!({"tool": "get.book"}))],
        [calls(&[("get_book_2", "{}")]), says("Done.")],
    );
    let shop = shop.serving(Mock::new().tools(tools));
    let ran = shop.eval(&["--format", "json"]).exited(0);
    assert_eq!(
        (ran.json()["cases"][0]["picked"].take(), shop.called()),
        (json!(["get.book"]), vec!["get.book".into()])
    );
    assert_says(
        &ran.stderr,
        "“get.book”, so the tool is offered as get_book_2",
    );
    assert_says(&ran.stderr, "bare has no inputSchema");
    let first = shop.endpoint.received().remove(0);
    let names = first.body["tools"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["function"]["name"]);
    assert_eq!(
        names.collect::<Vec<_>>(),
        ["get_book_2", "get_book", &"x".repeat(64)]
    );
    assert_says(&first.text, &format!(r#""parameters":{schema}"#));
}

#[test]
fn several_calls_are_told_apart_however_a_server_numbers_them() {
    let call = |index: Option<u8>, id: Option<&str>, isbn| json!({"index": index, "id": id, "function": {"name": "get_book", "arguments": json!({"isbn": isbn}).to_string()}});
    let streamed = |pair: [Value; 2]| chunks(pair.map(|it| json!({"tool_calls": [it]})), "stop");
    let whole = json!({"message": {"tool_calls": [call(None, Some("a"), "1"), call(None, Some("b"), "2")]}});
    for reply in [
        streamed([call(None, None, "1"), call(None, None, "2")]),
        streamed([call(Some(0), Some("a"), "1"), call(Some(0), Some("b"), "2")]),
        streamed([call(Some(0), Some("a"), "1"), call(Some(1), Some("a"), "2")]),
        document(200, json!({"choices": [whole]})),
    ] {
        let shop = Shop::asking([reply, says("Done.")]);
        shop.eval(&[]).exited(0);
        let sent = shop.mock.requests("tools/call");
        assert_eq!(
            sent.iter()
                .map(|it| &it["params"]["arguments"]["isbn"])
                .collect::<Vec<_>>(),
            ["1", "2"]
        );
        let messages = shop.endpoint.received().remove(1).body["messages"].take();
        let answers: Vec<_> = messages
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|it| it.get("tool_call_id"))
            .collect();
        assert_ne!(answers[0], answers[1]);
    }
}

#[test]
fn what_may_pass_is_tried_again() {
    for (failure, note) in [
        (
            refusal(429, "Slow down").header("retry-after", "1"),
            "Trying again in 1.0 s",
        ),
        (
            refusal(429, "Slow down").header("retry-after", "Wed, 21 Oct 2015 07:28:00 GMT"),
            "Trying again in 0",
        ),
        (
            refusal(529, "Overloaded").header("retry-after-ms", "20"),
            "Trying again in 20 ms",
        ),
        (
            events([delta(json!({"content": "Half"}))]),
            "stopped half-way",
        ),
    ] {
        let shop = Shop::asking([failure, right_call(), says("Done.")]);
        assert_says(&shop.eval(&[]).exited(0).stderr, note);
        assert_eq!(shop.called().len(), 1);
    }
    let older = refusal(
        400,
        "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
    );
    let shop = Shop::asking([older, right_call(), says("Done.")]);
    shop.eval(&[]).exited(0);
    let last = shop.endpoint.received().remove(2).body;
    assert_eq!(
        (last.get("max_tokens"), &last["max_completion_tokens"]),
        (None, &json!(4096))
    );
}

#[test]
fn what_will_not_pass_ends_the_prompts_and_is_still_reported() {
    let quota = json!({"error": {"message": "No quota", "code": "insufficient_quota"}});
    for (script, code, cause) in [
        (
            vec![refusal(503, "Down").header("retry-after", "0"); 4],
            4,
            "Gave up after 4 tries",
        ),
        (
            vec![refusal(429, "Later").header("retry-after", "3600")],
            4,
            "a wait of 60 min",
        ),
        (vec![document(429, quota)], 4, "no credit left"),
        (vec![refusal(404, "No model m")], 4, "HTTP 404 No model m"),
        (
            vec![refusal(401, "Who?")],
            3,
            "Put it in MCP_INSPECT_MODEL_KEY",
        ),
        (
            vec![document(200, json!({"hello": 1}))],
            4,
            "did not answer as a model's API does",
        ),
        (
            vec![refusal(400, "Invalid schema for function 'search': no")],
            1,
            "the schema of search",
        ),
        (
            vec![refusal(400, "tools.1.custom.input_schema: no")],
            1,
            "the schema of delete_all",
        ),
        (
            vec![refusal(500, "JSON schema conversion failed")],
            1,
            "refuses a tool's schema",
        ),
    ] {
        let direct = json!({"tool": "search", "expect": {}});
        let shop = Shop::new([case(json!({})), case(json!({})), direct], script.clone());
        let ran = shop
            .eval(&["--format", "json", "--allow-unjudged"])
            .exited(code);
        assert_says(&ran.stderr, cause);
        assert_eq!(
            (
                shop.endpoint.received().len(),
                &ran.json()["summary"]["passed"]
            ),
            (script.len(), &json!(1))
        );
    }
}

#[test]
fn an_overflow_or_a_cut_reply_leaves_only_its_own_case_unjudged() {
    let cut = chunks(
        [json!({"tool_calls": [{"index": 0, "function": {"name": "get_book", "arguments": ""}}]})],
        "length",
    );
    for (reply, reason) in [
        (
            refusal(400, "This model's maximum context length is 8192 tokens"),
            "do not fit the model's context",
        ),
        (
            refusal(400, "prompt is too long: 210000 tokens > 200000 maximum"),
            "do not fit the model's context",
        ),
        (
            refusal(500, "the request exceeds the available context size"),
            "do not fit the model's context",
        ),
        (cut, "raise --max-tokens"),
    ] {
        let shop = Shop::new(
            vec![case(json!({})); 2],
            [reply, right_call(), says("Done.")],
        );
        let report = shop.eval(&["--format", "json"]).exited(5).json();
        assert_says(&report["cases"][0]["reasons"], reason);
        assert_eq!(
            (&report["cases"][1]["state"], shop.called().len()),
            (&json!("passed"), 1)
        );
    }
}
