//! Asks and probes from the Rules screen, against the mock server.

use mcp_inspect::judge::rules::RuleState;
use mcp_inspect::protocol::wire::Origin;
use mcp_inspect::system::target::Target;
use serde_json::json;

use crate::check::{called, shop};
use crate::support::mock::{Mock, Rule, Step, rule};
use crate::support::screen::Inspector;

pub fn state_of(inspector: &Inspector, id: &str) -> Option<RuleState> {
    let mut rules = inspector.state.inspection.verdicts()?.rules.iter();
    rules.find(|it| it.rule.id == id).map(|it| it.state)
}

fn on_rules(mock: &Mock) -> Inspector {
    let mut inspector = Inspector::on(Target::command(mock.command()));
    inspector
        .press("2")
        .wait_until(|it| state_of(it, "P-10") == Some(RuleState::CouldNotJudge));
    inspector
}

/// Sends the asks, and waits until P-10 is in this state.
pub fn asked(mock: &Mock, state: RuleState) -> Inspector {
    let mut inspector = on_rules(mock);
    inspector.press("a").wait_for("Ask the server");
    inspector
        .press("enter")
        .wait_until(|it| state_of(it, "P-10") == Some(state));
    inspector
}

#[test]
fn asks_are_shown_before_they_are_sent() {
    let mock = shop();
    let mut inspector = on_rules(&mock);
    inspector
        .press("a")
        .wait_for("Nothing has been sent yet")
        .press("end")
        .shows("mcp-inspect/unknown");
    inspector
        .press("L")
        .shows("Rien n’a encore été envoyé")
        .press("L esc");
    assert_eq!(mock.requests("mcp-inspect/unknown").len(), 0);

    inspector
        .press("a")
        .wait_for("Ask the server")
        .press("enter");
    inspector
        .wait_until(|it| state_of(it, "P-10") == Some(RuleState::Present))
        .hides("Ask the server");
    let frames = inspector.state.inspection.wire.since(0).frames;
    let unknown = frames
        .iter()
        .filter(|it| it.method.as_deref() == Some("mcp-inspect/unknown"));
    assert_eq!(
        unknown.map(|it| it.origin).collect::<Vec<_>>(),
        [Origin::Ask; 2]
    );
}

#[test]
fn an_ask_that_kills_the_server_leaves_the_session_alone() {
    let mock = shop().on("mcp-inspect/unknown", [Step::Exit(3)]);
    let inspector = asked(&mock, RuleState::NonConforming);
    assert!(inspector.state.inspection.is_connected());
}

#[test]
fn only_ticked_tools_are_probed_and_all_leaves_out_the_destructive() {
    let mock = shop();
    let mut inspector = on_rules(&mock);
    inspector
        .press("p")
        .wait_for("may really run")
        .shows("[ ] get_book")
        .shows("[ ] burn_book");
    inspector
        .shows(r#"+ "id": "not-this-type""#)
        .press("enter")
        .shows("Probe tools");
    assert_eq!(called(&mock), [""; 0]);

    inspector
        .press("a")
        .shows("[x] get_book")
        .shows("[ ] burn_book")
        .press("enter");
    inspector
        .wait_until(|it| state_of(it, "T-5") == Some(RuleState::NonConforming))
        .wait_for("1 tool probed");
    assert_eq!(called(&mock), ["get_book"]);
    inspector
        .press("p")
        .wait_for("may really run")
        .shows("[ ] get_book");
}

#[test]
fn a_run_shows_its_progress_and_can_be_stopped() {
    let mock = shop().on_call("get_book", [Step::Hang]);
    let mut inspector = on_rules(&mock);
    inspector
        .press("p")
        .wait_for("may really run")
        .press("space down space enter")
        .shows("─ 0 of 2");
    inspector
        .wait_until(|_| !called(&mock).is_empty())
        .press("esc")
        .wait_for("Nothing more is sent");
    inspector.wait_until(|_| !mock.requests("notifications/cancelled").is_empty());
    assert_eq!(called(&mock), ["get_book"]);
}

#[test]
fn a_probe_that_kills_the_server_is_kept_across_the_restart() {
    let mistyped = Some(json!({"arguments": {"id": "not-this-type"}}));
    let mock = shop().rule(Rule {
        params: mistyped,
        ..rule("tools/call", [Step::Exit(3)])
    });
    let mut inspector = on_rules(&mock);
    inspector
        .press("p")
        .wait_for("may really run")
        .press("space enter")
        .wait_for("A probe killed the server");
    inspector
        .wait_until(|it| it.state.inspection.is_connected() && !it.state.inspection.is_listing());
    assert!(inspector.state.inspection.evidence.probes.is_some());
    inspector.wait_until(|it| state_of(it, "T-5") == Some(RuleState::NonConforming));
}

#[test]
fn a_verdict_changes_as_the_operator_calls() {
    let mock = Mock::new()
        .tool("find")
        .on_call("find", [Step::Text(r#"{"success":false}"#.into())]);
    let mut inspector = on_rules(&mock);
    assert_eq!(state_of(&inspector, "T-7"), Some(RuleState::CouldNotJudge));
    inspector
        .press("1 enter ctrl+s")
        .wait_until(|it| state_of(it, "T-7") == Some(RuleState::NonConforming));
}

#[test]
fn both_dialogs_fit_any_terminal() {
    let mock = shop();
    for (key, title) in [("a", "Ask the server"), ("p", "Probe tools")] {
        let mut inspector = on_rules(&mock);
        inspector.press(key).wait_for(title);
        for size in [(0, 0), (1, 1), (5, 3), (12, 7), (30, 9)] {
            inspector.size = size;
            inspector.press("down").text();
        }
        inspector.size = (80, 24);
        inspector.shows(title);
    }
}
