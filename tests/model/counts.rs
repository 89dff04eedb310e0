//! The provider's own count, in `tools` and on the Cost screen.

use serde_json::json;

use crate::endpoint::{Reply, document, refusal};
use crate::shop::{Shop, assert_says};
use crate::support::binary::Ran;

fn using(input: u64) -> Reply {
    let choice = json!({"message": {"content": "Hi"}, "finish_reason": "stop"});
    document(
        200,
        json!({"choices": [choice], "usage": {"prompt_tokens": input, "completion_tokens": 1}}),
    )
}

fn tools(shop: &Shop, flags: &[&str]) -> Ran {
    Ran::of(&mut shop.command("tools", flags))
}

#[test]
fn it_is_a_request_with_the_tools_less_one_without() {
    let shop = Shop::asking([using(420), using(9), using(500), using(9)]);
    let report = tools(&shop, &["--format", "json"]).exited(0).json();
    assert_eq!(
        report["provider"],
        json!({"model": "m", "method": "usage", "tools": 411})
    );
    let sent = shop.endpoint.received();
    assert_eq!(sent[0].body["tools"].as_array().unwrap().len(), 3);
    assert_eq!(sent[1].body.get("tools"), None);

    let text = tools(&shop, &["--as", "claude-code"]).exited(0).stdout;
    assert_says(
        &text,
        "The tools take 491 tokens for m, by the usage of a minimal request",
    );
    assert_says(&shop.endpoint.received()[2].text, "mcp__");
}

#[test]
fn anthropics_counting_endpoint_is_used_where_there_is_one() {
    let flags = ["--model-api", "anthropic", "--format", "json"];
    let shop = Shop::asking([700, 8].map(|count| document(200, json!({"input_tokens": count}))));
    let report = tools(&shop, &flags).exited(0).json();
    assert_eq!(
        report["provider"],
        json!({"model": "m", "method": "count-tokens", "tools": 692})
    );
    let first = shop.endpoint.received().remove(0);
    assert_eq!(
        (&*first.path, first.body.get("max_tokens")),
        ("/v1/messages/count_tokens", None)
    );

    let message = |input: u64| {
        let usage = json!({"input_tokens": input, "output_tokens": 1});
        document(
            200,
            json!({"type": "message", "content": [], "stop_reason": "end_turn", "usage": usage}),
        )
    };
    let shop = Shop::asking([refusal(404, "No such path"), message(50), message(8)]);
    let report = tools(&shop, &flags).exited(0).json();
    assert_eq!(
        report["provider"],
        json!({"model": "m", "method": "usage", "tools": 42})
    );
}

#[test]
fn without_a_count_ours_is_still_printed() {
    for (script, code, cause) in [
        (vec![using(9), using(9)], 4, "so it ignores them"),
        (vec![refusal(401, "Who?")], 3, "asks for a key"),
    ] {
        let ran = tools(&Shop::asking(script), &["--format", "json"]).exited(code);
        assert_says(&ran.stderr, cause);
        assert_eq!(
            (ran.json().get("provider"), &ran.json()["tools"][0]["name"]),
            (None, &json!("get_book"))
        );
    }
}

#[test]
fn a_model_in_the_settings_is_asked_only_on_request() {
    let shop = Shop::asking([using(30), using(9)]);
    let run = |flags: &[&str]| {
        let mut command = shop.sandbox.command(["tools"]);
        Ran::of(command.args(flags).arg("--").args(shop.mock.command()))
    };
    assert_says(
        &run(&["--provider-count"]).exited(2).stderr,
        "No model is named",
    );
    let settings = format!("[model]\nname = 'm'\nurl = '{}'", shop.endpoint.url);
    shop.sandbox.write("home/config.toml", settings);
    run(&[]).exited(0);
    assert_eq!(shop.endpoint.received().len(), 0);
    assert_says(
        &run(&["--provider-count"]).exited(0).stdout,
        "take 21 tokens",
    );
}

#[test]
fn the_cost_screen_asks_at_a_key_and_keeps_the_figure_with_its_view() {
    let shop = Shop::asking([using(420), using(9), refusal(400, "No")]);
    let mut inspector = shop.inspector();
    inspector.press("3").wait_for("Whole, as served");
    assert_eq!(shop.endpoint.received().len(), 0);
    inspector
        .press("m")
        .wait_for("The tools take 411 tokens for m");
    inspector
        .press("C")
        .wait_for("As served")
        .hides("411 tokens");
    inspector
        .press("m")
        .wait_for("refused the request")
        .hides("Asking the provider");

    inspector.state.model_endpoint = None;
    inspector.press("m").shows("No model is named");
}
