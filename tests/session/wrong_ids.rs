//! Replies whose id matches no request.

use std::time::Duration;

use mcp_inspect::protocol::answer::Failure;
use mcp_inspect::protocol::catalog::Transport;
use mcp_inspect::sources::session::{Request, SessionEvent};
use serde_json::{Value, json};

use crate::harness::*;
use crate::support::mock::{Era, Fault, Mock, Step};

/// Longer than the grace that a fault is given.
const PAUSE: Step = Step::Wait(1300);

fn error_under(id: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": -32603, "message": "the store is locked"}})
}

#[track_caller]
fn assert_wrong_id(failure: &Failure, quoted: &str) {
    assert!(matches!(failure, Failure::WrongId { .. }), "{failure:?}");
    let message = said(&failure.message());
    assert!(
        message.contains("matches no request") && message.contains(quoted),
        "{message}"
    );
}

#[tokio::test]
async fn the_only_open_request_fails_with_the_servers_own_words() {
    let result = json!({"jsonrpc": "2.0", "result": {"note": "the store is locked"}});
    let cases = [
        (Transport::Stdio, error_under("lost".into())),
        (Transport::Stdio, error_under(Value::Null)),
        (Transport::Stdio, result.clone()),
        (Transport::Http, error_under("lost".into())),
        (Transport::Http, result),
        (Transport::Sse, error_under("lost".into())),
    ];
    let runs = cases.into_iter().map(|(transport, reply)| async move {
        let steps = [Step::Frame(reply), Step::Drop];
        let at_call = Mock::new().era(Era::Legacy).on("tools/call", steps.clone());
        let rig = Rig::new(&at_call, transport);
        let failed = failure(call(&rig.ready().await, "any").await);
        assert_wrong_id(&failed, "the store is locked");
        let at_handshake = Mock::new().on("*", steps);
        let refused = Rig::new(&at_handshake, transport).refused().await;
        assert_wrong_id(&refused.failure, "the store is locked");
    });
    futures::future::join_all(runs).await;
}

#[tokio::test]
async fn a_result_with_no_envelope_fails_the_handshake_and_is_a_log_after_it() {
    let bare = || Step::Line(r#"{"result": {"note": 1}}"#.into());
    let always = Mock::new().on("*", [bare(), Step::Drop]);
    let refused = Rig::new(&always, Transport::Stdio).refused().await;
    assert!(said(&refused.message()).contains("not a JSON-RPC message"));
    let logging = Mock::new().on("tools/call", [bare(), PAUSE, Step::Echo]);
    let rig = Rig::new(&logging, Transport::Stdio);
    assert_eq!(text(&call(&rig.ready().await, "any").await), "GOT {}");
}

#[tokio::test]
async fn a_probe_that_was_never_answered_does_not_hide_the_fault() {
    let mock = Mock::new().era(Era::Legacy).fault(Fault::SilentOnDiscover);
    let mock = mock.on(
        "tools/call",
        [Step::Frame(error_under(99.into())), Step::Drop],
    );
    let rig = Rig::new(&mock, Transport::Stdio);
    assert_wrong_id(&failure(call(&rig.ready().await, "any").await), "99");
}

#[tokio::test]
async fn with_two_requests_open_neither_fails_until_the_other_is_answered() {
    let mock = Mock::new().tool("slow");
    let (slow, sent) = (mock.hold("slow"), mock.hold("sent"));
    let lost = [sent, Step::Frame(error_under("lost".into())), Step::Drop];
    let mock = mock.on_call("slow", [slow]).on_call("lost", lost);
    let mut rig = Rig::new(&mock, Transport::Stdio);
    let session = rig.ready().await;
    let release = async {
        until("both are sent", || mock.requests("tools/call").len() == 2).await;
        mock.release("sent");
        rig.event(|event| matches!(event, SessionEvent::BrokenOutput(_)).then_some(()))
            .await;
        mock.release("slow");
    };
    let (slow, lost, ()) = tokio::join!(call(&session, "slow"), call(&session, "lost"), release);
    assert_eq!(text(&slow), "GOT {}");
    assert_wrong_id(&failure(lost), "lost");
}

#[tokio::test]
async fn a_late_reply_to_a_cancelled_request_fails_no_other() {
    let mock = Mock::new()
        .tool("slow")
        .with(|script| script.ignore_cancellation = true);
    let late = mock.hold("late");
    let mock = mock.on_call("late", [late]).on_call("slow", [PAUSE]);
    let rig = Rig::new(&mock, Transport::Stdio);
    let session = rig.ready().await;
    let request = Request {
        timeout: Some(Duration::from_millis(50)),
        ..Request::call("late", json!({}))
    };
    assert!(matches!(
        failure(session.request(request).await),
        Failure::TimedOut(_)
    ));
    let release = async {
        until("both are sent", || mock.requests("tools/call").len() == 2).await;
        mock.release("late");
    };
    let (slow, ()) = tokio::join!(call(&session, "slow"), release);
    assert_eq!(text(&slow), "GOT {}");
    assert!(rig.frames().iter().all(|frame| !frame.is_lost_reply()));
}

#[tokio::test]
async fn an_answer_to_a_notification_or_a_repeated_reply_fails_no_request() {
    let refusal = json!({"jsonrpc": "2.0", "id": null, "error": {"code": -32601, "message": "?"}});
    let answered = [Step::Wait(200), Step::Frame(refusal)];
    let twice = [Step::Usual, Step::Wait(200), Step::Usual];
    for (method, steps) in [
        ("notifications/initialized", &answered[..]),
        ("initialize", &twice),
    ] {
        let mock = Mock::new().era(Era::Legacy).tool("echo");
        let mock = mock.on(method, steps).on("tools/list", [PAUSE]);
        let session = Rig::new(&mock, Transport::Stdio).connect().await;
        assert_eq!(names(&session.tools().await.unwrap()), ["echo"]);
    }
}
