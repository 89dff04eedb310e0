use std::sync::Arc;

use mcp_inspect::base::text::MASK;
use mcp_inspect::protocol::catalog::{Tool, Transport};
use mcp_inspect::protocol::wire::secrets::{SecretKind, find, is_secret_name};
use mcp_inspect::protocol::wire::{
    Direction, Frame, Http, Masker, WireLog, mask_address, mask_words,
};
use mcp_inspect::sources::session::{Options, Request};
use mcp_inspect::system::target::{Command, Target};
use serde_json::json;

use crate::harness::*;
use crate::support::mock::{Mock, Step};

#[test]
fn names_are_told_apart() {
    let secret = [
        "password",
        "GITHUB_TOKEN",
        "apiKey",
        "X-API-Key",
        "Set-Cookie",
        "client_secret",
        "DB_PASS",
    ];
    let plain = [
        "progressToken",
        "nextPageToken",
        "max_tokens",
        "token_type",
        "key",
        "PWD",
        "author",
    ];
    assert_eq!(secret.map(is_secret_name), [true; 7]);
    assert_eq!(plain.map(is_secret_name), [false; 7]);
}

#[test]
fn secrets_are_found_by_their_shape() {
    let key = format!("ghp_{}", "a1".repeat(18));
    let pem = format!(
        "-----BEGIN PRIVATE KEY-----\n{}\n-----END PRIVATE KEY-----",
        "A".repeat(40)
    );
    let cases = [
        ("using {} now", key.as_str(), SecretKind::ApiKey),
        ("{}", &pem, SecretKind::PrivateKey),
        (
            "é {}",
            "eyJhbGciOiJub25lIn0.eyJzdWIiOiJ4eHgifQ.c2ln",
            SecretKind::Jwt,
        ),
        ("Bearer {}", "a1b2c3d4e5f6g7", SecretKind::Authorization),
        (
            "postgres://app:{}@db/main",
            "pa55",
            SecretKind::AddressPassword,
        ),
        ("DB_PASSWORD={} next", "pa55", SecretKind::Assignment),
        (r#"{"apiKey": "{}"}"#, "two words", SecretKind::Assignment),
    ];
    for (around, secret, kind) in cases {
        let text = around.replace("{}", secret);
        let found: Vec<_> = find(&text)
            .into_iter()
            .map(|it| (&text[it.range], it.kind))
            .collect();
        assert_eq!(found, [(secret, kind)], "{text}");
    }
    let harmless = [
        "Bearer authentication is required",
        "password: required",
        "TOKEN=${TOKEN}",
        "max_token: 4096, key: name",
        "Unexpected token: }",
        "Invalid token: the signature is wrong",
        "commit 3f786850e387550fdab836ed7e6dc881de23001b",
    ];
    for text in harmless {
        assert_eq!(find(text), [], "{text}");
    }
}

#[test]
fn fields_are_masked_by_name_and_by_schema_through_references() {
    let schema = json!({
        "properties": {
            "people": {"items": {"$ref": "#/$defs/Person"}},
            "pin": {"anyOf": [{"writeOnly": true}, {"type": "null"}]},
        },
        "$defs": {"Person": {"properties": {"email": {"pii": true}}, "allOf": [{"$ref": "#/$defs/Person"}]}},
    });
    let mut arguments =
        json!({"people": [{"email": "a@b.fr", "age": 3}], "pin": 1234, "a/token": "x"});
    let masked = Masker::default().value(&mut arguments, Some(&schema));
    assert_eq!(masked, ["/people/0/email", "/pin", "/a~1token"]);
    assert_eq!(
        arguments,
        json!({"people": [{"email": MASK, "age": 3}], "pin": MASK, "a/token": MASK})
    );
}

#[test]
fn definitions_and_protocol_fields_are_never_masked() {
    let log = WireLog::new();
    let schema = json!({"properties": {"password": {"description": "e.g. password=hunter2"}}});
    let messages = [
        json!({"id": 1, "method": "tools/list", "params": {"_meta": {"progressToken": "abcdefgh"}}}),
        json!({"id": 1, "result": {"tools": [{"name": "login", "inputSchema": schema}]}}),
        json!({"id": 2, "method": "elicitation/create", "params": {"requestedSchema": schema}}),
        json!({"method": "notifications/progress", "params": {"progressToken": "abcdefgh"}}),
    ];
    for (at, mut message) in messages.into_iter().enumerate() {
        message["jsonrpc"] = "2.0".into();
        let direction = if at == 0 {
            Direction::Sent
        } else {
            Direction::Received
        };
        let frame = log.push(Frame::message(direction, format!("{message:#}").into()));
        assert!(
            Arc::ptr_eq(&log.masker().frame(&frame), &frame),
            "{message}"
        );
    }
}

#[test]
fn headers_and_addresses_keep_all_but_the_credential() {
    let headers = [
        ("authorization", "Bearer abc"),
        ("cookie", "id=1; b=2"),
        ("accept", "*/*"),
    ];
    let http = Http {
        headers: headers.map(|(n, v)| (n.into(), v.into())).into(),
        ..Http::default()
    };
    let frame = Arc::new(Frame {
        http: Some(http.into()),
        ..Frame::message(Direction::Sent, "".into())
    });
    let masked = Masker::default().frame(&frame);
    let values: Vec<_> = masked
        .http
        .as_ref()
        .unwrap()
        .headers
        .iter()
        .map(|it| it.1.as_str())
        .collect();
    assert_eq!(
        (values, masked.masked),
        (vec![&format!("Bearer {MASK}"), MASK, "*/*"], true)
    );
    assert_eq!(
        mask_address("https://me:pa55@host/mcp?api_key=abc&page=2"),
        format!("https://{MASK}:{MASK}@host/mcp?api_key={MASK}&page=2"),
    );
}

#[test]
fn a_private_value_is_masked_where_the_text_repeats_it() {
    let tool = Tool::new(json!({"outputSchema": {"properties": {"email": {"pii": true}}}}));
    let mut result = json!({
        "content": [{"type": "text", "text": "Found zoe@example.org"}],
        "structuredContent": {"email": "zoe@example.org"},
    });
    result = Masker::default()
        .result(&result.into(), tool.output_schema())
        .to_value();
    assert_eq!(result["content"][0]["text"], format!("Found {MASK}"));
}

#[tokio::test]
async fn a_private_argument_is_masked_in_the_call_and_in_its_echo() {
    let schema = json!({"type": "object", "properties": {"phone": {"pii": true}}});
    let mock = Mock::new().tools([json!({"name": "ring", "inputSchema": schema})]);
    let rig = Rig::new(&mock, Transport::Stdio);
    let arguments = json!({"phone": "+33 1 99 00 12 34", "city": "Lyon"});
    rig.ready()
        .await
        .request(Request::call("ring", arguments))
        .await;
    let masked: Vec<_> = rig
        .frames()
        .iter()
        .map(|it| rig.connector.log().masker().frame(it))
        .collect();
    let about_the_call: Vec<_> = masked
        .iter()
        .filter(|frame| frame.text().contains("Lyon"))
        .collect();
    assert_eq!(about_the_call.len(), 2);
    assert!(
        about_the_call
            .iter()
            .all(|frame| frame.masked && !frame.text().contains("+33"))
    );
}

#[test]
fn the_secrets_of_a_command_line_and_of_its_variables_are_known() {
    let mut command = Command::new([
        "server",
        "--api-key",
        "first-one",
        "--token=second-one",
        "--no-auth",
        "plain-one",
    ]);
    command.env.push(("OPENAI_KEY".into(), "third-one".into()));
    let rig = Rig::to(Target::Stdio(command), Options::default());
    let masked = rig
        .connector
        .log()
        .masker()
        .text("first-one second-one third-one plain-one");
    assert_eq!(masked, format!("{MASK} {MASK} {MASK} plain-one"));
}

#[test]
fn a_command_line_keeps_all_but_its_credentials() {
    let cases = [
        ("run -e DB_PASS=hunter2 db", "run -e DB_PASS=# db"),
        ("run --env=OPENAI_KEY=a1 db", "run --env=OPENAI_KEY=# db"),
        (
            "x --header 'Authorization: Token a1'",
            "x --header 'Authorization: Token #'",
        ),
        ("x -H 'Cookie: id=1; b=2'", "x -H 'Cookie: #'"),
        ("x --header X-Api-Key:a1", "x --header X-Api-Key:#"),
        ("x --token a1 --port 80", "x --token # --port 80"),
        (
            "x http://host/mcp?key=a1&page=2",
            "x http://host/mcp?key=#&page=2",
        ),
    ];
    let split = |line: &str| shell_words::split(line).unwrap();
    for (line, masked) in cases {
        assert_eq!(mask_words(&split(line)), split(&masked.replace('#', MASK)));
    }
    for harmless in [
        "x --header 'Authorization: Bearer ${TOKEN}'",
        "run -e GITHUB_TOKEN vault-token:latest",
        "x --no-auth server.js --max-tokens 40 -e LEVEL=debug",
    ] {
        assert_eq!(mask_words(&split(harmless)), split(harmless));
    }
}

#[test]
fn fields_are_private_through_patterns_anchors_and_the_names_above_them() {
    let schema = json!({
        "type": "object",
        "properties": {"card": {"$ref": "#card"}},
        "patternProperties": {"^pin_": {"writeOnly": true}},
        "$defs": {"card": {"$anchor": "card", "pii": true}},
    });
    let mut arguments = json!({
        "card": "4000",
        "pin_1": 12,
        "pinned": "no",
        "password": ["a", "b"],
        "credentials": {"user": "zoe", "admin": true},
    });
    assert_eq!(
        Masker::default().value(&mut arguments, Some(&schema)),
        [
            "/card",
            "/pin_1",
            "/password/0",
            "/password/1",
            "/credentials/user"
        ]
    );
}

#[test]
fn a_private_value_is_masked_however_its_echo_is_spelled() {
    let schema = json!({"properties": {"who": {"pii": true}}});
    let tool = Arc::new(Tool::new(json!({"name": "t", "inputSchema": schema})));
    let who = json!({"number": 19_900_123, "name": "Zoé \"Z\"", "note": "first line\nsecond line"});
    let masker = Masker::default();
    masker.remember_call(&tool, &json!({"who": who}));
    let echoes = [
        "19900123",
        r#"Zoé \"Z\""#,
        r#"Zo\u00e9 \"Z\""#,
        r"first line\nsecond line",
        "second line",
    ];
    for echo in echoes {
        assert_eq!(masker.text(echo), MASK, "{echo}");
    }
    let mut result = json!({"structuredContent": {"same": 19_900_123, "other": 19_900_124}});
    result = masker.result(&result.into(), None).to_value();
    assert_eq!(
        result["structuredContent"],
        json!({"same": MASK, "other": 19_900_124})
    );
}

#[test]
fn logged_headers_and_escaped_values_are_masked_whole() {
    let cases = [
        "Cookie: #|id=1; theme=dark",
        "Authorization: Token #|a1b2c3d4e5f6g7",
        r##"{"password": "#", "b": 1}|a\"b\\c"##,
        r##"{\"password\":\"#\",\"b\":1}|a\\\"b\\\\c"##,
        r"password=#\nnext|a\bc",
    ];
    for (around, secret) in cases.map(|case| case.split_once('|').unwrap()) {
        assert_eq!(
            Masker::default().text(&around.replace('#', secret)),
            around.replace('#', MASK)
        );
    }
    assert_eq!(find("Set a cookie: it remembers the user"), []);
}

#[tokio::test]
async fn a_private_key_logged_line_by_line_is_masked() {
    let lines = [
        "-----BEGIN RSA PRIVATE KEY-----",
        "TWFkZVVwRm9yQVRlc3Q+QW5kTm90QUtleQ",
        "QXRBbGw=",
        "-----END RSA PRIVATE KEY-----",
        "starting",
    ];
    let steps = lines.map(|line| Step::Stderr(line.into()));
    let mock = Mock::new().with(|script| {
        script.on_start.extend(steps);
        script.on_start.push(Step::Exit(1));
    });
    let error = Rig::new(&mock, Transport::Stdio).refused().await;
    assert_eq!(error.output, [lines[0], MASK, MASK, lines[3], lines[4]]);
}

#[test]
fn a_password_is_masked_whole_whatever_it_holds() {
    let masked = |word: &str| mask_words(&[word.to_owned()]).concat().replace(MASK, "#");
    for password in ["12/Kr9xQ", "7b/Kr9xQ", "ab\"Kr9xQ", "a<Kr9xQ>"] {
        let address = format!("postgres://app:{password}@db/app");
        assert_eq!(masked(&address), "postgres://app:#@db/app");
    }
    assert_eq!(
        masked("Server=db;Password=ab Kr9xQ;"),
        "Server=db;Password=#;"
    );
    assert_eq!(masked("https://host/mcp?k3y"), "https://host/mcp?#");
    for harmless in [
        "http://localhost:4873/@scope/package",
        "http://localhost:8080/users/me@example.org",
        "https://host/r.git#main",
        "npm:package@1.2",
    ] {
        assert_eq!(masked(harmless), harmless);
    }
}
