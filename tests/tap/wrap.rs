//! `wrap` and `unwrap`.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::{Value, json};

use crate::harness::{answered, store};
use crate::support::binary::{BINARY, Ran, Sandbox};
use crate::support::mock::Mock;

/// A file's name, its text, and its text once `s` is wrapped, where `TAP` stands for this program.
const SHAPES: [(&str, &str, &str); 13] = [
    (
        "a.json",
        r#"{"mcpServers": {"s": {"command": "node", "args": ["é.js"]}, "t": {"command": "node"}}}"#,
        r#"{"mcpServers": {"s": {"command": "TAP", "args": ["tap", "--name", "s", "--", "node", "é.js"]}, "t": {"command": "node"}}}"#,
    ),
    (
        "a.jsonc",
        "// Mine\n{\"servers\": {\"s\": {\n\t\"args\": [ // First\n\t\t\"a\",\n\t],\n\t\"command\": \"n\\u006fde\", /* Last */\n}}}\n",
        concat!(
            "// Mine\n{\"servers\": {\"s\": {\n\t\"args\": [ // First\n\t\t\"tap\",\n\t\t\"--name\",\n\t\t\"s\",\n\t\t\"--\",\n",
            "\t\t\"n\\u006fde\",\n\t\t\"a\",\n\t],\n\t\"command\": \"TAP\", /* Last */\n}}}\n",
        ),
    ),
    (
        "a.json",
        "{\"mcpServers\": {\"s\": {\n  \"command\": \"books\" // Alone\n}}}",
        "{\"mcpServers\": {\"s\": {\n  \"command\": \"TAP\",\n  \"args\": [\"tap\", \"--name=s\", \"--\", \"books\"] // Alone\n}}}",
    ),
    (
        "a.json",
        r#"{"mcpServers": {"s": {"command": "books", "args": [ ]}}}"#,
        r#"{"mcpServers": {"s": {"command": "TAP", "args": ["tap", "--name", "s", "--", "books" ]}}}"#,
    ),
    (
        "opencode.json",
        r#"{"mcp": {"s": {"type": "local", "command": ["node", "a.js"]}}}"#,
        r#"{"mcp": {"s": {"type": "local", "command": ["TAP", "tap", "--name", "s", "--", "node", "a.js"]}}}"#,
    ),
    (
        "zed.json",
        r#"{"context_servers": {"s": {"command": {"path": "node", "args": ["a"]}}}}"#,
        r#"{"context_servers": {"s": {"command": {"path": "TAP", "args": ["tap", "--name", "s", "--", "node", "a"]}}}}"#,
    ),
    (
        "cline.json",
        r#"{"mcpServers": {"s": {"transport": {"type": "stdio", "command": "books"}}}}"#,
        r#"{"mcpServers": {"s": {"transport": {"type": "stdio", "command": "TAP", "args": ["tap", "--name=s", "--", "books"]}}}}"#,
    ),
    (
        "excerpt.json",
        "\n\"s\": {\"command\": \"node\", \"args\": [\"--\", 3]}",
        "\n\"s\": {\"command\": \"TAP\", \"args\": [\"tap\", \"--name\", \"s\", \"--\", \"node\", \"--\", 3]}",
    ),
    (
        "a.toml",
        "[mcp_servers.s]\ncommand = 'C:\\bin\\uvx' # Why\nargs = ['a']\n",
        "[mcp_servers.s]\ncommand = \"TAP\" # Why\nargs = [\"tap\", \"--name\", \"s\", \"--\", 'C:\\bin\\uvx', 'a']\n",
    ),
    (
        "a.toml",
        "[mcp_servers.s]\n  command = \"books\" # One, two,\n[mcp_servers.s.env]\nA = \"1\"",
        "[mcp_servers.s]\n  command = \"TAP\" # One, two,\n  args = [\"tap\", \"--name=s\", \"--\", \"books\"]\n[mcp_servers.s.env]\nA = \"1\"",
    ),
    (
        "a.toml",
        "[mcp_servers.s]\ncommand = \"books\"",
        "[mcp_servers.s]\ncommand = \"TAP\"\nargs = [\"tap\", \"--name=s\", \"--\", \"books\"]",
    ),
    (
        "a.toml",
        "[mcp_servers]\ns = { command = \"books\" }\n",
        "[mcp_servers]\ns = { command = \"TAP\", args = [\"tap\", \"--name=s\", \"--\", \"books\"] }\n",
    ),
    (
        "a.toml",
        "mcp_servers.s.command = \"books\"\n",
        "mcp_servers.s.command = \"TAP\"\nmcp_servers.s.args = [\"tap\", \"--name=s\", \"--\", \"books\"]\n",
    ),
];

pub const SAVED_AS: [fn(&str) -> Vec<u8>; 3] = [
    |text| text.into(),
    |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
    |text| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    },
];

pub fn with_entry(sandbox: &Sandbox, entry: &Value) -> String {
    let text = json!({"mcpServers": {"s": entry}}).to_string();
    sandbox.write(".mcp.json", &text);
    text
}

#[test]
fn every_shape_is_wrapped_in_place_and_comes_back_byte_for_byte() {
    let program = fs::canonicalize(BINARY).unwrap();
    for (name, plain, wrapped) in SHAPES {
        for save in SAVED_AS {
            let sandbox = Sandbox::new();
            let path = sandbox.write(name, save(plain));
            let wrapped = wrapped.replace("TAP", program.to_str().unwrap());
            for (command, text) in [("wrap", &*wrapped), ("wrap", &wrapped), ("unwrap", plain)] {
                sandbox
                    .run([command, "s", "--config", name, "--yes"])
                    .exited(0);
                let found = fs::read(&path).unwrap();
                assert!(
                    found == save(text),
                    "{command}: {}",
                    String::from_utf8_lossy(&found)
                );
            }
        }
    }
}

#[test]
fn unwrap_keeps_what_was_changed_since() {
    let sandbox = Sandbox::new();
    let cases = [
        (
            r#"{"args": ["tap", "--name=s", "--", "books"], "command": "mcp-inspect"}"#,
            r#"{"command": "books"}"#,
        ),
        (
            r#"{"command": "mcp-inspect", "args": ["tap", /* Mine */ "--name=s", "--", "books", "-v"]}"#,
            r#"{"command": "books", "args": [/* Mine */ "-v"]}"#,
        ),
    ];
    for (wrapped, plain) in cases {
        sandbox.write(".mcp.json", format!(r#"{{"s": {wrapped}}}"#));
        sandbox.run(["unwrap", "s", "--yes"]).exited(0);
        assert_eq!(sandbox.read(".mcp.json"), format!(r#"{{"s": {plain}}}"#));
    }
    assert!(
        sandbox
            .run(["unwrap", "s"])
            .exited(0)
            .stdout
            .contains("is not wrapped")
    );
}

#[test]
fn with_no_terminal_the_change_is_shown_masked_and_not_made() {
    let sandbox = Sandbox::new();
    let text = with_entry(
        &sandbox,
        &json!({"command": "books", "args": ["--token", "Zq81xw77Lp"]}),
    );
    let ran = sandbox.run(["wrap", "s"]).exited(2);
    assert!(
        ran.stdout.contains("- books --token ••••••\n+ "),
        "{}",
        ran.stdout
    );
    assert!(
        ran.stdout
            .ends_with(" tap --name s -- books --token ••••••\n")
    );
    assert!(ran.stderr.contains("Add --yes"));
    assert_eq!(sandbox.read(".mcp.json"), text);
}

#[test]
fn a_link_and_the_permissions_stay() {
    let sandbox = Sandbox::new();
    let real = sandbox.write("dotfiles/mcp.json", r#"{"s": {"command": "books"}}"#);
    fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
    symlink(&real, sandbox.path().join(".mcp.json")).unwrap();
    sandbox.run(["wrap", "s", "--yes"]).exited(0);
    assert!(sandbox.path().join(".mcp.json").is_symlink());
    assert!(sandbox.read("dotfiles/mcp.json").contains("--name=s"));
    assert_eq!(
        fs::metadata(real).unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[test]
fn a_client_goes_through_the_tap_and_the_inspector_past_it() {
    let mock = Mock::new().tool("greet");
    let words = mock.command();
    let entries = [
        json!({"command": words[0], "args": [words[1]]}),
        json!({"command": words.join(" ")}),
    ];
    for entry in entries {
        let sandbox = Sandbox::new();
        with_entry(&sandbox, &entry);
        sandbox.run(["wrap", "s", "--yes"]).exited(0);
        let listed = sandbox
            .run(["servers", "--format", "json"])
            .exited(0)
            .json();
        assert_eq!(listed["servers"][0]["tap"], "s");
        assert!(
            !listed["servers"][0]["target"]
                .as_str()
                .unwrap()
                .contains("--name")
        );
        assert!(sandbox.run(["servers"]).stdout.contains("wrapped"));
        sandbox.run(["call", "greet", "--server", "s"]).exited(0);
        assert_eq!(store(&sandbox).list(), []);

        let config: Value = serde_json::from_str(&sandbox.read(".mcp.json")).unwrap();
        let entry = &config["mcpServers"]["s"];
        let arguments = entry["args"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(Value::as_str);
        let mut client =
            sandbox.command(["call", "greet", "--", entry["command"].as_str().unwrap()]);
        Ran::of(client.args(arguments)).exited(0);
        assert_eq!(answered(&store(&sandbox).newest("s").unwrap()).len(), 3);
    }
}

#[test]
fn what_cannot_be_wrapped_is_left_alone_with_the_way_forward() {
    let sandbox = Sandbox::new();
    let cases = [
        (
            "a.json",
            r#"{"s": {"url": "https://${HOST}/mcp"}}"#,
            "--listen 7000 https://${HOST}/mcp",
        ),
        (
            "a.yaml",
            "extensions:\n  s:\n    cmd: books\n",
            "tap --name s --",
        ),
        (
            "b.json",
            r#"{"s": {"command": "books", "args": "a"}}"#,
            "b.json:1",
        ),
        ("c.json", r#"{"s": {"command": "books"}"#, "c.json:1"),
        ("d.json", r#"{"t": {"command": "books"}}"#, "“s”"),
    ];
    for (name, text, advice) in cases {
        sandbox.write(name, text);
        let ran = sandbox
            .run(["wrap", "s", "--yes", "--config", name])
            .exited(2);
        assert!(ran.stderr.contains(advice), "{}", ran.stderr);
        assert_eq!(sandbox.read(name), text);
    }
}

#[test]
fn a_name_in_two_files_must_be_chosen_to_wrap_but_not_to_unwrap() {
    let sandbox = Sandbox::new();
    let text = with_entry(&sandbox, &json!({"command": "books"}));
    sandbox.write(".vscode/mcp.json", &text);
    assert!(
        sandbox
            .run(["wrap", "s", "--yes"])
            .exited(2)
            .stderr
            .contains("--config")
    );
    sandbox
        .run(["wrap", "s", "--yes", "--config", ".vscode/mcp.json"])
        .exited(0);
    assert_ne!(sandbox.read(".vscode/mcp.json"), text);
    sandbox.run(["unwrap", "s", "--yes"]).exited(0);
    assert_eq!(sandbox.read(".vscode/mcp.json"), text);
}
