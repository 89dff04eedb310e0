//! The command, through the real binary.

use serde_json::{Value, json};

use crate::support::binary::{Ran, Sandbox};
use crate::support::mock::{Fault, Mock, Step};

fn check(sandbox: &Sandbox, flags: &str, mock: &Mock) -> Ran {
    let words = format!("check {flags} --");
    sandbox.run(
        words
            .split_whitespace()
            .map(str::to_owned)
            .chain(mock.command()),
    )
}

fn states(report: &Value) -> Vec<String> {
    let rules = report["rules"].as_array().unwrap().iter();
    rules
        .map(|it| format!("{} {}", it["id"], it["state"]).replace('"', ""))
        .collect()
}

#[test]
fn the_exit_code_tells_failed_from_unjudged_from_clean() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new().tool("getBook"));
    let failed = check(&sandbox, "", &mock).exited(1);
    assert!(
        failed
            .stdout
            .contains("mcp-inspect check --level warning --allow-unjudged")
    );
    assert!(!failed.stdout.contains('\u{1b}'));
    let unjudged = check(&sandbox, "--select P-5,C-17", &mock).exited(5);
    assert!(
        unjudged
            .stdout
            .contains("Nothing failed, but 1 rule could not be judged")
    );
    check(&sandbox, "--select P-5,C-17 --allow-unjudged", &mock).exited(0);
    check(&sandbox, "--select P-5", &mock).exited(0);
    check(&sandbox, "--level warning --allow-unjudged", &mock).exited(0);
}

#[test]
fn json_has_every_selected_rule_whatever_its_state() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new().tool("getBook"));
    let all = check(&sandbox, "--format json", &mock).exited(1).json();
    assert_eq!(states(&all).len(), mcp_inspect::judge::rules::RULES.len());
    let server =
        json!({"name": "mock", "version": "1.0.0", "protocol": "2026-07-28", "transport": "stdio"});
    assert_eq!(all["server"], server);
    let some = check(
        &sandbox,
        "--format json --select c-2,E --select H-5 --ignore E-2,E-3,E-4,E-5,E-6",
        &mock,
    );
    assert_eq!(
        states(&some.exited(1).json())[..2],
        ["C-2 non-conforming", "E-1 could-not-judge"]
    );
}

#[test]
fn a_waiver_keeps_its_finding_in_sight_and_out_of_the_exit_code() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mcp-inspect.toml",
        "[[rules.waivers]]\nrule = \"P-1\"\nreason = \"A banner.\"",
    );
    let ran = check(
        &sandbox,
        "--select P-1",
        &Mock::new().fault(Fault::JunkText),
    )
    .exited(0);
    assert!(
        ran.stdout.contains("waived: A banner.") && ran.stdout.contains("except 1 that is waived")
    );
}

#[test]
fn wrong_usage_is_refused_before_the_server_starts() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new());
    sandbox.write("damaged.json", "{");
    let refusals = [
        ("--select C-99", "C-99"),
        ("--level fatal", "warning"),
        ("--select C-2 --level error", "no rule"),
        ("--gate", "--project"),
        ("--project nowhere", "nowhere"),
        ("--baseline damaged.json", "damaged.json"),
        ("--budget lots", "--budget"),
    ];
    for (flags, named) in refusals {
        let ran = check(&sandbox, flags, &mock).exited(2);
        assert!(
            ran.stderr.contains(named) && ran.stdout.is_empty(),
            "{ran:?}"
        );
    }
    assert!(mock.records().is_empty());
}

#[test]
fn a_folders_settings_cannot_say_where_to_look_up() {
    let sandbox = Sandbox::new();
    sandbox.write("mcp-inspect.toml", "[gate]\nnpm = \"http://127.0.0.1:9\"");
    let ran = check(&sandbox, "", &Mock::new()).exited(2);
    assert!(
        ran.stderr.contains("mcp-inspect.toml:1") && ran.stderr.contains("config.toml"),
        "{ran:?}"
    );
}

#[test]
fn a_server_that_cannot_be_listed_is_never_a_success() {
    let flags = "--level error --allow-unjudged --timeout 1 --connect-timeout 60";
    let crashed = check(
        &Sandbox::new(),
        flags,
        &Mock::new().fault(Fault::CrashAtStart),
    )
    .exited(4);
    assert!(crashed.stderr.contains("MOCK_API_KEY"));
    for step in [Step::Exit(3), Step::Hang] {
        check(
            &Sandbox::new(),
            flags,
            &Mock::new().tool("echo").on("tools/list", [step]),
        )
        .exited(4);
    }
}

#[test]
fn a_budget_fails_at_any_level() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new().tool("echo"));
    let over = check(&sandbox, "--budget 5 --level error --allow-unjudged", &mock).exited(1);
    assert!(over.stderr.contains("over the budget of 5"));
    check(
        &sandbox,
        "--budget 500 --level error --allow-unjudged",
        &mock,
    )
    .exited(0);
    let report = check(&sandbox, "--budget 5 --select C-21 --format json", &mock)
        .exited(1)
        .json();
    assert_eq!(states(&report), ["C-21 non-conforming"]);
}

#[test]
fn a_snapshot_is_a_baseline_and_a_target() {
    let sandbox = Sandbox::new();
    let old = Mock::new().tool("echo").tool("getBook");
    let words = ["snapshot", "--output", "old.json", "--"].map(str::to_owned);
    sandbox
        .run(words.into_iter().chain(old.command()))
        .exited(0);
    check(&sandbox, "--select H-7 --baseline old.json", &old).exited(0);
    let ran = check(
        &sandbox,
        "--select H-7 --baseline old.json",
        &Mock::new().tool("echo"),
    )
    .exited(1);
    assert!(ran.stdout.contains("getBook"));

    let stored = sandbox.run([
        "check",
        "--from",
        "old.json",
        "--select",
        "C-2,P-1,H-11",
        "--format",
        "json",
    ]);
    let expected = [
        "C-2 non-conforming",
        "P-1 could-not-judge",
        "H-11 could-not-judge",
    ];
    assert_eq!(states(&stored.exited(1).json()), expected);
}

#[test]
fn a_report_goes_to_a_file_in_the_chosen_language() {
    let sandbox = Sandbox::new();
    let ran = check(
        &sandbox,
        "--format html --lang fr --output out/report.html",
        &Mock::new().tool("echo"),
    );
    assert_eq!(ran.exited(1).stdout, "");
    assert!(
        sandbox
            .read("out/report.html")
            .contains("Rapport de conformité")
    );
}

#[test]
fn a_faulty_reply_is_quoted_under_the_request_that_drew_it() {
    let mock = Mock::new()
        .tool("echo")
        .on("tools/list", [Step::Reply(json!({"tools": []}))]);
    let ran = check(&Sandbox::new(), "--select S-12", &mock).exited(1);
    assert!(
        ran.stdout.contains("| → tools/list {\"cursor\":"),
        "{}",
        ran.stdout
    );
}

#[test]
fn a_client_config_is_judged_as_it_is_written() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new());
    let words = mock.command();
    let judge = |token: &str| {
        let entry = json!({"command": words[0], "args": words[1..], "env": {"SHOP_TOKEN": token}});
        sandbox.write(
            "client.json",
            format!("{:#}", json!({"mcpServers": {"shop": entry}})),
        );
        let mut command =
            sandbox.command("check --select H-3 --server shop --config client.json".split(' '));
        Ran::of(command.env("FROM_VAULT", "k7Qm2Zp9Lw4X"))
    };
    let written = judge("k7Qm2Zp9Lw4X").exited(1);
    assert!(
        written.stdout.contains("client.json:3") && !written.stdout.contains("k7Qm"),
        "{written:?}"
    );
    judge("${FROM_VAULT}").exited(5);
}

#[test]
fn a_variable_given_to_the_server_stays_out_of_the_report() {
    let mock = Mock::new()
        .tool("echo")
        .on("tools/list", [Step::Line("key is hunter2hunter2".into())]);
    let ran = check(
        &Sandbox::new(),
        "--select P-1 -e SHOP_TOKEN=hunter2hunter2",
        &mock,
    )
    .exited(1);
    assert!(
        ran.stdout.contains("key is ••••••") && !ran.stdout.contains("hunter2"),
        "{ran:?}"
    );
}
