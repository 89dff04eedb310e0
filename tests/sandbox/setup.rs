//! A whole set-up, confined.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::endpoint::Endpoint;
use crate::site::{Site, assert_has, server};
use crate::starting::lacking;
use crate::support::binary::BINARY;
use crate::support::terminal::Terminal;

const ALL: [&str; 3] = ["--all", "--config", "../.mcp.json"];

fn site_with(entries: Value) -> Site {
    let site = Site::new();
    let config = json!({"mcpServers": entries});
    site.0.write(".mcp.json", config.to_string());
    site
}

fn starting_with(deed: &str, target: &str) -> Value {
    json!({"command": server(), "args": [deed, target]})
}

#[test]
fn nothing_starts_where_a_part_cannot_be_enforced() {
    let parts = [
        (libc::SYS_landlock_create_ruleset, "cannot confine files"),
        (libc::SYS_seccomp, "It takes seccomp"),
        (libc::SYS_ptrace, "It takes ptrace"),
    ];
    for (call, part) in parts {
        let site = site_with(json!({"writer": starting_with("write", "project/started")}));
        let flags = ["--sandbox", "--allow-write", "."];
        lacking(call, || {
            let cases = [
                [&["tools"], &ALL[..], &flags].concat(),
                [&ALL[..], &flags].concat(),
                vec!["--sandbox", "--demo"],
            ];
            for words in cases {
                assert_has(&site.run(&words).exited(2).stderr, part);
            }
        });
        assert!(!fs::exists(site.path("project/started")).unwrap());
        site.run(&[&["tools"], &ALL[..], &flags].concat()).exited(0);
        assert!(fs::exists(site.path("project/started")).unwrap());
    }
}

#[test]
fn a_wrong_flag_stops_the_command_and_the_screen() {
    let site = site_with(json!({"writer": starting_with("write", "project/started")}));
    let cases: [(&[&str], _); 4] = [
        (&["--allow-read", "."], "Add --sandbox"),
        (
            &["--sandbox", "--allow-net", "https://a/"],
            "at most a port",
        ),
        (&["--sandbox", "--allow-read", "missing"], "Create it first"),
        (&["--env-file", "missing.env"], "missing.env"),
    ];
    for (flags, told) in cases {
        for command in [&["tools"][..], &[]] {
            let ran = site.run(&[command, &ALL, flags].concat());
            assert_has(&ran.exited(2).stderr, told);
        }
    }
    assert!(!fs::exists(site.path("project/started")).unwrap());
}

#[test]
fn a_set_up_that_is_picked_next_is_confined_too() {
    let site = site_with(json!({"writer": starting_with("write", "log")}));
    let words = [BINARY, "--sandbox", "--no-history", "--", &server()];
    let mut terminal = Terminal::start(&site.0, &words, (140, 30));
    terminal.wait_for("Does the deed").send("O");
    terminal.wait_for("writer").send("ga");
    terminal.wait_for("runs in a sandbox").send("\r");
    terminal.wait_for("tried to write");
    assert_has(&terminal.screen().contents(), "writer · confined");
    assert!(!fs::exists(site.path("log")).unwrap());
}

#[test]
fn an_address_is_said_to_be_unconfined() {
    let url = Endpoint::new([]).url;
    let site = site_with(json!({"near": {"command": server()}, "far": {"url": url}}));
    let told = "A sandbox confines commands only. Contacted as usual: far.";
    let ran = site.run(&[&["tools", "--sandbox"], &ALL[..]].concat());
    assert_has(&ran.stderr, told);
    let words = [BINARY, "--sandbox", "--all", "--config", ".mcp.json"];
    Terminal::start(&site.0, &words, (140, 30)).wait_for(told);
}

#[test]
fn variables_from_a_pipe_reach_every_server() {
    let needy = starting_with("variable", "PIPED");
    let site = site_with(json!({"first": needy, "second": needy}));
    let flags = ["tools", "--sandbox", "--env-file", "/dev/stdin"];
    let mut command = site.command(&[&flags[..], &ALL].concat());
    let streams = command.stdin(Stdio::piped()).stdout(Stdio::null());
    let mut child = streams.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"PIPED=yes\n").unwrap();
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(0));
}
