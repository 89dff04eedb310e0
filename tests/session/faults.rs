use mcp_inspect::protocol::answer::{Failure, Step as Stage};
use mcp_inspect::protocol::catalog::Transport;
use mcp_inspect::protocol::wire::{Flaw, Kind, LARGEST_MESSAGE, Note, ProcessExit};
use mcp_inspect::sources::session::SessionEvent;
use serde_json::json;

use crate::harness::*;
use crate::support::mock::{Era, Fault, Mock, Step};

#[tokio::test]
async fn junk_is_logged_and_never_answered() {
    for (era, transport) in EVERY_WAY {
        for (fault, flaw) in [
            (Fault::JunkText, Flaw::NotJson),
            (Fault::JunkJson, Flaw::NotMessage),
        ] {
            let mock = Mock::new().era(era).tool("echo").fault(fault);
            let rig = Rig::new(&mock, transport);
            assert_eq!(text(&call(&rig.ready().await, "echo").await), "GOT {}");
            assert!(
                rig.frames()
                    .iter()
                    .any(|it| it.kind == Kind::Stray && it.flaws == [flaw])
            );
            assert!(
                mock.received()
                    .iter()
                    .all(|it| it.message().get("error").is_none())
            );
        }
    }
}

#[tokio::test]
async fn a_crash_at_start_gives_the_exit_code_and_the_last_stderr() {
    let mock = Mock::new().fault(Fault::CrashAtStart);
    let error = Rig::new(&mock, Transport::Stdio).refused().await;
    assert_eq!(error.step(), Stage::Handshake);
    assert!(said(&error.message()).ends_with("the server exited with code 7"));
    assert_eq!(error.output, ["Traceback:", "KeyError: 'MOCK_API_KEY'"]);
}

#[tokio::test]
async fn a_death_fails_the_call_keeps_the_log_and_allows_a_reconnection() {
    for era in ERAS {
        let mock = Mock::new().era(era).tool("echo").fault(Fault::ExitOnCall);
        let mut rig = Rig::new(&mock, Transport::Stdio);
        let session = rig.ready().await;
        let died = failure(call(&session, "echo").await);
        let Failure::Died(ending) = died.clone() else {
            panic!("{died:?}")
        };
        assert_eq!(ending.exit, Some(ProcessExit::Code(3)));
        assert_eq!(ending.stderr, ["fatal: MOCK_DIED"]);
        rig.expect(SessionEvent::Died(ending)).await;
        assert_eq!(failure(call(&session, "echo").await), died);

        let before = rig.frames();
        assert_eq!(
            before.last().unwrap().kind,
            Kind::Note(Note::Exited(ProcessExit::Code(3)))
        );
        assert_ne!(rig.ready().await.number(), session.number());
        assert!(rig.frames().starts_with(&before));
    }
}

#[tokio::test]
async fn an_http_server_that_dies_in_a_call_is_named() {
    for transport in [Transport::Http, Transport::Sse] {
        let mock = Mock::new().tool("echo").on("tools/call", [Step::Exit(3)]);
        let rig = Rig::new(&mock, transport);
        let lost = failure(call(&rig.ready().await, "echo").await);
        assert!(
            matches!(lost, Failure::Unreachable { .. } | Failure::Died(_)),
            "{lost:?}"
        );
    }
}

#[tokio::test]
async fn a_broken_reply_fails_its_request_at_once() {
    let deep = format!(
        r#"{{"result":{}{},"id":$id}}"#,
        "[".repeat(200),
        "]".repeat(200)
    );
    let broken = [
        (
            r#"{"jsonrpc":"2.0","id":$id,"error":"no good"}"#,
            Flaw::BadError,
        ),
        (r#"{"jsonrpc":"2.0","id":$id}"#, Flaw::NoResultOrError),
        (
            r#"{"jsonrpc":"2.0","id":$id,"result":{"value":NaN}}"#,
            Flaw::NotJson,
        ),
        (r#"{"id":$id,"result":NaN}"#, Flaw::NotJson),
        (&deep, Flaw::TooDeep),
    ];
    for (era, transport) in EVERY_WAY {
        let mock = broken
            .iter()
            .enumerate()
            .fold(Mock::new().era(era), |mock, (at, (line, _))| {
                mock.on_call(&at.to_string(), [Step::Line((*line).into())])
            });
        let rig = Rig::new(&mock, transport);
        let session = rig.ready().await;
        for (at, (_, wanted)) in broken.iter().enumerate() {
            let failed = failure(call(&session, &at.to_string()).await);
            assert!(
                matches!(&failed, Failure::BrokenReply { flaw, .. } if flaw == wanted),
                "{failed:?}"
            );
        }
    }
}

#[tokio::test]
async fn a_sloppy_reply_is_still_used() {
    let result = r#""result":{"content":[{"type":"text","text":"fine"}]}"#;
    let sloppy = [
        format!(r#"{{"id":$id,{result}}}"#),
        format!(r#"{{"jsonrpc":"2.0","id":$id,{result},"error":null}}"#),
        format!(r#"{{"jsonrpc":"2.0","id":$id.0,{result}}}"#),
        format!(r#"[{{"jsonrpc":"2.0","id":$id,{result}}}]"#),
        format!("\u{feff}{{\"jsonrpc\":\"2.0\",\"id\":$id,{result}}}\r"),
    ];
    for line in sloppy {
        let mock = Mock::new().on("tools/call", [Step::Line(line)]);
        let session = Rig::new(&mock, Transport::Stdio).ready().await;
        assert_eq!(text(&call(&session, "any").await), "fine");
    }
}

#[tokio::test]
async fn a_reply_to_an_unknown_id_is_logged_unpaired() {
    let anonymous = Step::Frame(json!({"jsonrpc": "2.0", "id": 999, "result": {}}));
    let mock = Mock::new().on("server/discover", [anonymous]);
    let rig = Rig::new(&mock, Transport::Stdio);
    rig.ready().await;
    let unpaired = rig
        .frames()
        .into_iter()
        .filter(|it| it.is_reply() && it.answers.is_none());
    assert_eq!(unpaired.count(), 1);
}

#[tokio::test]
async fn a_message_past_the_limit_is_refused_and_the_connection_survives() {
    let endless = Step::Bytes(vec![b'x'; 1 << 10], (LARGEST_MESSAGE >> 10) + 1);
    let (end, ended) = (Step::Line(String::new()), Step::Stderr("ended".into()));
    let mock = Mock::new()
        .tool("echo")
        .on_call("huge", [endless, end, ended, Step::Hang]);
    let rig = Rig::new(&mock, Transport::Stdio);
    let session = rig.ready().await;
    assert!(said(&failure(call(&session, "huge").await).message()).contains("64 MiB"));
    // The refusal comes before the line ends, and a reply written meanwhile would be part of it.
    let has_ended = || rig.frames().iter().any(|frame| frame.bytes == b"ended");
    until("the line ends", has_ended).await;
    assert_eq!(text(&call(&session, "echo").await), "GOT {}");
    assert!(rig.frames().iter().all(|frame| frame.bytes.len() <= 4096));
}

#[tokio::test]
async fn a_large_result_comes_whole() {
    for transport in [Transport::Stdio, Transport::Http] {
        let mock = Mock::new().fault(Fault::BigResult);
        let rig = Rig::new(&mock, transport);
        assert_eq!(
            text(&call(&rig.ready().await, "any").await).len(),
            10_000_000
        );
    }
}

#[tokio::test]
async fn a_flood_is_all_in_the_log_and_only_briefly_in_the_events() {
    let mock = Mock::new()
        .era(Era::Legacy)
        .tool("echo")
        .fault(Fault::Flood(2000));
    let mut rig = Rig::new(&mock, Transport::Stdio);
    assert_eq!(text(&call(&rig.ready().await, "echo").await), "GOT {}");
    let is_log = |method: Option<&str>| method == Some("notifications/message");
    assert_eq!(
        rig.frames()
            .iter()
            .filter(|it| is_log(it.method.as_deref()))
            .count(),
        2000
    );
    let unread = std::iter::from_fn(|| futures::FutureExt::now_or_never(rig.events.next()));
    assert_eq!(unread.count(), 256);
}
