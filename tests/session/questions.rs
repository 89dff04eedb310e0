use std::time::Duration;

use mcp_inspect::protocol::answer::Failure;
use mcp_inspect::protocol::catalog::Transport;
use mcp_inspect::sources::session::{Options, Question, QuestionKind, Request, SessionEvent};
use serde_json::{Value, json};

use crate::harness::*;
use crate::support::mock::{Era, Mock, Step};

fn form() -> Step {
    let schema = json!({"type": "object", "properties": {"name": {"type": "string"}}});
    Step::Ask(
        "elicitation/create".into(),
        json!({"message": "Who?", "requestedSchema": schema}),
    )
}

fn sampling() -> Step {
    Step::Ask(
        "sampling/createMessage".into(),
        json!({"messages": [], "maxTokens": 5}),
    )
}

fn asking(era: Era, steps: impl Into<Vec<Step>>) -> Mock {
    Mock::new().era(era).tool("ask").on("tools/call", steps)
}

pub async fn question(rig: &mut Rig) -> Question {
    rig.event(|it| {
        if let SessionEvent::Question(asked) = it {
            Some(asked)
        } else {
            None
        }
    })
    .await
}

fn answers(text: &str) -> Value {
    text.strip_prefix("ANSWERS ").unwrap().parse().unwrap()
}

#[tokio::test]
async fn the_operator_answers_forms_and_sampling_and_roots_answer_themselves() {
    let folder = tempfile::TempDir::new().unwrap();
    for (era, transport) in EVERY_WAY {
        let mock = asking(
            era,
            [
                form(),
                Step::Ask("roots/list".into(), json!({})),
                sampling(),
            ],
        );
        let options = Options {
            roots: vec![folder.path().into()],
            ..attended()
        };
        let mut rig = Rig::with(&mock, transport, options);
        let session = rig.ready().await;
        let (outcome, ()) = tokio::join!(call(&session, "ask"), async {
            let first = question(&mut rig).await;
            assert_eq!(
                (first.kind, &first.params["message"]),
                (QuestionKind::Form, &json!("Who?"))
            );
            first.accept(Some(json!({"name": "Zoé"})));
            question(&mut rig).await.say("Bonjour");
        });
        let answers = answers(&text(&outcome));
        assert_eq!(
            answers[0],
            json!({"action": "accept", "content": {"name": "Zoé"}})
        );
        assert!(
            answers[1]["roots"][0]["uri"]
                .as_str()
                .unwrap()
                .starts_with("file:///")
        );
        assert_eq!(answers[2]["content"]["text"], "Bonjour");
    }
}

#[tokio::test]
async fn with_no_operator_a_question_is_declined() {
    for era in ERAS {
        let mock = asking(era, [form()]);
        let session = Rig::new(&mock, Transport::Stdio).ready().await;
        assert_eq!(
            answers(&text(&call(&session, "ask").await)),
            json!([{"action": "decline"}])
        );
    }
    let mock = asking(Era::Modern, [sampling()]);
    let session = Rig::new(&mock, Transport::Stdio).ready().await;
    assert!(said(&failure(call(&session, "ask").await).message()).contains("sampling"));
}

#[tokio::test]
async fn the_time_that_the_operator_takes_does_not_count() {
    let mock = asking(Era::Legacy, [form()]);
    let mut rig = Rig::with(&mock, Transport::Stdio, attended());
    let session = rig.ready().await;
    let timeout = Duration::from_secs(2);
    let request = Request {
        timeout: Some(timeout),
        ..Request::call("ask", json!({}))
    };
    let mut running = Box::pin(session.request(request));
    let asked = tokio::select! {
        outcome = &mut running => panic!("{outcome:?}"),
        asked = question(&mut rig) => asked,
    };
    assert!(
        tokio::time::timeout(timeout.mul_f32(1.2), &mut running)
            .await
            .is_err()
    );
    drop(asked);
    assert_eq!(
        answers(&text(&running.await)),
        json!([{"action": "cancel"}])
    );
}

#[tokio::test]
async fn a_question_is_withdrawn_with_its_call_or_its_connection() {
    for era in ERAS {
        let mock = asking(era, [form()]);
        let mut rig = Rig::with(&mock, Transport::Stdio, attended());
        let session = rig.ready().await;
        let mut asked = None;
        let seen = async { asked = Some(question(&mut rig).await) };
        let outcome = session
            .request_with(Request::call("ask", json!({})), |_| {}, seen)
            .await;
        assert_eq!(failure(outcome), Failure::Cancelled);
        if era == Era::Legacy {
            session.close().await;
        }
        rig.expect(SessionEvent::Withdrawn(asked.as_ref().unwrap().id))
            .await;
    }
}

#[tokio::test]
async fn rounds_that_never_end_are_capped() {
    let again = Step::Reply(json!({"resultType": "input_required", "requestState": "same"}));
    let mock = asking(Era::Modern, [again]);
    let session = Rig::new(&mock, Transport::Stdio).ready().await;
    assert!(said(&failure(call(&session, "ask").await).message()).contains("32 rounds"));
    assert_eq!(
        mock.requests("tools/call")[1]["params"]["requestState"],
        "same"
    );
}

#[tokio::test]
async fn a_ping_is_answered_and_an_unknown_request_refused() {
    let ask = |method: &str| Step::Ask(method.into(), json!({}));
    let mock = asking(Era::Legacy, [ask("ping"), ask("no/such")]);
    let session = Rig::new(&mock, Transport::Stdio).ready().await;
    let answers = answers(&text(&call(&session, "ask").await));
    assert_eq!(
        (&answers[0], &answers[1]["code"]),
        (&json!({}), &json!(-32601))
    );
}
