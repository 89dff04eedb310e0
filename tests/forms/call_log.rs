//! Debugging a call: its log, the places that the log names, and what a restart does to its result.

use mcp_inspect::base::text::{PlaceReader, SourcePlace};
use mcp_inspect::tui::{Screen, State};
use serde_json::json;

use crate::screen::inspect;
use crate::support::mock::{Mock, Step};

const TRACEBACK: [&str; 5] = [
    "Traceback (most recent call last):",
    r#"  File "/venv/site-packages/sdk/run.py", line 90, in run"#,
    r#"  File "/nowhere/shop/server.py", line 12, in total"#,
    r#"  File "/nowhere/lib/python3.11/decimal.py", line 7, in divide"#,
    "ZeroDivisionError: division by zero",
];

fn failing() -> Mock {
    let mut steps = vec![Step::Log(json!("adding up, password=hunter22"))];
    steps.extend(TRACEBACK.map(|line| Step::Stderr(line.to_owned())));
    let content = json!([{"type": "text", "text": "It went wrong"}]);
    steps.push(Step::Reply(json!({"content": content, "isError": true})));
    let mock = Mock::new().tool("total").tool("quiet");
    mock.on_call("total", steps)
        .with(|it| it.on_start = vec![Step::Stderr("starting".into())])
}

#[test]
fn a_call_shows_its_own_log_and_selects_the_authors_line() {
    let mock = failing();
    let mut inspector = inspect(&mock);
    inspector.press("enter ctrl+s").wait_for("It went wrong");
    inspector.wait_for("Server log, 6 lines");
    inspector
        .shows("ZeroDivisionError")
        .shows("F8 server.py:12");

    let asked = &mock.requests("tools/call")[0]["params"]["_meta"];
    assert_eq!(asked["io.modelcontextprotocol/logLevel"], "debug");

    inspector.press("f8").shows("[info] adding up");
    inspector.hides("hunter22").hides("starting");
    inspector
        .press("enter")
        .wait_for("no file /nowhere/shop/server.py");
    inspector
        .press("tab enter")
        .wait_for("no file /nowhere/lib/python3.11");

    inspector.press("esc esc down enter ctrl+s").wait_for("GOT");
    inspector.hides("Server log");
}

#[test]
fn a_node_trace_shows_from_its_error_on() {
    let library = (1..20).map(|line| format!("    at run (/app/node_modules/sdk/run.js:{line}:1)"));
    let own = ["TypeError: no total", "    at total (/app/tools.js:8:3)"].map(str::to_owned);
    let steps = Vec::from_iter(own.into_iter().chain(library).map(Step::Stderr));
    let mock = Mock::new().tool("total").on_call("total", steps);
    let mut inspector = inspect(&mock);
    inspector.press("enter ctrl+s").wait_for("21 lines");
    inspector.shows("TypeError").shows("/app/tools.js:8");
}

#[test]
fn a_result_says_when_the_server_has_restarted_since() {
    let mock = Mock::new().tool("echo");
    let mut inspector = inspect(&mock);
    inspector.press("enter ctrl+s").wait_for("GOT");
    inspector.hides("before the restart");
    inspector.press("ctrl+o R").shows("before the restart");
    inspector.wait_until(|it| State::cannot_send(&it.state).is_none());
    inspector.settle().press("ctrl+s");
    inspector.wait_until(|it| it.state.screens.call.running().is_empty());
    inspector.shows("GOT").hides("before the restart");
}

#[test]
fn the_tools_tab_leads_back_to_a_form_that_was_left_open() {
    let mock = Mock::new().tool("echo");
    let mut inspector = inspect(&mock);
    inspector.press("enter ctrl+s").wait_for("GOT");
    for (keys, screen) in [
        ("ctrl+o 5 1", Screen::Call),
        ("2 shift+tab", Screen::Call),
        ("1", Screen::Tools),
        ("enter esc 5 1", Screen::Tools),
    ] {
        assert_eq!(inspector.press(keys).state.screens.shown, screen, "{keys}");
    }
}

#[test]
fn places_are_read_as_each_runtime_prints_them() {
    let cases = [
        (TRACEBACK[2], "/nowhere/shop/server.py", 12),
        ("│ /srv/app/main.py:41 in divide │", "/srv/app/main.py", 41),
        ("    at run (/my app/index.js:7:13)", "/my app/index.js", 7),
        ("    at file:///my%20app/a.mjs:3:9", "/my app/a.mjs", 3),
        (r"    at f (C:\app\a.ts:5:1)", r"C:\app\a.ts", 5),
        (
            "thread 'main' panicked at src/main.rs:9:5:",
            "src/main.rs",
            9,
        ),
        (
            "    /go/src/shop/main.go:27 +0x1d",
            "/go/src/shop/main.go",
            27,
        ),
    ];
    for (text, path, line) in cases {
        let place = SourcePlace::find(text).unwrap();
        assert_eq!((place.path.as_str(), place.line), (path, line));
    }
    for text in [
        "listening on http://example.rs:8080",
        "at 12:30:01",
        r#"File "<string>", line 1"#,
    ] {
        assert_eq!(SourcePlace::find(text), None, "{text}");
    }
}

#[test]
fn a_path_that_a_box_broke_is_read_whole() {
    for rows in [
        ["│ /srv/shop/serv │", "│ er.py:26 in f  │"],
        ["│ /srv/shop/server.py:2 │", "│ 6 in total            │"],
        ["│ /srv/shop/server.py:26 │", "│ in total               │"],
    ] {
        let mut reader = PlaceReader::default();
        let [first, second] = rows.map(|row| reader.read(row));
        let place = second.unwrap();
        assert_eq!(
            (first, &*place.path, place.line),
            (None, "/srv/shop/server.py", 26)
        );
    }
}

#[test]
fn in_a_node_trace_the_first_own_place_is_the_fault() {
    let trace = [
        "at parse (/app/node_modules/zod/parse.js:1:1)",
        "at total (/app/tools.js:8:3)",
        "at main (/app/server.js:40:1)",
    ];
    let places = trace.map(|line| SourcePlace::find(line).unwrap());
    assert_eq!(SourcePlace::likeliest(places.iter().enumerate()), Some(1));
}
