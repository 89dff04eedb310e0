//! The other tests trust the mock to be correct until told otherwise.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::peer::{Peer, request};
use crate::support::mock::{Era, List, Mock, Served, Sessions, Step};

fn open(served: &Served, route: &str, headers: &[&str], body: &str) -> TcpStream {
    let mut socket = TcpStream::connect(served.origin().trim_start_matches("http://")).unwrap();
    let headers: String = headers
        .iter()
        .map(|header| format!("{header}\r\n"))
        .collect();
    let length = body.len();
    write!(
        socket,
        "{route} HTTP/1.1\r\n{headers}Content-Length: {length}\r\n\r\n{body}"
    )
    .unwrap();
    socket
}

fn fetch(served: &Served, route: &str, headers: &[&str], body: &Value) -> String {
    let mut response = String::new();
    let mut socket = open(served, route, headers, &body.to_string());
    socket.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn it_pages_echoes_and_refuses_in_both_eras() {
    let mock = Mock::new()
        .generated_tools(3)
        .with(|script| script.page_size = Some(2));
    for modern in [false, true] {
        let mut peer = Peer::start(&mock.command(), modern);
        let first = peer.result("tools/list", json!({}));
        assert_eq!(first.get("ttlMs").is_some(), modern);
        let last = peer.result("tools/list", json!({"cursor": first["nextCursor"]}));
        assert_eq!(last["tools"][0]["name"], "tool_00002");
        assert_eq!(last.get("nextCursor"), None);

        let arguments = serde_json::from_str(r#"{"n":1.10}"#).unwrap();
        assert_eq!(
            peer.call("tool_00000", arguments)["content"][0]["text"],
            r#"GOT {"n":1.10}"#
        );
        assert_eq!(
            peer.error_code("tools/list", json!({"cursor": "?"})),
            -32602
        );
        assert_eq!(peer.error_code("tools/call", json!({"name": "?"})), -32602);
        assert_eq!(peer.error_code("no/such", json!({})), -32601);
    }
    assert_eq!(mock.requests("no/such").len(), 2);
}

#[test]
fn it_asks_the_client_as_each_era_does() {
    let ask = Step::Ask("roots/list".into(), json!({}));
    let mock = Mock::new().tool("ask").on_call("ask", [ask]);
    let answer = json!({"roots": []});

    let mut legacy = Peer::start(&mock.command(), false);
    let call = legacy.send("tools/call", json!({"name": "ask"}));
    let question = legacy.read();
    legacy.write(&json!({"jsonrpc": "2.0", "id": question["id"], "result": answer}));
    let expected = json!(r#"ANSWERS [{"roots":[]}]"#);
    assert_eq!(
        legacy.reply_to(call)["result"]["content"][0]["text"],
        expected
    );

    let mut modern = Peer::start(&mock.command(), true);
    assert_eq!(
        modern.call("ask", json!({}))["resultType"],
        "input_required"
    );
    let again = json!({"name": "ask", "inputResponses": {"ask-1": answer}});
    assert_eq!(
        modern.result("tools/call", again)["content"][0]["text"],
        expected
    );
}

#[test]
fn a_change_reaches_only_those_who_listen() {
    let mock = Mock::new()
        .tool("go")
        .on_call("go", [Step::Changed(List::Tools)]);
    let mut peer = Peer::start(&mock.command(), true);
    peer.call("go", json!({}));
    assert!(peer.others.is_empty());

    peer.send(
        "subscriptions/listen",
        json!({"notifications": {"toolsListChanged": true}}),
    );
    peer.call("go", json!({}));
    let methods: Vec<_> = peer.others.iter().map(|other| &other["method"]).collect();
    assert_eq!(
        methods,
        [
            "notifications/subscriptions/acknowledged",
            "notifications/tools/list_changed"
        ]
    );
}

#[test]
fn modern_http_checks_its_headers() {
    let mock = Mock::new()
        .era(Era::Modern)
        .on("GET /health", [Step::Body("at $origin".into())]);
    let served = mock.http();
    let discover = request(1, "server/discover", json!({}), true);
    let (version, method) = (
        "MCP-Protocol-Version: 2026-07-28",
        "Mcp-Method: server/discover",
    );
    let post = |headers: &[&str]| fetch(&served, "POST /mcp", headers, &discover);

    assert!(post(&[version, method]).contains("supportedVersions"));
    assert!(post(&[version]).starts_with("HTTP/1.1 400"));
    assert!(post(&[version]).contains("-32020"));
    assert!(post(&[version, method, "Origin: http://other.test"]).starts_with("HTTP/1.1 403"));
    assert!(fetch(&served, "GET /mcp", &[], &Value::Null).starts_with("HTTP/1.1 405"));
    assert!(fetch(&served, "GET /health", &[], &Value::Null).ends_with(served.origin()));
}

#[test]
fn a_legacy_session_can_expire() {
    let mock = Mock::new()
        .with(|script| script.sessions = Sessions::Sequential)
        .on("ping", [Step::ExpireSessions]);
    let served = mock.http();
    let post = |method| {
        let body = request(1, method, json!({}), false);
        fetch(&served, "POST /mcp", &["Mcp-Session-Id: 1"], &body)
    };
    assert!(post("initialize").contains("Mcp-Session-Id: 1\r\n"));
    assert!(post("ping").starts_with("HTTP/1.1 200"));
    assert!(post("ping").starts_with("HTTP/1.1 404"));
}

#[test]
fn the_old_transport_answers_on_its_stream() {
    let mock = Mock::new();
    let served = mock.sse();
    let lines = BufReader::new(open(&served, "GET /sse", &[], "")).lines();
    let mut data = lines.filter_map(|line| Some(line.unwrap().strip_prefix("data: ")?.to_owned()));
    let route = format!("POST {}", data.next().unwrap());
    for id in [1, 2] {
        let accepted = fetch(&served, &route, &[], &request(id, "ping", json!({}), false));
        assert!(accepted.starts_with("HTTP/1.1 202"));
        let reply = json!({"jsonrpc": "2.0", "id": id, "result": {}});
        assert_eq!(data.next().unwrap(), reply.to_string());
    }
}
