use mcp_inspect::protocol::catalog::Transport;
use mcp_inspect::protocol::wire::Direction;
use mcp_inspect::sources::session::{List, Options, SessionEvent};
use serde_json::json;

use crate::harness::*;
use crate::support::mock::{self, Era, Mock, Step};

/// Over HTTP, changes come on a stream that opens beside the requests.
async fn until_listening(rig: &Rig, era: Era, transport: Transport) {
    let is_open = || {
        rig.frames()
            .iter()
            .filter(|frame| frame.direction == Direction::Received)
            .any(|frame| match era {
                Era::Modern => {
                    frame.method.as_deref() == Some("notifications/subscriptions/acknowledged")
                }
                _ => frame.http.as_ref().is_some_and(|http| http.method == "GET"),
            })
    };
    if era == Era::Modern || transport == Transport::Http {
        until("the stream is open", is_open).await;
    }
}

#[tokio::test]
async fn a_changed_list_is_announced() {
    for (era, transport) in EVERY_WAY {
        let tools = mock::List::Tools;
        let change = [
            Step::Set(tools, vec![json!({"name": "new"})]),
            Step::Changed(tools),
        ];
        let mock = Mock::new().era(era).tool("old").on("tools/call", change);
        let mut rig = Rig::with(&mock, transport, attended());
        let session = rig.ready().await;
        until_listening(&rig, era, transport).await;
        call(&session, "old").await;
        rig.expect(SessionEvent::ListChanged(List::Tools)).await;
        assert_eq!(names(&session.tools().await.unwrap()), ["new"]);
    }
}

#[tokio::test]
async fn a_command_that_lists_once_opens_no_stream() {
    let mock = Mock::new();
    Rig::with(&mock, Transport::Stdio, Options::default())
        .ready()
        .await;
    assert!(mock.requests("subscriptions/listen").is_empty());
}

#[tokio::test]
async fn a_subscription_brings_updates_until_it_is_ended() {
    for (era, transport) in EVERY_WAY {
        let uri = "file:///notes";
        let mock = Mock::new()
            .era(era)
            .tool("touch")
            .on("tools/call", [Step::Updated(uri.into())]);
        let mock =
            mock.with(|script| script.resources = vec![json!({"uri": uri, "name": "notes"})]);
        let mut rig = Rig::new(&mock, transport);
        let session = rig.ready().await;
        session.subscribe(uri).await.unwrap();
        until_listening(&rig, era, transport).await;
        call(&session, "touch").await;
        rig.expect(SessionEvent::ResourceUpdated(uri.into())).await;

        session.unsubscribe(uri).await.unwrap();
        let is_told = || {
            let methods = ["resources/unsubscribe", "notifications/cancelled"];
            methods
                .iter()
                .any(|method| !mock.requests(method).is_empty())
                || mock
                    .records()
                    .iter()
                    .any(|it| matches!(it, mock::Record::Abandoned(_)))
        };
        until("the server is told", is_told).await;
    }
}

#[tokio::test]
async fn a_refused_subscription_says_why() {
    for (era, method) in [
        (Era::Legacy, "resources/subscribe"),
        (Era::Modern, "subscriptions/listen"),
    ] {
        let mock = Mock::new().era(era).on(
            method,
            [Step::Error(json!({"code": -1, "message": "never"}))],
        );
        let session = Rig::new(&mock, Transport::Stdio).connect().await;
        assert!(said(&session.subscribe("file:///x").await.unwrap_err()).contains("never"));
    }
}

#[tokio::test]
async fn a_lost_listen_is_opened_again_and_the_lists_are_suspect() {
    let acknowledged = Step::Notify(
        "notifications/subscriptions/acknowledged".into(),
        json!({"_meta": {"io.modelcontextprotocol/subscriptionId": "$id"}}),
    );
    let mock = Mock::new().on_nth("subscriptions/listen", 1, [acknowledged, Step::Drop]);
    let mut rig = Rig::with(&mock, Transport::Http, attended());
    let _session = rig.ready().await;
    rig.expect(SessionEvent::ListChanged(List::Tools)).await;
    assert_eq!(mock.requests("subscriptions/listen").len(), 2);
}
