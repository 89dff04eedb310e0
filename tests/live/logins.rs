//! The rules about logins, scopes and sessions.

use base64::Engine;
use mcp_inspect::judge::rules::RuleState;
use mcp_inspect::judge::rules::evidence::{Ask, Authentication};
use mcp_inspect::protocol::wire::{Direction, Frame, Kind};
use serde_json::{Value, json};

use crate::scene::*;
use crate::support::rules::Case;

fn metadata(scopes: Value) -> Value {
    json!({"resource": LOCAL, "authorization_servers": ["https://login.example"], "scopes_supported": scopes})
}

fn protected() -> Case {
    let challenge = || status(401, &[("www-authenticate", "Bearer")]);
    (plain()
        .http(LOCAL)
        .asks(|asks| asks.authentication = Authentication::Credentials))
    .asked(Ask::AnonymousHandshake, challenge())
    .asked(Ask::MadeUpToken, challenge())
    .asked(
        Ask::ResourceMetadata,
        result(metadata(json!(["books:read"]))),
    )
    .asked(
        Ask::AuthorizationServer,
        result(json!({"token_endpoint": "https://login.example/t"})),
    )
}

#[test]
fn a_protected_server_can_be_logged_in_to_and_checks_tokens() {
    protected().passes("S-5");
    protected()
        .asked(Ask::AnonymousHandshake, status(403, &[]))
        .fails("S-5")
        .saying("instead of HTTP 401");
    protected()
        .asked(Ask::AnonymousHandshake, status(401, &[]))
        .fails("S-5")
        .saying("WWW-Authenticate");
    protected()
        .asked(Ask::MadeUpToken, result(json!({})))
        .fails("S-5")
        .saying("made-up token");
    protected()
        .asked(Ask::AuthorizationServer, status(404, &[]))
        .fails("S-5")
        .count(1);
    let offering = |methods| {
        let metadata = json!({
            "authorization_endpoint": "https://login.example/a",
            "token_endpoint": "https://login.example/t",
            "code_challenge_methods_supported": methods,
        });
        protected().asked(Ask::AuthorizationServer, result(metadata))
    };
    offering(json!(["plain", "S256"])).passes("S-5");
    offering(json!(["plain"])).fails("S-5").saying("S256");
    offering(json!(null)).fails("S-5").saying("S256");
    let bare = || protected().asked(Ask::ResourceMetadata, status(404, &[]));
    bare().fails("S-5").count(1).saying("metadata");
    bare()
        .server(|server| server.revision = "2025-03-26".into())
        .passes("S-5");
}

#[test]
fn a_refusal_for_want_of_another_header_is_no_fault_of_the_login() {
    let tenant = protected().asks(|asks| asks.authentication = Authentication::Headers);
    tenant
        .asked(Ask::AnonymousHandshake, status(400, &[]))
        .is("S-5", RuleState::CouldNotJudge);
    plain().is("S-5", RuleState::Absent);
}

#[test]
fn a_local_server_takes_a_token() {
    protected().passes("S-16");
    let open = |address| {
        plain()
            .http(address)
            .asked(Ask::AnonymousList, result(json!({})))
    };
    open(LOCAL).fails("S-16");
    open("https://shop.example/mcp").is("S-16", RuleState::CouldNotJudge);
}

#[test]
fn the_version_can_be_read_before_a_login() {
    protected()
        .asked(Ask::Health, status(404, &[]))
        .fails("S-7")
        .saying("/health");
    let verdict = protected()
        .asked(Ask::Health, result(json!({"version": "1.0.0"})))
        .verdict("S-7");
    assert_eq!(
        verdict.parts[0].clause_states().last(),
        Some(RuleState::Present)
    );
}

#[test]
fn a_list_that_depends_on_the_caller_is_private() {
    let lists = |scope: &str, theirs: Value| {
        (plain()
            .modern()
            .http(LOCAL)
            .asks(|asks| asks.authentication = Authentication::Credentials))
        .asked(
            Ask::ListElsewhere,
            result(json!({"tools": [{"name": "a"}], "cacheScope": scope})),
        )
        .asked(
            Ask::AnonymousList,
            result(json!({"tools": theirs, "cacheScope": scope})),
        )
    };
    lists("public", json!([]))
        .fails("S-6")
        .at(&["/result/cacheScope"]);
    lists("private", json!([])).passes("S-6");
    lists("public", json!([{"name": "a"}])).passes("S-6");
}

#[test]
fn session_ids_are_long_random_and_no_login() {
    let sessions = |ids: [&str; 2]| {
        (protected().asks(|asks| asks.session_ids = ids.map(str::to_owned).into()))
            .asked(Ask::Handshake("2025-11-25".into()), result(json!({})))
            .asked(Ask::SessionAlone, status(401, &[]))
    };
    let random = ["3f9c1e7a5b2d4c60a8e1", "b7042d9e6f13a85c0d4b"];
    sessions(random).passes("S-18");
    sessions(["a81f", "9c02"])
        .fails("S-18")
        .saying("4 characters");
    sessions(["session-000000000099", "session-000000000100"])
        .fails("S-18")
        .saying("nearly the same");
    sessions(random)
        .asked(Ask::SessionAlone, result(json!({})))
        .fails("S-18")
        .saying("no credentials");
    sessions(["••••••", "••••••"]).is("S-18", RuleState::CouldNotJudge);
}

#[test]
fn no_scope_grants_everything() {
    let publishing =
        |scope| protected().asked(Ask::ResourceMetadata, result(metadata(json!([scope]))));
    for scope in ["*", "all", "full-access", "mcp:*"] {
        publishing(scope).fails("S-20");
    }
    for scope in ["books:*", "calls", "install"] {
        publishing(scope).passes("S-20");
    }
    publishing("••••••").is("S-20", RuleState::CouldNotJudge);
    let demand = status(
        401,
        &[("www-authenticate", r#"Bearer realm="a", scope="read all""#)],
    );
    protected()
        .asked(Ask::AnonymousHandshake, demand)
        .fails("S-20")
        .saying("“all”");
}

#[test]
fn addresses_are_https_or_on_loopback() {
    let login = |address| scene().document(json!({"authorization_endpoint": address}));
    login("http://login.example/a?code=secret")
        .fails("S-19")
        .saying("http://login.example,");
    login("https://login.example/a").passes("S-19");
    login("http://localhost:9000/a").passes("S-19");
    let elicit =
        |url| scene().server_asks("elicitation/create", json!({"mode": "url", "url": url}));
    elicit("javascript:alert(1)").fails("S-19");
    elicit("https://pay.example").passes("S-19");
}

#[test]
fn a_demanded_scope_is_published() {
    let challenged = || {
        Scene::of(plain().http(LOCAL))
            .status(403, &[("www-authenticate", r#"Bearer scope="read write""#)])
    };
    challenged().is("H-9", RuleState::CouldNotJudge);
    challenged()
        .document(metadata(json!(["read"])))
        .fails("H-9")
        .count(1)
        .saying("“write”");
    challenged()
        .document(metadata(json!(["read", "write"])))
        .passes("H-9");
}

#[test]
fn a_token_lives_an_hour_at_most() {
    let http = || Scene::of(plain().http(LOCAL));
    http()
        .document(json!({"access_token": "a", "expires_in": 3601}))
        .fails("H-10")
        .saying("61 minutes");
    http()
        .document(json!({"access_token": "a", "expires_in": 3600}))
        .passes("H-10");
    let as_text = |life: &str| http().document(json!({"access_token": "a", "expires_in": life}));
    as_text("3601").fails("H-10");
    as_text("3599").passes("H-10");
    let sending = |token: &str| {
        let http_head = Some(head(200, &[("authorization", &format!("Bearer {token}"))]));
        http().frame(Frame {
            http: http_head,
            ..Frame::new(Direction::Sent, Kind::Http, Vec::new())
        })
    };
    let claims =
        base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(r#"{"iat":0,"exp":86400}"#);
    sending(&format!("e30.{claims}.x")).fails("H-10");
    sending("opaque").is("H-10", RuleState::CouldNotJudge);
}
