//! Resuming the event stream of a reply.

use mcp_inspect::protocol::answer::Failure;
use mcp_inspect::protocol::catalog::Transport;
use mcp_inspect::protocol::wire::{Direction, Misframing};

use crate::harness::*;
use crate::support::mock::{Era, Mock, Step};

/// The call is the fourth request, after the probe, `initialize` and the list.
const REPLY: &str =
    r#"{"jsonrpc":"2.0","id":3,"result":{"content":[{"type":"text","text":"whole"}]}}"#;

fn stream(body: &str) -> [Step; 2] {
    let content_type = Step::Header("Content-Type".into(), "text/event-stream".into());
    [content_type, Step::Raw(body.into())]
}

fn answering(body: &str) -> Mock {
    Mock::new().era(Era::Legacy).on("tools/call", stream(body))
}

fn resumed_from(mock: &Mock) -> Vec<String> {
    let received = mock.received();
    let ids = received.iter().filter_map(|it| it.header("last-event-id"));
    ids.map(str::to_owned).collect()
}

#[tokio::test]
async fn a_stream_cut_inside_an_event_is_resumed_from_the_event_before() {
    for cut in [&REPLY[..20], REPLY] {
        let mock = answering(&format!("id: a\ndata:\n\nid: b\ndata: {cut}"));
        let mock = mock.on("GET /mcp", stream(&format!("id: b\ndata: {REPLY}\n\n")));
        let rig = Rig::new(&mock, Transport::Http);
        assert_eq!(text(&call(&rig.ready().await, "any").await), "whole");
        assert_eq!(resumed_from(&mock), ["a"]);
        assert!(rig.frames().iter().all(|frame| frame.flaws.is_empty()));
    }
}

#[tokio::test]
async fn a_resume_that_is_dropped_or_refused_for_now_is_tried_again() {
    let mock = answering("id: a\ndata:\n\n")
        .on_nth("GET /mcp", 1, [Step::Drop])
        .on_nth("GET /mcp", 2, [Step::Status(503)])
        .on("GET /mcp", stream(&format!("data: {REPLY}\n\n")));
    let rig = Rig::new(&mock, Transport::Http);
    assert_eq!(text(&call(&rig.ready().await, "any").await), "whole");
    assert_eq!(resumed_from(&mock), ["a"; 3]);
}

#[tokio::test]
async fn a_resume_waits_as_long_as_retry_after_says() {
    let busy = [
        Step::Status(429),
        Step::Header("Retry-After".into(), "2".into()),
    ];
    let mock = answering("id: a\ndata:\n\n")
        .on_nth("GET /mcp", 1, busy)
        .on("GET /mcp", stream(&format!("data: {REPLY}\n\n")));
    let rig = Rig::new(&mock, Transport::Http);
    assert_eq!(text(&call(&rig.ready().await, "any").await), "whole");
    let frames = rig.frames();
    let refusal = frames.iter().find(|it| it.status() == Some(429)).unwrap();
    let retry = frames
        .iter()
        .rfind(|it| it.direction == Direction::Sent)
        .unwrap();
    assert!((retry.time - refusal.time).num_seconds() >= 2);
}

#[tokio::test]
async fn retry_is_kept_to_for_as_long_as_the_server_is_polled() {
    let mock = answering("id: a\nretry: 600\ndata:\n\n")
        .on_nth("GET /mcp", 7, stream(&format!("data: {REPLY}\n\n")))
        .on("GET /mcp", stream(": not yet\n\n"));
    let rig = Rig::new(&mock, Transport::Http);
    assert_eq!(text(&call(&rig.ready().await, "any").await), "whole");
    let mut polls = rig.frames();
    polls.retain(|it| {
        it.direction == Direction::Sent && it.http.as_ref().is_some_and(|it| it.method == "GET")
    });
    assert_eq!(polls.len(), 7);
    let is_patient = |pair: &[std::sync::Arc<mcp_inspect::protocol::wire::Frame>]| {
        (pair[1].time - pair[0].time).num_milliseconds() >= 600
    };
    assert!(polls.windows(2).all(is_patient));
}

#[tokio::test]
async fn a_server_that_does_not_resume_is_judged_by_what_it_sent() {
    let refusing = |body: String| answering(&body).on("GET /mcp", [Step::Status(405)]);
    let open = refusing(format!("id: a\ndata:\n\ndata: {REPLY}\n"));
    let rig = Rig::new(&open, Transport::Http);
    let outcome = call(&rig.ready().await, "any").await;
    assert_eq!(text(&outcome), "whole");
    assert!(
        outcome
            .reply
            .unwrap()
            .misframings()
            .eq([Misframing::OpenEvent])
    );

    let empty = refusing("id: a\ndata:\n\n".into());
    let rig = Rig::new(&empty, Transport::Http);
    assert_eq!(
        failure(call(&rig.ready().await, "any").await),
        Failure::StreamEnded
    );
}

#[tokio::test]
async fn a_cut_notification_does_not_stand_for_the_reply() {
    let note = r#"{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":"x"}}"#;
    let mock = answering(&format!(
        "id: 1\nretry: 300\ndata:\n\nid: 2\ndata: {note}\n"
    ))
    .on_nth("GET /mcp", 1, stream(": not yet\n\n"))
    .on("GET /mcp", stream(&format!("id: 3\ndata: {REPLY}\n\n")));
    let rig = Rig::new(&mock, Transport::Http);
    assert_eq!(text(&call(&rig.ready().await, "any").await), "whole");
    assert_eq!(resumed_from(&mock), ["1"; 2]);
}

#[tokio::test]
async fn an_event_id_need_not_be_ascii() {
    let mock = answering("id: é1\ndata:\n\n").on("GET /mcp", stream(&format!("data: {REPLY}\n\n")));
    let rig = Rig::new(&mock, Transport::Http);
    assert_eq!(text(&call(&rig.ready().await, "any").await), "whole");
    assert_eq!(resumed_from(&mock), ["é1"]);
}
