use std::future::pending;
use std::time::Duration;

use mcp_inspect::protocol::answer::{Answer, Failure};
use mcp_inspect::protocol::catalog::Transport;
use mcp_inspect::sources::session::{LogLevel, Options, Request};
use serde_json::json;

use crate::harness::*;
use crate::support::mock::{Era, Mock, Record, Step};

fn is_cancelled(mock: &Mock, by_closing: bool) -> bool {
    let id = &mock.requests("tools/call")[0]["id"];
    let notified = mock.requests("notifications/cancelled");
    match by_closing {
        true => mock
            .records()
            .iter()
            .any(|it| matches!(it, Record::Abandoned(own) if own == id)),
        false => notified.iter().any(|it| it["params"]["requestId"] == *id),
    }
}

#[tokio::test]
async fn arguments_are_sent_as_they_are_spelled() {
    let spelled = r#"{"z":1.50,"a":123456789012345678901234567890,"_meta":-0.0,"é":"\n"}"#;
    for (era, transport) in EVERY_WAY {
        let mock = Mock::new().era(era).tool("echo");
        let rig = Rig::new(&mock, transport);
        let request = Request::call("echo", spelled.parse().unwrap());
        let outcome = rig.ready().await.request(request).await;
        assert_eq!(text(&outcome), format!("GOT {spelled}"));
        let reply = outcome.reply.unwrap();
        assert_eq!(reply.answers.map(|pairing| pairing.request), outcome.sent);
        assert_eq!(reply.subject.as_deref(), Some("echo"));
    }
}

#[tokio::test]
async fn an_error_is_the_servers_own_whatever_the_http_status() {
    let error = json!({"code": -32602, "message": "no", "data": [1], "extra": true});
    for (era, transport) in EVERY_WAY {
        let mock = Mock::new().era(era).on(
            "tools/call",
            [Step::Status(400), Step::Error(error.clone())],
        );
        let rig = Rig::new(&mock, transport);
        assert_eq!(
            call(&rig.ready().await, "any").await.answer,
            Answer::Error(error.clone().into())
        );
    }
}

#[tokio::test]
async fn calls_run_side_by_side() {
    for (era, transport) in EVERY_WAY {
        let mock = Mock::new().era(era).tool("slow").tool("quick");
        let gate = mock.hold("slow");
        let mock = mock.on_call("slow", [gate, Step::Text("late".into())]);
        let rig = Rig::new(&mock, transport);
        let session = rig.ready().await;
        let (slow, ()) = tokio::join!(call(&session, "slow"), async {
            assert_eq!(text(&call(&session, "quick").await), "GOT {}");
            mock.release("slow");
        });
        assert_eq!(text(&slow), "late");
    }
}

#[tokio::test]
async fn progress_is_reported_while_the_call_runs() {
    for (era, transport) in EVERY_WAY {
        let mock = Mock::new().era(era).tool("work");
        let gate = mock.hold("seen");
        let mock = mock.on("tools/call", [Step::Progress(1, 4), gate]);
        let rig = Rig::new(&mock, transport);
        let mut seen = None;
        let report = |progress| {
            seen = Some(progress);
            mock.release("seen");
        };
        let session = rig.ready().await;
        session
            .request_with(Request::call("work", json!({})), report, pending())
            .await;
        let seen = seen.unwrap();
        assert_eq!(
            (seen.progress, seen.total, seen.message),
            (1.0, Some(4.0), Some("step 1".into()))
        );
    }
}

#[tokio::test]
async fn progress_extends_the_timeout_up_to_the_maximum() {
    let ticking = Step::Repeat(100_000, vec![Step::Progress(1, 2), Step::Wait(20)]);
    let mock = Mock::new().tool("work").on("tools/call", [ticking]);
    let (timeout, max_timeout) = (Duration::from_secs(2), Duration::from_secs(3));
    let rig = Rig::with(
        &mock,
        Transport::Stdio,
        Options {
            timeout,
            max_timeout,
            ..Options::default()
        },
    );
    assert_eq!(
        failure(call(&rig.ready().await, "work").await),
        Failure::TooLong(max_timeout)
    );
}

#[tokio::test]
async fn a_cancellation_reaches_the_server_as_its_transport_wants() {
    for (era, transport) in EVERY_WAY {
        let mock = Mock::new()
            .era(era)
            .tool("echo")
            .on_call("hang", [Step::Hang]);
        let rig = Rig::new(&mock, transport);
        let session = rig.ready().await;
        let arrived = until("the call arrives", || {
            !mock.requests("tools/call").is_empty()
        });
        let outcome = session
            .request_with(Request::call("hang", json!({})), |_| {}, arrived)
            .await;
        assert_eq!(failure(outcome), Failure::Cancelled);
        let by_closing = (era, transport) == (Era::Modern, Transport::Http);
        until("the server is told", || is_cancelled(&mock, by_closing)).await;
        assert!(!is_cancelled(&mock, !by_closing));
        assert_eq!(text(&call(&session, "echo").await), "GOT {}");
    }
}

#[tokio::test]
async fn a_timeout_cancels_the_call_even_when_the_session_closes_at_once() {
    let mock = Mock::new().on("tools/call", [Step::Hang]);
    let session = Rig::new(&mock, Transport::Stdio).ready().await;
    let timeout = Duration::from_millis(200);
    let request = Request {
        timeout: Some(timeout),
        ..Request::call("hang", json!({}))
    };
    assert_eq!(
        failure(session.request(request).await),
        Failure::TimedOut(timeout)
    );
    session.close_within(Duration::from_secs(60)).await;
    assert!(is_cancelled(&mock, false));
}

#[tokio::test]
async fn the_log_level_is_set_as_each_era_does() {
    let options = || Options {
        log_level: Some(LogLevel::Warning),
        ..Options::default()
    };
    let legacy = Mock::new().era(Era::Legacy);
    Rig::with(&legacy, Transport::Stdio, options())
        .ready()
        .await;
    assert_eq!(
        legacy.requests("logging/setLevel")[0]["params"]["level"],
        "warning"
    );

    let modern = Mock::new().era(Era::Modern);
    Rig::with(&modern, Transport::Stdio, options())
        .ready()
        .await;
    let meta = &modern.requests("tools/list")[0]["params"]["_meta"];
    assert_eq!(meta["io.modelcontextprotocol/logLevel"], "warning");
}

#[tokio::test]
async fn an_ask_can_leave_the_envelope_out_or_overrule_it() {
    let mock = Mock::new().era(Era::Modern);
    let rig = Rig::new(&mock, Transport::Http);
    let session = rig.connect().await;
    let ask = || Request::ask("tools/list", json!({}));
    let asks = [
        (
            Request {
                envelope: false,
                ..ask()
            },
            -32602,
        ),
        (
            ask().with_meta(
                "io.modelcontextprotocol/protocolVersion",
                "2099-01-01".into(),
            ),
            -32022,
        ),
        (ask().with_header("Mcp-Method", None), -32020),
    ];
    for (request, code) in asks {
        let outcome = session.request(request).await;
        assert_eq!(
            (outcome.answer.error_code(), outcome.status()),
            (Some(code), Some(400))
        );
    }
}
