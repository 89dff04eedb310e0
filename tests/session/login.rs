use std::fs;
use std::path::{Path, PathBuf};

use mcp_inspect::protocol::answer::Failure;
use mcp_inspect::protocol::wire::WireLog;
use mcp_inspect::sources::session::{
    LoginPrompt, LoginState, Options, Request, Session, SessionEvent, log_out,
};
use mcp_inspect::system::network::web_client;
use mcp_inspect::system::target::{Endpoint, Network};
use serde_json::json;
use tempfile::TempDir;
use url::Url;

use crate::harness::*;
use crate::support::mock::{Mock, Served, Step};

pub const TOKEN: &str = "the-good-access-token";

pub fn document(json: serde_json::Value) -> [Step; 2] {
    [
        Step::Header("Content-Type".into(), "application/json".into()),
        Step::Body(json.to_string()),
    ]
}

fn token(access: &str) -> [Step; 2] {
    document(json!({
        "access_token": access,
        "token_type": "Bearer",
        "expires_in": 3600,
        "refresh_token": "the-refresh-token",
    }))
}

/// A protected server that is its own authorization server, with `earlier` rules first.
pub fn protected(earlier: Mock) -> Mock {
    let client =
        json!({"client_id": "me", "client_secret": "the-client-secret", "redirect_uris": []});
    let mock = earlier
        .tool("echo")
        .with(|script| script.token = Some(TOKEN.into()));
    mock.on("POST /register", document(client))
        .on("POST /token", token(TOKEN))
}

pub fn rig(served: &Served, folder: &Path, logs_in: bool) -> Rig {
    Rig::to(
        at(&served.url),
        Options {
            logs_in,
            logins: Some(folder.into()),
            ..Options::default()
        },
    )
}

pub fn parameter(url: &Url, name: &str) -> String {
    url.query_pairs()
        .find(|(key, _)| key == name)
        .unwrap()
        .1
        .into_owned()
}

/// Where the authorization server would send the browser.
pub fn way_back(authorization: &Url, outcome: &str) -> String {
    let [callback, state] = ["redirect_uri", "state"].map(|name| parameter(authorization, name));
    format!("{callback}?{outcome}&state={state}")
}

pub async fn prompt(rig: &mut Rig) -> LoginPrompt {
    rig.event(|it| {
        if let SessionEvent::Login(prompt) = it {
            Some(prompt)
        } else {
            None
        }
    })
    .await
}

pub async fn log_in(rig: &mut Rig) -> Session {
    let connector = rig.connector.clone();
    let (session, ()) = tokio::join!(connector.connect(), async {
        let prompt = prompt(rig).await;
        prompt
            .paste(&way_back(&prompt.url, "code=the-one-time-code"))
            .unwrap();
    });
    session.unwrap()
}

pub fn only_file(folder: &Path) -> PathBuf {
    let files: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert_eq!(files.len(), 1);
    files[0].clone()
}

pub fn token_requests(mock: &Mock) -> Vec<String> {
    let asked = mock
        .received()
        .into_iter()
        .filter(|it| it.route.as_deref() == Some("POST /token"));
    asked.map(|received| received.text).collect()
}

#[tokio::test]
async fn the_browser_comes_back_on_loopback_and_is_answered_in_its_language() {
    let (mock, folder) = (protected(Mock::new()), TempDir::new().unwrap());
    let served = mock.http();
    let mut rig = rig(&served, folder.path(), true);
    let connector = rig.connector.clone();
    let (session, ()) = tokio::join!(connector.connect(), async {
        let url = prompt(&mut rig).await.url;
        assert_eq!(parameter(&url, "code_challenge_method"), "S256");
        assert_eq!(parameter(&url, "resource"), served.url);
        let browser = web_client(&Network::default())
            .unwrap()
            .no_proxy()
            .build()
            .unwrap();
        let anonymous = format!("{}?code=x&state=other", parameter(&url, "redirect_uri"));
        assert_eq!(browser.get(anonymous).send().await.unwrap().status(), 400);
        let page = browser
            .get(way_back(&url, "code=abc"))
            .header("Accept-Language", "fr-FR,en");
        assert!(
            page.send()
                .await
                .unwrap()
                .text()
                .await
                .unwrap()
                .contains("onglet")
        );
    });
    assert_eq!(text(&call(&session.unwrap(), "echo").await), "GOT {}");
    rig.expect(SessionEvent::LoginEnded).await;
    let LoginState::LoggedIn {
        scopes,
        expires,
        unsaved,
        ..
    } = connector.login_state()
    else {
        panic!("not logged in");
    };
    assert_eq!(
        (scopes, expires.is_some(), unsaved),
        (vec!["mock:use".to_owned()], true, None)
    );
}

#[tokio::test]
async fn a_login_is_stored_privately_reused_unattended_and_forgotten() {
    let (mock, folder) = (protected(Mock::new()), TempDir::new().unwrap());
    let served = mock.http();
    let unattended = || rig(&served, folder.path(), false);
    assert_eq!(unattended().refused().await.failure, Failure::LoginNeeded);

    log_in(&mut rig(&served, folder.path(), true)).await;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = fs::metadata(only_file(folder.path()))
            .unwrap()
            .permissions()
            .mode();
        assert_eq!(mode & 0o777, 0o600);
    }
    unattended().ready().await;
    assert_eq!(token_requests(&mock).len(), 1);

    let other: Url = format!("{}/other", served.origin()).parse().unwrap();
    let (other, log) = (Endpoint::new(other), WireLog::new());
    let done = log_out(folder.path(), Some(&other), &log).await;
    assert_eq!(done.unwrap().forgotten, 0);
    unattended().connector.log_out().await.unwrap();
    assert_eq!(unattended().refused().await.failure, Failure::LoginNeeded);
}

#[tokio::test]
async fn the_sample_of_format_1_opens_and_its_expired_token_is_refreshed() {
    let (mock, folder) = (protected(Mock::new()), TempDir::new().unwrap());
    let served = mock.http();
    log_in(&mut rig(&served, folder.path(), true)).await;
    let sample = include_str!("../samples/logins.json");
    let file = only_file(folder.path());
    fs::write(
        &file,
        sample.replace("https://server.example", served.origin()),
    )
    .unwrap();

    rig(&served, folder.path(), false).ready().await;
    assert!(token_requests(&mock)[1].contains("refresh_token=sample-refresh-token"));
    assert!(fs::read_to_string(file).unwrap().contains(TOKEN));
}

#[tokio::test]
async fn a_refused_token_is_refreshed_before_the_operator_is_asked_again() {
    let mock = protected(Mock::new().on_nth("POST /token", 1, token("already-revoked")));
    let (served, folder) = (mock.http(), TempDir::new().unwrap());
    log_in(&mut rig(&served, folder.path(), true)).await;
    assert!(token_requests(&mock)[1].contains("grant_type=refresh_token"));
}

#[tokio::test]
async fn a_wider_scope_is_asked_for_beside_the_earlier_ones() {
    let challenge = r#"Bearer error="insufficient_scope", scope="mock:write""#;
    let lacking = [
        Step::Status(403),
        Step::Header("WWW-Authenticate".into(), challenge.into()),
    ];
    let lacking = [&lacking[..], &[Step::Body(String::new())]].concat();
    let mock = protected(Mock::new()).on_nth("tools/call", 1, lacking);
    let (served, folder) = (mock.http(), TempDir::new().unwrap());
    let mut rig = rig(&served, folder.path(), true);
    let session = log_in(&mut rig).await;
    let (outcome, ()) = tokio::join!(call(&session, "echo"), async {
        let prompt = prompt(&mut rig).await;
        assert_eq!(parameter(&prompt.url, "scope"), "mock:use mock:write");
        prompt.paste(&way_back(&prompt.url, "code=again")).unwrap();
    });
    assert_eq!(text(&outcome), "GOT {}");
}

#[tokio::test]
async fn a_wrong_paste_is_explained_and_a_denial_ends_the_login() {
    let (mock, folder) = (protected(Mock::new()), TempDir::new().unwrap());
    let served = mock.http();
    let mut rig = rig(&served, folder.path(), true);
    let connector = rig.connector.clone();
    let (error, ()) = tokio::join!(connector.connect(), async {
        let prompt = prompt(&mut rig).await;
        assert!(said(&prompt.paste("abc").unwrap_err()).contains("not an address"));
        assert!(said(&prompt.paste(prompt.url.as_str()).unwrap_err()).contains("no code"));
        prompt
            .paste(&way_back(&prompt.url, "error=access_denied"))
            .unwrap();
    });
    let error = error.unwrap_err();
    assert!(error.failure.needs_login() && said(&error.message()).contains("access_denied"));
}

#[tokio::test]
async fn a_damaged_or_newer_file_is_named_and_left_alone() {
    let (mock, folder) = (protected(Mock::new()), TempDir::new().unwrap());
    let served = mock.http();
    log_in(&mut rig(&served, folder.path(), true)).await;
    let file = only_file(folder.path());
    for (contents, cause) in [("{\"format\": 1,", "damaged"), ("{\"format\": 2}", "newer")] {
        fs::write(&file, contents).unwrap();
        let error = rig(&served, folder.path(), true).refused().await;
        assert!(said(&error.message()).contains(cause));
        assert_eq!(fs::read_to_string(&file).unwrap(), contents);
    }
    let done = log_out(folder.path(), None, &WireLog::new()).await;
    assert_eq!(done.unwrap().forgotten, 1);
}

#[tokio::test]
async fn a_server_that_wants_a_key_and_not_oauth_says_so() {
    let mock = Mock::new().on(
        "POST /mcp",
        [Step::Status(401), Step::Body("key missing".into())],
    );
    let (served, folder) = (mock.http(), TempDir::new().unwrap());
    for logs_in in [false, true] {
        let error = rig(&served, folder.path(), logs_in).refused().await;
        assert!(error.failure.needs_login() && said(&error.message()).contains("key missing"));
        assert!(said(&error.advice().unwrap()).contains("-H"));
    }
}

#[tokio::test]
async fn an_anonymous_ask_sees_the_challenge_and_brings_no_prompt() {
    let (mock, folder) = (protected(Mock::new()), TempDir::new().unwrap());
    let served = mock.http();
    let session = log_in(&mut rig(&served, folder.path(), true)).await;
    let anonymous = Request {
        credentials: false,
        ..Request::ask("tools/list", json!({}))
    };
    let reply = session.request(anonymous).await.reply.unwrap();
    assert!(
        reply
            .http
            .as_ref()
            .unwrap()
            .header("www-authenticate")
            .is_some()
    );
    session.aside().connect().await.unwrap();
}

#[tokio::test]
async fn no_credential_of_the_exchange_survives_masking() {
    let (mock, folder) = (protected(Mock::new()), TempDir::new().unwrap());
    let served = mock.http();
    let mut rig = rig(&served, folder.path(), true);
    log_in(&mut rig).await;
    let shown = |frames: Vec<std::sync::Arc<mcp_inspect::protocol::wire::Frame>>| -> String {
        frames
            .iter()
            .map(|frame| format!("{} {:?}", frame.text(), frame.http))
            .collect()
    };
    let masker = rig.connector.log().masker();
    let masked = shown(
        rig.frames()
            .iter()
            .map(|frame| masker.frame(frame))
            .collect(),
    );
    let verifier = token_requests(&mock)[0]
        .split('&')
        .find(|it| it.starts_with("code_verifier"))
        .unwrap()
        .to_owned();
    for secret in [
        TOKEN,
        "the-refresh-token",
        "the-client-secret",
        "the-one-time-code",
        &verifier,
    ] {
        assert!(shown(rig.frames()).contains(secret), "{secret}");
        assert!(!masked.contains(secret), "{secret}");
    }
    assert!(masked.contains(r#""token_type":"Bearer""#) && masked.contains("expires_in\":3600"));
}
