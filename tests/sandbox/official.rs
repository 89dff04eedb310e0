//! The official servers work confined, and no rule finds fault with what their runtimes do.

use std::process::Command;

use serde_json::{Value, json};

use crate::site::{Site, assert_has};
use crate::support::binary::Ran;
use crate::support::servers::installed;

/// Calls a tool, judges the recording, and gives the result and the acts that were told.
#[track_caller]
fn call(site: &Site, tool: &str, arguments: Value, target: &[&str]) -> (String, String) {
    let (arguments, record) = (arguments.to_string(), site.path(&format!("{tool}.jsonl")));
    let call = [
        "call",
        tool,
        "--json",
        &arguments,
        "--record",
        &record,
        "--sandbox",
    ];
    let ran = site.run(&[&call, target].concat()).exited(0);
    let check = [
        "check", "--from", &record, "--select", "C-15", "--select", "H-14", "--level", "warning",
    ];
    let report = site
        .run(&[&check[..], &["--allow-unjudged", "--format", "json"]].concat())
        .exited(0)
        .json();
    assert_eq!(report["rules"][1]["state"], "present");
    assert!(!ran.stderr.contains("At start-up"), "{ran:?}");
    let acts = ran
        .stderr
        .find("Sandbox")
        .map_or("", |start| &ran.stderr[start..]);
    (ran.stdout, acts.to_owned())
}

fn node_server(name: &str) -> String {
    installed(&format!(
        "node_modules/@modelcontextprotocol/server-{name}/dist/index.js"
    ))
}

#[test]
#[ignore = "needs .ci/install-servers"]
fn filesystem() {
    let site = Site::new();
    let (notes, file) = (site.path("notes"), site.path("notes/new.txt"));
    let target = [
        "--allow-write",
        &notes,
        "--",
        "node",
        &node_server("filesystem"),
        &notes,
    ];
    let (_, acts) = call(
        &site,
        "write_file",
        json!({"path": file, "content": "hello"}),
        &target,
    );
    assert_has(&acts, &format!("wrote {file}"));
    let (text, acts) = call(&site, "read_text_file", json!({"path": file}), &target);
    assert_has(&text, "hello");
    assert_eq!(acts, "");
}

#[test]
#[ignore = "needs .ci/install-servers"]
fn memory() {
    let site = Site::new();
    let file = format!("MEMORY_FILE_PATH={}", site.path("notes/memory.jsonl"));
    let target = [
        "--allow-write",
        "../notes",
        "-e",
        &file,
        "--",
        "node",
        &node_server("memory"),
    ];
    let entity = json!({"name": "Atlas", "entityType": "book", "observations": []});
    assert_has(
        &call(
            &site,
            "create_entities",
            json!({"entities": [entity]}),
            &target,
        )
        .1,
        "memory.jsonl",
    );
    assert_has(&call(&site, "read_graph", json!({}), &target).0, "Atlas");
}

#[test]
#[ignore = "needs .ci/install-servers"]
fn git() {
    let site = Site::new();
    let (project, program) = (
        site.path("project"),
        installed("official/bin/mcp-server-git"),
    );
    assert!(
        Command::new("git")
            .args(["init", "--quiet", &project])
            .status()
            .unwrap()
            .success()
    );
    let files = json!({"repo_path": project, "files": ["own.txt"]});
    assert_has(
        &call(
            &site,
            "git_add",
            files,
            &["--allow-write", ".", "--", &program],
        )
        .1,
        "wrote",
    );
    for tool in ["git_status", "git_diff_staged"] {
        let (text, acts) = call(
            &site,
            tool,
            json!({"repo_path": project}),
            &["--", &program],
        );
        assert_has(&text, "own.txt");
        assert_has(&acts, "started");
    }
}

#[test]
#[ignore = "needs .ci/install-servers"]
fn time() {
    let target = [
        "--",
        &installed("official/bin/python"),
        "-m",
        "mcp_server_time",
    ];
    let (text, acts) = call(
        &Site::new(),
        "get_current_time",
        json!({"timezone": "Europe/Paris"}),
        &target,
    );
    assert_has(&text, "Europe/Paris");
    assert_eq!(acts, "");
}

#[test]
#[ignore = "needs .ci/install-servers"]
fn npx_and_uvx_run_what_was_fetched_and_name_the_flag_for_the_rest() {
    let (site, uvx) = (Site::new(), installed("official/bin/uvx"));
    let run = |words: &[&str]| {
        let mut command = site.command(&[&["tools", "--sandbox", "--"], words].concat());
        command
            .env("npm_config_cache", installed("npm-cache"))
            .env("UV_CACHE_DIR", installed("uv-cache"));
        Ran::of(&mut command)
    };
    let ran = run(&["npx", "-y", "@modelcontextprotocol/server-memory@2026.8.31"]).exited(0);
    assert_has(&ran.stdout, "read_graph");
    assert_has(
        &run(&[&uvx, "mcp-server-time@2026.10.19"]).exited(0).stdout,
        "convert_time",
    );
    for words in [
        ["npx", "@modelcontextprotocol/server-filesystem"],
        [&uvx, "mcp-server-git"],
    ] {
        assert_has(
            &run(&words).exited(4).stderr,
            "To fetch it there, add --allow-net",
        );
    }
}
