use std::time::Duration;

use mcp_inspect::protocol::answer::{Failure, Step as Stage};
use mcp_inspect::protocol::catalog::{self, MODERN_REVISION, Transport};
use mcp_inspect::protocol::wire::Origin;
use mcp_inspect::sources::session::{Offers, Options, Protocol, Request};
use serde_json::json;

use crate::harness::*;
use crate::support::mock::{Era, Fault, Mock, Record, Step};

const CAPABILITIES: &str = "/params/_meta/io.modelcontextprotocol~1clientCapabilities";

fn starts(mock: &Mock) -> usize {
    mock.records()
        .iter()
        .filter(|record| matches!(record, Record::Started(_)))
        .count()
}

#[tokio::test]
async fn era_and_transport_are_detected_independently() {
    for (era, transport) in EVERY_WAY {
        let mock = Mock::new().era(era).tool("echo");
        let rig = Rig::new(&mock, transport);
        let session = rig.ready().await;
        let server = session.server();
        let revision = if era == Era::Modern {
            MODERN_REVISION
        } else {
            "2025-11-25"
        };
        assert_eq!(
            (server.revision.as_str(), server.transport),
            (revision, transport)
        );
        assert_eq!(server.name(), Some("mock"));
        assert_eq!(text(&call(&session, "echo").await), "GOT {}");
    }
}

#[tokio::test]
async fn a_pinned_revision_is_asked_for_and_nothing_is_probed() {
    let mock = Mock::new();
    let protocol = Protocol::parse("2025-03-26").unwrap();
    let rig = Rig::with(
        &mock,
        Transport::Stdio,
        Options {
            protocol,
            ..Options::default()
        },
    );
    assert_eq!(rig.connect().await.server().revision, "2025-03-26");
    assert!(mock.requests("server/discover").is_empty());
    assert!(said(&Protocol::parse("2031-01-01").unwrap_err()).contains("2025-06-18"));
}

#[tokio::test]
async fn a_pinned_era_that_the_server_lacks_names_what_it_speaks() {
    let mock = Mock::new().era(Era::Modern);
    let options = Options {
        protocol: Protocol::Legacy,
        ..Options::default()
    };
    let error = Rig::with(&mock, Transport::Stdio, options).refused().await;
    assert_eq!(error.step(), Stage::Handshake);
    assert!(said(&error.message()).contains("speaks only 2026-07-28"));
}

#[tokio::test]
async fn a_server_that_ignores_the_probe_is_reached_in_its_own_era() {
    let reach = async |era, transport| {
        let mock = Mock::new()
            .era(era)
            .tool("echo")
            .fault(Fault::SilentOnDiscover);
        let rig = Rig::new(&mock, transport);
        let session = rig.connect().await;
        assert_eq!(
            session.server().era == catalog::Era::Modern,
            era == Era::Modern
        );
        assert_eq!(names(&session.tools().await.unwrap()), ["echo"]);
    };
    futures::future::join_all(EVERY_WAY.map(|(era, transport)| reach(era, transport))).await;
}

#[tokio::test]
async fn a_server_that_starts_after_the_probe_has_timed_out_stays_modern() {
    let reach = async |era| {
        let mock = Mock::new().era(era).tool("echo");
        let gate = mock.hold("start");
        let mock = mock.with(|script| script.on_start.push(gate));
        let rig = Rig::new(&mock, Transport::Stdio);
        let release = async {
            let is_sent = || {
                rig.frames()
                    .iter()
                    .any(|it| it.method.as_deref() == Some("initialize"))
            };
            until("initialize is sent too", is_sent).await;
            mock.release("start");
        };
        let (session, ()) = tokio::join!(rig.ready(), release);
        assert_eq!(session.server().revision, MODERN_REVISION);
        assert_eq!(session.server().name(), Some("mock"));
    };
    tokio::join!(reach(Era::Modern), reach(Era::Both));
}

#[tokio::test]
async fn a_server_that_the_probe_kills_is_started_again() {
    for era in ERAS {
        let mock = Mock::new()
            .era(era)
            .tool("echo")
            .fault(Fault::ExitOnDiscover);
        let rig = Rig::new(&mock, Transport::Stdio);
        assert_eq!(text(&call(&rig.ready().await, "echo").await), "GOT {}");
        assert_eq!(starts(&mock), 2);
    }
}

#[tokio::test]
async fn an_empty_answer_to_the_probe_is_not_modern() {
    let mock = Mock::new()
        .era(Era::Legacy)
        .on("server/discover", [Step::Reply(json!({}))]);
    let session = Rig::new(&mock, Transport::Stdio).connect().await;
    assert_eq!(session.server().era, catalog::Era::Legacy);
}

#[tokio::test]
async fn a_loose_handshake_connects_and_is_kept_as_served() {
    for era in ERAS {
        let mock = Mock::new().era(era).fault(Fault::LooseHandshake);
        let server = Rig::new(&mock, Transport::Stdio).connect().await.server();
        assert_eq!((server.name(), server.version()), (Some("mock"), None));
        assert_eq!(server.handshake.get("ttlMs"), None);
    }
}

#[tokio::test]
async fn a_server_that_never_answers_times_out_with_what_it_printed() {
    let mock = Mock::new().with(|script| {
        script.on_start = vec![Step::Line("Usage: server [OPTIONS]".into()), Step::Hang];
    });
    let options = Options {
        connect_timeout: Duration::from_secs(4),
        ..Options::default()
    };
    let error = Rig::with(&mock, Transport::Stdio, options).refused().await;
    assert!(matches!(error.failure, Failure::TimedOut(_)));
    assert_eq!(error.output, ["Usage: server [OPTIONS]"]);
    assert!(said(&error.advice().unwrap()).contains("--connect-timeout"));
}

#[tokio::test]
async fn capabilities_that_change_a_listing_are_advertised_only_on_request() {
    let legacy = Mock::new().era(Era::Legacy);
    Rig::with(&legacy, Transport::Stdio, attended())
        .connect()
        .await;
    let offers = Offers {
        sampling: true,
        ..Offers::default()
    };
    Rig::with(
        &legacy,
        Transport::Stdio,
        Options {
            offers,
            ..attended()
        },
    )
    .connect()
    .await;
    let advertised: Vec<_> = legacy.requests("initialize");
    assert_eq!(advertised[0]["params"]["capabilities"], json!({}));
    assert_eq!(
        advertised[1]["params"]["capabilities"],
        json!({"sampling": {}})
    );

    let modern = Mock::new().era(Era::Modern).tool("echo");
    call(
        &Rig::with(&modern, Transport::Stdio, attended())
            .ready()
            .await,
        "echo",
    )
    .await;
    assert_eq!(
        modern.requests("tools/list")[0].pointer(CAPABILITIES),
        Some(&json!({}))
    );
    let on_call = modern.requests("tools/call")[0]
        .pointer(CAPABILITIES)
        .cloned()
        .unwrap();
    assert!(on_call["elicitation"]["form"].is_object());
}

#[tokio::test]
async fn a_side_connection_is_tagged_and_can_open_with_no_handshake() {
    let mock = Mock::new();
    let rig = Rig::new(&mock, Transport::Stdio);
    let session = rig.connect().await;
    let side = rig
        .connector
        .aside(Protocol::Legacy)
        .connect_silently()
        .await
        .unwrap();
    let params = json!({"protocolVersion": "1999-01-01", "capabilities": {}});
    let outcome = side.request(Request::ask("initialize", params)).await;
    assert_eq!(
        outcome.answer.result().unwrap().to_value()["protocolVersion"],
        "2025-11-25"
    );
    assert_ne!(side.pid(), session.pid());
    for frame in rig.frames() {
        assert_eq!(
            frame.origin == Origin::Ask,
            frame.connection == side.number()
        );
    }
}
