//! `--as` on the commands, and the clients in the HTML report.

use mcp_inspect::judge::views::RealClient;
use serde_json::{Value, json};

use crate::support::binary::{Ran, Sandbox};
use crate::support::mock::{ESCAPES, Mock, Step};

fn tool(name: &str, properties: Value) -> Value {
    let schema = json!({"type": "object", "properties": properties});
    json!({"name": name, "description": "Does one thing.", "inputSchema": schema})
}

/// Codex renames `get.book`, strips its limit, and drops `pair`.
fn server() -> Mock {
    let pair = json!({"type": "array", "items": [{"type": "string"}, {"type": "integer"}]});
    Mock::new().tools([
        tool("get.book", json!({"n": {"type": "integer", "maximum": 7}})),
        tool("pair", json!({"both": pair})),
    ])
}

fn run_in(sandbox: &Sandbox, line: &str, mock: &Mock) -> Ran {
    let words = line.split(' ').chain(["--"]).map(str::to_owned);
    sandbox.run(words.chain(mock.command()))
}

fn run(line: &str, mock: &Mock) -> Ran {
    run_in(&Sandbox::new(), line, mock)
}

#[test]
fn the_json_gives_what_is_served_and_what_is_seen() {
    let mock = server();
    let json = run("tools --as codex --format json", &mock)
        .exited(0)
        .json();
    let version = RealClient::Codex.version();
    assert_eq!(
        json["client"],
        json!({"id": "codex", "version": version, "measured": true})
    );
    let (kept, dropped) = (&json["tools"][0], &json["tools"][1]);
    assert_eq!(kept["name"], "get.book");
    assert_eq!(
        kept["definition"]["inputSchema"]["properties"]["n"]["maximum"],
        7
    );
    assert_eq!(kept["seen"]["name"], "get_book");
    assert_eq!(
        kept["seen"]["inputSchema"]["properties"]["n"].get("maximum"),
        None
    );
    let mut changes = kept["changes"].as_array().unwrap().iter();
    let limit = changes.find(|it| it["pointer"] == "/inputSchema/properties/n/maximum");
    assert_eq!(limit.unwrap()["change"], "removed");
    assert_eq!(
        (&dropped["seen"], &dropped["tokens"]),
        (&Value::Null, &json!(0))
    );
    assert_eq!(dropped["changes"][0]["change"], "dropped");
    assert_eq!(json["tokens"]["tools"], kept["tokens"]);
    assert_eq!(json["tokens"]["upfront"], json["tokens"]["total"]);
}

#[test]
fn the_budget_applies_to_the_count_of_the_client() {
    let mock = server();
    let json = run("tools --as codex --format json", &mock).json();
    let total = json["tokens"]["total"].as_u64().unwrap();
    run(&format!("tools --budget {total}"), &mock).exited(1);
    run(&format!("tools --as codex --budget {total}"), &mock).exited(0);
    run(&format!("tools --as codex --budget {}", total - 1), &mock).exited(1);
}

#[test]
fn a_client_that_defers_has_both_figures() {
    let mock = Mock::new().generated_tools(20);
    let json = run("tools --as claude-code --format json", &mock).json();
    let [upfront, total] = ["upfront", "total"].map(|it| json["tokens"][it].as_u64().unwrap());
    assert!(0 < upfront && upfront < total / 2, "{upfront} of {total}");
    let text = run("tools --as claude-code", &mock).exited(0).stdout;
    let first = text.lines().find(|line| line.contains("Sent at first"));
    assert!(first.unwrap().ends_with(&upfront.to_string()), "{text}");
    assert!(text.contains("Once loaded"), "{text}");
}

#[test]
fn the_text_names_the_version_and_marks_what_was_only_read() {
    let mock = server();
    for client in RealClient::ALL {
        let text = run(&format!("tools --as {}", client.id()), &mock)
            .exited(0)
            .stdout;
        assert!(text.contains(&client.label()), "{text}");
        assert_eq!(
            text.contains("read, not measured"),
            !client.is_measured(),
            "{text}"
        );
    }
}

#[test]
fn a_snapshot_is_seen_as_its_server_is() {
    let (sandbox, mock) = (Sandbox::new(), server());
    run_in(&sandbox, "snapshot -o s.json", &mock).exited(0);
    let live = run("tools --as opencode --format json", &mock).json();
    let stored = sandbox.run("tools --as opencode --format json --from s.json".split(' '));
    assert_eq!(stored.exited(0).json()["tools"], live["tools"]);
}

#[test]
fn a_config_entry_gives_its_name_and_its_client() {
    let (sandbox, mock) = (Sandbox::new(), server());
    let command = mock.command();
    let entry = json!({"command": command[0], "args": command[1..]});
    sandbox.write(
        ".mcp.json",
        json!({"mcpServers": {"notes": entry}}).to_string(),
    );
    let ran = sandbox.run("tools --server notes --as claude-code --format json".split(' '));
    assert_eq!(
        ran.exited(0).json()["tools"][0]["seen"]["name"],
        "mcp__notes__get_book"
    );
    let text = sandbox.run(["tools", "--server", "notes"]).exited(0).stdout;
    assert!(
        text.contains(&format!("{} drops 1 tool", RealClient::ClaudeCode.label())),
        "{text}"
    );
}

#[test]
fn a_credential_that_the_client_cuts_in_two_is_still_masked() {
    const SECRET: &str = "zq81hunter2hunter2hunter2hunter2";
    let mut leaky = tool("leaky", json!({}));
    leaky["description"] = format!("{} {SECRET} {}", "a".repeat(4_080), "b".repeat(99)).into();
    let mock = Mock::new().tools([leaky]);
    let ran = run(
        &format!("tools --as claude-code --format json -e API_TOKEN={SECRET}"),
        &mock,
    );
    assert!(!ran.exited(0).stdout.contains(&SECRET[..8]));
}

#[test]
fn a_call_prints_what_the_client_passes_on_with_its_cost() {
    let content = json!([{"type": "text", "text": format!("IN_WORDS {ESCAPES}")}]);
    let result = json!({"content": content, "structuredContent": {"as": "DATA"}});
    let mock = server().on_call("get.book", [Step::Reply(result)]);
    let ran = run("call get.book --as claude-code", &mock).exited(0);
    assert_eq!(ran.stdout, "{\"as\":\"DATA\"}\n");
    let json = run("call get.book --as claude-code --format json", &mock).json();
    assert_eq!(
        json["seen"]["content"],
        json!([{"type": "text", "text": "{\"as\":\"DATA\"}"}])
    );
    assert_eq!(json["result"]["structuredContent"]["as"], "DATA");
    assert!(
        ran.stderr
            .contains(&format!("gives the model {} tokens", json["tokens"])),
        "{ran:?}"
    );
    let text = run("call get.book --as opencode", &mock).exited(0).stdout;
    assert!(
        text.starts_with("IN_WORDS") && !text.contains('\x1b'),
        "{text:?}"
    );
}

#[test]
fn a_call_says_when_the_client_drops_the_tool() {
    let mock = server();
    for line in ["call pair --as codex", "call pair --as codex --dry-run"] {
        assert!(
            run(line, &mock)
                .exited(0)
                .stderr
                .contains("drops this tool")
        );
    }
    assert!(
        !run("call pair --as opencode", &mock)
            .exited(0)
            .stderr
            .contains("drops")
    );
}

#[test]
fn a_wrong_client_gets_the_list_and_savings_stay_with_what_is_served() {
    let mock = server();
    assert!(
        run("tools --as claude", &mock)
            .exited(2)
            .stderr
            .contains("claude-code")
    );
    run("tools --as codex --savings", &mock).exited(2);
}

#[test]
fn the_html_report_has_the_matrix() {
    let page = run("check --passive --format html", &server()).stdout;
    let section = page.split_once("<section id=\"clients\">").unwrap().1;
    let section = section.split_once("</section>").unwrap().0;
    let row = section
        .lines()
        .find(|line| line.starts_with("<tr><th><code>pair"));
    assert!(row.unwrap().contains("dropped"), "{section}");
    assert!(
        section.contains("maximum") && section.contains("not measured"),
        "{section}"
    );
}
