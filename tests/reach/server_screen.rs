use mcp_inspect::system::target::Target;
use serde_json::json;

use crate::support::mock::{ESCAPES, Era, Mock, Step};
use crate::support::screen::Inspector;

#[test]
fn it_shows_identity_capabilities_and_instructions() {
    let mock = Mock::new().tool("echo").with(|script| {
        script.instructions = Some("Call **echo** first.".into());
        script.handshake = Some(json!({"capabilities": {"extensions": {"a/b": {}}}}));
    });
    let served = mock.http();
    let mut inspector = Inspector::on(Target::url(served.url.parse().unwrap()));
    let text = |it: &mut Inspector| it.text().replace(served.origin(), "http://127.0.0.1:PORT_");
    insta::assert_snapshot!(
        "server_en",
        text(inspector.press("8")).split_once('\n').unwrap().1
    );
    insta::assert_snapshot!(
        "server_fr",
        text(inspector.press("L")).split_once('\n').unwrap().1
    );
    for size in [(0, 0), (4, 4), (30, 9)] {
        inspector.size = size;
        inspector.press("right down left end enter up esc");
    }
}

#[test]
fn a_loose_or_hostile_handshake_is_shown_safely() {
    let mock = Mock::new().with(|script| {
        script.server_info = Some(json!({"name": ESCAPES}));
        script.instructions = Some(format!("{ESCAPES}{}", " é".repeat(20_000)));
    });
    let mut inspector = Inspector::on(Target::command(mock.command()));
    inspector
        .press("8")
        .shows("not given")
        .hides("\x1b")
        .hides("\u{202e}");
    inspector.press("right end").shows("They go on");
}

#[test]
fn a_credential_on_the_command_line_is_masked() {
    let mock = Mock::new();
    let words = mock
        .command()
        .into_iter()
        .chain(["--api-key".into(), "opensesame".into()]);
    let mut inspector = Inspector::on(Target::command(words));
    inspector.press("8").shows("••••••").hides("opensesame");
}

#[test]
fn the_log_level_is_asked_for_as_each_era_does() {
    for era in [Era::Legacy, Era::Modern] {
        let mock = Mock::new()
            .era(era)
            .on("odd/method", [Step::Text("done".into())]);
        let mut inspector = Inspector::on(Target::command(mock.command()));
        inspector
            .press("8")
            .wait_for("process")
            .press("l")
            .wait_for("level debug and above");
        inspector
            .press("enter")
            .type_text(r#"odd/method {"n": 1.50}"#)
            .press("enter")
            .wait_for("done");

        let params = &mock.requests("odd/method")[0]["params"];
        assert_eq!(params["n"].to_string(), "1.50");
        let level = match era {
            Era::Legacy => mock.requests("logging/setLevel")[0]["params"]["level"].clone(),
            _ => params["_meta"]["io.modelcontextprotocol/logLevel"].clone(),
        };
        assert_eq!(level, "debug");
    }
}

#[test]
fn a_faulty_request_line_sends_nothing() {
    let mock = Mock::new();
    let mut inspector = Inspector::on(Target::command(mock.command()));
    inspector
        .press("8 enter")
        .type_text("odd [1]")
        .press("enter")
        .shows("JSON object");
    inspector.press("backspace enter").shows("The parameters");
    assert!(mock.requests("odd").is_empty());
}
