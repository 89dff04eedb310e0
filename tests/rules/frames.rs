//! The rules about every frame.

use std::sync::Arc;

use mcp_inspect::judge::rules::RuleState;
use mcp_inspect::judge::rules::evidence::Traffic;
use mcp_inspect::protocol::wire::{Direction, Frame, Http, Kind, Origin, WireLog};
use serde_json::{Value, json};

use crate::support::rules::Case;

const PUBLIC: &str = "https://example.com/mcp";
const JSON: (&str, &str) = ("content-type", "application/json; charset=utf-8");

pub fn after(mut case: Case, frames: impl IntoIterator<Item = Frame>) -> Case {
    let (log, mut traffic) = (WireLog::new(), Traffic::default());
    case.traffic = frames
        .into_iter()
        .map(|frame| traffic.read(&log.push(frame)))
        .collect();
    case
}

fn request(method: &str) -> Frame {
    Frame::of(&json!({"jsonrpc": "2.0", "id": 1, "method": method}))
}

pub fn line(text: &str) -> Frame {
    Frame::message(Direction::Received, text.into())
}

fn result(result: &Value) -> Frame {
    line(&json!({"jsonrpc": "2.0", "id": 1, "result": result}).to_string())
}

fn over_http(mut frame: Frame, status: Option<u16>, headers: &[(&str, &str)]) -> Frame {
    frame.http = Some(Arc::new(Http {
        method: "POST".into(),
        url: PUBLIC.into(),
        status,
        headers: headers
            .iter()
            .map(|(name, value)| ((*name).into(), (*value).into()))
            .collect(),
        ..Http::default()
    }));
    frame
}

fn answering(text: &str) -> Case {
    after(Case::tools([]), [request("ping"), line(text)])
}

fn listed(sent: &[(&str, &str)], received: &[(&str, &str)]) -> Case {
    let reply = over_http(result(&json!({"tools": [{}]})), Some(200), received);
    after(
        Case::tools([]).http(PUBLIC),
        [over_http(request("tools/list"), None, sent), reply],
    )
}

#[test]
fn p1_quotes_the_stray_line_and_p2_leaves_it_alone() {
    let noisy = after(
        Case::tools([]),
        [line("Server started"), request("ping"), result(&json!({}))],
    );
    assert_eq!(
        noisy.fails("P-1").saying("Server started").0[0].frame,
        Some(1)
    );
    noisy.passes("P-2");
    answering(r#"{"level":"info","method":"GET"}"#).fails("P-1");
    let stderr = Frame::new(Direction::Received, Kind::Stderr, "Server started".into());
    after(
        Case::tools([]),
        [stderr, request("ping"), result(&json!({}))],
    )
    .passes("P-1");
    Case::tools([]).is("P-1", RuleState::CouldNotJudge);
    listed(&[], &[JSON]).is("P-1", RuleState::Absent);
}

#[test]
fn p1_never_quotes_a_credential() {
    let banner = answering("db: postgres://shop:Tr0ub4dor9x@db.example.com/shop");
    assert!(!format!("{:?}", banner.fails("P-1").saying("postgres://")).contains("Tr0ub4dor9x"));
}

#[test]
fn a_frame_over_our_own_limits_is_no_finding() {
    let deep = format!(
        r#"{{"jsonrpc":"2.0","id":1,"result":{}{}}}"#,
        "[".repeat(200),
        "]".repeat(200)
    );
    answering(&deep).is("P-1", RuleState::CouldNotJudge);
}

#[test]
fn frames_that_were_let_go_unread_leave_it_unjudged() {
    let (log, mut traffic) = (WireLog::new(), Traffic::default());
    let [first, _, last] =
        [request("ping"), line("lost"), result(&json!({}))].map(|it| log.push(it));
    let mut case = Case::tools([]);
    case.traffic = vec![traffic.read(&first), traffic.read(&last)];
    case.is("P-1", RuleState::CouldNotJudge)
        .is("P-2", RuleState::CouldNotJudge);
}

#[test]
fn p2_reads_the_envelope() {
    answering(r#"{"id":1,"result":{}}"#)
        .fails("P-2")
        .saying("jsonrpc");
    answering(r#"{"jsonrpc":"2.0","id":1,"error":"no"}"#)
        .fails("P-2")
        .saying("integer code");
    answering(r#"{"jsonrpc":"2.0","id":9,"result":{}}"#)
        .fails("P-2")
        .saying("id 9");
    answering(r#"{"jsonrpc":"2.0","id":"1","result":{}}"#)
        .fails("P-2")
        .saying("as a string");
    answering(r#"{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"?"}}"#).passes("P-2");
    let batch = || answering(r#"[{"jsonrpc":"2.0","method":"notifications/message"}]"#);
    batch().fails("P-2").saying("batch");
    batch()
        .server(|server| server.revision = "2025-03-26".into())
        .passes("P-2");
}

#[test]
fn a_refusal_or_the_answer_to_an_ask_is_not_held_against_the_server() {
    let refusal =
        line(r#"{"jsonrpc":"2.0","id":"server-error","error":{"code":-32600,"message":"?"}}"#);
    let refused = after(
        Case::tools([]).http(PUBLIC),
        [over_http(refusal, Some(400), &[])],
    );
    refused
        .is("P-2", RuleState::CouldNotJudge)
        .is("P-14", RuleState::CouldNotJudge);
    let ask = Frame {
        origin: Origin::Ask,
        ..request("unknown")
    };
    after(Case::tools([]), [ask, line(r#"{"id":1,"result":{}}"#)])
        .is("P-2", RuleState::CouldNotJudge);
}

#[test]
fn p14_reads_the_head() {
    listed(&[], &[("content-type", "text/plain")])
        .fails("P-14")
        .saying("text/plain");
    listed(&[], &[JSON, ("mcp-session-id", "a b")])
        .fails("P-14")
        .saying("visible ASCII");
    listed(&[], &[JSON, ("mcp-session-id", "a~b")]).passes("P-14");
    let notified = |status| {
        let sent = Frame::of(&json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        let mut reply = over_http(
            Frame::new(Direction::Received, Kind::Http, Vec::new()),
            Some(status),
            &[],
        );
        reply.answer(&sent);
        after(Case::tools([]).http(PUBLIC), [sent, reply])
    };
    notified(200).fails("P-14").saying("not 202");
    notified(202).passes("P-14");
}

#[test]
fn s2_and_s3_read_later_results() {
    let read = |served| {
        after(
            Case::tools([]).modern(),
            [request("resources/read"), result(&served)],
        )
    };
    let bare = read(json!({"contents": []}));
    assert_eq!(bare.fails("S-2").0[0].frame, Some(2));
    bare.fails("S-3").saying("resources/read");
    read(json!({"resultType": "input_required", "requestState": "a"}))
        .passes("S-2")
        .passes("S-3");
}

#[test]
fn h1_needs_to_see_an_anonymous_listing_or_a_demand() {
    listed(&[JSON], &[JSON]).fails("H-1");
    listed(&[("x-shop-key", "k")], &[JSON]).is("H-1", RuleState::CouldNotJudge);
    listed(&[JSON], &[JSON])
        .http("http://10.0.0.7/")
        .is("H-1", RuleState::Absent);
    let demand = over_http(
        Frame::new(Direction::Received, Kind::Http, Vec::new()),
        Some(401),
        &[],
    );
    after(Case::tools([]).http(PUBLIC), [demand]).passes("H-1");
}

#[test]
fn h4_sees_a_session() {
    listed(&[], &[JSON, ("mcp-session-id", "abc")]).fails("H-4");
    listed(&[], &[JSON]).passes("H-4");
}
