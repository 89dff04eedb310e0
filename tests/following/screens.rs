//! The screens on a tap that is still being written.

use mcp_inspect::system::config::known::{KnownServer, KnownServers};
use mcp_inspect::system::config::{Source, TapSource};
use mcp_inspect::system::taps::LiveMarker;
use mcp_inspect::tui::{self, screens::picker};
use serde_json::json;

use crate::conversation::{Conversation, NAME, text, tool};
use crate::support::mock::Mock;
use crate::support::screen::Inspector;

fn following() -> Inspector {
    let source = Source::Tap(TapSource::named(NAME));
    let mut inspector = Inspector::start(Some(source), |_, _| {});
    inspector.size = (120, 30);
    inspector
}

fn go_live(talk: &Conversation, inspector: &Inspector) -> LiveMarker {
    let home = inspector.sandbox.home();
    let marker = LiveMarker::begin(&talk.path_in(&home)).unwrap();
    talk.store(&home);
    marker
}

#[test]
fn it_waits_for_a_tap_then_follows_it_across_a_restart() {
    let mut inspector = following();
    inspector.wait_for("has started yet");
    let first = Conversation::listed().call(text("Dune"));
    let marker = go_live(&first, &inspector);
    inspector
        .wait_for("← agent")
        .wait_for("· live")
        .wait_for("×1");
    inspector.press("down").shows("never called");
    marker.end();
    inspector.wait_for("· ended");

    let greeted = Conversation::new().greet(json!({"tools": {}}));
    let second = greeted.list([tool("get_book"), tool("lend_book")]);
    let _marker = go_live(&second.call(text("Emma")), &inspector);
    inspector
        .wait_for("lend_book")
        .hides("burn_book")
        .shows("×2");
    inspector.press("3").wait_for("in 2 calls");
    inspector.press("4").shows("Calls 2").wait_for("Emma");
    inspector.press("U").shows("over 2 connections");
}

#[test]
fn an_open_call_has_a_timer_until_the_client_gives_up() {
    let mut inspector = following();
    let begun = Conversation::listed().begin("get_book", json!({"id": 1}));
    let _marker = go_live(&begun, &inspector);
    inspector
        .press("4")
        .wait_for("◌ get_book")
        .shows("open for");
    begun.wait(30_000).cancel().store(&inspector.sandbox.home());
    inspector.wait_for("– the client gave up").hides("open for");
    inspector.shows("Calls 1").press("w").shows("request sent");
}

#[test]
fn arguments_that_break_the_schema_are_marked_at_their_field() {
    let mut inspector = following();
    let begun = Conversation::listed().begin("get_book", json!({"id": "one", "note": 1}));
    let _marker = go_live(&begun.refuse(-32602, "Bad"), &inspector);
    inspector
        .press("4")
        .wait_for("get_book ▲")
        .shows("✗ id  \"one\"");
    assert_eq!(inspector.find("must be").1, inspector.find("✗ id").1 + 1);
    inspector.hides("✗ note").press("L");
    for size in [(0, 0), (5, 5), (30, 9), (80, 24)] {
        inspector.size = size;
        inspector.press("1 2 3 4 U down esc enter esc 5 t enter 6 7 8 4");
    }
}

#[test]
fn a_name_that_is_cut_keeps_the_mark_of_its_bad_arguments() {
    let (mut inspector, name) = (following(), "get_the_record_of_one_book");
    inspector.size = (80, 24);
    let greeted = Conversation::new().greet(json!({"tools": {}}));
    let begun = greeted.list([tool(name)]).begin(name, json!({"id": "one"}));
    let _marker = go_live(&begun.reply(text("Dune")), &inspector);
    inspector.press("4").wait_for("… ▲");
}

#[test]
fn a_client_that_never_listed_is_said_not_to_have() {
    let mut inspector = following();
    let _marker = go_live(&Conversation::new().greet(json!({"tools": {}})), &inspector);
    inspector
        .wait_for("never listed the tools")
        .wait_for("never asked for the tools");
    inspector
        .press("9")
        .wait_for("What each client")
        .wait_for("never asked for the tools");
}

#[test]
fn a_server_that_dies_at_once_shows_its_last_words() {
    let mut inspector = following();
    let stderr = json!({"direction": "received", "kind": "stderr", "text": "No module named mcp"});
    let died = Conversation::new()
        .line(stderr)
        .note(json!({"exited": {"code": 1}}));
    died.store(&inspector.sandbox.home());
    inspector
        .wait_for("lost its server")
        .shows("No module named mcp");
    let _marker = go_live(&Conversation::listed(), &inspector);
    inspector.wait_for("get_book").hides("lost its server");
}

#[test]
fn the_picker_lists_a_tap_that_starts_later_and_keeps_its_selection() {
    let mut inspector = Inspector::start(None, |_, _| {});
    inspector.wait_for("▸bookshop");
    Conversation::listed().store(&inspector.sandbox.home());
    inspector.wait_for("tap, ended");
    let _marker = go_live(&Conversation::listed(), &inspector);
    inspector.wait_for("tap, live").shows("▸bookshop");
    inspector.press("up enter").wait_for("get_book");
}

#[test]
fn an_ended_tap_stays_selected_when_more_rows_are_found_above_it() {
    let mut inspector = Inspector::start(None, |_, _| {});
    Conversation::listed().store(&inspector.sandbox.home());
    inspector.wait_for("bookshop").wait_for("tap, ended");
    let found = KnownServers {
        servers: vec![KnownServer::Demo, KnownServer::Demo],
        problems: Vec::new(),
    };
    inspector.press("G");
    inspector.send(tui::Event::Picker(picker::PickerEvent::Found(found)));
    let text = inspector.text();
    let selected = text.lines().find(|line| line.contains('▸')).unwrap();
    assert!(selected.contains("tap, ended"), "{text}");
}

/// On the History screen, with one call whose key the tap has masked.
fn on_masked_call(mock: &Mock) -> (Inspector, LiveMarker) {
    let mut inspector = following();
    let mut talk = Conversation::listed().begin("get_book", json!({"id": 1, "key": "••••••"}));
    talk.server["command"]["words"] = json!(mock.command());
    let marker = go_live(&talk.reply(text("Dune")), &inspector);
    inspector.settle().press("4").wait_for("Dune");
    (inspector, marker)
}

#[test]
fn a_call_goes_to_a_copy_only_once_agreed_and_never_with_a_mask() {
    let mock = Mock::new().tools([tool("get_book")]);
    let (mut inspector, _marker) = on_masked_call(&mock);
    inspector.press("c").shows("did not keep /key");
    inspector
        .press("ctrl+s")
        .wait_for("Use a separate copy")
        .shows("mock_server");
    inspector.press("esc");
    assert_eq!(inspector.state.inspections().count(), 1);

    inspector
        .press("ctrl+s")
        .wait_for("Use a separate copy")
        .press("enter");
    inspector.wait_until(|_| !mock.requests("tools/call").is_empty());
    inspector.shows("the client sees none of this");
    inspector
        .press("f10")
        .shows("← agent")
        .hides("calls are disabled")
        .press("ctrl+s");
    inspector.wait_until(|_| mock.requests("tools/call").len() == 2);
    for request in mock.requests("tools/call") {
        assert_eq!(request["params"]["arguments"], json!({"id": 1}));
    }
}

#[test]
fn a_tapped_call_becomes_a_saved_call_and_an_eval_case() {
    let mock = Mock::new().tools([tool("get_book")]);
    let (mut inspector, _marker) = on_masked_call(&mock);
    inspector.press("s enter").wait_for("★ get_book 1");
    let path = inspector.sandbox.path().join("evals.json");
    inspector
        .press("end v home ctrl+k")
        .type_text(path.to_str().unwrap());
    inspector.press("enter").wait_for(" is added to ");
    let case = inspector.sandbox.read("evals.json");
    assert!(case.contains("get_book") && !case.contains('•'), "{case}");
}
