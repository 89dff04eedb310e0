//! `tap --listen ADDRESS URL`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

use mcp_inspect::protocol::wire::{Kind, Note};
use mcp_inspect::system::taps::TapState;
use nix::sys::signal::Signal;
use serde_json::json;
use url::{Position, Url};

use crate::harness::{Running, answered, frames, notes, only_tap, store, stored_text};
use crate::support::binary::Sandbox;
use crate::support::mock::{Era, Mock, Sessions, Step};
use crate::support::servers::wait_until;

/// Sends a request with the usual headers, but for those among `headers`.
fn open(address: &str, method: &str, headers: &[&str], body: &str) -> TcpStream {
    let url = Url::parse(address).unwrap();
    let host = format!("Host: {}", url.authority());
    let usual = [
        &host,
        "Accept: application/json, text/event-stream",
        "Content-Type: application/json",
    ];
    let is_given = |it: &&str| headers.iter().any(|given| given[..5] == it[..5]);
    let lines = usual
        .into_iter()
        .filter(|it| !is_given(it))
        .chain(headers.iter().copied());
    let lines: String = lines.map(|line| format!("{line}\r\n")).collect();
    let (path, length) = (&url[Position::BeforePath..], body.len());
    let mut socket = TcpStream::connect(url.authority()).unwrap();
    let head =
        format!("{method} {path} HTTP/1.1\r\n{lines}Connection: close\r\nContent-Length: {length}");
    socket
        .write_all(format!("{head}\r\n\r\n{body}").as_bytes())
        .unwrap();
    socket
}

fn exchange(address: &str, method: &str, headers: &[&str], body: &str) -> String {
    let mut reply = String::new();
    open(address, method, headers, body)
        .read_to_string(&mut reply)
        .unwrap();
    reply
}

fn read_until(socket: &TcpStream, wanted: &str) -> String {
    let mut lines = BufReader::new(socket).lines().map(Result::unwrap);
    lines.find(|line| line.contains(wanted)).unwrap()
}

fn origin(address: &str) -> String {
    Url::parse(address).unwrap().origin().ascii_serialization()
}

fn call_of(tool: &str) -> String {
    let params = json!({"name": tool, "_meta": {"progressToken": 1}});
    json!({"jsonrpc": "2.0", "id": 7, "method": "tools/call", "params": params}).to_string()
}

#[test]
fn each_connection_of_each_transport_has_a_recording_of_its_own() {
    let mock = |era| Mock::new().era(era).tool("greet");
    let with_sessions = mock(Era::Legacy).with(|it| it.sessions = Sessions::Random);
    let streaming = mock(Era::Legacy).with(|it| it.always_stream = true);
    let (modern, legacy) = (mock(Era::Modern), mock(Era::Legacy));
    let servers = [
        (modern.http(), "server/discover"),
        (with_sessions.http(), "initialize"),
        (streaming.http(), "initialize"),
        (legacy.sse(), "initialize"),
    ];
    for (server, handshake) in servers {
        let sandbox = Sandbox::new();
        let (mut tap, address) = Running::listening(&sandbox, &server.url);
        for _ in 0..2 {
            sandbox.run(["call", "greet", &address]).exited(0);
        }
        let states = || store(&sandbox).list().into_iter().map(|it| it.state);
        wait_until("the first has ended", || {
            states().nth(1) == Some(TapState::Ended)
        });
        tap.signal(Signal::SIGTERM);
        assert!(
            states().eq([TapState::Ended; 2]),
            "{}",
            stored_text(&sandbox)
        );
        for tap in store(&sandbox).list() {
            assert_eq!(answered(&tap), [handshake, "tools/list", "tools/call"]);
            assert!(frames(&tap).iter().all(|it| it.kind != Kind::Stray));
            assert!(!notes(&tap).contains(&Note::StreamClosed));
        }
    }
}

#[test]
fn a_client_that_never_said_it_left_hides_no_later_session() {
    let mock = Mock::new().era(Era::Legacy).tool("greet");
    let mock = mock.with(|it| it.sessions = Sessions::Random);
    let (sandbox, server) = (Sandbox::new(), mock.http());
    let (_tap, address) = Running::listening(&sandbox, &server.url);
    let speak = || exchange(&address, "POST", &["User-Agent: other"], &call_of("greet"));
    speak();
    sandbox.run(["call", "greet", &address]).exited(0);
    let states = || store(&sandbox).list().into_iter().map(|it| it.state);
    wait_until("the session has ended", || {
        states().eq([TapState::Ended, TapState::Live])
    });
    let name = store(&sandbox).list().remove(0).header.name;
    let listed = sandbox.run(["tools", "--format", "json", "--tap", &name]);
    assert_eq!(listed.exited(0).json()["tap"]["tools"][0]["calls"], 1);
    wait_until("the first is followed once it speaks again", || {
        speak();
        store(&sandbox).newest(&name).unwrap().state == TapState::Live
    });
}

#[test]
fn a_stray_request_starts_no_connection_and_hides_none() {
    let mock = || Mock::new().era(Era::Legacy).tool("greet");
    let (with_sessions, stateless) = (mock().with(|it| it.sessions = Sessions::Random), mock());
    for server in [with_sessions.http(), stateless.http()] {
        let sandbox = Sandbox::new();
        let (mut tap, address) = Running::listening(&sandbox, &server.url);
        let stray = || {
            let headers = [
                "User-Agent: probe",
                "Accept: text/html",
                "Content-Type: text/plain",
            ];
            let places = ["/health", "/.well-known/oauth-protected-resource"];
            let places = places.map(|path| origin(&address) + path);
            for place in places.iter().chain([&address]) {
                drop(read_until(&open(place, "GET", &headers, ""), "HTTP/1.1"));
            }
            exchange(&address, "POST", &headers, "{}");
        };
        for _ in 0..2 {
            stray();
            sandbox.run(["call", "greet", &address]).exited(0);
        }
        stray();
        tap.signal(Signal::SIGTERM);
        let taps = store(&sandbox).list();
        let calls: Vec<_> = taps.iter().map(|tap| answered(tap).pop()).collect();
        assert_eq!(calls, vec![Some("tools/call".to_owned()); 2]);
    }
}

#[test]
fn events_arrive_as_they_are_sent_and_a_client_that_hangs_up_is_noted() {
    let mock = Mock::new().era(Era::Legacy).tool("slow");
    let mock = mock.on_call("slow", [Step::Progress(1, 2), Step::Hang]);
    let (sandbox, server) = (Sandbox::new(), mock.http());
    let (_tap, address) = Running::listening(&sandbox, &server.url);
    sandbox.run(["tools", &address]).exited(0);
    read_until(
        &open(&address, "POST", &[], &call_of("slow")),
        "notifications/progress",
    );
    wait_until("it is noted", || {
        stored_text(&sandbox).contains("stream-closed")
    });
    let last = frames(&store(&sandbox).list()[0]).pop().unwrap();
    assert_eq!(last.subject.as_deref(), Some("slow"));
}

#[test]
fn a_foreign_origin_or_host_never_reaches_the_server() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new());
    let server = mock.http();
    let (_tap, address) = Running::listening(&sandbox, &server.url);
    assert!(address.starts_with("http://127.0.0.1:"));
    for header in [
        "Origin: https://page.example",
        "Origin: null",
        "Host: page.example",
        "Host: 192.0.2.1",
    ] {
        let reply = exchange(&address, "POST", &[header], &call_of("any"));
        assert!(
            reply.starts_with("HTTP/1.1 403") && reply.contains("tap refuses"),
            "{reply}"
        );
    }
    assert_eq!(mock.received().len(), 0);
    exchange(
        &address,
        "POST",
        &[&format!("Origin: {}", origin(&address))],
        &call_of("any"),
    );
    assert_eq!(mock.received()[0].header("origin"), Some(server.origin()));
}

#[test]
fn a_challenge_and_its_metadata_lead_through_the_tap_and_no_key_is_stored() {
    let mock = Mock::new()
        .tool("greet")
        .with(|it| it.token = Some("Vb73kq09Xs".into()));
    let mock = mock.on_call(
        "greet",
        [Step::Text(
            "saw Vb73kq09Xs, Mn41pz88Qa and Jd52rc16Wy".into(),
        )],
    );
    let (sandbox, server) = (Sandbox::new(), mock.http());
    let (mut tap, address) =
        Running::listening(&sandbox, &format!("{}?key=Jd52rc16Wy", server.url));
    let challenge = exchange(&address, "POST", &[], &call_of("greet"));
    let metadata = challenge.split("resource_metadata=\"").nth(1).unwrap();
    let metadata = metadata.split('"').next().unwrap();
    assert_eq!(origin(metadata), origin(&address));
    let document = exchange(metadata, "GET", &[], "");
    assert!(
        document.contains(&format!(r#""resource":"{address}""#)),
        "{document}"
    );
    assert!(
        document.contains(&format!(r#"["{}"]"#, server.origin())),
        "{document}"
    );

    let headers = [
        "-H",
        "Authorization: Bearer Vb73kq09Xs",
        "-H",
        "X-Team-Pass: Mn41pz88Qa",
    ];
    sandbox
        .run([&["call", "greet", &address], &headers[..]].concat())
        .exited(0);
    assert_eq!(
        mock.received()[0].route.as_deref(),
        Some("POST /mcp?key=Jd52rc16Wy")
    );
    tap.signal(Signal::SIGINT);
    let stored = stored_text(&sandbox);
    assert!(stored.contains("saw ••••••, •••••• and ••••••"), "{stored}");
    assert!(
        ["Vb73kq09Xs", "Mn41pz88Qa", "Jd52rc16Wy"]
            .iter()
            .all(|it| !stored.contains(it))
    );
    assert!(
        frames(&only_tap(&sandbox))
            .iter()
            .any(|it| it.status() == Some(401))
    );
}

#[test]
fn a_redirect_and_an_absolute_endpoint_stay_on_the_tap() {
    let header = |name: &str, value: &str| Step::Header(name.into(), value.into());
    let events =
        Step::Body(": hello\r\nevent: endpoint\r\ndata: $origin/messages?s=1\r\n\r\n".into());
    let mock = Mock::new()
        .on(
            "GET /old",
            [Step::Status(307), header("location", "$origin/new?a=1")],
        )
        .on(
            "GET /away",
            [
                Step::Status(302),
                header("location", "https://login.example/"),
            ],
        )
        .on(
            "GET /events",
            [header("content-type", "text/event-stream"), events],
        );
    let (sandbox, server) = (Sandbox::new(), mock.http());
    let (_tap, address) = Running::listening(&sandbox, &server.url);
    let tap = origin(&address);
    let expected = [
        ("old", format!("location: {tap}/new?a=1")),
        ("away", "location: https://login.example/".to_owned()),
        (
            "events",
            format!(": hello\r\nevent: endpoint\r\ndata: {tap}/messages?s=1\r\n\r\n"),
        ),
    ];
    for (path, text) in expected {
        let reply = exchange(&format!("{tap}/{path}"), "GET", &[], "");
        assert!(reply.contains(&text), "{reply}");
    }
}

#[test]
fn a_long_request_crosses_whole() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new());
    let server = mock.http();
    let (_tap, address) = Running::listening(&sandbox, &server.url);
    let body = call_of("any") + &" ".repeat(3 << 20);
    exchange(&address, "POST", &[], &body);
    assert!(mock.received()[0].text == body);
    wait_until("it is recorded", || {
        stored_text(&sandbox).contains(r#""subject":"any""#)
    });
}

#[test]
fn a_server_that_gives_no_reply_is_a_502_and_a_note() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new().on("POST /mcp", [Step::Drop]));
    let server = mock.http();
    let (mut tap, address) = Running::listening(&sandbox, &server.url);
    let reply = exchange(&address, "POST", &[], &call_of("any"));
    assert!(reply.starts_with("HTTP/1.1 502"), "{reply}");
    tap.signal(Signal::SIGTERM);
    assert!(matches!(
        notes(&only_tap(&sandbox))[..],
        [Note::Unreachable { .. }]
    ));
}

#[test]
fn a_server_that_dies_during_a_call_fails_the_check_on_either_transport() {
    let mock = || Mock::new().era(Era::Legacy).tool("crash");
    let mock = || mock().on_call("crash", [Step::Wait(300), Step::Exit(3)]);
    let (streamable, sse) = (mock(), mock());
    for server in [streamable.http(), sse.sse()] {
        let sandbox = Sandbox::new();
        let (mut tap, address) = Running::listening(&sandbox, &server.url);
        sandbox.run(["call", "crash", &address]);
        tap.signal(Signal::SIGTERM);
        let check = "check --select P-1 --allow-unjudged --format json --tap";
        let name = only_tap(&sandbox).header.name;
        let report = sandbox.run(check.split(' ').chain([&*name])).exited(1);
        assert_eq!(report.json()["tap"]["tools"][0]["lost"], 1);
    }
}

#[test]
fn a_call_whose_stream_breaks_is_lost_only_if_it_is_not_resumed() {
    let header = |name: &str, value: &str| Step::Header(name.into(), value.into());
    let events = || header("Content-Type", "text/event-stream");
    let listing = json!({"jsonrpc": "2.0", "id": 6, "method": "tools/list"});
    let reply = json!({"jsonrpc": "2.0", "id": 7, "result": {"content": []}});
    let resumed = vec![events(), Step::Raw(format!("data: {reply}\n\n"))];
    for (resuming, lost) in [(Some(resumed), 0), (Some(vec![Step::Drop]), 1), (None, 1)] {
        let primed = Step::Raw("id: a\ndata:\n\n".into());
        let mock = Mock::new().era(Era::Legacy).tool("slow");
        let mock = mock.on_call("slow", [events(), header("Content-Length", "999"), primed]);
        let mock = mock.on("GET /mcp", resuming.clone().unwrap_or_default());
        let (sandbox, server) = (Sandbox::new(), mock.http());
        let (mut tap, address) = Running::listening(&sandbox, &server.url);
        exchange(&address, "POST", &[], &listing.to_string());
        exchange(&address, "POST", &[], &call_of("slow"));
        if resuming.is_some() {
            exchange(&address, "GET", &["Last-Event-ID: a"], "");
        }
        tap.signal(Signal::SIGTERM);
        let name = only_tap(&sandbox).header.name;
        let report = sandbox.run(["tools", "--format", "json", "--tap", &name]);
        let usage = &report.json()["tap"]["tools"][0];
        let counts = ["calls", "lost", "errors"].map(|name| &usage[name]);
        assert_eq!(counts, [1, lost, lost], "{}", stored_text(&sandbox));
    }
}

#[test]
fn a_taken_port_and_a_loop_are_refused() {
    let (sandbox, taken) = (Sandbox::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    let words = [
        "tap",
        "--listen",
        &port,
        &format!("http://localhost:{port}/mcp"),
    ];
    assert!(
        sandbox
            .run(words)
            .exited(2)
            .stderr
            .contains("Another program")
    );
    drop(taken);
    assert!(
        sandbox
            .run(words)
            .exited(2)
            .stderr
            .contains("both the tap and the server")
    );
}
