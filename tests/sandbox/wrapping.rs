//! `wrap --sandbox`.

use mcp_inspect::system::config::clients::{DeclaredServers, Surroundings};
use serde_json::{Value, json};

use crate::site::{Site, assert_has, server};
use crate::starting::lacking;
use crate::support::binary::Ran;

const CONFIG: &str = "project/.mcp.json";

fn declare(site: &Site, entry: &Value) -> String {
    let text = json!({"mcpServers": {"it": entry}}).to_string();
    site.0.write(CONFIG, &text);
    text
}

fn call(site: &Site, deed: &str, target: &str, server: &[&str]) -> Ran {
    let arguments = json!({"deed": deed, "target": target}).to_string();
    site.run(&[&["call", "act", "--json", &arguments], server].concat())
}

#[test]
fn the_server_is_confined_for_its_client_and_for_us_until_it_is_unwrapped() {
    for command in [server(), format!("{} hold /dev/null", server())] {
        let site = Site::new();
        let text = declare(
            &site,
            &json!({"command": command, "env": {"GIVEN": "teal"}}),
        );
        let wrap = [
            "wrap",
            "it",
            "--yes",
            "--sandbox",
            "--allow-write",
            "../notes",
        ];
        // A tap that does not confine is replaced, and one that does is never weakened by a plain wrap.
        for words in [&wrap[..3], &wrap, &wrap[..3]] {
            site.run(words).exited(0);
        }
        assert_has(&site.run(&wrap).exited(0).stdout, "already wrapped");

        let config: Value = serde_json::from_str(&site.0.read(CONFIG)).unwrap();
        let entry = &config["mcpServers"]["it"];
        let words = [&entry["command"]]
            .into_iter()
            .chain(entry["args"].as_array().unwrap());
        let mut as_client = vec!["-e", "GIVEN=teal", "--"];
        as_client.extend(words.flat_map(Value::as_str));
        for way in [&as_client[..], &["--server", "it"]] {
            call(&site, "write", "own.txt", way).exited(1);
            call(&site, "write", "../notes/new", way).exited(0);
            assert_has(&call(&site, "variable", "GIVEN", way).stdout, "teal");
        }
        let undone = site.run(&["unwrap", "it", "--yes"]).exited(0);
        assert_has(&undone.stdout, "no longer run in a sandbox");
        assert_eq!(site.0.read(CONFIG), text);
    }
}

#[test]
fn the_variables_of_an_env_file_are_named_and_their_values_are_not() {
    let site = Site::new();
    site.0.write("project/keys.env", "FROM_FILE=ochre\n");
    let entry =
        json!({"command": server(), "envFile": "keys.env", "env": {"ASKED": "${input:key}"}});
    let config = "project/.vscode/mcp.json";
    site.0
        .write(config, json!({"servers": {"it": entry}}).to_string());
    site.run(&["wrap", "it", "--yes", "--sandbox"]).exited(0);
    assert_has(
        &site.0.read(config),
        r#""--sandbox", "-e", "ASKED", "-e", "FROM_FILE", "--""#,
    );
    assert!(!site.0.read(config).contains("ochre"));
}

#[test]
fn the_rules_read_the_command_behind_the_tap() {
    let site = Site::new();
    let entry = json!({"command": "npx", "args": ["-y", "notes"]});
    declare(&site, &entry);
    site.run(&["wrap", "it", "--yes", "--sandbox"]).exited(0);
    let path = site.path(CONFIG);
    let declared = DeclaredServers::find(Some(path.as_ref()), &Surroundings::default());
    let launch = declared.entries[0].launch().unwrap();
    assert_eq!(launch.command, ["npx", "-y", "notes"]);
}

#[test]
fn a_sandbox_that_could_not_start_is_not_written() {
    let site = Site::new();
    let text = declare(&site, &json!({"command": server()}));
    let wrap = |flags: &[&str]| site.run(&[&["wrap", "it", "--yes"], flags].concat());
    wrap(&["--allow-read", "."]).exited(2);
    wrap(&["--sandbox", "--allow-write", "missing"]).exited(2);
    lacking(libc::SYS_seccomp, || drop(wrap(&["--sandbox"]).exited(2)));
    assert_eq!(site.0.read(CONFIG), text);
}
