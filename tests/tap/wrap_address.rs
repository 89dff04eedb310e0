//! `wrap` and `unwrap` on an entry that is an address.

use std::fs;
use std::net::TcpListener;

use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::harness::{Running, answered, store, stored_text};
use crate::support::binary::{Ran, Sandbox};
use crate::support::mock::Mock;
use crate::wrap::{SAVED_AS, with_entry};

/// A file's name, its text around `@@`, and that address before and after.
const SHAPES: [(&str, &str, &str, &str); 5] = [
    (
        "a.json",
        "{\"mcpServers\": {\"s\": {\n\"url\": @@ // Mine\n}, \"t\": {\"url\": \"https://a.example/mcp\"}}}",
        r#""https://a.example/mcp""#,
        r#""http://127.0.0.1:7100/mcp#mcp-inspect-tap=https://a.example""#,
    ),
    (
        "a.json",
        r#"{"s": {"httpUrl": @@}}"#,
        r#""HTTPS:\/\/a.example:8443\/${TEAM}\/\u00e9?key=${KEY}#top""#,
        r#""http:\/\/127.0.0.1:7100\/${TEAM}\/\u00e9?key=${KEY}#top#mcp-inspect-tap=HTTPS:\/\/a.example:8443""#,
    ),
    (
        "cline.json",
        r#"{"mcpServers": {"s": {"transport": {"type": "sse", "url": @@}}}}"#,
        r#"" http://me:p@ss@[::1]:3000 ""#,
        r#"" http://me:p@ss@127.0.0.1:7100#mcp-inspect-tap=http://[::1]:3000 ""#,
    ),
    (
        "a.toml",
        "[mcp_servers.s]\nurl = @@ # Why\n",
        "'https://a.example?to=me@b.example'",
        "'http://127.0.0.1:7100?to=me@b.example#mcp-inspect-tap=https://a.example'",
    ),
    (
        "a.toml",
        "[mcp_servers.s]\nurl = @@\n",
        r#""""https://a.example/""""#,
        r#""""http://127.0.0.1:7100/#mcp-inspect-tap=https://a.example""""#,
    ),
];

fn address_of(sandbox: &Sandbox, name: &str) -> String {
    let config: Value = serde_json::from_str(&sandbox.read(".mcp.json")).unwrap();
    config["mcpServers"][name]["url"].as_str().unwrap().into()
}

#[test]
fn only_the_origin_moves_and_it_comes_back_byte_for_byte() {
    for (name, text, plain, wrapped) in SHAPES {
        for save in SAVED_AS {
            let sandbox = Sandbox::new();
            let path = sandbox.write(name, save(&text.replace("@@", plain)));
            let steps = [
                ("wrap --listen 7200", &*wrapped.replace("7100", "7200")),
                ("wrap --listen 7100", wrapped),
                ("wrap", wrapped),
                ("unwrap", plain),
            ];
            for (command, address) in steps {
                let words = command.split(' ').chain(["s", "--config", name, "--yes"]);
                sandbox.run(words).exited(0);
                let (found, expected) = (fs::read(&path).unwrap(), text.replace("@@", address));
                assert!(
                    found == save(&expected),
                    "{}",
                    String::from_utf8_lossy(&found)
                );
            }
        }
    }
}

#[test]
fn the_change_and_the_command_are_shown_before_anything_is_written() {
    let sandbox = Sandbox::new();
    let text = with_entry(&sandbox, &json!({"url": "https://a.example/mcp"}));
    let shown = sandbox
        .run(["wrap", "s", "--listen", "7100"])
        .exited(2)
        .stdout;
    for part in [
        "\n- https://a.example/mcp\n+ http://127.0.0.1:7100/mcp#mcp-inspect-tap=https://a.example\n",
        "\n  mcp-inspect tap --name s --listen 7100 https://a.example/mcp\n",
    ] {
        assert!(shown.contains(part), "{shown}");
    }
    assert_eq!(sandbox.read(".mcp.json"), text);
}

#[test]
fn a_client_goes_through_the_printed_tap_and_no_key_leaves_the_config() {
    let (mock, key) = (Mock::new().tool("greet"), "Jd52rc16WyQ8");
    let server = mock.http();
    for written in [key, "${NOTES_KEY}"] {
        let sandbox = Sandbox::new();
        let with_key = |words: &[&str]| {
            let mut command = sandbox.command(words);
            command.env("NOTES_KEY", key);
            command
        };
        let url = format!("{}?key={written}", server.url);
        with_entry(&sandbox, &json!({"type": "http", "url": url}));
        let free = TcpListener::bind("127.0.0.1:0").unwrap().local_addr();
        let port = free.unwrap().port().to_string();
        let shown = sandbox
            .run(["wrap", "s", "--yes", "--listen", &port])
            .exited(0)
            .stdout;
        Ran::of(&mut with_key(&["call", "greet", "--server", "s"])).exited(0);
        assert_eq!(store(&sandbox).list(), []);
        let listed = sandbox.run(["servers", "--format", "json"]).json();
        assert_eq!(listed["servers"][0]["tap"], "s");

        let command = shown.lines().find(|it| it.starts_with("  mcp-inspect tap"));
        let words: Vec<_> = command.unwrap().split_whitespace().skip(1).collect();
        let (mut tap, _) = Running::relaying(with_key(&words).current_dir("/"));
        let address = address_of(&sandbox, "s").replace(written, key);
        sandbox.run(["call", "greet", &address]).exited(0);
        tap.signal(Signal::SIGTERM);
        assert_eq!(answered(&store(&sandbox).newest("s").unwrap()).len(), 3);
        let route = mock.received().pop().unwrap().route.unwrap();
        assert!(route.ends_with(&format!("/mcp?key={key}")), "{route}");
        assert!(!(shown + &stored_text(&sandbox)).contains(key));
    }
}

#[test]
fn each_entry_gets_a_port_that_no_other_wants() {
    let sandbox = Sandbox::new();
    let entry = json!({"url": "http://localhost:7000/mcp"});
    let config = json!({"mcpServers": {"s": entry, "t": entry}});
    sandbox.write(".mcp.json", config.to_string());
    let [one, other] = ["s", "t"].map(|name| {
        sandbox.run(["wrap", name, "--yes"]).exited(0);
        url::Url::parse(&address_of(&sandbox, name)).unwrap().port()
    });
    assert!(one != other && one > Some(7000) && other > Some(7000));
}

#[test]
fn a_flag_for_the_other_kind_of_entry_changes_nothing() {
    let sandbox = Sandbox::new();
    for (entry, flag) in [
        (json!({"url": "https://a.example/mcp"}), "--sandbox"),
        (json!({"command": "books"}), "--listen=7100"),
    ] {
        let text = with_entry(&sandbox, &entry);
        let ran = sandbox.run(["wrap", "s", "--yes", flag]).exited(2);
        assert!(ran.stderr.contains("Remove --"), "{}", ran.stderr);
        assert_eq!(sandbox.read(".mcp.json"), text);
    }
}
