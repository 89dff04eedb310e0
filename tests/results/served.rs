//! Whatever is promised as served is the server's own text.

use std::sync::Arc;

use mcp_inspect::base::text;
use mcp_inspect::protocol::content::{Reply, ResultComparison};
use mcp_inspect::protocol::json::{Json, Served};
use mcp_inspect::system::history::{Caller, SavedCall};
use mcp_inspect::system::target::Target;
use serde_json::json;

use crate::support::binary::{Ran, Sandbox};
use crate::support::mock::{Era, Mock, Step};
use crate::support::screen::Inspector;

const ODD: &str = r#"{"x":1,"x":2,"y":1E5,"e":"\u00e9","z":{"$serde_json::private::Number":"12"}}"#;
const PRIVATE: &str = r#"{"z":{"$serde_json::private::RawValue":"[1]"}}"#;

/// A reply that has [`ODD`] in place of `ODD`.
fn reply(member: &str, text: &str) -> [Step; 1] {
    let text = text.replace("ODD", ODD);
    [Step::Line(format!(
        r#"{{"jsonrpc":"2.0","id":$id,"{member}":{text}}}"#
    ))]
}

fn server() -> Mock {
    let handshake = r#"{"protocolVersion":"2025-11-25","serverInfo":{"name":"s","version":"1"},
        "capabilities":{"tools":{},"resources":{},"prompts":{}},"_meta":ODD}"#;
    let tools = r#"{"tools":[{"name":"t","inputSchema":{"type":"object"},"_meta":ODD}]}"#;
    let results = [
        ("initialize", &*handshake.replace('\n', "")),
        ("tools/list", tools),
        ("tools/call", r#"{"content":[],"structuredContent":ODD}"#),
        (
            "resources/list",
            r#"{"resources":[{"uri":"a:b","name":"b","_meta":ODD}]}"#,
        ),
        ("resources/read", r#"{"contents":[],"_meta":ODD}"#),
        ("prompts/list", r#"{"prompts":[{"name":"p","_meta":ODD}]}"#),
        ("prompts/get", r#"{"messages":[],"_meta":ODD}"#),
    ];
    let refusal = reply("error", r#"{"code":1,"message":"no","data":ODD}"#);
    let mock = Mock::new().era(Era::Legacy).on("refused", refusal);
    let answer = |mock: Mock, (method, result)| mock.on(method, reply("result", result));
    results.into_iter().fold(mock, answer)
}

fn run(sandbox: &Sandbox, line: &str, mock: &Mock) -> Ran {
    let words = line.split(' ').chain(["--"]).map(str::to_owned);
    sandbox.run(words.chain(mock.command()))
}

fn copies(text: &str, of: &str) -> usize {
    let compact: String = text.split_whitespace().collect();
    compact.matches(of).count()
}

#[test]
fn every_command_prints_the_served_text() {
    let (sandbox, mock) = (Sandbox::new(), server());
    for (line, code, expected) in [
        ("call t", 0, 1),
        ("call t --format json", 0, 1),
        ("request tools/call", 0, 1),
        ("request refused --format json", 1, 1),
        ("read a:b --format json", 0, 1),
        ("prompt p --format json", 0, 1),
        ("tools --format json", 0, 1),
        ("resources --format json", 0, 1),
        ("prompts --format json", 0, 1),
        ("snapshot", 0, 4),
    ] {
        let printed = run(&sandbox, line, &mock).exited(code).stdout;
        assert_eq!(copies(&printed, ODD), expected, "{line}: {printed}");
    }
}

#[test]
fn snapshots_and_recordings_give_it_back() {
    let (sandbox, mock) = (Sandbox::new(), server());
    run(&sandbox, "snapshot -o s.json --record r.jsonl", &mock).exited(0);
    for file in ["s.json", "r.jsonl"] {
        let again = sandbox.run(["snapshot", "--from", file]).exited(0);
        assert_eq!(again.stdout, sandbox.read("s.json"), "{file}");
    }
}

#[test]
fn output_that_comes_in_pieces_is_escaped_as_if_it_were_whole() {
    let pieces = ["a\n :", ":x::1\n::y::2\nb #", "#[z]\n", "::w::"];
    let lines = std::fmt::from_fn(|to| pieces.iter().try_for_each(|it| to.write_str(it)));
    let whole = pieces.concat();
    assert_eq!(
        text::lines_inert_in_ci(lines).to_string(),
        text::inert_in_ci(&whole)
    );

    let (value, mut line) = (json!({"\u{202e}": "\"##[x]\n\u{9b}é"}), Vec::new());
    text::write_json_line(&mut line, &value).unwrap();
    assert_eq!(
        line,
        format!("{}\n", text::inert_json(&value.to_string())).as_bytes()
    );
}

#[test]
fn a_repeated_member_is_said() {
    let ran = run(&Sandbox::new(), "call t", &server()).exited(0);
    let warning = "/structuredContent/x is sent more than once";
    assert!(ran.stderr.contains(warning), "{}", ran.stderr);
}

#[test]
fn arguments_with_a_private_name_are_sent_as_typed() {
    let mock = Mock::new().tool("t");
    let line = format!("call t --unchecked --json {PRIVATE}");
    run(&Sandbox::new(), &line, &mock).exited(0);
    let received = mock.received();
    assert!(received.iter().any(|it| it.text.contains(PRIVATE)));
}

#[test]
fn the_screen_shows_it_and_a_saved_call_keeps_it() {
    let mock = server();
    let mut inspector = Inspector::on(Target::command(mock.command()));
    let arguments = json!({"z": {"$serde_json::private::Number": "12"}});
    inspector
        .state
        .send_call("t", arguments.clone(), Caller::Pin);
    inspector.press("4").wait_for("\"y\": 1E5");
    inspector.shows("\"x\": 1,").shows("\"x\": 2,");

    let call = Arc::clone(inspector.state.screens.history.calls().next().unwrap());
    let (recorder, name) = (inspector.state.recorder().unwrap(), "odd".to_owned());
    recorder.save(&SavedCall { name, call }, None).unwrap();
    let call = recorder.remembered().saved.remove(0).call;
    assert_eq!(call.arguments, arguments);
    let served = call.reply.as_ref().unwrap().served().unwrap();
    assert_eq!(copies(served.text(), ODD), 1);
}

#[test]
fn a_comparison_sees_a_repeated_member_and_no_mere_escape() {
    let reply = |text: &str| {
        let result = format!(r#"{{"structuredContent":{text}}}"#);
        Reply::Result(Served::from(Json::new(&result).unwrap()))
    };
    let is_same = |before, after| ResultComparison::of(&reply(before), &reply(after)).is_same();
    assert!(!is_same(r#"{"x":2}"#, r#"{"x":1,"x":2}"#));
    assert!(is_same(r#"{"x":"é","y":1}"#, r#"{"y":1, "x":"\u00e9"}"#));
}
