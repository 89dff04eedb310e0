//! `eval --as CLIENT`: the model gets what that client would give it.

use serde_json::{Value, json};

use crate::endpoint::{calls, says};
use crate::shop::{BOOK, Shop, assert_says, case};
use crate::support::mock::{Mock, Step};

fn seen(shop: &Shop, client: &str) -> Vec<Value> {
    let words = ["tools", "--format", "json", "--as", client, "--"].map(String::from);
    let listed = shop
        .sandbox
        .run([&words[..], &shop.mock.command()].concat());
    let tools = listed.exited(0).json()["tools"].take();
    let tools = tools.as_array().unwrap().iter();
    tools.map(|tool| tool["seen"].clone()).collect()
}

#[test]
fn the_model_gets_the_clients_view_and_its_pick_is_mapped_back() {
    for client in ["claude-code", "codex", "gemini-cli", "opencode", "vs-code"] {
        let seen = seen(&Shop::asking([]), client);
        let name = seen[0]["name"].as_str().unwrap();
        let shop = Shop::asking([calls(&[(name, BOOK.1)]), says("Verne.")]);
        let report = shop
            .eval(&["--as", client, "--format", "json"])
            .exited(0)
            .json();
        assert_eq!(report["client"]["id"], client);
        assert_eq!(report["cases"][0]["picked"], json!(["get_book"]));
        assert_eq!(shop.called(), ["get_book"]);

        let first = shop.endpoint.received().remove(0).body;
        let given = first["tools"].as_array().unwrap().iter().map(|tool| {
            let [name, description, schema] =
                ["name", "description", "parameters"].map(|key| &tool["function"][key]);
            json!({"name": name, "description": description, "inputSchema": schema})
        });
        assert_eq!(given.collect::<Vec<_>>(), seen, "{client}");
    }
}

#[test]
fn a_limit_that_the_client_hides_still_binds_the_arguments() {
    let shop = Shop::asking([
        calls(&[("get_book", r#"{"isbn": "97800000000190"}"#)]),
        says("Sorry."),
    ]);
    assert_says(
        &shop.judged(&["--as", "codex"], 1)["reasons"],
        "break its schema",
    );
    assert!(!shop.endpoint.received()[0].text.contains("maxLength"));
    assert_eq!(shop.called(), [""; 0]);
}

#[test]
fn a_tool_that_the_client_loses_fails_its_case_and_says_why() {
    let tool = json!({"name": "get_book", "inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": "true"}});
    let cases = [case(json!({})), case(json!({"tool": null}))];
    let shop = Shop::new(cases, []).serving(Mock::new().tools([tool]));
    let ran = shop.eval(&["--as", "codex"]).exited(1);
    assert_says(&ran.stdout, "the model is not given get_book");
    assert_says(&ran.stdout, "picking none would prove nothing");
    assert_says(&ran.stderr, "readOnlyHint");
    assert_eq!(shop.endpoint.received().len(), 0);
}

#[test]
fn a_result_is_passed_on_as_the_client_does() {
    let answering = |result: Value| {
        let mock = Mock::new().tool("get_book");
        Shop::asking([calls(&[BOOK]), says("Done.")])
            .serving(mock.on_call("get_book", [Step::Patch(result)]))
    };
    let both = json!({"content": [{"type": "text", "text": "in prose"}], "structuredContent": {"author": "Verne"}});
    let (served, seen) = (answering(both.clone()), answering(both));
    served.eval(&[]).exited(0);
    assert_eq!(served.last_told(1), "in prose");
    assert_says(
        &seen.eval(&["--as", "codex"]).exited(0).stdout,
        "given as Codex",
    );
    assert_says(&seen.last_told(1), "Verne");

    let refused = answering(json!({"content": [{"type": "video"}]}));
    assert_says(
        &refused.judged(&["--as", "codex"], 1)["reasons"],
        "refuses this result",
    );
    assert_eq!(refused.last_told(1), "The tool's result could not be read.");
}
