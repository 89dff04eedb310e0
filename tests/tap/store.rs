//! The folder of taps: names, listing, and its bounds.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use mcp_inspect::protocol::wire::{Direction, Frame, FrameSink, GapCause, Note, WireLog};
use mcp_inspect::sources::recording::{self, TapRecorder};
use mcp_inspect::system::taps::{TapHeader, TapLines, TapState, TappedServer};
use serde_json::{Value, json};

use crate::harness::{Running, answered, notes, only_tap, store};
use crate::support::binary::Sandbox;
use crate::support::servers::wait_until;

const SAMPLE: &str = include_str!("../samples/recording-tap.jsonl");

#[test]
fn a_tap_is_named_after_its_server() {
    let cases = [
        ("npx -y @scope/server-files@1.2 /tmp", "server-files"),
        ("node /srv/notes/dist/index.js", "notes"),
        ("/usr/bin/python3.12 -m weather", "weather"),
        ("uv run --with httpx server.py", "project"),
        ("docker run -i -e LEVEL ghcr.io/team/atlas:2", "atlas"),
        ("./target/release/books --stdio", "books"),
    ];
    for (line, name) in cases {
        let server = TappedServer::Command {
            sandbox: None,
            words: line.split(' ').map(str::to_owned).collect(),
            folder: Some("/home/project".into()),
            secret_variables: Vec::new(),
        };
        assert_eq!(server.default_name(), name, "{line}");
    }
}

#[test]
fn taps_of_one_name_run_at_once_and_the_live_one_is_its_newest() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(["taps"]).exited(0).stdout.contains("No tap"));
    let live = Running::on_script(&sandbox, "exec cat");
    wait_until("the first is listed", || {
        store(&sandbox).newest("s").is_some()
    });
    Running::on_script(&sandbox, "exec cat").close();
    let listed = sandbox.run(["taps", "--format", "json"]).exited(0).json();
    let tap = &listed["taps"][0];
    let found = json!([tap["name"], tap["state"], tap["connections"], tap["pid"]]);
    assert_eq!(found, json!(["s", "live", 2, live.child.id()]));
    let text = sandbox.run(["taps", "--lang", "fr"]).exited(0).stdout;
    assert!(
        text.contains("● en cours") && text.contains("2 connexions"),
        "{text}"
    );
}

#[test]
fn the_stored_format_still_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("home/taps/1-1-1.jsonl", SAMPLE);
    let tap = store(&sandbox).newest("notes").unwrap();
    assert_eq!(tap.header.server.target().unwrap().label(), "node notes.js");
    assert_eq!(answered(&tap), ["initialize", "tools/list"]);
    let cause = GapCause::Overflow;
    let added = [
        Note::Batch { count: 1 },
        Note::Gap { cause },
        Note::Signalled { signal: 15 },
    ];
    assert_eq!(notes(&tap)[1..4], added);
}

#[test]
fn old_recordings_go_and_so_do_the_oldest_of_too_many() {
    let sandbox = Sandbox::new();
    let write = |name: &str, hours: u64| {
        let path = sandbox.write(&format!("home/taps/{name}.jsonl"), SAMPLE);
        let written = SystemTime::now() - Duration::from_secs(hours * 3600);
        File::open(&path).unwrap().set_modified(written).unwrap();
        path
    };
    let (old, recent) = (write("old", 8 * 24), write("recent", 6 * 24));
    sandbox.run(["tap", "--", "true"]).exited(0);
    assert!(!old.exists() && recent.exists());
    (0..200).for_each(|number| drop(write(&number.to_string(), 1)));
    store(&sandbox).prune();
    assert_eq!(
        (recent.exists(), store(&sandbox).list().len()),
        (false, 200)
    );
}

#[test]
fn a_long_recording_is_trimmed_around_its_lists_and_a_follower_misses_nothing() {
    let (sandbox, log) = (Sandbox::new(), WireLog::with_capacity(0));
    let header = TapHeader::read(SAMPLE.lines().next().unwrap()).unwrap();
    let mut recorder = TapRecorder::new(header, Some(store(&sandbox)), None, |it| panic!("{it:?}"));
    recorder.begin(1);
    let path = only_tap(&sandbox).path;
    let (mut follower, mut sleeper) = (
        TapLines::open(&path).unwrap(),
        TapLines::open(&path).unwrap(),
    );
    assert!(TapHeader::read(&follower.next_line().unwrap().unwrap()).is_some());
    let mut cross = |direction, mut message: Value| {
        message["jsonrpc"] = "2.0".into();
        let mut frame = Frame::message(direction, message.to_string().into());
        frame.connection = 1;
        let frame = log.push(frame);
        recorder.write(&frame);
        recorder.flush();
        let line = follower.next_line().unwrap().unwrap();
        assert!(line.starts_with(&format!(r#"{{"number":{},"#, frame.number)));
        assert!(!line.contains("trimmed") && follower.next_line().unwrap().is_none());
    };
    cross(Direction::Sent, json!({"id": 1, "method": "initialize"}));
    cross(
        Direction::Received,
        json!({"id": 1, "result": {"protocolVersion": "2025-06-18"}}),
    );
    for (id, tool) in [(2, "first"), (3, "second"), (4, "third")] {
        cross(Direction::Sent, json!({"id": id, "method": "tools/list"}));
        cross(
            Direction::Received,
            json!({"id": id, "result": {"tools": [{"name": tool}]}}),
        );
    }
    cross(
        Direction::Sent,
        json!({"id": 5, "method": "tools/call", "params": {"name": "slow"}}),
    );
    let filler = json!({"method": "filler", "params": {"text": "a".repeat(1 << 20)}});
    (0..52).for_each(|_| cross(Direction::Received, filler.clone()));
    cross(Direction::Received, json!({"id": 5, "result": {}}));
    recorder.end(1);

    let tap = only_tap(&sandbox);
    assert_eq!((tap.header.part, tap.state), (2, TapState::Ended));
    assert!(tap.bytes < 33 << 20);
    assert_eq!(
        answered(&tap),
        ["initialize", "tools/list", "tools/list", "tools/call"]
    );
    let catalog = recording::open_catalog(&path).unwrap();
    assert_eq!(catalog.tools.entries[0].name(), Some("third"));
    let late = std::iter::from_fn(|| sleeper.next_line().unwrap());
    assert_eq!(
        late.filter(|line| line.len() < 500 && line.contains("trimmed"))
            .count(),
        1
    );
    assert_eq!(fs::read_dir(store(&sandbox).folder()).unwrap().count(), 1);
}

#[test]
fn a_tap_says_that_it_writes_no_audit_log() {
    let ran = Sandbox::new().run("tap --audit-log calls.jsonl -- true".split(' '));
    let ran = ran.exited(0);
    assert!(ran.stderr.contains("--tap NAME --audit-log") && ran.stdout.is_empty());
}
