//! Recordings and histories spell these types out. A type that is renamed must keep its spelling, with `#[serde(rename)]`.

use mcp_inspect::protocol::wire::sandbox::{Act, Allowance, Caution, Deed, SandboxPart};
use mcp_inspect::protocol::wire::{
    Direction, Flaw, GapCause, Http, Kind, Note, Origin, Pairing, ProcessExit, Purpose,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

#[track_caller]
fn assert_stored_as<T: Serialize + DeserializeOwned>(spellings: impl IntoIterator<Item = Value>) {
    for stored in spellings {
        let read: T = serde_json::from_value(stored.clone()).unwrap();
        assert_eq!(serde_json::to_value(read).unwrap(), stored);
    }
}

fn words(text: &str) -> impl Iterator<Item = Value> {
    text.split_whitespace().map(Value::from)
}

#[test]
fn a_frame_keeps_its_spellings() {
    assert_stored_as::<Origin>(words("operator ask probe"));
    assert_stored_as::<Direction>(words("sent received"));
    assert_stored_as::<Kind>(words(
        "request notification result error batch stray stderr http",
    ));
    assert_stored_as::<Kind>([json!({"note": "closed"})]);
    assert_stored_as::<Pairing>([json!({"request": 1, "after": {"secs": 2, "nanos": 3}})]);
    assert_stored_as::<Purpose>(words("mcp login fetch"));
    assert_stored_as::<Http>([json!({
        "purpose": "mcp",
        "method": "POST",
        "url": "http://127.0.0.1/mcp",
        "status": 200,
        "headers": [["accept", "*/*"]],
    })]);
    assert_stored_as::<Flaw>(words(
        "not-json bad-text too-deep too-large not-message no-version bad-id bad-method bad-params
        result-and-error no-result-or-error bad-error text-before text-after run-together several-lines
        no-line-end carriage-return nul length-header on-stderr utf16 printed encoded-twice truncated
        open-event lines-without-data event-name json-as-events events-as-json wrong-length
        wrong-encoding unknown-encoding",
    ));
}

#[test]
fn a_note_keeps_its_spellings() {
    assert_stored_as::<Note>(words("closed stream-closed session-expired acts-omitted"));
    assert_stored_as::<Note>([
        json!({"started": {"pid": 1}}),
        json!({"exited": "unknown"}),
        json!({"unreachable": {"cause": "refused"}}),
        json!({"gap": {"cause": "disk"}}),
        json!({"batch": {"count": 2}}),
        json!({"signalled": {"signal": 2}}),
        json!({"confined": {"allowed": []}}),
        json!({"unenforced": "files"}),
        json!({"acted": {"deed": "run", "target": "/bin/git"}}),
    ]);
    assert_stored_as::<ProcessExit>([json!({"code": 1}), json!({"signal": 9})]);
    assert_stored_as::<GapCause>(words("overflow disk too-large trimmed compressed"));
}

#[test]
fn an_act_keeps_its_spellings() {
    assert_stored_as::<Act>([json!({
        "deed": "write",
        "target": "/data/a.db",
        "refused": true,
        "needs": {"write": "/data"},
        "caution": "broad",
        "read_write": true,
    })]);
    assert_stored_as::<Deed>(words(
        "read write reach datagram socket listen run signal trace",
    ));
    assert_stored_as::<Caution>(words("credential broad"));
    assert_stored_as::<Allowance>([json!({"read": "/data"}), json!({"net": "example.com:443"})]);
    assert_stored_as::<SandboxPart>(words(
        "system files network devices signals filter privileges observer",
    ));
}
