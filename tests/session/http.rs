use mcp_inspect::protocol::answer::{Failure, Step as Stage};
use mcp_inspect::protocol::catalog::Transport;
use mcp_inspect::protocol::wire::{Direction, Frame, Kind, Note, WireLog};
use mcp_inspect::sources::session::{Connector, List, Options, Request, SessionEvent};
use mcp_inspect::system::target::{Endpoint, Target};
use serde_json::json;

use crate::harness::*;
use crate::support::mock::{Era, Mock, Sessions, Step};

fn with_header(url: &str, name: &str, value: &str) -> Rig {
    let headers = vec![(name.to_owned(), value.to_owned())];
    let endpoint = Endpoint {
        headers,
        ..Endpoint::new(url.parse().unwrap())
    };
    Rig::to(endpoint.into(), Options::default())
}

#[tokio::test]
async fn an_expired_session_is_shown_renewed_and_ended() {
    let mock = Mock::new()
        .era(Era::Legacy)
        .tool("echo")
        .with(|it| it.sessions = Sessions::Random);
    let mock = mock.on_nth("tools/call", 1, [Step::ExpireSessions]);
    let mut rig = Rig::new(&mock, Transport::Http);
    let session = rig.ready().await;
    call(&session, "echo").await;
    let (first, second) = tokio::join!(call(&session, "echo"), call(&session, "echo"));
    assert_eq!((&*text(&first), &*text(&second)), ("GOT {}", "GOT {}"));
    assert_eq!(mock.requests("initialize").len(), 2);
    assert!(
        rig.frames()
            .iter()
            .any(|frame| frame.kind == Kind::Note(Note::SessionExpired))
    );
    rig.expect(SessionEvent::SessionRenewed).await;

    session.close().await;
    assert_eq!(
        mock.received().pop().unwrap().route.as_deref(),
        Some("DELETE /mcp")
    );
}

#[tokio::test]
async fn a_tool_error_that_mentions_a_session_does_not_run_the_tool_again() {
    let error = json!({"code": -32602, "message": "no such session of the conference"});
    let mock = Mock::new()
        .era(Era::Legacy)
        .with(|it| it.sessions = Sessions::Random);
    let mock = mock.on("tools/call", [Step::Status(400), Step::Error(error)]);
    let rig = Rig::new(&mock, Transport::Http);
    assert_eq!(
        call(&rig.ready().await, "any").await.answer.error_code(),
        Some(-32602)
    );
    assert_eq!(mock.requests("tools/call").len(), 1);
}

#[tokio::test]
async fn statuses_and_headers_are_in_the_log() {
    let mock = Mock::new().era(Era::Legacy);
    let rig = Rig::new(&mock, Transport::Http);
    rig.ready().await;
    let frames = rig.frames();
    let replies = frames
        .iter()
        .filter(|it| it.direction == Direction::Received && it.http.is_some());
    let seen: Vec<_> = replies
        .map(|it| (it.method.as_deref().unwrap(), it.status().unwrap()))
        .collect();
    let wanted = [
        ("server/discover", 400),
        ("initialize", 200),
        ("notifications/initialized", 202),
        ("tools/list", 200),
    ];
    assert_eq!(seen, wanted);
    assert_eq!(
        frames[0].http.as_ref().unwrap().header("Mcp-Method"),
        Some("server/discover")
    );
}

#[tokio::test]
async fn marked_arguments_are_mirrored_in_headers() {
    let marked = |kind, header| json!({"type": kind, "x-mcp-header": header});
    let schema = json!({"properties": {
        "region": marked("string", "Region"),
        "absent": marked("string", "Absent"),
        "inner": {"properties": {"count": marked("integer", "Count")}},
    }});
    let invalid = json!({"properties": {"ratio": marked("number", "Ratio")}});
    let mock = Mock::new().era(Era::Modern).tools([
        json!({"name": "good", "inputSchema": schema}),
        json!({"name": "bad", "inputSchema": invalid}),
    ]);
    let rig = Rig::new(&mock, Transport::Http);
    let session = rig.ready().await;
    session
        .request(Request::call(
            "good",
            json!({"region": "é", "inner": {"count": 3}}),
        ))
        .await;
    let sent = mock.received().pop().unwrap();
    let headers = ["region", "count", "absent"].map(|it| sent.header(&format!("mcp-param-{it}")));
    assert_eq!(headers, [Some("=?base64?w6k=?="), Some("3"), None]);

    assert!(said(&failure(call(&session, "bad").await).message()).contains("/properties/ratio"));
    assert_eq!(mock.requests("tools/call").len(), 1);
}

#[tokio::test]
async fn a_redirect_is_followed_within_the_origin_only() {
    let elsewhere = Mock::new();
    let other = elsewhere.http();
    let to = |location: &str| {
        [
            Step::Status(307),
            Step::Header("Location".into(), location.into()),
        ]
    };
    let mock = Mock::new()
        .on("POST /old", to("/mcp"))
        .on("POST /away", to(&other.url));
    let served = mock.http();
    with_header(&format!("{}/old", served.origin()), "X-Key", "mine")
        .connect()
        .await;
    assert_eq!(mock.received().pop().unwrap().header("x-key"), Some("mine"));

    let error = with_header(&format!("{}/away", served.origin()), "X-Key", "mine")
        .refused()
        .await;
    assert_eq!(error.failure, Failure::Redirected(other.url.clone()));
    assert!(elsewhere.received().is_empty());
}

#[tokio::test]
async fn a_refusal_gives_its_status_its_gist_and_a_next_step() {
    let page = "<html><head><title>Bad gateway</title></head><body>…</body></html>";
    let mock = Mock::new()
        .on("POST /down", [Step::Status(502), Step::Body(page.into())])
        .on(
            "POST /site",
            [Step::Body("<html><title>Welcome</title>".into())],
        );
    let served = mock.http();
    let cases = [
        ("down", "HTTP 502 Bad Gateway: Bad gateway", "logs"),
        ("site", "HTTP 200 OK: Welcome", "/mcp"),
        ("nothing", "HTTP 404 Not Found", "/mcp"),
    ];
    for (path, cause, advice) in cases {
        let rig = Rig::to(
            at(&format!("{}/{path}", served.origin())),
            Options::default(),
        );
        let error = rig.refused().await;
        assert_eq!(error.step(), Stage::HttpStatus);
        assert!(said(&error.message()).ends_with(cause), "{error:?}");
        assert!(said(&error.advice().unwrap()).contains(advice));
    }
}

#[tokio::test]
async fn a_named_transport_has_no_fallback() {
    let mock = Mock::new();
    let served = mock.sse();
    let endpoint = |transport| Endpoint {
        transport,
        ..Endpoint::new(served.url.parse().unwrap())
    };
    let error = Rig::to(endpoint(Some(Transport::Http)).into(), Options::default())
        .refused()
        .await;
    assert!(matches!(error.failure, Failure::Status { status: 405, .. }));
    let sse = Rig::to(endpoint(Some(Transport::Sse)).into(), Options::default());
    assert_eq!(sse.connect().await.server().transport, Transport::Sse);
}

#[tokio::test]
async fn a_header_that_http_forbids_is_refused_before_anything_is_sent() {
    let mock = Mock::new();
    let served = mock.http();
    let error = with_header(&served.url, "X-Key", "two\nlines")
        .refused()
        .await;
    assert_eq!(error.step(), Stage::Settings);
    assert!(mock.received().is_empty());
}

#[tokio::test]
async fn a_request_that_is_accepted_and_never_answered_fails_at_once() {
    let mock = Mock::new().on("tools/call", [Step::Status(202), Step::Body(String::new())]);
    let rig = Rig::new(&mock, Transport::Http);
    assert_eq!(
        failure(call(&rig.ready().await, "any").await),
        Failure::StreamEnded
    );
}

#[tokio::test]
async fn a_legacy_server_that_restarts_is_listed_again_on_a_new_session() {
    let mock = Mock::new()
        .era(Era::Legacy)
        .with(|it| it.sessions = Sessions::Random);
    let first = mock.http();
    let port = url::Url::parse(&first.url).unwrap().port().unwrap();
    let mut rig = Rig::to(at(&first.url), attended());
    let session = rig.ready().await;
    drop(first);
    let is_lost =
        |frame: &std::sync::Arc<Frame>| matches!(frame.kind, Kind::Note(Note::Unreachable { .. }));
    until("the stream is lost", || rig.frames().iter().any(is_lost)).await;

    let mock = mock.tool("new").with(|script| script.port = port);
    let _second = mock.http();
    rig.expect(SessionEvent::ListChanged(List::Tools)).await;
    assert_eq!(names(&session.tools().await.unwrap()), ["new"]);
}

#[tokio::test]
async fn a_anonymous_does_not_carry_a_key_of_the_address() {
    for (query, kept) in [
        ("auth=k7Qx92mZp4", None),
        ("format=json", Some("format=json")),
    ] {
        let target = at(&format!("http://127.0.0.1:9/mcp?{query}"));
        let (connector, _) = Connector::new(target, Options::default(), WireLog::new());
        let Target::Http(endpoint) = connector.as_anonymous(None).target().clone() else {
            unreachable!();
        };
        assert_eq!(endpoint.url.query(), kept);
    }
}
