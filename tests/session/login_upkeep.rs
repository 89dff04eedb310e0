//! Stored logins that meet odd answers, other clients and other inspectors.

use std::time::Duration;

use mcp_inspect::protocol::answer::Failure;
use mcp_inspect::sources::session::LoginState;
use mcp_inspect::system::storage::lock_within;
use mcp_inspect::system::target::{OAuthClient, RedirectUri};
use serde_json::json;
use tempfile::TempDir;

use crate::harness::*;
use crate::login::*;
use crate::login_grants::*;
use crate::support::binary::{Ran, Sandbox};
use crate::support::mock::{Mock, Served, Step};

const SECRET: &str = "MCP_INSPECT_CLIENT_SECRET";

fn client(id: &str, secret: Option<&str>) -> OAuthClient {
    OAuthClient {
        client_id: Some(id.into()),
        client_secret: secret.map(Into::into),
        ..OAuthClient::default()
    }
}

/// A server with an expired login, whose first renewal gets `answer`.
async fn renewing_with(answer: Vec<Step>) -> (Mock, Served, TempDir) {
    let mock = protected(Mock::new().on_nth("POST /token", 2, answer));
    let (served, folder) = (mock.http(), TempDir::new().unwrap());
    log_in(&mut rig(&served, folder.path(), true)).await;
    expire(folder.path());
    (mock, served, folder)
}

#[tokio::test]
async fn a_lifetime_may_be_a_string() {
    let answer = json!({"access_token": TOKEN, "token_type": "Bearer", "expires_in": "3600", "refresh_token": "rotated"});
    let (mock, served, folder) = renewing_with(document(answer).into()).await;
    rig(&served, folder.path(), false).ready().await;
    expire(folder.path());
    rig(&served, folder.path(), false).ready().await;
    assert_eq!(refresh_tokens_sent(&mock), ["the-refresh-token", "rotated"]);
}

#[tokio::test]
async fn a_refresh_token_is_not_sent_again_after_an_unreadable_success() {
    let (mock, served, folder) = renewing_with(vec![Step::Body("<p>Done".into())]).await;
    let first = rig(&served, folder.path(), false).refused().await;
    assert!(said(&first.message()).contains("HTTP 200 and no readable token"));
    let second = rig(&served, folder.path(), false).refused().await;
    assert_eq!(second.failure, Failure::LoginNeeded);
    assert_eq!(refresh_tokens_sent(&mock).len(), 1);
}

#[tokio::test]
async fn a_refused_renewal_names_its_cause_and_keeps_the_login() {
    let cases = [
        (400, "temporarily_unavailable", false),
        (401, "invalid_client", true),
        (404, "nowhere", true),
    ];
    for (status, cause, needs_login) in cases {
        let (_mock, served, folder) = renewing_with(refusing(status, cause)).await;
        let error = rig(&served, folder.path(), false).refused().await;
        let message = said(&error.message());
        assert!(
            message.contains(&format!("HTTP {status}")) && message.contains(cause),
            "{message}"
        );
        assert_eq!(error.failure.needs_login(), needs_login);
        rig(&served, folder.path(), false).ready().await;
    }
}

#[tokio::test]
async fn each_named_client_has_its_own_login() {
    let (mock, folder) = (protected(Mock::new()), TempDir::new().unwrap());
    let served = mock.http();
    for id in ["one", "two"] {
        log_in(&mut rig_as(&served, folder.path(), true, client(id, None))).await;
    }
    for id in ["one", "two"] {
        let rig = rig_as(&served, folder.path(), false, client(id, None));
        rig.ready().await;
        let state = rig.connector.login_state();
        assert!(matches!(state, LoginState::LoggedIn { client_id, .. } if client_id == id));
    }
}

#[tokio::test]
async fn logging_out_of_all_keeps_a_login_that_needs_the_operators_secret() {
    // The second login has no word of a secret, and its server asks for one.
    for (secret, unproven) in [(Some("hush-hush"), 0), (None, 1)] {
        let mut revoking = with_metadata(json!({"revocation_endpoint": "$origin/revoke"}));
        if secret.is_none() {
            revoking = revoking.on_nth("POST /revoke", 1, refusing(401, "invalid_client"));
        }
        let mock = protected(revoking.on("POST /revoke", [Step::Body(String::new())]));
        let (served, sandbox) = (mock.http(), Sandbox::new());
        let folder = sandbox.home().join("logins");
        log_in(&mut rig_as(&served, &folder, true, client("one", secret))).await;
        let log_out = |what: &str| {
            let words = ["logout", what, "--format", "json"];
            Ran::of(sandbox.command(words).env(SECRET, "hush-hush")).exited(0)
        };
        let all = log_out("--all");
        assert_eq!(all.json()["forgotten"], 0);
        assert!(all.stderr.contains("--client-id one"), "{}", all.stderr);
        let sent = posted_to(&mock, "/revoke");
        assert_eq!(sent.len(), unproven);
        assert!(sent.iter().all(|it| it.header("authorization").is_none()));
        assert_eq!(log_out(&served.url).json()["revoked"], 1);
    }
}

#[test]
fn a_scope_flag_replaces_the_scopes_of_an_entry() {
    let (mock, sandbox) = (protected(Mock::new()), Sandbox::new());
    let served = mock.http();
    let oauth = json!({"clientId": "ci", "clientSecret": "hush-hush", "scopes": ["admin"]});
    sandbox.write(
        "it.json",
        json!({"url": served.url, "oauth": oauth}).to_string(),
    );
    for flags in ["", "--scope read"] {
        let line = format!("tools --config it.json --client-credentials {flags}");
        sandbox.run(line.split_whitespace()).exited(0);
    }
    let requests = posted_to(&mock, "/token");
    let scopes: Vec<_> = requests
        .iter()
        .filter_map(|it| field(it, "scope"))
        .collect();
    assert_eq!(scopes, ["admin", "read"]);
}

#[tokio::test]
async fn a_redirect_address_is_sent_as_written() {
    let (mock, folder) = (protected(Mock::new()), TempDir::new().unwrap());
    let written = "https://App.example:443";
    let oauth = OAuthClient {
        redirect_uri: written.parse().ok(),
        ..OAuthClient::default()
    };
    let served = mock.http();
    log_in(&mut rig_as(&served, folder.path(), true, oauth)).await;
    let sent = field(&posted_to(&mock, "/token")[0], "redirect_uri");
    assert_eq!(sent.as_deref(), Some(written));
    for (written, expected) in [
        ("http://localhost:9", "http://localhost:9"),
        ("http://localhost", "http://localhost:9"),
        ("http://[::1]?a=b:1", "http://[::1]:9?a=b:1"),
        ("http://localhost:7/", "http://localhost:9/"),
    ] {
        let mut address: RedirectUri = written.parse().unwrap();
        address.set_port(9);
        assert_eq!(address.as_str(), expected);
    }
}

#[test]
fn a_lock_that_another_holds_is_no_failure_to_write() {
    let folder = TempDir::new().unwrap();
    let lock = || lock_within(&folder.path().join("a.json"), Duration::ZERO).unwrap();
    let held = lock();
    assert!(held.is_some() && lock().is_none());
}
