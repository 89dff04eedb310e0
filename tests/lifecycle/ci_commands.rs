//! A CI service reads no command in what a server makes the program print.

use mcp_inspect::base::text::inert_in_ci;
use serde_json::json;

use crate::run;
use crate::support::binary::Sandbox;
use crate::support::mock::{Mock, Step};

const COMMANDS: &str = "::error::x\n \u{a0}::add-mask::y\nsee ##[error]a ##vso[task.complete]b ##teamcity[buildProblem]";

#[test]
fn no_output_holds_a_command() {
    let tool =
        |name| json!({"name": name, "description": COMMANDS, "inputSchema": {"type": "object"}});
    let steps = [Step::Stderr(COMMANDS.into()), Step::Text(COMMANDS.into())];
    let mock = Mock::new()
        .tools(["::error::x", "##[group]x", "say"].map(tool))
        .on_call("say", steps)
        .on_call("::error::x", [Step::Stderr(COMMANDS.into()), Step::Exit(1)]);
    let checks = ["text", "json", "markdown", "html", "sarif", "junit"];
    let checks = checks.map(|format| format!("check --passive --format {format}"));
    let others = [
        "tools",
        "tools --format json",
        "snapshot",
        "call say",
        "call say --format json --record /dev/stderr",
        "call ::error::x",
    ];
    for command in others.into_iter().chain(checks.iter().map(String::as_str)) {
        let ran = run(
            &Sandbox::new(),
            &mock,
            &format!("$I {command} -- $SERVER 2>&1"),
        );
        assert!(ran.stdout.contains("error::x"), "{command}: {ran:?}");
        for line in ran.stdout.lines() {
            let holds_one = ["##[", "##vso[", "##teamcity["]
                .iter()
                .any(|it| line.contains(it));
            assert!(
                !holds_one && !line.trim_start().starts_with("::error"),
                "{command}: {line}"
            );
        }
    }
    let ran = run(
        &Sandbox::new(),
        &mock,
        "$I call say --format json -- $SERVER",
    );
    assert_eq!(ran.json()["content"][0]["text"], COMMANDS);
}

#[test]
fn only_the_opening_of_a_command_is_marked() {
    for (text, shown) in [
        ("  ::error file=a::x\n", "  ‹::›error file=a::x\n"),
        ("\x1b[1m::error::x", "\x1b[1m‹::›error::x"),
        ("é###[a]##vso[b]", "é#‹##›[a]‹##›vso[b]"),
    ] {
        assert_eq!(inert_in_ci(text), shown);
    }
    let harmless = "## [1.0.0]\nuse std::io::Write;\n::1 localhost\n#[test]";
    assert_eq!(inert_in_ci(harmless), harmless);
}
