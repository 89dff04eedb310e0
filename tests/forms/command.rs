//! The `call` command, through the real binary.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::cases::cases;
use crate::model::object;
use crate::support::binary::{Ran, Sandbox};
use crate::support::mock::{Era, Mock, Step};

fn line(mock: &Mock, words: &[&str]) -> Vec<String> {
    let words = ["call"]
        .iter()
        .chain(words)
        .chain(&["--"])
        .map(|it| (*it).to_owned());
    words.chain(mock.command()).collect()
}

fn call(mock: &Mock, words: &[&str]) -> Ran {
    Sandbox::new().run(line(mock, words))
}

pub fn tool(name: &str, schema: &Value) -> Value {
    json!({"name": name, "description": "For a test.", "inputSchema": schema})
}

fn counter() -> Mock {
    let count = json!({"type": "integer", "minimum": 1});
    let properties = json!({"count": count, "unit": {"type": "string", "default": "box"}});
    Mock::new().tools([tool("count", &object(properties, &["count", "unit"]))])
}

#[test]
fn every_case_reaches_the_server_or_is_refused_at_its_field() {
    let mock = Mock::new().tools(cases().iter().map(|it| tool(&it.id, &it.input_schema)));
    let mut calls = 0;
    for case in cases() {
        let flags: Vec<_> = case
            .typed
            .iter()
            .map(|(at, text)| format!("--arg={at}={text}"))
            .collect();
        let words: Vec<_> = [&case.id]
            .into_iter()
            .chain(&flags)
            .map(String::as_str)
            .collect();
        let ran = call(&mock, &words);
        match (&case.sent, &case.refused) {
            (Some(sent), _) => {
                ran.exited(0);
                calls += 1;
                let received = mock.requests("tools/call").pop().unwrap();
                assert_eq!(&received["params"]["arguments"], sent, "{}", case.id);
            }
            (_, refused) => {
                let named = format!("  {}: ", refused.as_ref().unwrap());
                assert!(ran.exited(2).stderr.contains(&named), "{}", case.id);
            }
        }
        assert_eq!(mock.requests("tools/call").len(), calls, "{}", case.id);
    }
}

#[test]
fn a_dry_run_applies_args_over_json_and_calls_nothing() {
    let mock = counter();
    let words = [
        "count",
        "--json",
        r#"{"count": 1}"#,
        "--arg",
        "count=2",
        "--dry-run",
    ];
    assert_eq!(
        call(&mock, &words).exited(0).json(),
        json!({"count": 2, "unit": "box"})
    );
    let ran = call(
        &mock,
        &[
            "count",
            "--arg",
            "count=1",
            "--arg",
            "unit=a=b",
            "--dry-run",
        ],
    );
    assert_eq!(ran.exited(0).json()["unit"], "a=b");
    assert!(mock.requests("tools/call").is_empty());
}

#[test]
fn json_comes_from_a_file_or_stdin() {
    let (mock, sandbox) = (counter(), Sandbox::new());
    let file = sandbox.write("arguments.json", "\u{feff}{\"count\": 3}\r\n");
    let ran = sandbox.run(line(
        &mock,
        &["count", "--json", "@arguments.json", "--dry-run"],
    ));
    assert_eq!(ran.exited(0).json()["count"], 3);
    let mut piped = sandbox.command(line(&mock, &["count", "--json", "-", "--dry-run"]));
    assert_eq!(
        Ran::of(piped.stdin(File::open(file).unwrap()))
            .exited(0)
            .json()["count"],
        3
    );
}

#[test]
fn bad_flags_are_refused_before_the_server_starts() {
    let mock = counter();
    let refusals = [
        ("--arg", "count", "--arg takes PATH=TEXT"),
        (
            "--json",
            "{\n  count: 1}",
            "--json is not valid JSON at line 2, column 3",
        ),
        ("--json", "[1]", "must hold a JSON object"),
        ("--json", "@missing.json", "Cannot read missing.json"),
    ];
    for (flag, value, refusal) in refusals {
        let ran = call(&mock, &["count", flag, value]).exited(2);
        assert!(ran.stderr.contains(refusal), "{ran:?}");
    }
    assert!(mock.records().is_empty());
}

#[test]
fn unchecked_sends_exactly_what_was_given() {
    let mock = counter();
    let ran = call(
        &mock,
        &[
            "count",
            "--json",
            "{}",
            "--arg",
            "count=many",
            "--unchecked",
        ],
    )
    .exited(0);
    assert_eq!(ran.stdout, "GOT {\"count\":\"many\"}\n");
    assert!(
        ran.stderr.contains("/count: must be of type integer"),
        "{ran:?}"
    );
}

#[test]
fn a_refusal_names_every_field_in_french() {
    let ran = call(
        &counter(),
        &[
            "count", "--arg", "count=0", "--arg", "unti=a", "--lang", "fr",
        ],
    );
    let stderr = ran.exited(2).stderr.replace('\u{a0}', " ");
    assert!(
        stderr.contains("/count : doit valoir au moins 1"),
        "{stderr}"
    );
    assert!(stderr.contains("/unti : n’est pas déclaré par le schéma ; vouliez-vous dire unit"));
}

#[test]
fn an_unknown_tool_is_only_called_unchecked() {
    let mock = counter();
    assert!(
        call(&mock, &["cuont"])
            .exited(2)
            .stderr
            .contains("Did you mean count?")
    );
    assert!(mock.requests("tools/call").is_empty());
    call(&mock, &["cuont", "--unchecked"]).exited(1);
    assert_eq!(mock.requests("tools/call").len(), 1);
}

#[test]
fn each_way_to_fail_has_its_exit_code() {
    let failed = json!({"content": [{"type": "text", "text": "no stock"}], "isError": true});
    let error = json!({"code": -32000, "message": "down", "data": [1]});
    let mock = ["sad", "refused", "dies", "hangs"]
        .into_iter()
        .fold(Mock::new(), Mock::tool);
    let mock = mock
        .on_call("sad", [Step::Reply(failed)])
        .on_call("refused", [Step::Error(error.clone())])
        .on_call(
            "dies",
            [Step::Stderr("out of memory".into()), Step::Exit(3)],
        )
        .on_call("hangs", [Step::Hang]);
    assert!(call(&mock, &["sad"]).exited(1).stdout.contains("no stock"));
    assert_eq!(
        call(&mock, &["sad", "--format", "json"]).exited(1).json()["isError"],
        true
    );
    let ran = call(&mock, &["refused", "--format", "json"]);
    assert_eq!(ran.exited(1).json(), json!({"error": error}));
    assert!(
        call(&mock, &["dies"])
            .exited(4)
            .stderr
            .contains("out of memory")
    );
    call(&mock, &["hangs", "--timeout", "2"]).exited(4);
    assert_eq!(mock.requests("notifications/cancelled").len(), 1);
}

#[test]
fn progress_goes_to_stderr_and_escapes_stay_text() {
    let (mock, sandbox) = (Mock::new().tool("slow"), Sandbox::new());
    let steps = [
        Step::Progress(1, 4),
        mock.hold("end"),
        Step::Text("\u{1b}[2Jdone".into()),
    ];
    let mock = mock.on_call("slow", steps);
    let mut command = sandbox.command(line(&mock, &["slow"]));
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let progress = BufReader::new(child.stderr.as_mut().unwrap())
        .lines()
        .next();
    mock.release("end");
    let stdout = child.wait_with_output().unwrap().stdout;
    assert_eq!(progress.unwrap().unwrap(), "progress 1/4: step 1");
    assert_eq!(String::from_utf8(stdout).unwrap(), "‹ESC›[2Jdone\n");
}

#[cfg(unix)]
#[test]
fn an_interrupted_call_is_still_audited() {
    use nix::sys::signal::{Signal, kill};
    let (mock, sandbox) = (
        Mock::new().tool("slow").on_call("slow", [Step::Hang]),
        Sandbox::new(),
    );
    let mut command = sandbox.command(line(&mock, &["slow", "--audit-log", "audit"]));
    let mut child = command.spawn().unwrap();
    mock.wait_for("tools/call");
    kill(
        nix::unistd::Pid::from_raw(child.id() as i32),
        Signal::SIGINT,
    )
    .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let entry: Value = serde_json::from_str(&sandbox.read("audit")).unwrap();
    assert_eq!(
        (&entry["tool"], &entry["status"]),
        (&json!("slow"), &json!("cancelled"))
    );
}

#[test]
fn a_dry_run_needs_only_a_snapshot() {
    let (mock, sandbox) = (counter(), Sandbox::new());
    let words = ["snapshot", "--output", "served.json", "--"].map(str::to_owned);
    sandbox
        .run(words.into_iter().chain(mock.command()))
        .exited(0);
    let words = ["call", "count", "--arg", "count=2", "--from", "served.json"];
    let ran = sandbox.run(words.into_iter().chain(["--dry-run"]));
    assert_eq!(ran.exited(0).json(), json!({"count": 2, "unit": "box"}));
    sandbox.run(words).exited(2);
}

#[test]
fn structured_content_is_checked_against_its_schema() {
    let mut sum = tool("sum", &json!({"type": "object"}));
    sum["outputSchema"] = object(json!({"total": {"type": "number"}}), &["total"]);
    let reply = json!({"content": [], "structuredContent": {"total": "3"}});
    let ran = call(
        &Mock::new()
            .tools([sum])
            .on_call("sum", [Step::Reply(reply)]),
        &["sum"],
    );
    assert!(
        ran.exited(0)
            .stderr
            .contains("/total: must be of type number")
    );
}

pub fn asking(era: Era) -> Mock {
    let properties =
        json!({"name": {"type": "string"}, "copies": {"type": "integer", "default": 1}});
    let question = json!({"message": "Who for?", "requestedSchema": object(properties, &["name"])});
    let text = json!({"role": "user", "content": {"type": "text", "text": "Say hello"}});
    let sampling = json!({"messages": [text], "maxTokens": 20});
    let visit = |url| json!({"mode": "url", "message": "Pay", "url": url, "elicitationId": "1"});
    let ask = |method: &str, params| [Step::Ask(method.into(), params)];
    let mock = ["form", "sample", "visit", "script"]
        .into_iter()
        .fold(Mock::new().era(era), Mock::tool);
    mock.on_call("form", ask("elicitation/create", question))
        .on_call("sample", ask("sampling/createMessage", sampling))
        .on_call(
            "visit",
            ask(
                "elicitation/create",
                visit("https://example.invalid/pay?id=1"),
            ),
        )
        .on_call(
            "script",
            ask("elicitation/create", visit("javascript:alert(1)")),
        )
}

#[test]
fn questions_are_answered_from_flags_or_declined() {
    for era in [Era::Legacy, Era::Modern] {
        let mock = asking(era);
        let ran = call(&mock, &["form", "--answer", r#"{"name": "a"}"#]).exited(0);
        assert!(
            ran.stdout.contains(r#""content":{"copies":1,"name":"a"}"#),
            "{ran:?}"
        );
        let ran = call(&mock, &["form", "--answer", r#"{"name": 4}"#]).exited(0);
        assert!(
            ran.stdout.contains("cancel") && ran.stderr.contains("/name"),
            "{ran:?}"
        );
        let ran = call(&mock, &["form", "--offer", "elicitation"]).exited(0);
        assert!(
            ran.stdout.contains("decline") && ran.stderr.contains("Who for?"),
            "{ran:?}"
        );
        assert!(
            call(&mock, &["sample", "--answer", "Hello"])
                .exited(0)
                .stdout
                .contains("Hello")
        );
        let ran = call(&mock, &["visit", "--answer", "accept"]).exited(0);
        assert!(
            ran.stderr.contains("https://example.invalid/pay?id=1"),
            "{ran:?}"
        );
    }
}

#[test]
fn a_reply_that_is_no_tool_result_fails_the_call() {
    let cases = [
        (json!(null), "not an object"),
        (json!({}), "no “content”"),
        (json!({"content": "hi"}), "/content"),
        (json!({"content": [], "isError": "true"}), "/isError"),
    ];
    for (result, cause) in cases {
        let reply = json!({"jsonrpc": "2.0", "id": "$id", "result": result});
        let mock = Mock::new().tool("odd").on_call("odd", [Step::Frame(reply)]);
        assert!(call(&mock, &["odd"]).exited(1).stderr.contains(cause));
    }
    let empty = Step::Reply(json!({"content": []}));
    call(
        &counter().on_call("count", [empty]),
        &["count", "--arg=count=1"],
    )
    .exited(0);
}

#[test]
fn a_refused_list_is_the_fault_of_the_server() {
    let refusal = Step::Error(json!({"code": -32603, "message": "no database"}));
    let ran = call(&counter().on("tools/list", [refusal]), &["count"]).exited(1);
    assert!(ran.stderr.contains("no database") && !ran.stderr.contains("no tools"));
}

#[test]
fn nothing_is_called_when_the_result_has_nowhere_to_go() {
    let (sandbox, mock) = (Sandbox::new(), Mock::new().tool("echo"));
    sandbox.write("file", "kept");
    for (flags, cause) in [
        (["-o", "file/result", "--unchecked"], "not a folder"),
        (["-o", ".", "--unchecked"], "is a folder"),
        (["-o", "./file", "--env-file=file"], "another argument"),
        (["-o", "new", "--record=new"], "another argument"),
    ] {
        let ran = sandbox.run(line(&mock, &[&["echo"], &flags[..]].concat()));
        assert!(ran.exited(2).stderr.contains(cause), "{flags:?}");
    }
    assert_eq!((mock.received().len(), &*sandbox.read("file")), (0, "kept"));
}

#[test]
fn a_refusal_tells_look_alikes_apart() {
    let properties =
        json!({"size": {"enum": ["1", 2, "null", "big"]}, "price": {"type": "number"}});
    let mock = Mock::new().tools([tool("t", &object(properties, &[]))]);
    let ran = call(&mock, &["t", "--arg=size=tiny", "--arg=price=1,5"]).exited(2);
    assert!(
        ran.stderr.contains(r#""1" | 2 | "null" | big"#),
        "{}",
        ran.stderr
    );
    assert!(ran.stderr.contains("as in 1.5"), "{}", ran.stderr);
}
