use std::fs;
use std::time::Duration;

use mcp_inspect::inspection::eval;
use mcp_inspect::inspection::eval::CaseDraft;
use mcp_inspect::judge::cost::Tokenizer;
use mcp_inspect::judge::eval::{CaseVerdict, DEFAULT_PATH, Suite, judge};
use mcp_inspect::protocol::answer::{Answer, Failure};
use mcp_inspect::protocol::catalog::Tool;
use mcp_inspect::protocol::wire::Masker;
use mcp_inspect::system::history::{Call, Caller, Sent};
use serde_json::{Value, json};

use crate::support::binary::{Ran, Sandbox};
use crate::support::english;
use crate::support::mock::{Fault, Mock};

fn text(text: &str) -> Answer {
    Answer::Result(json!({"content": [{"type": "text", "text": text}]}).into())
}

/// The reasons why it does not pass.
fn judged(expect: &Value, answer: &Answer, tool: Value) -> Vec<String> {
    let suite = Suite::parse(&json!({"cases": [{"tool": "t", "expect": expect}]}).to_string());
    let expect = suite.unwrap().cases.remove(0).expect.unwrap();
    let reasons = match judge(&expect, answer, &Tool::new(tool), &Masker::default()) {
        CaseVerdict::Passed => Vec::new(),
        CaseVerdict::Failed(faults) => faults,
        CaseVerdict::NotRun(reason) => vec![reason],
    };
    reasons.iter().map(|reason| english().say(reason)).collect()
}

fn draft(arguments: Value, answer: &Answer) -> Option<CaseDraft> {
    let sent = Sent {
        tool: "t".into(),
        definition: None,
        arguments,
        caller: Caller::Screen,
    };
    let masker = Masker::default();
    CaseDraft::of(
        &Call::new(sent, answer, Duration::ZERO, Tokenizer::O200k, &masker),
        None,
        &masker,
    )
    .ok()
}

fn run(mock: &Mock, cases: &Value, flags: &[&str]) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write("evals/evals.json", json!({"evals": cases}).to_string());
    let words = ["eval"]
        .iter()
        .chain(flags)
        .chain(&["--"])
        .map(|word| (*word).to_owned());
    sandbox.run(words.chain(mock.command()))
}

#[test]
fn each_expectation_passes_and_fails() {
    let answer = text(r#"{"total": 12345678901234567891, "one": 1.0}"#);
    let values = |at: &str, value: &str| json!({"values": {at: serde_json::from_str::<Value>(value).unwrap()}});
    for (met, unmet, reason) in [
        (json!({}), json!({"error": true}), "expected an error"),
        (
            json!({"contains": "total"}),
            json!({"contains": ["total", "Total"]}),
            "“Total” is not",
        ),
        (
            values("/content/0/text/total", "12345678901234567891"),
            values("/content/0/text/total", "12345678901234567892"),
            "/content/0/text/total is 12345678901234567891, expected",
        ),
        (
            values("/content/0/text/one", "1"),
            values("/content/0/text/two", "null"),
            "is missing",
        ),
    ] {
        assert_eq!(judged(&met, &answer, json!({})), [""; 0]);
        let reasons = judged(&unmet, &answer, json!({}));
        assert!(
            reasons.len() == 1 && reasons[0].contains(reason),
            "{reasons:?}"
        );
    }
}

#[test]
fn an_expected_error_must_come_from_the_server() {
    let expect = json!({"error": true});
    for answer in [
        Answer::Error(json!({"code": 1}).into()),
        Answer::Result(json!({"isError": true, "content": []}).into()),
    ] {
        assert_eq!(judged(&expect, &answer, json!({})).len(), 0);
        assert_eq!(judged(&json!({}), &answer, json!({})).len(), 1);
    }
    assert_eq!(
        judged(&expect, &Answer::Failed(Failure::Closed), json!({})).len(),
        1
    );
}

#[test]
fn output_is_checked_against_its_schema() {
    let reasons = |schema: Value, structured: Value| {
        let answer = Answer::Result(json!({"structuredContent": structured}).into());
        judged(&json!({}), &answer, json!({"outputSchema": schema})).concat()
    };
    assert_eq!(reasons(json!({"required": ["a"]}), json!({"a": 1})), "");
    assert_eq!(
        reasons(json!({"required": ["a"]}), json!({})),
        "breaks the outputSchema: /a: is required"
    );
    assert!(reasons(json!({"$ref": "#/lost"}), json!({})).contains("could not be checked"));
    assert!(
        judged(&json!({}), &text(""), json!({"outputSchema": {}}))[0]
            .contains("no structuredContent")
    );
}

#[test]
fn a_failure_quotes_no_secret() {
    let answer = Answer::Result(json!({"structuredContent": {"password": "hunter22"}}).into());
    let expect = json!({"values": {"/structuredContent": {}}});
    assert!(!judged(&expect, &answer, json!({}))[0].contains("hunter22"));
}

#[test]
fn the_sample_of_format_1_opens_and_keeps_what_cannot_run() {
    let suite = Suite::parse(include_str!("../samples/evals-1.json")).unwrap();
    let runs: Vec<_> = suite
        .cases
        .iter()
        .map(|it| (it.id.as_str(), it.expect.is_ok()))
        .collect();
    assert_eq!(
        runs,
        [
            ("refuses", true),
            ("adds", true),
            ("3", false),
            ("#4", false)
        ]
    );
    assert_eq!(suite.input_for("add"), Some(&json!({"a": 1, "b": 2})));
}

#[test]
fn a_drafted_case_passes_on_the_answer_it_came_from() {
    for (answer, other) in [
        (text("\nFirst line\nsecond"), text("second")),
        (
            text(r#"{"a/b": [{"n": 1}], "token": "abc"}"#),
            text(r#"{"a/b": [{"n": 2}]}"#),
        ),
        (
            Answer::Error(json!({"code": -1}).into()),
            Answer::Error(json!({"code": -2}).into()),
        ),
    ] {
        let expect = json!(draft(json!({}), &answer).unwrap().expect);
        assert!(!expect.to_string().contains("abc"), "{expect}");
        assert_eq!(judged(&expect, &answer, json!({})), [""; 0]);
        assert_eq!(judged(&expect, &other, json!({})).len(), 1);
    }
    assert_eq!(
        draft(json!({"password": "x", "n": 1}), &text(""))
            .unwrap()
            .input,
        json!({"n": 1})
    );
    assert_eq!(draft(json!({}), &Answer::Failed(Failure::Cancelled)), None);
}

#[test]
fn appending_leaves_the_rest_of_the_file_as_it_was() {
    let sandbox = Sandbox::new();
    let (start, end) = (
        "{\r\n\t\"note\":\"]\", \"cases\": [{\"id\":\"t-1\",\"n\":1E3}",
        "],  \"z\": []}",
    );
    let path = sandbox.write("evals.json", format!("{start}{end}"));
    assert_eq!(
        eval::append(&path, &draft(json!({}), &text("ok")).unwrap()).unwrap(),
        "t-2"
    );
    let written = sandbox.read("evals.json");
    assert!(
        written.starts_with(&format!("{start},\r\n\t\t{{\r\n\t\t\t\"id\": \"t-2\"")),
        "{written}"
    );
    assert!(written.ends_with(end));
    assert_eq!(Suite::parse(&written).unwrap().cases.len(), 2);
}

#[test]
fn appending_creates_a_file_and_never_overwrites_a_bad_one() {
    let (sandbox, draft) = (Sandbox::new(), draft(json!({}), &text("ok")).unwrap());
    let path = sandbox.path().join(DEFAULT_PATH);
    assert_eq!(
        [(); 2].map(|()| eval::append(&path, &draft).unwrap()),
        ["t-1", "t-2"]
    );
    for bad in [
        "",
        "{\"evals\": [",
        "[]",
        "{\"evals\": {}}",
        "{\"format\": 2, \"evals\": []}",
    ] {
        fs::write(&path, bad).unwrap();
        assert!(eval::append(&path, &draft).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), bad);
    }
}

#[test]
fn the_exit_code_tells_passed_from_failed_from_not_run() {
    let mock = Mock::new().tool("echo");
    let passes = json!({"id": "a", "tool": "echo", "input": {"n": 7}, "expect": {"contains": "7"}});
    let fails = json!({"id": "b", "tool": "gone", "expect": {"error": true}});
    let prose = json!({"id": "c", "tool": "echo", "prompt": "Say 7"});
    let misspelt = json!({"id": "d", "tool": "echo", "expect": {"contain": "8"}});

    assert!(
        run(&mock, &json!([passes]), &[])
            .exited(0)
            .stdout
            .contains("p95")
    );
    run(&mock, &json!([]), &[]).exited(5);
    run(&mock, &json!([passes, misspelt]), &[]).exited(5);
    run(&mock, &json!([passes, prose]), &["--allow-unjudged"]).exited(0);
    let all = json!([passes, fails, prose]);
    run(&mock, &all, &["--case", "a"]).exited(0);
    run(&mock, &all, &["--case", "z"]).exited(2);

    let report = run(&mock, &all, &["--format", "json"]).exited(1).json();
    assert_eq!(
        report["summary"],
        json!({"passed": 1, "failed": 1, "not-run": 1})
    );
    assert_eq!(
        report["latency_ms"]["p95"],
        report["cases"][0]["duration_ms"]
    );

    let xml = run(&mock, &all, &["--format", "junit", "--lang", "fr"])
        .exited(1)
        .stdout;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let counts = ["tests", "failures", "skipped"].map(|it| document.root_element().attribute(it));
    assert_eq!(counts, [Some("3"), Some("1"), Some("1")]);
    assert_eq!(
        mock.requests("tools/call").len(),
        6,
        "only the case that can pass is ever sent"
    );
}

#[test]
fn a_server_that_dies_still_gives_a_report() {
    let mock = Mock::new().tool("echo").fault(Fault::ExitOnCall);
    let case = json!({"tool": "echo", "expect": {"error": true}});
    let report = run(&mock, &json!([case, case]), &["--format", "json"])
        .exited(4)
        .json();
    assert_eq!(
        report["summary"],
        json!({"passed": 0, "failed": 1, "not-run": 1})
    );
}

#[test]
fn a_damaged_file_is_named_before_any_server_starts() {
    let sandbox = Sandbox::new();
    sandbox.write("evals/evals.json", "{\"evals\": [\n}");
    let ran = sandbox.run(["eval", "--", "no-such-program"]).exited(2);
    assert!(
        ran.stderr.contains("evals/evals.json") && ran.stderr.contains("line 2"),
        "{ran:?}"
    );
}

#[test]
fn a_malformed_result_or_case_never_passes() {
    for result in [
        json!("oops"),
        json!({}),
        json!({"content": [], "isError": "true"}),
    ] {
        let reasons = judged(&json!({}), &Answer::Result(result.into()), json!({}));
        assert!(reasons[0].starts_with("clients will refuse"));
    }
    let cases = json!({"cases": [
        {"tool": "t", "arguments": {"a": 1}, "expect": {"error": true}},
        {"tool": "t", "expect": {"error": true, "isError": false}},
        {"tool": "t", "input": {}, "args": 1, "expect": {"error": true, "isError": true}},
    ]});
    let cases = Suite::parse(&cases.to_string()).unwrap().cases;
    let runs: Vec<_> = cases.iter().map(|case| case.expect.is_ok()).collect();
    assert_eq!(runs, [false, false, true]);
}
