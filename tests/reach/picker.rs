use mcp_inspect::system::config::clients::Surroundings;
use mcp_inspect::system::config::recent;
use mcp_inspect::tui::{Event, Input, Screen};
use serde_json::json;

use crate::client_configs::VS_CODE;
use crate::support::mock::{Mock, Step};
use crate::support::screen::Inspector;

fn picker(config: &str) -> Inspector {
    let mut inspector = Inspector::start(None, |_, _| {});
    inspector.wait_for("bookshop");
    inspector.sandbox.write(".vscode/mcp.json", config);
    let folder = inspector.sandbox.path().to_owned();
    inspector.state.picker.surroundings = Surroundings {
        folder,
        ..Surroundings::default()
    }
    .into();
    inspector.press("r").wait_for("VS Code").press("home");
    inspector
}

fn paste(inspector: &mut Inspector, text: &str) {
    inspector.send(Event::Input(Input::Paste(text.to_owned())));
}

#[test]
fn it_lists_each_server_with_its_source() {
    let mut inspector = picker(VS_CODE);
    insta::assert_snapshot!("picker_en", inspector.text());
    insta::assert_snapshot!("picker_fr", inspector.press("down L").text());
    for size in [(0, 0), (5, 3), (30, 8)] {
        inspector.size = size;
        inspector.press("home enter down esc");
    }
}

#[test]
fn a_declared_server_starts_only_when_chosen_and_answered() {
    let mock = Mock::new().tool("echo");
    let [program, script] = mock.command().try_into().unwrap();
    let entry = json!({"command": program, "args": ["${input:script}"]});
    let mut inspector = picker(&json!({"servers": {"mine": entry}}).to_string());
    inspector.press("enter").shows("MCP_INSPECT_INPUT_SCRIPT");
    paste(&mut inspector, &script);
    inspector.shows("••••").hides(&script);
    assert!(mock.records().is_empty());

    inspector
        .press("enter")
        .wait_until(|it| it.state.screens.shown == Screen::Tools)
        .settle();
    assert_eq!(inspector.state.inspection.catalog.tools.entries.len(), 1);
    let launch = inspector.state.inspection.evidence.launch.as_ref().unwrap();
    assert_eq!(launch.command[1], "${input:script}");
}

#[test]
fn the_warnings_about_a_started_entry_are_shown_below_it() {
    let mock = Mock::new().tool("echo");
    let [program, script] = mock.command().try_into().unwrap();
    let entry = json!({"command": program, "args": [script], "env": {"A": "${env:ABSENT}"}});
    let mut inspector = picker(&json!({"servers": {"mine": entry}}).to_string());
    inspector
        .press("enter")
        .wait_for("This entry has a warning. Press O to read it.");
    inspector.press("O").wait_for("${env:ABSENT} has no value");
}

#[test]
fn a_typed_server_replaces_the_present_one_and_is_remembered() {
    let (first, second) = (
        Mock::new().tool("one"),
        Mock::new().tool("two").tool("three"),
    );
    let served = second.http();
    let mut inspector = picker(VS_CODE);
    paste(
        &mut inspector,
        &format!("KEY=hunter2 {}", shell_words::join(first.command())),
    );
    let remembered = |it: &Inspector| recent::load(it.state.home.as_ref().unwrap()).unwrap();
    inspector
        .press("enter")
        .settle()
        .wait_until(|it| remembered(it).len() == 1);
    assert_eq!(remembered(&inspector)[0].asks_for, ["KEY"]);

    inspector.press("O").wait_for("Recent");
    paste(&mut inspector, &served.url);
    inspector
        .press("enter")
        .settle()
        .wait_until(|it| remembered(it).len() == 2);
    assert_eq!(inspector.state.inspection.catalog.tools.entries.len(), 2);

    inspector.press("O").wait_for(&served.url).press("home x");
    inspector.wait_until(|it| remembered(it).len() == 1);
}

#[test]
fn a_choice_that_cannot_start_says_why_and_stays() {
    let mut inspector = picker(VS_CODE);
    inspector
        .press("down down enter")
        .wait_for("${env:HOST} has no value");
    inspector
        .press("n")
        .type_text("node 'x")
        .press("enter")
        .shows("A quote is left open");
    assert_eq!(inspector.state.screens.shown, Screen::Picker);
}

#[test]
fn a_login_takes_a_pasted_address_and_can_be_forgotten() {
    let body = |body: serde_json::Value| [Step::Body(body.to_string())];
    let mock = Mock::new()
        .tool("echo")
        .with(|script| script.token = Some("granted-token".into()))
        .on(
            "POST /register",
            body(json!({"client_id": "registered", "redirect_uris": []})),
        )
        .on(
            "POST /token",
            body(json!({"access_token": "granted-token", "token_type": "Bearer"})),
        );
    let served = mock.http();
    let mut inspector = picker(VS_CODE);
    paste(&mut inspector, &served.url);
    inspector.press("enter").wait_for("/authorize?");
    inspector.size = (200, 24);
    paste(&mut inspector, "http://127.0.0.1/?code=1&state=other");
    inspector.press("enter").shows("✗ ");

    let screen = inspector.text();
    let rows = screen
        .lines()
        .filter_map(|row| row.split('│').find(|cell| cell.contains(['=', '%'])));
    let address: String = rows.map(str::trim).collect();
    let state = address
        .split("state=")
        .nth(1)
        .unwrap()
        .split('&')
        .next()
        .unwrap();
    paste(
        &mut inspector,
        &format!("http://127.0.0.1/?code=1&state={state}"),
    );
    inspector
        .press("enter")
        .settle()
        .wait_until(|it| it.state.screens.dialogs.is_empty());
    assert_eq!(inspector.state.inspection.catalog.tools.entries.len(), 1);

    inspector
        .press("8")
        .wait_for("✓ logged in")
        .shows("registered");
    inspector
        .press("x enter")
        .wait_for("The login is forgotten")
        .hides("✓ logged in");
}
