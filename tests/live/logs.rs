//! The rules that read errors, logs and stderr.

use mcp_inspect::judge::rules::patterns::leaks::{Disclosure, disclosures, stack_trace};
use mcp_inspect::judge::rules::{Level, RuleState};
use serde_json::json;

use crate::scene::*;
use crate::support::english;

#[test]
fn stack_traces_are_told_from_prose() {
    let traces = [
        ("Python", "Traceback (most recent call last):"),
        (
            "Python",
            r#"{"detail":"  File \"app.py\", line 3, in run"}"#,
        ),
        ("JavaScript", "TypeError: x\n    at run (/srv/app.js:10:5)"),
        (
            "JavaScript",
            r#"{"stack":"Error\n    at node:internal/timers:10:5"}"#,
        ),
        ("JVM", "\tat com.shop.Books.find(Books.java:42)"),
        ("Go", "goroutine 1 [running]:"),
        ("Rust", "thread 'main' (12) panicked at src/main.rs:2:5:"),
        (".NET", r"at Shop.Find(Int32 id) in C:\shop\Books.cs:line 4"),
        ("Ruby", "books.rb:4:in `find'"),
        ("PHP", "#0 /srv/books.php(4): find()"),
    ];
    for (runtime, trace) in traces {
        assert_eq!(stack_trace(trace), Some(runtime), "{trace}");
    }
    for prose in [
        "Error at line 3",
        "It failed\n  at 12:30:45",
        "No traceback here",
        "see app.js:10:5",
    ] {
        assert_eq!(stack_trace(prose), None, "{prose}");
    }
}

#[test]
fn personal_data_and_internals_are_told_from_their_lookalikes() {
    let kinds = |line| {
        disclosures(line)
            .into_iter()
            .map(|(kind, _)| kind)
            .collect::<Vec<_>>()
    };
    assert_eq!(kinds("mail to <ann@shop.example>"), [Disclosure::Email]);
    assert_eq!(kinds("from 203.0.113.7:80"), [Disclosure::IpAddress]);
    assert_eq!(kinds("from 2001:db8::7"), [Disclosure::IpAddress]);
    assert_eq!(
        kinds("opened /home/ann/books.db"),
        [Disclosure::AbsolutePath]
    );
    assert_eq!(
        kinds(r"opened C:\Users\ann\books.db"),
        [Disclosure::AbsolutePath]
    );
    assert_eq!(
        kinds("postgres://db-1.internal:5432"),
        [Disclosure::HostName]
    );
    let harmless = [
        "shop@1.2.3 listening on 127.0.0.1:3000 and 0.0.0.0",
        "version 1.2.3.4, Chrome/120.0.6099.1, OID 1.3.6.1.4",
        "2026-01-02T03:04:05 GET /app/index.html",
        "cloned git@code.example:shop, loaded .env.local",
    ];
    for line in harmless {
        assert_eq!(kinds(line), [], "{line}");
    }
}

#[test]
fn an_error_holds_no_stack_trace() {
    let trace = "Traceback (most recent call last):\nKeyError: 'isbn'";
    scene()
        .call(failure(trace))
        .fails("C-6")
        .level(Level::Warning)
        .saying("Python");
    scene().start(json!({})).refuse(-32603, trace).fails("C-6");
    // A tool may be there to read traces.
    scene().call(text(trace)).passes("C-6");
}

#[test]
fn logs_hold_no_secret_and_findings_never_repeat_one() {
    for (line, secret) in [
        ("password=swordfish", "swordfish"),
        ("-----BEGIN RSA PRIVATE KEY-----", "BEGIN"),
        ("mail ann@shop.example", "ann@"),
    ] {
        let found = scene().stderr(line).fails("C-6");
        assert!(!english().say(&found.0[0].message).contains(secret));
    }
    scene()
        .notify(
            "message",
            json!({"level": "info", "data": {"api_key": "4f9a1c77"}}),
        )
        .fails("C-6")
        .level(Level::Warning);
    scene()
        .stderr("token: refreshed, max_tokens=4096")
        .call(text("fine"))
        .passes("C-6");
}

#[test]
fn a_flood_of_one_fault_is_one_finding() {
    let flooded = (0..500).fold(scene(), |scene, n| {
        scene.stderr(&format!("from 203.0.113.{}", n % 200 + 1))
    });
    flooded.fails("C-6").count(1);
}

#[test]
fn each_call_leaves_a_line_with_no_arguments() {
    let line = r#"{"level":"info","tool":"get_book","duration_ms":3,"request_id":1}"#;
    let called = || {
        scene()
            .start(json!({"isbn": "9780000000019", "copies": 2}))
            .reply(text("fine"))
    };
    called().stderr(line).passes("H-12");
    called().is("H-12", RuleState::CouldNotJudge);
    called()
        .stderr("called get_book")
        .fails("H-12")
        .saying("no JSON log line");
    called()
        .stderr(r#"{"level":"info","tool":"get_book"}"#)
        .fails("H-12")
        .saying("duration_ms, request_id");
    called().stderr(line).call(text("again")).fails("H-12");
    for raw in [r#""args":{"copies":2}"#, r#""query":"isbn 9780000000019""#] {
        called()
            .stderr(&line.replace('}', &format!(",{raw}}}")))
            .fails("H-12")
            .saying("raw arguments");
    }
    called()
        .stderr(&line.replace('}', r#","args":{"isbn":"[redacted]"}}"#))
        .passes("H-12");
    let data = json!({"tool": "get_book", "duration_ms": 3, "request_id": 1});
    called()
        .notify("message", json!({"level": "info", "data": data}))
        .passes("H-12");
}

#[test]
fn lines_that_were_let_go_unread_are_not_clean() {
    let mut flooded = scene().start(json!({}));
    flooded.lose_a_frame();
    let verdict = flooded.reply(text("fine")).verdict("C-6");
    assert_eq!(verdict.parts[1].standing.state, RuleState::CouldNotJudge);
}
