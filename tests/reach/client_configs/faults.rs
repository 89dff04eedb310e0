//! Config files that are damaged or wrongly filled in.

use mcp_inspect::system::config::clients::Answers;
use proptest::prelude::*;
use serde_json::json;

use super::{CODEX, GOOSE, Machine, VS_CODE};
use crate::support::{english, seeded};

#[test]
fn a_fault_is_placed_and_hides_nothing_else() {
    let machine = Machine::new()
        .with(
            "work/.mcp.json",
            "{\n\"mcpServers\": {\n\"a\": {}\n\"b\": \"hunter2\"}}",
        )
        .with("work/.vscode/mcp.json", VS_CODE)
        .with(
            "work/.codex/config.toml",
            "[mcp_servers.a]\ncommand = hunter2",
        );
    let declared = machine.declared();
    let problems: Vec<_> = declared
        .problems
        .iter()
        .map(|it| english().say(it))
        .collect();
    assert!(
        problems[0].starts_with(".mcp.json:3: a comma is missing"),
        "{problems:?}"
    );
    assert_eq!(problems[1], ".codex/config.toml:2: this is not valid TOML.");
    assert_eq!(declared.entries.len(), 3);
    let broken = machine.target("broken", &[]).unwrap_err();
    assert_eq!(
        broken,
        ".vscode/mcp.json:16: args must be a list of strings."
    );
}

#[test]
fn a_faulty_entry_says_what_is_wrong() {
    for (entry, expected) in [
        (json!("node x"), "must be a table"),
        (json!({"command": " "}), "neither a command nor a url"),
        (json!({"command": "x", "url": "https://a.example"}), "both"),
        (json!({"type": "sse", "command": "x"}), "needs a url"),
        (
            json!({"type": "ws", "url": "ws://a.example"}),
            "“ws” is unknown",
        ),
        (
            json!({"url": "a.example/mcp"}),
            "not an http or https address",
        ),
        (
            json!({"command": "x", "env": {"A": ["b"]}}),
            "A must be a string",
        ),
        (
            json!({"command": "x", "env": {"A": "${A}"}}),
            "variable A is not set",
        ),
        (
            json!({"url": "https://a.example", "oauth": {"callbackPort": 70000}}),
            "callbackPort must be a port number",
        ),
        (json!({"command": "${config:python}"}), "only the editor"),
        (
            json!({"command": "x", "envFile": "absent.env"}),
            "absent.env: it does not exist",
        ),
        (
            json!({"command": "${input:my-key}"}),
            "MCP_INSPECT_INPUT_MY_KEY",
        ),
    ] {
        let problem = Machine::declaring(entry).target("it", &[]).unwrap_err();
        assert!(
            problem.starts_with("servers.json:1: ") && problem.contains(expected),
            "{problem}"
        );
    }
}

#[test]
fn what_a_paste_leaves_behind_is_named() {
    for (path, text, expected) in [
        (
            "work/.mcp.json",
            "```json\n{}\n```",
            ":1: this line is a Markdown code fence",
        ),
        (
            "work/.mcp.json",
            "{\n“servers”: {}}",
            ":2: this line cannot be read, and has curly",
        ),
        (
            "work/.codex/config.toml",
            "model\u{a0}= 1",
            "a no-break or invisible space",
        ),
    ] {
        let problem = english().say(&Machine::new().with(path, text).declared().problems[0]);
        assert!(problem.contains(expected), "{problem}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    let deep = "[".repeat(100_000);
    let machine = Machine::new()
        .with("work/.mcp.json", &deep)
        .with("work/.codex/config.toml", format!("a = {deep}"))
        .with("user/.config/goose/config.yaml", "- ".repeat(1000));
    assert_eq!(machine.declared().problems.len(), 3);
}

#[test]
fn yaml_that_cannot_be_read_is_placed() {
    let tenfold = |level: usize| {
        format!(
            "a{0}: &a{0} [{1}]\n",
            level + 1,
            format!("*a{level}, ").repeat(10)
        )
    };
    let multiplying = format!("a0: &a0 x\n{}", (0..12).map(tenfold).collect::<String>());
    for (text, expected) in [
        (
            "extensions:\n  a:\n    cmd: x\n   args: []\n",
            "it.yaml:4: this is not valid YAML",
        ),
        (
            "a:\u{a0}b\nextensions:\n",
            "it.yaml:1: this line cannot be read, and has a no-break",
        ),
        (&multiplying, "its aliases repeat too much"),
    ] {
        let declared = Machine::new().naming("it.yaml", text).declared();
        let problem = english().say(&declared.problems[0]);
        assert!(problem.contains(expected), "{problem}");
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_damaged_file_is_read_or_refused_at_one_of_its_lines(
        format in 0..3usize,
        at in 0..700usize,
        cut in 0..12usize,
        put in r#"[\[\]{}$:"',=\\é\n-]{0,4}"#,
    ) {
        let (path, sample) = [("it.toml", CODEX), ("it.json", VS_CODE), ("it.yaml", GOOSE)][format];
        let at = at % sample.len();
        let text: String = sample.chars().take(at).chain(put.chars()).chain(sample.chars().skip(at + cut)).collect();
        let machine = Machine::new().naming(path, &text);
        let declared = machine.declared();
        let refusals = declared.entries.iter().filter_map(|it| it.resolve(&machine.1, &Answers::new()).err());
        for problem in declared.problems.iter().cloned().chain(refusals) {
            let said = english().say(&problem);
            prop_assume!(!said.contains("declares no server"));
            let line: usize = said.split(':').nth(1).unwrap().parse().unwrap();
            prop_assert!(line <= text.lines().count() + 1, "{said}");
        }
    }
}
