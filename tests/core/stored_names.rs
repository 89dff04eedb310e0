//! The spellings of recordings and histories, each read into the code's own type and written back.

use mcp_inspect::protocol::wire::sandbox::{Act, Allowance};
use mcp_inspect::protocol::wire::stored::{
    StoredAct, StoredAllowances, StoredDirection, StoredFlaw, StoredHttp, StoredKind, StoredNote,
    StoredOrigin, StoredPairing,
};
use mcp_inspect::protocol::wire::{Direction, Flaw, Http, Kind, Note, Origin, Pairing};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

#[track_caller]
fn assert_stored_as<Own, Stored>(spellings: impl IntoIterator<Item = Value>)
where
    Own: From<Stored>,
    Stored: From<Own> + Serialize + DeserializeOwned,
{
    for spelling in spellings {
        let own = Own::from(serde_json::from_value(spelling.clone()).unwrap());
        assert_eq!(serde_json::to_value(Stored::from(own)).unwrap(), spelling);
    }
}

fn words(text: &str) -> impl Iterator<Item = Value> {
    text.split_whitespace().map(Value::from)
}

#[test]
fn a_frame_keeps_its_spellings() {
    assert_stored_as::<Origin, StoredOrigin>(words("operator ask probe"));
    assert_stored_as::<Direction, StoredDirection>(words("sent received"));
    assert_stored_as::<Kind, StoredKind>(words(
        "request notification result error batch stray stderr http",
    ));
    assert_stored_as::<Kind, StoredKind>([json!({"note": "closed"})]);
    assert_stored_as::<Pairing, StoredPairing>([
        json!({"request": 1, "after": {"secs": 2, "nanos": 3}}),
    ]);
    assert_stored_as::<Http, StoredHttp>(words("mcp login fetch").map(|purpose| {
        json!({
            "purpose": purpose,
            "method": "POST",
            "url": "http://127.0.0.1/mcp",
            "status": 200,
            "headers": [["accept", "*/*"]],
        })
    }));
    assert_stored_as::<Flaw, StoredFlaw>(words(
        "not-json bad-text too-deep too-large not-message no-version bad-id bad-method bad-params
        result-and-error no-result-or-error bad-error text-before text-after run-together several-lines
        no-line-end carriage-return nul length-header on-stderr utf16 printed encoded-twice truncated
        open-event lines-without-data event-name json-as-events events-as-json wrong-length
        wrong-encoding unknown-encoding",
    ));
}

#[test]
fn a_note_keeps_its_spellings() {
    assert_stored_as::<Note, StoredNote>(words(
        "closed stream-closed session-expired acts-omitted",
    ));
    assert_stored_as::<Note, StoredNote>([
        json!({"started": {"pid": 1}}),
        json!({"exited": "unknown"}),
        json!({"unreachable": {"cause": "refused"}}),
        json!({"exited": {"code": 1}}),
        json!({"exited": {"signal": 9}}),
        json!({"batch": {"count": 2}}),
        json!({"signalled": {"signal": 2}}),
        json!({"confined": {"allowed": []}}),
        json!({"acted": {"deed": "run", "target": "/bin/git"}}),
    ]);
    let causes = words("overflow disk too-large trimmed compressed");
    assert_stored_as::<Note, StoredNote>(causes.map(|cause| json!({"gap": {"cause": cause}})));
    let parts = words("system files network devices signals filter privileges observer");
    assert_stored_as::<Note, StoredNote>(parts.map(|part| json!({"unenforced": part})));
}

#[test]
fn an_act_keeps_its_spellings() {
    assert_stored_as::<Act, StoredAct>([json!({
        "deed": "write",
        "target": "/data/a.db",
        "refused": true,
        "needs": {"write": "/data"},
        "caution": "broad",
        "read_write": true,
    })]);
    let deeds = words("read write reach datagram socket listen run signal trace");
    assert_stored_as::<Act, StoredAct>(
        deeds.map(|deed| json!({"deed": deed, "target": "a", "caution": "credential"})),
    );
    assert_stored_as::<Vec<Allowance>, StoredAllowances>([
        json!([{"read": "/data"}, {"net": "example.com:443"}]),
    ]);
}
