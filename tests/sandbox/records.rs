//! Acts in the history, in recordings and in reports.

use std::fs;

use mcp_inspect::system::history::{Call, StoredCall};
use serde_json::{Value, json};

use crate::site::{Site, assert_has, server};
use crate::support::binary::Ran;

fn history(site: &Site) -> String {
    let files = ignore::Walk::new(site.0.home().join("history")).flatten();
    files
        .filter_map(|it| fs::read_to_string(it.path()).ok())
        .collect()
}

#[test]
fn a_call_keeps_its_acts_and_an_unconfined_one_has_none() {
    let site = Site::new();
    site.confined(&[], "write", "own.txt").exited(1);
    site.confined(&[], "read", "own.txt").exited(0);
    site.unconfined("read", "own.txt").exited(0);
    let acts = |line: &str| serde_json::from_str::<Value>(line).unwrap()["call"]["sandbox"].clone();
    let file = site.path("project/own.txt");
    let refusal =
        json!({"deed": "write", "target": file, "refused": true, "needs": {"write": file}});
    let expected = [json!({"acts": [refusal]}), json!({"acts": []}), Value::Null];
    assert_eq!(
        history(&site).lines().map(acts).collect::<Vec<_>>(),
        expected
    );
}

#[test]
fn a_secret_in_a_path_is_masked_in_all_that_is_saved() {
    let (site, secret) = (Site::new(), "s3cr3t-made-up-value");
    let (variable, record) = (format!("API_TOKEN={secret}"), site.path("record.jsonl"));
    let ran = site.confined(
        &["-e", &variable, "--record", &record],
        "shell",
        "echo > $API_TOKEN.txt",
    );
    for saved in [
        ran.exited(1).stderr,
        history(&site),
        site.0.read("record.jsonl"),
    ] {
        assert!(
            saved.contains(&site.path("project")) && !saved.contains(secret),
            "{saved}"
        );
    }
}

#[test]
fn the_reports_for_ci_mask_a_secret_in_an_act() {
    let (site, secret) = (Site::new(), "s3cr3t-made-up-value");
    let server = server();
    let script = format!("touch $API_TOKEN.txt 2>/dev/null; exec {server}");
    for format in ["sarif", "junit"] {
        let check = format!("check --sandbox -e API_TOKEN={secret} --select P-1 --format {format}");
        let words = check
            .split(' ')
            .chain(["--allow-read", &server, "--", "sh", "-c", &script]);
        let page = site.run(&words.collect::<Vec<_>>()).stdout;
        assert_has(
            &page,
            &format!("tried to write {}", site.path("project/••••••.txt")),
        );
        assert!(!page.contains(secret), "{page}");
    }
}

#[test]
fn every_report_of_a_recording_has_the_acts_and_the_finding() {
    let site = Site::new();
    let record = site.path("record.jsonl");
    Ran::of(&mut site.calling("look", &["--sandbox", "--record", &record], "write", "<b>"))
        .exited(1);
    let report = |format| {
        site.run(&[
            "check", "--from", &record, "--select", "C-15", "--format", format,
        ])
        .exited(1)
    };
    for format in ["text", "markdown", "html", "sarif", "junit"] {
        let page = report(format).stdout;
        assert_has(&page, "During look");
        assert_has(&page, "readOnlyHint is true, but it tried to write");
        assert_eq!(page.contains("/<b>"), matches!(format, "text" | "sarif"));
    }
    let periods = &report("json").json()["sandbox"]["periods"];
    assert_eq!(periods[0], json!({"during": "start-up", "acts": []}));
    assert_eq!(
        (&periods[1]["name"], &periods[1]["acts"][0]["refused"]),
        (&json!("look"), &json!(true))
    );
}

#[test]
fn a_write_to_a_file_opened_at_start_belongs_to_the_call_that_made_it() {
    let site = Site::new();
    let run = |deed| {
        let call = [
            "call",
            "look",
            "--arg",
            deed,
            "--sandbox",
            "--allow-write",
            "own.txt",
        ];
        site.run(&[&call[..], &["--", &server(), "hold", "own.txt"]].concat())
            .exited(0)
            .stderr
    };
    assert_eq!(run("deed=nothing"), "");
    assert_eq!(
        run("deed=append"),
        format!(
            "Sandbox · During look\n  ± wrote {}\n",
            site.path("project/own.txt")
        )
    );
}

#[test]
fn with_no_sandbox_the_new_parts_are_absent() {
    let site = Site::new();
    let check = [
        "check", "--select", "C-15", "--select", "H-14", "--format", "json",
    ];
    let report = site
        .run(&[&check[..], &["--", &server()]].concat())
        .exited(0)
        .json();
    let (hints, credentials) = (&report["rules"][0], &report["rules"][1]);
    for state in [
        &hints["parts"][2]["state"],
        &hints["parts"][3]["state"],
        &credentials["state"],
    ] {
        assert_eq!(state, "absent");
    }
    assert_eq!(report.get("sandbox"), None);
}

#[test]
fn a_try_at_start_up_fails_check() {
    let site = Site::new();
    let check = [
        "check",
        "--select",
        "H-14",
        "--sandbox",
        "--",
        &server(),
        "shell",
    ];
    let ran = site.run(&[&check[..], &["cat $HOME/.aws/credentials; true"]].concat());
    assert_has(
        &ran.exited(1).stdout,
        "~/.aws/credentials, where credentials are kept",
    );
    site.run(&[&check[..], &["cat $HOME/.profile; true"]].concat())
        .exited(0);
}

#[test]
fn the_samples_open() {
    let line: Value = serde_json::from_str(include_str!("../samples/history-1.jsonl")).unwrap();
    assert_eq!(
        Call::from(serde_json::from_value::<StoredCall>(line["call"].clone()).unwrap()).sandbox,
        None
    );
    let sample = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/samples/recording-sandbox.jsonl"
    );
    let report = Site::new()
        .run(&["check", "--from", sample, "--select", "H-14"])
        .exited(1);
    assert_has(&report.stdout, "~/.ssh/id_rsa");
}
