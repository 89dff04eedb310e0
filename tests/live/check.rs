//! `check`, asking and probing the mock server.

use serde_json::{Value, json};

use crate::support::binary::{Ran, Sandbox};
use crate::support::mock::{Era, Fault, List, Mock, Record, Rule, Sessions, Step, rule};

pub struct Checked(pub Value);

pub fn run(options: &str, target: &[String]) -> Ran {
    let words = ["check", "--format", "json"]
        .into_iter()
        .chain(options.split_whitespace());
    Sandbox::new().run(words.chain(target.iter().map(String::as_str)))
}

pub fn stdio(command: Vec<String>) -> Vec<String> {
    [vec!["--".to_owned()], command].concat()
}

fn check(options: &str, mock: &Mock) -> Checked {
    Checked(run(options, &stdio(mock.command())).json())
}

fn check_http(options: &str, mock: &Mock) -> Checked {
    let served = mock.http();
    let token = mock
        .script
        .token
        .iter()
        .flat_map(|it| ["-H".into(), format!("Authorization: Bearer {it}")]);
    Checked(
        run(
            options,
            &token.chain([served.url.clone()]).collect::<Vec<_>>(),
        )
        .json(),
    )
}

impl Checked {
    pub fn rule(&self, id: &str) -> &Value {
        self.0["rules"]
            .as_array()
            .unwrap()
            .iter()
            .find(|rule| rule["id"] == id)
            .unwrap()
    }

    #[track_caller]
    pub fn are(&self, state: &str, ids: &str) -> &Self {
        for id in ids.split(' ') {
            assert_eq!(self.rule(id)["state"], state, "{:#}", self.rule(id));
        }
        self
    }

    /// The rules that have a finding of this level.
    pub fn failing(&self, level: &str) -> Vec<&str> {
        let has = |rule: &&Value| {
            rule["findings"]
                .as_array()
                .unwrap()
                .iter()
                .any(|it| it["level"] == level)
        };
        self.0["rules"]
            .as_array()
            .unwrap()
            .iter()
            .filter(has)
            .map(|rule| rule["id"].as_str().unwrap())
            .collect()
    }
}

pub fn called(mock: &Mock) -> Vec<String> {
    let mut names: Vec<_> = mock
        .requests("tools/call")
        .iter()
        .map(|it| it["params"]["name"].as_str().unwrap().to_owned())
        .collect();
    names.sort();
    names.dedup();
    names
}

pub fn shop() -> Mock {
    let schema =
        json!({"type": "object", "properties": {"id": {"type": "integer"}}, "required": ["id"]});
    Mock::new().tools([
        json!({"name": "get_book", "description": "Gives a book.", "inputSchema": schema, "annotations": {"readOnlyHint": true}}),
        json!({"name": "burn_book", "description": "Burns a book.", "inputSchema": schema, "annotations": {"destructiveHint": true}}),
    ])
}

#[test]
fn a_correct_server_passes_the_asks_and_no_listed_tool_runs() {
    for era in [Era::Both, Era::Legacy, Era::Modern] {
        let mock = shop().era(era);
        let checked = check("", &mock);
        checked
            .are("present", "S-6 S-12 P-9 P-10 P-15")
            .are("could-not-judge", "T-4 T-7 C-16");
        assert_eq!(
            [checked.failing("error"), checked.failing("warning")].concat(),
            [""; 0],
            "{era:?}"
        );
        assert_eq!(called(&mock), ["mcp_inspect_unknown"]);
    }
}

#[test]
fn a_correct_server_passes_the_asks_over_http() {
    for era in [Era::Modern, Era::Legacy] {
        let checked = check_http(
            "",
            &shop().era(era).with(|it| it.sessions = Sessions::Random),
        );
        checked
            .are("present", "S-23 P-9 P-10")
            .are("absent", "S-5 S-20 H-8 H-9 H-10 P-15")
            .are("non-conforming", "S-16");
        assert_eq!(checked.failing("error"), [""; 0], "{era:?}");
    }
}

#[test]
fn passive_sends_nothing_but_the_handshake_and_lists() {
    let mock = shop();
    check("--passive", &mock).are("could-not-judge", "S-14 P-9 P-10 P-11 P-15");
    let started = mock
        .records()
        .into_iter()
        .filter(|it| matches!(it, Record::Started(_)));
    assert_eq!(started.count(), 1);
    for received in mock.received() {
        let method = received.message()["method"].as_str().unwrap().to_owned();
        assert!(
            [
                "server/discover",
                "tools/list",
                "subscriptions/listen",
                "notifications/cancelled"
            ]
            .contains(&&*method),
            "{method}"
        );
    }
}

#[test]
fn only_the_selected_rules_ask() {
    let mock = shop();
    check("--select P-10", &mock).are("present", "P-10");
    assert_eq!(
        (called(&mock).len(), mock.requests("initialize").len()),
        (0, 0)
    );
}

#[test]
fn an_ask_that_kills_the_server_is_a_finding_and_the_rest_go_on() {
    let fatal = |method| {
        shop().era(Era::Legacy).on(
            method,
            [Step::Stderr("from 203.0.113.7".into()), Step::Exit(3)],
        )
    };
    let checked = check("", &fatal("ping"));
    assert_eq!(checked.failing("error"), ["P-10"]);
    checked
        .are("present", "S-12 P-9 P-15")
        .are("could-not-judge", "C-6");
    assert_eq!(
        check_http("", &fatal("mcp-inspect/unknown")).failing("error"),
        ["P-10"]
    );
    assert_eq!(
        check("", &shop().era(Era::Legacy).fault(Fault::ExitOnDiscover)).failing("error"),
        ["P-10"]
    );
}

#[test]
fn a_process_that_outlives_its_stdin_is_found() {
    check(
        "--select P-15",
        &shop().with(|it| it.on_close = vec![Step::Wait(60_000)]),
    )
    .are("non-conforming", "P-15");
}

#[test]
fn probes_call_only_what_was_named() {
    let mock = shop();
    let ran = run("--probe * --passive", &stdio(mock.command()));
    assert!(
        ran.stderr.contains("--probe burn_book") && ran.stderr.contains("may really run"),
        "{ran:?}"
    );
    assert_eq!(called(&mock), ["get_book"]);
    Checked(ran.json())
        .are("non-conforming", "T-4 T-5")
        .are("present", "T-7 T-9 P-16");

    check("--probe burn_book --passive", &mock);
    assert_eq!(called(&mock), ["burn_book", "get_book"]);
}

#[test]
fn a_pattern_that_matches_nothing_calls_nothing() {
    let mock = shop();
    let ran = run("--probe get_book --probe got_*", &stdio(mock.command())).exited(2);
    assert!(ran.stderr.contains("got_*"), "{ran:?}");
    assert_eq!(called(&mock), [""; 0]);
}

#[test]
fn a_probe_that_kills_the_server_is_a_finding_and_the_next_one_runs() {
    let mistyped = json!({"arguments": {"id": "not-this-type"}});
    let mock = shop().rule(Rule {
        params: Some(mistyped),
        ..rule("tools/call", [Step::Exit(3)])
    });
    let checked = check("--probe get_book --probe burn_book", &mock);
    assert!(checked.rule("T-5").to_string().contains("is fatal"));
    assert!(called(&mock).contains(&"burn_book".to_owned()));
    checked.are("present", "P-9 P-10");
}

#[test]
fn a_call_that_changes_the_tools_in_silence_is_found() {
    let set = || Step::Set(List::Tools, vec![]);
    check("--probe get_book", &shop().on_call("get_book", [set()])).are("non-conforming", "S-6");
    check(
        "--probe get_book",
        &shop().on_call("get_book", [set(), Step::Changed(List::Tools)]),
    )
    .are("present", "S-6");
}

#[test]
fn probes_reach_the_audit_log() {
    let (mock, sandbox) = (shop(), Sandbox::new());
    let words = [
        "check",
        "--passive",
        "--probe",
        "get_book",
        "--audit-log",
        "audit.jsonl",
    ]
    .map(String::from);
    sandbox.run([words.to_vec(), stdio(mock.command())].concat());
    assert_eq!(
        sandbox.read("audit.jsonl").lines().count(),
        mock.requests("tools/call").len()
    );
}

fn protected() -> Mock {
    shop().with(|it| it.token = Some("the-real-token".into()))
}

#[test]
fn a_protected_server_is_asked_without_the_operators_token() {
    let metadata = json!({"issuer": "$origin", "token_endpoint": "$origin/token"}).to_string();
    let mock = protected().on(
        "GET /.well-known/oauth-authorization-server",
        [Step::Body(metadata)],
    );
    let checked = check_http("--probe get_book", &mock);
    assert_eq!(checked.failing("error"), [""; 0]);
    checked.are("could-not-judge", "S-16");
    let received = mock.received();
    let documents = received
        .iter()
        .filter(|it| it.route.as_ref().unwrap().contains("well-known"));
    assert_eq!(
        documents
            .map(|it| it.header("authorization"))
            .collect::<Vec<_>>(),
        [None, None]
    );
    assert!(received.iter().any(|it| {
        it.header("authorization")
            .is_some_and(|it| it.contains("made-up"))
    }));
}

#[test]
fn a_hidden_tool_that_anyone_can_call_is_found() {
    let anonymous = Some(("authorization".to_owned(), None));
    let mock = shop().rule(Rule {
        header: anonymous,
        ..rule("tools/list", [Step::Patch(json!({"tools": []}))])
    });
    let served = mock.http();
    let target = ["-H", "Authorization: Bearer the-real-token", &served.url].map(String::from);
    Checked(run("--probe get_book", &target).json()).are("non-conforming", "H-8");
}

#[test]
fn sequential_session_ids_are_found() {
    let sessions = |sessions| {
        check_http(
            "--select S-18",
            &shop().era(Era::Legacy).with(|it| it.sessions = sessions),
        )
    };
    sessions(Sessions::Sequential).are("non-conforming", "S-18");
    sessions(Sessions::Random).are("present", "S-18");
    sessions(Sessions::None).are("absent", "S-18");
}

#[test]
fn asks_work_over_the_old_transport() {
    let mock = shop().era(Era::Legacy);
    let served = mock.sse();
    let checked = Checked(run("", std::slice::from_ref(&served.url)).json());
    checked.are("present", "P-9 P-10").are("absent", "S-23");
    assert_eq!(checked.failing("error"), [""; 0]);
}

#[test]
fn metadata_on_another_host_is_not_fetched() {
    // A second mock, by another host name than the target's.
    let mock = protected();
    let served = mock.http();
    let port = served.origin().rsplit(':').next().unwrap().to_owned();
    let metadata = json!({"resource": "$origin/mcp", "authorization_servers": [format!("http://localhost:{port}")]});
    let naming = protected().on(
        "GET /.well-known/oauth-protected-resource/mcp",
        [Step::Body(metadata.to_string())],
    );
    let naming = naming.on(
        "GET /.well-known/oauth-protected-resource",
        [Step::Body(metadata.to_string())],
    );
    let checked = check_http("--select S-5", &naming);
    checked.are("could-not-judge", "S-5");
    assert!(
        checked
            .rule("S-5")
            .to_string()
            .contains("it is on localhost"),
        "{:#}",
        checked.rule("S-5")
    );
    assert_eq!(mock.received().len(), 0);
}
