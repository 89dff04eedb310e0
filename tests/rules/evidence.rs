//! A report is read after the server has gone, so each format quotes what a finding is about.

use chrono::Utc;
use mcp_inspect::judge::rules::evidence::Traffic;
use mcp_inspect::judge::rules::{Level, Selection};
use mcp_inspect::protocol::wire::{Direction, Frame, Kind, WireLog};
use mcp_inspect::report::{Format, Report, TextLayout};
use serde_json::{Value, json};

use crate::support::english;
use crate::support::rules::Case;

/// A call of `get_book` on FastMCP, during which the server logs `line`.
fn report(line: &str, result: Value, format: Format) -> String {
    let (log, mut traffic) = (WireLog::new(), Traffic::default());
    let message =
        |direction, value: Value| Frame::message(direction, value.to_string().into_bytes());
    let params = json!({"name": "get_book", "arguments": {"isbn": "9780000000019"}});
    let frames = [
        message(
            Direction::Sent,
            json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}),
        ),
        Frame {
            kind: Kind::Stderr,
            ..Frame::message(Direction::Received, line.into())
        },
        message(
            Direction::Received,
            json!({"jsonrpc": "2.0", "id": 1, "result": result}),
        ),
    ];
    let mut case = Case::tool(json!({"_meta": {"fastmcp": {}}}));
    case.traffic = frames.map(|frame| traffic.read(&log.push(frame))).into();
    let selection = Selection::new(Level::Convention, &["C-6,C-9,T-7"], &[""; 0]).unwrap();
    let report = Report {
        evidence: &case.evidence,
        verdicts: &case.judge(&selection),
        log: &log,
        locale: &english(),
        level: selection.level,
        time: Utc::now(),
        own_translations: &Default::default(),
    };
    report.write(format, TextLayout::default()).unwrap()
}

fn text(words: &str) -> Value {
    json!({"content": [{"type": "text", "text": words}]})
}

#[test]
fn every_format_has_the_evidence_the_fix_and_the_example() {
    let line = format!(
        "{} opened /home/ada/books for ada@shop.example at 203.0.113.9",
        "padding ".repeat(60)
    );
    for format in Format::ALL {
        let written = report(&line, text("Error: no such shelf"), format).replace('\\', "");
        let expected = [
            "/home/ada/books",
            "9780000000019",
            "no such shelf",
            "Log a user id or a hash",
            "Log the path relative to the project",
            "mcp.tool(meta=",
        ];
        for piece in expected {
            assert!(
                written.contains(piece),
                "{format:?} lacks {piece:?}: {written}"
            );
        }
        for personal in ["ada@shop", "203.0.113.9"] {
            assert!(!written.contains(personal), "{format:?}: {written}");
        }
    }
}

#[test]
fn a_logged_secret_is_quoted_by_its_surroundings_alone() {
    let secret = format!("ghp_{}", "a1B2".repeat(9));
    let line = format!("{} cloning with {secret} now", "padding ".repeat(60));
    for format in Format::ALL {
        let written = report(&line, text("Candide"), format);
        assert!(
            written.contains("cloning with") && !written.contains(&secret[..12]),
            "{written}"
        );
    }
}

#[test]
fn the_text_report_marks_a_convention_as_one() {
    let written = report("ready", text("Candide"), Format::Text);
    assert!(
        written.contains("  ◇ C-9 ") && written.contains("◇ 1 rule is not met"),
        "{written}"
    );
    assert!(!written.contains('✗'), "{written}");
}
