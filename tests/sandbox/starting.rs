//! It fails closed, and every way of starting a server keeps it confined.

use std::collections::BTreeMap;
use std::io::Write;
use std::process::Stdio;
use std::{env, fs, thread};

use mcp_inspect::protocol::wire::Masker;
use mcp_inspect::protocol::wire::sandbox::Allowance;
use mcp_inspect::system::config::ServerCopy;
use mcp_inspect::system::config::clients::Surroundings;
use mcp_inspect::system::config::recent::Recent;
use mcp_inspect::system::taps::TapHeader;
use mcp_inspect::system::target::{Command, Target};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use serde_json::json;

use crate::site::{Site, assert_has, server};
use crate::support::binary::Ran;

/// Runs `work` on a thread whose processes find that the kernel lacks this call.
pub fn lacking(call: i64, work: impl FnOnce() + Send) {
    let (rules, lacks) = (
        BTreeMap::from([(call, Vec::new())]),
        SeccompAction::Errno(libc::ENOSYS as u32),
    );
    let filter = SeccompFilter::new(
        rules,
        SeccompAction::Allow,
        lacks,
        env::consts::ARCH.try_into().unwrap(),
    );
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    thread::scope(|scope| {
        scope.spawn(|| {
            seccompiler::apply_filter(&filter).unwrap();
            work();
        });
    });
}

#[test]
fn nothing_starts_where_a_part_cannot_be_enforced() {
    let parts = [
        (libc::SYS_landlock_create_ruleset, "cannot confine files"),
        (libc::SYS_landlock_restrict_self, "cannot confine files"),
        (libc::SYS_seccomp, "It takes seccomp"),
        (libc::SYS_ptrace, "It takes ptrace"),
    ];
    for (call, part) in parts {
        let (site, server) = (Site::new(), server());
        let start = ["--", &server, "write", "started"];
        lacking(call, || {
            for command in ["tools", "tap"] {
                let ran =
                    site.run(&[&[command, "--sandbox", "--allow-write", "."], &start[..]].concat());
                assert_has(&ran.exited(2).stderr, part);
            }
            assert!(!fs::exists(site.path("project/started")).unwrap());
            site.run(&[&["tools"], &start[..]].concat()).exited(0);
            assert!(fs::exists(site.path("project/started")).unwrap());
        });
    }
}

#[test]
fn a_wrong_use_is_named() {
    let site = Site::new();
    let cases: [(&[&str], _); 9] = [
        (
            &["tap", "--sandbox", "-e", "A=b", "--", "cat"],
            "only a name",
        ),
        (&["tools", "--sandbox", "http://127.0.0.1:0/"], "--sandbox"),
        (
            &["tap", "--sandbox", "--listen", "0", "http://127.0.0.1:0/"],
            "--sandbox",
        ),
        (&["tools", "--sandbox", "--from", "own.txt"], "starts none"),
        (&["--sandbox"], "--sandbox"),
        (&["tools", "--demo", "--allow-read", "."], "Add --sandbox"),
        (
            &["tools", "--demo", "--sandbox", "--allow-net", "https://a/"],
            "at most a port",
        ),
        (
            &["tools", "--demo", "--sandbox", "--allow-write", "missing"],
            "Create it first",
        ),
        (
            &["tools", "--demo", "--sandbox", "--allow-read", ""],
            "--allow-read",
        ),
    ];
    for (words, told) in cases {
        assert_has(&site.run(words).exited(2).stderr, told);
    }
    let missing = |flag| {
        site.run(&["tools", flag, "--", "no-such-program"])
            .exited(4)
            .stderr
    };
    assert_eq!(missing("--sandbox"), missing("--clean-env"));
}

#[test]
fn a_death_at_start_names_the_flag() {
    let site = Site::new();
    let ran = site
        .run(&["tools", "--sandbox", "--", &server(), "write", "log"])
        .exited(4);
    let flag = format!("--allow-write {}", site.path("project"));
    assert_has(
        &ran.stderr,
        &format!(
            "The sandbox may be why: the server tried to write {} (needs {flag})",
            site.path("project/log")
        ),
    );
}

#[test]
fn the_copies_of_asks_probes_and_evals_are_confined() {
    let site = Site::new();
    let case = json!({"id": 1, "tool": "act", "input": {"deed": "write", "target": "marks"}});
    site.0
        .write("project/evals.json", json!({"evals": [case]}).to_string());
    let server = ["--", &server(), "shell", "echo >> marks || true"];
    let commands: [&[&str]; 2] = [
        &["check", "--ask", "--probe", "look"],
        &["eval", "--file", "evals.json"],
    ];
    for command in commands {
        site.run(&[command, &["--sandbox"], &server].concat());
        assert!(!fs::exists(site.path("project/marks")).unwrap());
        let ran = site.run(&[command, &server].concat());
        assert!(
            fs::remove_file(site.path("project/marks")).is_ok(),
            "{ran:?}"
        );
    }
}

#[test]
fn a_tap_confines_its_server_records_its_acts_and_has_confined_copies() {
    let (site, server) = (Site::new(), server());
    let call = |id: u8, deed: &str, target: &str| {
        let params = json!({"name": "look", "arguments": {"deed": deed, "target": target}});
        format!(
            "{}\n",
            json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params})
        )
    };
    let record = site.path("tap.jsonl");
    let mut tap = site.command(&[
        "tap",
        "--sandbox",
        "-e",
        "GIVEN",
        "--allow-read",
        "../notes",
        "--record",
        &record,
        "--",
        &server,
    ]);
    let tap = tap
        .env("GIVEN", "teal")
        .env("OTHER", "ochre")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut tap = tap.spawn().unwrap();
    let calls = [
        call(1, "read", "../.ssh/id_test"),
        call(2, "variable", "GIVEN"),
        call(3, "variable", "OTHER"),
    ];
    tap.stdin
        .take()
        .unwrap()
        .write_all(calls.concat().as_bytes())
        .unwrap();
    let replies = String::from_utf8(tap.wait_with_output().unwrap().stdout).unwrap();
    assert_has(&replies, "Permission denied");
    assert!(
        replies.contains("teal") && !replies.contains("ochre"),
        "{replies}"
    );

    let checked = site
        .run(&["check", "--from", &record, "--select", "H-14"])
        .exited(1);
    assert_has(&checked.stdout, ".ssh/id_test");
    let header = TapHeader::read(site.0.read("tap.jsonl").lines().next().unwrap()).unwrap();
    let nowhere = Surroundings {
        folder: site.path("project").into(),
        home: None,
        variables: Default::default(),
    };
    let Target::Stdio(copy) = ServerCopy::find(&header.name, &header.server, &nowhere)
        .unwrap()
        .target
    else {
        panic!("not a command");
    };
    assert_eq!(
        copy.sandbox,
        Some(vec![Allowance::Read(site.path("project/../notes"))])
    );
}

#[test]
fn a_wrapped_entry_stays_confined() {
    let site = Site::new();
    let entry = json!({"command": "mcp-inspect", "args": ["tap", "--sandbox", "--allow-write=../notes", "--", server()]});
    site.0.write(
        "project/.mcp.json",
        json!({"mcpServers": {"it": entry}}).to_string(),
    );
    let write = |target| {
        Ran::of(&mut site.command(&[
            "call",
            "act",
            "--arg",
            "deed=write",
            "--arg",
            target,
            "--server",
            "it",
        ]))
    };
    assert_has(&write("target=own.txt").exited(1).stderr, "tried to write");
    write("target=../notes/new").exited(0);
}

#[test]
fn a_recent_server_stays_confined() {
    let mut command = Command {
        cwd: Some("/srv".into()),
        ..Command::new(["server"])
    };
    command.confine(vec![Allowance::Net("api.example:443".into())]);
    let target = Target::Stdio(command);
    let recent = Recent::of("it", &target, "/".as_ref(), &Masker::default()).unwrap();
    let stored: Recent = serde_json::from_str(&serde_json::to_string(&recent).unwrap()).unwrap();
    assert_eq!(stored.target(&Default::default()), Ok(target));
}
