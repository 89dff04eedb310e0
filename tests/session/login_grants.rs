//! Logins that are shared, scoped, refused or revoked, and the client credentials grant.

use std::fs;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use mcp_inspect::protocol::answer::{Failure, Step as Stage};
use mcp_inspect::sources::session::{ConnectError, LoginState, Options};
use mcp_inspect::system::network::web_client;
use mcp_inspect::system::target::{Endpoint, Network, OAuthClient};
use ring::signature::{self, EcdsaKeyPair, KeyPair, UnparsedPublicKey};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::*;
use crate::login::*;
use crate::support::binary::{Ran, Sandbox};
use crate::support::mock::{Mock, Received, Served, Step};

const METADATA: &str = "GET /.well-known/oauth-authorization-server";

pub fn tokens(refresh: &str, lifetime: u64) -> [Step; 2] {
    document(json!({
        "access_token": TOKEN,
        "token_type": "Bearer",
        "expires_in": lifetime,
        "refresh_token": refresh,
    }))
}

pub fn refusing(status: u16, error: &str) -> Vec<Step> {
    [
        &[Step::Status(status)][..],
        &document(json!({"error": error})),
    ]
    .concat()
}

/// The usual metadata, with members added, or removed where they are null.
pub fn with_metadata(changes: Value) -> Mock {
    let mut metadata = json!({
        "issuer": "$origin",
        "authorization_endpoint": "$origin/authorize",
        "token_endpoint": "$origin/token",
        "registration_endpoint": "$origin/register",
        "code_challenge_methods_supported": ["S256"],
    });
    let members = metadata.as_object_mut().unwrap();
    members.extend(changes.as_object().unwrap().clone());
    members.retain(|_, value| !value.is_null());
    Mock::new().on(METADATA, document(metadata))
}

pub fn rig_as(served: &Served, folder: &Path, logs_in: bool, oauth: OAuthClient) -> Rig {
    let endpoint = Endpoint {
        oauth,
        ..Endpoint::new(served.url.parse().unwrap())
    };
    let options = Options {
        logs_in,
        logins: Some(folder.into()),
        ..Options::default()
    };
    Rig::to(endpoint.into(), options)
}

pub fn posted_to(mock: &Mock, path: &str) -> Vec<Received> {
    let mut received = mock.received();
    received.retain(|it| it.route == Some(format!("POST {path}")));
    received
}

pub fn field(request: &Received, name: &str) -> Option<String> {
    let mut fields = url::form_urlencoded::parse(request.text.as_bytes());
    fields
        .find(|(key, _)| key == name)
        .map(|(_, value)| value.into())
}

pub fn refresh_tokens_sent(mock: &Mock) -> Vec<String> {
    let requests = posted_to(mock, "/token");
    requests
        .iter()
        .filter_map(|it| field(it, "refresh_token"))
        .collect()
}

/// Makes the stored access token look long expired.
pub fn expire(folder: &Path) {
    let file = only_file(folder);
    let mut stored: Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    stored["logins"][0]["credentials"]["token_received_at"] = 1.into();
    fs::write(file, stored.to_string()).unwrap();
}

async fn answered_with(rig: &mut Rig, outcome: &str) -> ConnectError {
    let connector = rig.connector.clone();
    let (refused, ()) = tokio::join!(connector.connect(), async {
        let prompt = prompt(rig).await;
        prompt.paste(&way_back(&prompt.url, outcome)).unwrap();
    });
    refused.unwrap_err()
}

#[tokio::test]
async fn an_inspector_takes_up_the_token_that_another_has_refreshed() {
    let mock = protected(Mock::new().on_nth("POST /token", 1, tokens("first-refresh", 4)));
    let (served, folder) = (mock.http(), TempDir::new().unwrap());
    let mut screen = rig(&served, folder.path(), true);
    let session = log_in(&mut screen).await;
    let LoginState::LoggedIn { expires, .. } = screen.connector.login_state() else {
        panic!("not logged in");
    };
    until("the token expires", || Some(chrono::Utc::now()) > expires).await;
    let others = [(); 4].map(|()| rig(&served, folder.path(), false));
    futures::future::join_all(others.iter().map(Rig::ready)).await;
    assert_eq!(text(&call(&session, "echo").await), "GOT {}");
    assert_eq!(refresh_tokens_sent(&mock), ["first-refresh"]);
}

#[tokio::test]
async fn a_refresh_token_that_is_refused_is_sent_once_and_dropped() {
    let mock = protected(Mock::new().on_nth("POST /token", 2, refusing(400, "invalid_grant")));
    let (served, folder) = (mock.http(), TempDir::new().unwrap());
    log_in(&mut rig(&served, folder.path(), true)).await;
    expire(folder.path());
    for _ in 0..2 {
        let refused = rig(&served, folder.path(), false).refused().await;
        assert_eq!(refused.failure, Failure::LoginNeeded);
    }
    assert_eq!(refresh_tokens_sent(&mock).len(), 1);
}

#[tokio::test]
async fn a_token_endpoint_that_is_down_is_named_and_the_login_is_kept() {
    let mock = protected(Mock::new().on_nth("POST /token", 2, refusing(503, "busy")));
    let (served, folder) = (mock.http(), TempDir::new().unwrap());
    log_in(&mut rig(&served, folder.path(), true)).await;
    expire(folder.path());
    let error = rig(&served, folder.path(), false).refused().await;
    assert_eq!(
        (error.step(), error.failure.needs_login()),
        (Stage::Login, false)
    );
    assert!(said(&error.message()).contains("/token: the server answered HTTP 503"));
    rig(&served, folder.path(), false).ready().await;
}

#[tokio::test]
async fn each_choice_of_scopes_has_its_own_login() {
    let (mock, folder) = (protected(Mock::new()), TempDir::new().unwrap());
    let served = mock.http();
    let asking = |scope: &str, logs_in| {
        let oauth = OAuthClient {
            scopes: vec![scope.to_owned()],
            ..OAuthClient::default()
        };
        rig_as(&served, folder.path(), logs_in, oauth)
    };
    log_in(&mut asking("read", true)).await;
    assert_eq!(
        asking("admin", false).refused().await.failure,
        Failure::LoginNeeded
    );
    log_in(&mut asking("admin", true)).await;
    for scope in ["read", "admin"] {
        let rig = asking(scope, false);
        rig.ready().await;
        let state = rig.connector.login_state();
        assert!(matches!(&state, LoginState::LoggedIn { scopes, .. } if scopes == &[scope]));
    }
    rig(&served, folder.path(), false).ready().await;
}

#[tokio::test]
async fn the_given_redirect_address_and_resource_are_used_throughout() {
    let (mock, folder) = (protected(Mock::new()), TempDir::new().unwrap());
    let served = mock.http();
    let oauth = OAuthClient {
        redirect_uri: "http://localhost/oauth/done".parse().ok(),
        resource: Some("urn:notes".into()),
        ..OAuthClient::default()
    };
    let mut rig = rig_as(&served, folder.path(), true, oauth.clone());
    let connector = rig.connector.clone();
    let (session, redirect) = tokio::join!(connector.connect(), async {
        let url = prompt(&mut rig).await.url;
        assert_eq!(parameter(&url, "resource"), "urn:notes");
        let browser = web_client(&Network::default()).unwrap().no_proxy().build();
        let page = browser
            .unwrap()
            .get(way_back(&url, "code=abc"))
            .send()
            .await;
        assert_eq!(page.unwrap().status(), 200);
        parameter(&url, "redirect_uri")
    });
    session.unwrap();
    assert!(redirect.starts_with("http://localhost:") && redirect.ends_with("/oauth/done"));
    assert!(posted_to(&mock, "/register")[0].text.contains(&redirect));
    expire(folder.path());
    rig_as(&served, folder.path(), false, oauth).ready().await;
    let requests = posted_to(&mock, "/token");
    assert_eq!(field(&requests[0], "redirect_uri"), Some(redirect));
    let resources: Vec<_> = requests
        .iter()
        .filter_map(|it| field(it, "resource"))
        .collect();
    assert_eq!(resources, ["urn:notes"; 2]);
}

#[tokio::test]
async fn the_registrations_method_is_used_for_the_code_and_for_a_refresh() {
    let basic = format!("Basic {}", STANDARD.encode("me:hush"));
    let cases = [
        ("client_secret_post", None, Some("hush")),
        ("client_secret_basic", Some(basic.as_str()), None),
        ("none", None, None),
    ];
    for (method, header, in_form) in cases {
        let client = json!({
            "client_id": "me",
            "client_secret": "hush",
            "redirect_uris": [],
            "token_endpoint_auth_method": method,
        });
        let mock = protected(Mock::new().on("POST /register", document(client)));
        let (served, folder) = (mock.http(), TempDir::new().unwrap());
        log_in(&mut rig(&served, folder.path(), true)).await;
        expire(folder.path());
        rig(&served, folder.path(), false).ready().await;
        let requests = posted_to(&mock, "/token");
        assert_eq!(requests.len(), 2);
        for request in requests {
            assert_eq!(request.header("authorization"), header);
            assert_eq!(field(&request, "client_secret").as_deref(), in_form);
        }
    }
}

#[tokio::test]
async fn an_error_from_another_issuer_is_not_believed() {
    let promise = json!({"authorization_response_iss_parameter_supported": true});
    let mock = protected(with_metadata(promise));
    let (served, folder) = (mock.http(), TempDir::new().unwrap());
    let own = format!("&iss={}", served.origin());
    let cases = [
        ("&iss=https://other.example", false),
        ("", false),
        (&own, true),
    ];
    for (issuer, is_believed) in cases {
        let mut rig = rig(&served, folder.path(), true);
        let error = answered_with(&mut rig, &format!("error=access_denied{issuer}")).await;
        let message = said(&error.message());
        assert_eq!(message.contains("access_denied"), is_believed, "{message}");
        assert_eq!(message.contains("issuer"), !is_believed, "{message}");
    }
}

#[tokio::test]
async fn a_server_that_lists_no_pkce_method_is_refused_before_registering() {
    let mock = protected(with_metadata(
        json!({"code_challenge_methods_supported": null}),
    ));
    let (served, folder) = (mock.http(), TempDir::new().unwrap());
    for logs_in in [true, false] {
        let error = rig(&served, folder.path(), logs_in).refused().await;
        assert!(said(&error.message()).contains("code_challenge_methods_supported"));
        assert!(error.failure.needs_login());
    }
    assert!(posted_to(&mock, "/register").is_empty());
}

#[tokio::test]
async fn logging_out_revokes_both_tokens_and_forgets_them_even_if_that_fails() {
    let revoking = with_metadata(json!({"revocation_endpoint": "$origin/revoke"}))
        .on_nth("POST /revoke", 3, refusing(503, "busy"))
        .on("POST /revoke", [Step::Body(String::new())]);
    let (mock, folder) = (protected(revoking), TempDir::new().unwrap());
    let served = mock.http();
    for revoked in [1, 0] {
        let mut rig = rig(&served, folder.path(), true);
        log_in(&mut rig).await;
        let done = rig.connector.log_out().await.unwrap();
        assert_eq!((done.forgotten, done.revoked), (1, revoked));
        let warnings: Vec<_> = done.warnings.iter().map(said).collect();
        assert_eq!(warnings.iter().any(|it| it.contains("503")), revoked == 0);
        let masker = rig.connector.log().masker();
        let shows_token = |frame: &_| masker.frame(frame).text().contains("the-refresh-token");
        assert!(!rig.frames().iter().any(shows_token));
    }
    let requests = posted_to(&mock, "/revoke");
    let tokens: Vec<_> = requests
        .iter()
        .filter_map(|it| field(it, "token"))
        .collect();
    assert_eq!(tokens[..2], ["the-refresh-token", TOKEN]);
    assert!(requests[0].header("authorization").is_some());
}

fn for_machines() -> Mock {
    with_metadata(json!({"authorization_endpoint": null, "code_challenge_methods_supported": null}))
}

#[test]
fn client_credentials_reach_a_protected_server_with_no_terminal() {
    let mock = protected(for_machines().on_nth("POST /token", 2, refusing(401, "invalid_client")));
    let (served, sandbox) = (mock.http(), Sandbox::new());
    let words = [
        "tools",
        &served.url,
        "--client-credentials",
        "--client-id",
        "ci",
    ];
    assert!(
        sandbox
            .run(words)
            .exited(2)
            .stderr
            .contains("MCP_INSPECT_CLIENT_SECRET")
    );
    let run = || {
        Ran::of(
            sandbox
                .command(words)
                .env("MCP_INSPECT_CLIENT_SECRET", "hush-hush"),
        )
    };
    assert!(run().exited(0).stdout.contains("echo"));
    let request = &posted_to(&mock, "/token")[0];
    let fields = ["grant_type", "scope", "resource"].map(|name| field(request, name).unwrap());
    assert_eq!(fields, ["client_credentials", "mock:use", &served.url]);
    let basic = format!("Basic {}", STANDARD.encode("ci:hush-hush"));
    assert_eq!(request.header("authorization"), Some(basic.as_str()));
    assert!(run().exited(3).stderr.contains("invalid_client"));
    assert!(!sandbox.home().join("logins").exists());
}

#[tokio::test]
async fn a_client_key_signs_an_assertion_and_a_anonymous_has_no_use_of_it() {
    let (mock, folder) = (protected(for_machines()), TempDir::new().unwrap());
    let (served, path) = (mock.http(), folder.path().join("key.pem"));
    let (curve, random) = (
        &signature::ECDSA_P256_SHA256_FIXED_SIGNING,
        ring::rand::SystemRandom::new(),
    );
    let key = EcdsaKeyPair::generate_pkcs8(curve, &random).unwrap();
    let label = "PRIVATE KEY-----";
    let pem = format!(
        "-----BEGIN {label}\r\n{}\r\n-----END {label}\r\n",
        STANDARD.encode(&key)
    );
    let oauth = OAuthClient {
        client_id: Some("ci".into()),
        client_key: Some(path.clone()),
        uses_client_credentials: true,
        ..OAuthClient::default()
    };
    let rig = rig_as(&served, folder.path(), false, oauth);
    fs::write(&path, "not a key").unwrap();
    assert!(said(&rig.refused().await.message()).contains("no usable private key"));
    fs::write(&path, pem).unwrap();
    let session = rig.ready().await;

    let assertion = field(&posted_to(&mock, "/token")[0], "client_assertion").unwrap();
    let (signed, proof) = assertion.rsplit_once('.').unwrap();
    let pair = EcdsaKeyPair::from_pkcs8(curve, key.as_ref(), &random).unwrap();
    UnparsedPublicKey::new(&signature::ECDSA_P256_SHA256_FIXED, pair.public_key())
        .verify(signed.as_bytes(), &URL_SAFE_NO_PAD.decode(proof).unwrap())
        .unwrap();
    let claims = URL_SAFE_NO_PAD
        .decode(signed.split_once('.').unwrap().1)
        .unwrap();
    let claims: Value = serde_json::from_slice(&claims).unwrap();
    assert_eq!([&claims["sub"], &claims["aud"]], ["ci", served.origin()]);

    let anonymous = session.aside().as_anonymous(None).connect().await;
    assert!(anonymous.unwrap_err().failure.needs_login());
}
