//! `tools --all`, the exit code, and what is refused.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::harness::{CONFIG, atlas, config, notes, run_all};
use crate::support::binary::Sandbox;
use crate::support::mock::{Fault, Mock};

fn total(output: &Value) -> u64 {
    output["tokens"]["total"].as_u64().unwrap()
}

#[test]
fn each_entry_is_what_the_command_gives_for_that_server() {
    let (sandbox, notes, atlas) = (Sandbox::new(), notes(), atlas());
    let config = config(&[("notes", &notes), ("atlas", &atlas)]);
    for words in ["tools --format json", "tools --format json --as codex"] {
        let all = run_all(&sandbox, &config, words).exited(0).json();
        let mut sum = 0;
        for (index, name) in ["notes", "atlas"].into_iter().enumerate() {
            let mut own = sandbox
                .run(
                    words
                        .split(' ')
                        .chain(["--config", CONFIG, "--server", name]),
                )
                .json();
            sum += total(&own);
            own["entry"] = name.into();
            own["switched_off"] = json!({"tools": [], "tokens": 0});
            assert_eq!(all["servers"][index], own);
        }
        assert_eq!(total(&all), sum);
    }
}

#[test]
fn what_the_config_switches_off_is_neither_started_nor_counted() {
    let (sandbox, notes, atlas) = (Sandbox::new(), notes(), atlas());
    let mut config = config(&[("notes", &notes), ("atlas", &atlas)]);
    config["mcpServers"]["atlas"]["disabled"] = true.into();
    let whole = run_all(&sandbox, &config, "tools --format json").json();
    config["mcpServers"]["notes"]["excludeTools"] = json!(["burn_notes"]);
    let cut = run_all(&sandbox, &config, "tools --format json")
        .exited(0)
        .json();
    let burnt = &whole["servers"][0]["tools"][1]["tokens"];
    assert_eq!(
        cut["servers"][0]["switched_off"],
        json!({"tools": ["burn_notes"], "tokens": burnt})
    );
    assert_eq!(total(&cut), total(&whole) - burnt.as_u64().unwrap());
    assert_eq!(cut["disabled"], json!(["atlas"]));
    assert!(atlas.records().is_empty());
    insta::assert_snapshot!(
        run_all(&sandbox, &config, "tools --budget 100")
            .exited(0)
            .stdout
    );
}

#[test]
fn a_server_that_waits_holds_up_no_other() {
    let (sandbox, slow, atlas) = (Sandbox::new(), notes(), atlas());
    let hold = slow.hold("start");
    let slow = slow.with(|it| it.on_start.push(hold));
    let config = config(&[("slow", &slow), ("atlas", &atlas)]);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            atlas.wait_for("tools/list");
            slow.release("start");
        });
        run_all(&sandbox, &config, "tools").exited(0);
    });
}

#[test]
fn the_exit_code_is_the_gravest() {
    let (sandbox, notes) = (Sandbox::new(), notes());
    let dead = Mock::new().fault(Fault::CrashAtStart);
    let guarded = Mock::new().with(|it| it.token = Some("unknown".into()));
    let locked = guarded.http();
    let mut config = config(&[("notes", &notes)]);
    config["mcpServers"]["locked"] = json!({"url": locked.url});
    run_all(&sandbox, &config, "tools").exited(3);
    config["mcpServers"]["dead"] = crate::harness::entry(&dead);
    config["mcpServers"]["broken"] = json!({"args": []});
    let ran = run_all(&sandbox, &config, "tools --format json").exited(4);
    let servers = &ran.json()["servers"];
    assert_eq!(servers[0]["tools"].as_array().unwrap().len(), 2);
    assert_eq!(
        servers[2],
        json!({"entry": "dead", "error": "Cannot connect (handshake): the server exited with code 7"})
    );
    assert!(
        servers[3]["error"]
            .as_str()
            .unwrap()
            .contains("neither a command nor a url")
    );
    assert!(ran.stderr.contains("error: dead: ") && ran.stderr.contains("MOCK_API_KEY"));
    run_all(&sandbox, &config, "tools --budget 5").exited(1);
    run_all(&sandbox, &config, "check --select W --allow-unjudged").exited(4);
}

#[test]
fn flags_for_one_server_are_refused_before_anything_starts() {
    let (sandbox, notes) = (Sandbox::new(), notes());
    let config = config(&[("notes", &notes)]);
    let refused = [
        ("tools --server notes", "Remove the other target"),
        ("tools --header A:b", "--header is for one server"),
        ("tools --record frames.jsonl", "--record is for one server"),
        ("tools --slim", "--slim is for one server"),
        ("check --probe *", "--probe is for one server"),
        ("check --project .", "--project is for one server"),
        ("tools --env-file missing.env", "missing.env"),
        ("tools --client nobody", "claude-code"),
    ];
    for (words, said) in refused {
        let ran = run_all(&sandbox, &config, words).exited(2);
        assert!(ran.stderr.contains(said), "{words}: {}", ran.stderr);
    }
    sandbox.write(".mcp.json", config.to_string());
    assert!(
        sandbox
            .run(["tools", "--all"])
            .exited(2)
            .stderr
            .contains("here: claude-code")
    );
    assert!(
        sandbox
            .run(["check", "--select", "W", "--demo"])
            .exited(2)
            .stderr
            .contains("Add --all")
    );
    assert!(notes.records().is_empty());
    let ran = sandbox
        .run(["tools", "--all", "--client", "claude-code"])
        .exited(0);
    assert!(ran.stderr.contains("Opening 1 server from "));
}

#[cfg(unix)]
#[test]
fn a_flag_for_processes_reaches_each_of_them_and_spares_the_addresses() {
    let (sandbox, notes, atlas) = (Sandbox::new(), notes(), atlas());
    let remote = atlas.http();
    let guarded = json!({"command": "sh", "args": ["-c", format!("test -n \"$GO\" && exec {}", shell_words::join(notes.command()))]});
    let config = json!({"mcpServers": {"a": guarded, "b": guarded, "remote": {"url": remote.url}}});
    run_all(&sandbox, &config, "tools").exited(4);
    run_all(&sandbox, &config, "tools --env GO=1").exited(0);
}

/// Plays a client that calls `add_note` once, through a tap named `notes`.
pub fn record_a_call(sandbox: &Sandbox, notes: &Mock) {
    let mut tap = sandbox.command(["tap", "--name", "notes", "--"]);
    let tap = tap
        .args(notes.command())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut tap = tap.spawn().unwrap();
    let (mut input, output) = (tap.stdin.take().unwrap(), tap.stdout.take().unwrap());
    let mut replies = BufReader::new(output).lines();
    let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "agent", "version": "1"}});
    let requests = [
        ("initialize", hello),
        ("tools/list", json!({})),
        ("tools/call", json!({"name": "add_note"})),
    ];
    for (id, (method, params)) in requests.into_iter().enumerate() {
        writeln!(
            input,
            "{}",
            json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params})
        )
        .unwrap();
        replies.next().unwrap().unwrap();
    }
    drop(input);
    assert!(tap.wait().unwrap().success());
}

#[test]
fn a_tap_shows_what_was_paid_for_and_never_called() {
    let (sandbox, notes, atlas) = (Sandbox::new(), notes(), atlas());
    record_a_call(&sandbox, &notes);
    let config = config(&[("notes", &notes), ("atlas", &atlas)]);
    let servers = &run_all(&sandbox, &config, "tools --format json")
        .exited(0)
        .json()["servers"];
    let tokens = &servers[0]["tools"][1]["tokens"];
    assert_eq!(
        servers[0]["never_called"],
        json!({"tools": ["burn_notes"], "tokens": tokens})
    );
    assert_eq!(servers[1].get("never_called"), None);
}

#[test]
fn a_refusal_names_the_flag_that_was_typed() {
    let ran = run_all(&Sandbox::new(), &json!({}), "tools --model any").exited(2);
    assert!(ran.stderr.contains("--model is for one server"), "{ran:?}");
}
