//! The bookshop's tools really work.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use crate::peer::Peer;
use crate::support::binary::Sandbox;

const VERNE: &str = "9780000000019";

fn bookshop(modern: bool) -> Peer {
    let command = [
        env!("CARGO_BIN_EXE_mcp-inspect"),
        mcp_inspect::system::config::DEMO_SUBCOMMAND,
    ];
    Peer::start(&command.map(str::to_owned), modern)
}

fn text(result: &Value) -> &str {
    result["content"][0]["text"].as_str().unwrap()
}

#[test]
fn every_tool_answers_within_its_output_schema() {
    let parcel = json!({"isbns": [VERNE], "destination": {"kind": "home", "country": "FR"}});
    let delivery = json!({"supplier": "north", "lines": [{"isbn": VERNE, "quantity": 3}]});
    let reservation = json!({"isbn": VERNE, "email": "reader@example.com", "shop": "lyon"});
    let calls = [
        (json!({"query": "mary shel"}), "Frankenstein"),
        (delivery, "7 → **10**"),
        (json!({"isbn": VERNE}), r#""stock":10"#),
        (reservation, r#""stock":9"#),
        (json!({"isbn": VERNE}), r#""width":120"#),
        (json!({"pause_ms": 0}), r#""copies":99"#),
        (json!({"order": "books"}), "|---|\n| **Jules Verne** | 6 |"),
        (parcel, r#""total_cents": 150"#),
    ];
    for modern in [false, true] {
        let mut peer = bookshop(modern);
        let listing = peer.result("tools/list", json!({}));
        let tools = listing["tools"].as_array().unwrap();
        assert_eq!(tools.len(), calls.len());
        for (tool, (arguments, expected)) in tools.iter().zip(&calls) {
            let result = peer.call(tool["name"].as_str().unwrap(), arguments.clone());
            assert!(text(&result).contains(expected), "{result}");
            if let Some(schema) = tool.get("outputSchema") {
                jsonschema::validate(schema, &result["structuredContent"]).unwrap();
            }
        }
    }
}

#[test]
fn the_exemplary_tools_are_clean_even_when_probed() {
    let exemplary = ["search_books", "get_book", "reserve_book", "draw_cover"];
    let probes = exemplary.iter().flat_map(|tool| ["--probe", tool]);
    let words = ["check", "--demo", "--format", "json"]
        .into_iter()
        .chain(probes);
    let report = Sandbox::new().run(words).exited(1).json();
    let mut serious = Vec::new();
    for rule in report["rules"].as_array().unwrap() {
        for finding in rule["findings"].as_array().unwrap() {
            let tool = finding["tool"].as_str();
            assert!(
                tool.is_some_and(|tool| !exemplary.contains(&tool)),
                "{rule}"
            );
            serious.extend((finding["level"] != "convention").then_some(&rule["id"]));
        }
    }
    assert_eq!(serious, ["P-5", "P-7", "T-1", "T-2", "X-14"]);
}

#[test]
fn a_search_comes_in_pages() {
    let mut peer = bookshop(true);
    let first = peer.call("search_books", json!({"query": "verne"}))["structuredContent"].take();
    let again = json!({"query": "verne", "cursor": first["next_cursor"]});
    let last = peer.call("search_books", again)["structuredContent"].take();
    assert_eq!(first["books"].as_array().unwrap().len(), 5);
    assert_eq!(last["books"][0]["title"], "Michel Strogoff");
    assert_eq!(last.get("next_cursor"), None);

    let forged = json!({"name": "search_books", "arguments": {"query": "verne", "cursor": "?"}});
    assert_eq!(peer.error_code("tools/call", forged), -32602);
}

#[test]
fn a_bad_argument_is_named() {
    let result = bookshop(true).call("search_books", json!({"query": "a", "limit": 21}));
    assert_eq!(result["isError"], true);
    assert!(text(&result).contains("arguments/limit"), "{result}");
}

#[test]
fn the_cover_is_a_picture() {
    let result = bookshop(true).call("draw_cover", json!({"isbn": VERNE, "light": "night"}));
    let png = BASE64_STANDARD.decode(result["content"][1]["data"].as_str().unwrap());
    let picture = image::load_from_memory(&png.unwrap()).unwrap();
    assert_eq!((picture.width(), picture.height()), (120, 160));
}

#[test]
fn a_reservation_asks_for_the_shop_in_both_eras() {
    let arguments = json!({"isbn": VERNE, "email": "reader@example.com"});
    let mut call = json!({"name": "reserve_book", "arguments": arguments});
    let answer = json!({"action": "accept", "content": {"shop": "dakar"}});

    let mut legacy = bookshop(false);
    let id = legacy.send("tools/call", call.clone());
    let question = legacy.read();
    legacy.write(&json!({"jsonrpc": "2.0", "id": question["id"], "result": answer}));
    assert_eq!(
        legacy.reply_to(id)["result"]["structuredContent"]["shop"],
        "dakar"
    );

    let mut modern = bookshop(true);
    assert_eq!(
        modern.result("tools/call", call.clone())["resultType"],
        "input_required"
    );
    call["inputResponses"] = json!({"question": answer});
    assert_eq!(
        modern.result("tools/call", call)["structuredContent"]["shop"],
        "dakar"
    );
}

#[test]
fn a_cancelled_count_stops() {
    let mut peer = bookshop(true);
    let meta = json!({"progressToken": 7, "io.modelcontextprotocol/logLevel": "info"});
    let call = json!({"name": "count_stock", "arguments": {"pause_ms": 2000}, "_meta": meta});
    let id = peer.send("tools/call", call);
    assert_eq!(peer.read()["params"]["progress"], 1);
    let params = json!({"requestId": id});
    peer.write(&json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": params}));
    let log = std::iter::repeat_with(|| peer.read())
        .find(|message| message["method"] != "notifications/progress");
    assert_eq!(log.unwrap()["params"]["data"]["status"], "cancelled");
}

#[test]
fn a_follower_hears_of_the_stock() {
    let mut peer = bookshop(true);
    let filter = json!({"resourceSubscriptions": ["bookshop://stock"]});
    peer.send("subscriptions/listen", json!({"notifications": filter}));
    let lines = json!([{"isbn": VERNE, "quantity": 42}]);
    peer.call(
        "import_orders",
        json!({"supplier": "south", "mode": "replace", "lines": lines}),
    );
    assert_eq!(peer.others[1]["method"], "notifications/resources/updated");

    let page = peer.result(
        "resources/read",
        json!({"uri": format!("bookshop://books/{VERNE}")}),
    );
    assert!(
        page["contents"][0]["text"]
            .as_str()
            .unwrap()
            .contains("| €9.90 | 42 |")
    );
}

#[test]
fn the_prompt_completes_its_author() {
    let reference = json!({"type": "ref/prompt", "name": "recommend"});
    let params = json!({"ref": reference, "argument": {"name": "author", "value": "hug"}});
    let result = bookshop(false).result("completion/complete", params);
    assert_eq!(result["completion"]["values"], json!(["Victor Hugo"]));
}
