use std::sync::Arc;

use chrono::{Local, TimeDelta, TimeZone};
use mcp_inspect::protocol::wire::Direction::{Received, Sent};
use mcp_inspect::protocol::wire::{
    Direction, Frame, Http, Kind, Note, Origin, ProcessExit, WireLog,
};
use mcp_inspect::sources::recording;
use mcp_inspect::system::config::Source;
use mcp_inspect::system::target::{Endpoint, Target};
use mcp_inspect::tui::{self, Effect, Event, Input, Key};
use serde_json::{Value, json};

use crate::support::mock::{ESCAPES, Era, Fault, Mock};
use crate::support::screen::{Inspector, demo};

fn message(direction: Direction, mut members: Value) -> Frame {
    members["jsonrpc"] = json!("2.0");
    Frame::message(direction, members.to_string().into_bytes())
}

fn stderr(line: impl Into<Vec<u8>>) -> Frame {
    Frame::new(Received, Kind::Stderr, line.into())
}

fn conversation() -> Vec<Frame> {
    let ask = |frame| Frame {
        origin: Origin::Ask,
        ..frame
    };
    let head = |status, headers: &[(&str, &str)]| {
        Some(Arc::new(Http {
            method: "POST".into(),
            url: "http://localhost:3000/mcp".into(),
            status,
            headers: headers
                .iter()
                .map(|&(name, value)| (name.into(), value.into()))
                .collect(),
            ..Http::default()
        }))
    };
    let call = json!({"name": "log_in", "arguments": {"password": "hunter2!"}});
    vec![
        message(Sent, json!({"id": 1, "method": "tools/list"})),
        stderr("warming up"),
        Frame::message(Received, b"Listening on \xff".to_vec()),
        message(Received, json!({"id": 1, "result": {"tools": []}})),
        ask(message(Sent, json!({"id": 2, "method": "no/such"}))),
        ask(message(
            Received,
            json!({"id": 2, "error": {"code": -32601, "message": "No"}}),
        )),
        Frame {
            http: head(None, &[("authorization", "Bearer opensesame")]),
            ..message(
                Sent,
                json!({"id": 3, "method": "tools/call", "params": call}),
            )
        },
        Frame {
            http: head(Some(500), &[("content-type", "application/json")]),
            ..message(
                Received,
                json!({"id": 3, "error": {"code": -32603, "message": "Down"}}),
            )
        },
        message(Received, json!({"id": 9, "result": {}})),
        Frame::note(Note::Exited(ProcessExit::Code(3))),
    ]
}

fn showing_log(log: WireLog, frames: Vec<Frame>) -> Inspector {
    let mut inspector = Inspector::start(None, |start, _| start.wire = log);
    let start = Local
        .with_ymd_and_hms(2026, 1, 5, 9, 30, 0)
        .unwrap()
        .to_utc();
    for (frame, place) in frames.into_iter().zip(0..) {
        let time = start + TimeDelta::milliseconds(12 * place);
        inspector
            .state
            .inspection
            .wire
            .push(Frame { time, ..frame });
    }
    inspector.press("5");
    inspector
}

fn showing(frames: Vec<Frame>) -> Inspector {
    showing_log(WireLog::new(), frames)
}

fn add(inspector: &mut Inspector, frame: Frame) -> &mut Inspector {
    inspector.state.inspection.wire.push(frame);
    inspector.send(Event::Frames)
}

#[test]
fn it_shows_everything_in_order() {
    let mut inspector = showing(conversation());
    insta::assert_snapshot!("wire_en", inspector.press("up up up").text());
    insta::assert_snapshot!("wire_fr", inspector.press("down L").text());
    for size in [(0, 0), (4, 4), (30, 9), (151, 14)] {
        inspector.size = size;
        inspector.press("home enter down z esc z / x esc end");
    }
}

#[test]
fn credentials_are_masked_until_revealed_and_again_on_return() {
    let mut inspector = showing(conversation());
    inspector.size = (160, 40);
    inspector
        .press("up up up")
        .shows("Bearer ••••••")
        .hides("opensesame")
        .hides("hunter2");
    let key = Event::Input(Input::Key(Key::parse("y").unwrap()));
    let effects = tui::update(&mut inspector.state, key);
    let copied = effects.iter().find_map(|effect| match effect {
        Effect::Copy(text) => Some(text),
        _ => None,
    });
    assert!(copied.unwrap().contains(r#""password":"••••••""#));

    inspector
        .press("m")
        .shows("Bearer opensesame")
        .shows("hunter2");
    inspector.press("1 5").hides("opensesame").hides("hunter2");
}

#[test]
fn filters_and_searches_narrow_the_rows() {
    let mut inspector = showing(conversation());
    inspector
        .press("f f f")
        .shows("Logs 2")
        .shows("warming up")
        .hides("tools/list");
    inspector.press("f").shows("Problems 5").hides("warming up");
    inspector
        .press("f /")
        .type_text("NO/SUCH")
        .shows("Frames 2")
        .shows("[ask]");
    inspector
        .type_text("?")
        .shows("No frame holds")
        .press("esc")
        .shows("Frames 10");
}

#[test]
fn going_to_a_frame_lifts_what_hides_it() {
    let mut inspector = showing(conversation());
    inspector
        .hides("no/such")
        .press("f f f #")
        .type_text("5")
        .press("enter");
    inspector
        .shows("#5 request sent")
        .press("p")
        .shows("#6 error received");
    inspector.press("p").shows("#5 request sent");
    inspector
        .press("#")
        .type_text("11")
        .press("enter")
        .shows("There is no frame");
}

#[test]
fn it_follows_until_the_selection_is_moved() {
    let mut inspector = showing(conversation());
    add(&mut inspector, stderr("eleven"))
        .shows("#11 stderr")
        .press("up");
    add(&mut inspector, stderr(ESCAPES))
        .shows("#10 event")
        .hides("\x1b");
    inspector.press("end").shows("#12 stderr").hides("\x1b");
    add(&mut inspector, stderr("thirteen")).shows("#13 stderr");
}

#[test]
fn it_says_how_many_frames_the_log_let_go() {
    let mut inspector = showing_log(WireLog::with_capacity(50_000), conversation());
    inspector.press("home");
    for line in 0..1_000 {
        inspector
            .state
            .inspection
            .wire
            .push(stderr(format!("line {line}")));
    }
    let dropped = inspector.state.inspection.wire.since(0).dropped;
    inspector
        .send(Event::Frames)
        .shows(&format!("{dropped} older frames let go"));
    inspector.shows(&format!("#{} stderr", dropped + 1));
    inspector.state.show_frame(1);
    inspector.shows("no longer in the log");
}

#[test]
fn a_large_frame_is_masked_away_from_the_keys() {
    let text = format!("password=hunter2! {}", "word ".repeat(100_000));
    let mut inspector = showing(vec![stderr("small"), stderr(text)]);
    inspector
        .shows("Preparing")
        .press("up")
        .shows("#1 stderr")
        .press("down");
    inspector.wait_for("password=•••••• word").hides("hunter2");
}

#[test]
fn a_dead_server_leaves_its_whole_log() {
    let mock = Mock::new().fault(Fault::CrashAtStart);
    let source = Source::Live(Target::command(mock.command()));
    let mut inspector = Inspector::start(Some(source), |_, _| {});
    inspector
        .press("5")
        .wait_for("stderr  KeyError: 'MOCK_API_KEY'")
        .wait_for("code 7");
}

#[test]
fn http_has_its_status_and_headers() {
    let mock = Mock::new().era(Era::Legacy).tool("echo");
    let served = mock.http();
    let headers = vec![("X-Api-Key".into(), "opensesame".into())];
    let endpoint = Endpoint {
        headers,
        ..Endpoint::new(served.url.parse().unwrap())
    };
    let mut inspector = Inspector::on(endpoint.into());
    inspector.press("5 home").shows(" 400 ").shows(" 202 ");
    inspector
        .press("H")
        .shows("x-api-key: ••••••")
        .shows("mcp-method: server/discover");
}

#[test]
fn the_log_is_saved_as_a_recording() {
    let mut inspector = Inspector::on(demo());
    let path = inspector.sandbox.path().join("it.jsonl");
    inspector.size = (200, 24);
    inspector
        .press("5 w home ctrl+k")
        .type_text(path.to_str().unwrap());
    inspector.press("enter").wait_for("Saved");
    assert_eq!(
        recording::open_catalog(&path).unwrap().tools.entries.len(),
        8
    );
}
