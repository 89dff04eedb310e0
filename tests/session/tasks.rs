use mcp_inspect::protocol::answer::{Answer, Failure};
use mcp_inspect::protocol::catalog::Transport;
use mcp_inspect::sources::session::Request;
use serde_json::{Value, json};

use crate::harness::*;
use crate::questions::question;
use crate::support::mock::{Era, Mock, Step};

fn task(status: &str, more: Value) -> [Step; 1] {
    let mut task =
        json!({"taskId": "t1", "status": status, "pollIntervalMs": 1, "pollInterval": 1});
    task.as_object_mut()
        .unwrap()
        .extend(more.as_object().cloned().unwrap());
    [Step::Reply(task)]
}

fn done() -> Value {
    json!({"content": [{"type": "text", "text": "done"}]})
}

fn modern() -> Mock {
    Mock::new()
        .era(Era::Modern)
        .on("tools/call", task("working", json!({"resultType": "task"})))
}

#[tokio::test]
async fn a_modern_task_is_polled_and_its_question_answered_once() {
    let asks = json!({"inputRequests": {"who": {"method": "elicitation/create", "params": {}}}});
    let mock = modern()
        .on_nth("tasks/get", 3, task("completed", json!({"result": done()})))
        .on("tasks/get", task("input_required", asks))
        .on("tasks/update", [Step::Reply(json!({}))]);
    let mut rig = Rig::with(&mock, Transport::Http, attended());
    let session = rig.ready().await;
    let (outcome, ()) = tokio::join!(call(&session, "any"), async {
        question(&mut rig).await.decline()
    });
    assert_eq!(text(&outcome), "done");
    let updates = mock.requests("tasks/update");
    assert_eq!(updates.len(), 1);
    assert_eq!(
        updates[0]["params"]["inputResponses"],
        json!({"who": {"action": "decline"}})
    );
    assert_eq!(
        mock.received().pop().unwrap().header("mcp-name"),
        Some("t1")
    );
}

#[tokio::test]
async fn a_failed_task_gives_its_error() {
    let error = json!({"code": -32603, "message": "broke"});
    let mock = modern().on("tasks/get", task("failed", json!({"error": error})));
    let session = Rig::new(&mock, Transport::Stdio).ready().await;
    assert_eq!(
        call(&session, "any").await.answer,
        Answer::Error(error.into())
    );
}

#[tokio::test]
async fn cancelling_the_call_cancels_its_task() {
    let mock = modern().on("tasks/get", task("working", json!({})));
    let session = Rig::new(&mock, Transport::Stdio).ready().await;
    let polled = until("it polls", || !mock.requests("tasks/get").is_empty());
    let outcome = session
        .request_with(Request::call("any", json!({})), |_| {}, polled)
        .await;
    assert_eq!(failure(outcome), Failure::Cancelled);
    until("the task is cancelled", || {
        !mock.requests("tasks/cancel").is_empty()
    })
    .await;
}

#[tokio::test]
async fn a_legacy_tool_that_requires_a_task_gets_one() {
    let created = json!({"task": {"taskId": "t1", "status": "working", "pollInterval": 1}});
    let mock = Mock::new()
        .era(Era::Legacy)
        .tools([json!({"name": "research", "execution": {"taskSupport": "required"}})])
        .on("tools/call", [Step::Reply(created)])
        .on("tasks/get", task("completed", json!({})))
        .on("tasks/result", [Step::Reply(done())]);
    let session = Rig::new(&mock, Transport::Stdio).ready().await;
    assert_eq!(text(&call(&session, "research").await), "done");
    assert!(mock.requests("tools/call")[0]["params"]["task"].is_object());
}
