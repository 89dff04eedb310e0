//! The call screen, driven by keys against a real server.

use mcp_inspect::judge::cost::Tokenizer;
use mcp_inspect::system::history::Caller;
use mcp_inspect::system::target::Target;
use mcp_inspect::tui::{Event, Input, Screen};
use serde_json::{Value, json};

use crate::command::tool;
use crate::model::object;
use crate::support::binary::Sandbox;
use crate::support::mock::{Fault, List, Mock, Step};
use crate::support::screen::Inspector;
use crate::support::servers::wait_until;

pub fn inspect(mock: &Mock) -> Inspector {
    Inspector::on(Target::command(mock.command()))
}

fn serving(properties: Value, required: &[&str]) -> Mock {
    Mock::new().tools([tool("order", &object(properties, required))])
}

/// Sends with `key`, and gives the arguments that the server received.
fn sent_by(key: &str, inspector: &mut Inspector, mock: &Mock) -> Value {
    let before = mock.requests("tools/call").len();
    inspector
        .press(key)
        .wait_until(|it| it.state.screens.call.running().is_empty());
    let mut calls = mock.requests("tools/call");
    assert_eq!(calls.len(), before + 1, "\n{}", inspector.text());
    calls.pop().unwrap()["params"]["arguments"].take()
}

fn paste(text: &str) -> Event {
    Event::Input(Input::Paste(text.to_owned()))
}

fn rich() -> Mock {
    let line = json!({"isbn": {"type": "string"}, "quantity": {"type": "integer", "default": 1}});
    let branch = |kind, size: &str| {
        object(
            json!({"kind": {"const": kind}, size: {"type": "number"}}),
            &["kind", size],
        )
    };
    let properties = json!({
        "title": {"type": "string", "minLength": 2, "description": "What the order is called."},
        "copies": {"type": "integer", "minimum": 1, "default": 3},
        "speed": {"enum": ["post", "courier"]},
        "note": {"type": ["string", "null"]},
        "lines": {"type": "array", "items": object(line, &["isbn", "quantity"])},
        "parcel": {"oneOf": [branch("tube", "length"), branch("box", "side")]},
    });
    serving(properties, &["title"])
}

fn fill_rich(inspector: &mut Inspector) {
    inspector
        .press("enter")
        .type_text("Dune")
        .press("enter")
        .type_text("0");
    inspector
        .press("tab right tab ctrl+n tab space")
        .type_text("978");
    inspector
        .press("tab tab tab right right tab tab")
        .type_text("2.50");
}

#[test]
fn a_nested_form_sends_what_it_shows() {
    let mock = rich();
    let mut inspector = inspect(&mock);
    inspector.size = (80, 30);
    fill_rich(&mut inspector);
    let shown = concat!(
        r#"{"title":"Dune","copies":0,"speed":"post","note":null,"#,
        r#""lines":[{"isbn":"978","quantity":1}],"parcel":{"kind":"box","side":2.50}}"#,
    );
    inspector.wait_for(&format!("· {} tokens", Tokenizer::default().count(shown)));
    insta::assert_snapshot!("form-en", body(&inspector));
    inspector.size = (80, 24);
    insta::assert_snapshot!("form-fr", body(inspector.press("f2")));
    inspector
        .press("f2 ctrl+s")
        .shows("Not sent. /copies: must be at least 1");
    let expected = r#"{"title":"Dune","speed":"post","note":null,
        "lines":[{"isbn":"978","quantity":1}],"parcel":{"kind":"box","side":2.50}}"#;
    inspector.press("backspace");
    let expected: Value = serde_json::from_str(expected).unwrap();
    assert_eq!(sent_by("ctrl+s", &mut inspector, &mock), expected);
    inspector.wait_for("GOT").shows("✓ Result");
}

/// The screen without its header, whose verdicts are not this area's.
fn body(inspector: &Inspector) -> String {
    inspector
        .text()
        .lines()
        .skip(2)
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn no_size_of_terminal_breaks_the_form() {
    let mock = rich();
    let mut inspector = inspect(&mock);
    fill_rich(&mut inspector);
    for keys in ["ctrl+f", "up f3", "esc ctrl+r", "ctrl+o"] {
        inspector.size = (80, 24);
        inspector
            .press(keys)
            .wait_until(|it| it.state.screens.call.running().is_empty());
        for width in [0, 1, 3, 5, 9, 20, 57, 110] {
            for height in [0, 1, 4, 5, 6, 7, 9, 12] {
                inspector.size = (width, height);
                assert_eq!(inspector.buffer().area.as_size(), (width, height).into());
            }
        }
    }
}

#[test]
fn letters_that_are_keys_elsewhere_are_text_here() {
    let mock = serving(
        json!({"a": {"type": "string"}, "on": {"type": "boolean"}}),
        &[],
    );
    let mut inspector = inspect(&mock);
    inspector
        .press("enter")
        .type_text("qL1?r:é雪e\u{301}")
        .press("backspace");
    inspector.send(paste("\n\t\u{1b}")).shows("‹TAB›‹ESC›");
    inspector.press("ctrl+alt+{ tab").type_text("f");
    let expected = json!({"a": "qL1?r:é雪\n\t\u{1b}{", "on": false});
    assert_eq!(sent_by("ctrl+s", &mut inspector, &mock), expected);
    assert!(!inspector.has_quit());
}

#[test]
fn a_long_enum_filters_and_an_outsider_goes_only_on_purpose() {
    let zones: Vec<_> = (0..300).map(|it| format!("zone-{it}")).collect();
    let mock = serving(json!({"zone": {"enum": zones}}), &[]);
    let mut inspector = inspect(&mock);
    inspector
        .press("enter")
        .type_text("zone-29")
        .shows("zone-290")
        .hides("zone-30");
    assert_eq!(
        sent_by("ctrl+s", &mut inspector, &mock),
        json!({"zone": "zone-29"})
    );
    inspector
        .type_text("moon")
        .press("enter ctrl+s")
        .shows("must be one of");
    assert_eq!(
        sent_by("ctrl+f", &mut inspector, &mock),
        json!({"zone": "moon"})
    );
}

#[test]
fn lists_maps_and_ticks_are_edited_by_keys() {
    let mock = serving(
        json!({
            "sizes": {"type": "array", "items": {"type": "integer"}},
            "days": {"type": "array", "items": {"enum": ["mon", "tue", "wed"]}},
            "stock": {"type": "object", "additionalProperties": {"type": "integer"}},
        }),
        &[],
    );
    let mut inspector = inspect(&mock);
    inspector.press("enter 1 enter 2 enter 3 shift+up up ctrl+d");
    inspector
        .click("days")
        .press("space down down space up up space enter");
    inspector
        .press("tab space")
        .type_text("a/b")
        .press("enter 5");
    let expected = json!({"sizes": [3, 2], "days": ["wed", "mon"], "stock": {"a/b": 5}});
    assert_eq!(sent_by("ctrl+s", &mut inspector, &mock), expected);
}

#[test]
fn an_entry_is_renamed_in_its_place_and_replaces_no_other() {
    let stock = json!({"type": "object", "additionalProperties": {"type": "integer"}});
    let mock = serving(json!({"stock": stock}), &["stock"]);
    let mut inspector = inspect(&mock);
    inspector
        .press("enter tab a enter 1 tab b enter 2 up")
        .shows("rename")
        .press("f9 backspace b enter")
        .shows("“b” already has a value")
        .press("f9 end / c enter 0")
        .shows(r#"{"stock":{"a/c":10,"b":2}}"#)
        .press("ctrl+u ctrl+u");
    let expected = json!({"stock": {"a": 1, "b": 2}});
    assert_eq!(sent_by("ctrl+s", &mut inspector, &mock), expected);
}

#[test]
fn raw_json_example_and_undo_work_on_screen() {
    let mock = serving(json!({"n": {"type": "integer", "minimum": 4}}), &["n"]);
    let mut inspector = inspect(&mock);
    inspector.press("enter ctrl+g ctrl+r").shows(r#""n": 4"#);
    inspector.press("up end 2 , ctrl+r").shows("Correct it");
    inspector
        .press("ctrl+f")
        .shows("Not sent")
        .press("backspace ctrl+r");
    assert_eq!(sent_by("ctrl+s", &mut inspector, &mock), json!({"n": 42}));
    inspector
        .press("7 ctrl+u")
        .shows(r#"{"n":42}"#)
        .press("ctrl+y")
        .shows(r#"{"n":427}"#);
}

#[test]
fn a_secret_is_masked_until_it_is_revealed() {
    let mock = serving(json!({"password": {"type": "string"}}), &[]);
    let mut inspector = inspect(&mock);
    inspector
        .press("enter")
        .type_text("hunter2")
        .hides("hunter2")
        .shows("•••••••");
    inspector
        .press("ctrl+v")
        .shows(r#"{"password":"hunter2"}"#)
        .press("ctrl+v");
    assert_eq!(
        sent_by("ctrl+s", &mut inspector, &mock),
        json!({"password": "hunter2"})
    );
}

#[test]
fn a_suggestion_completes_with_the_right_arrow() {
    let mock = serving(
        json!({"city": {"type": "string", "examples": ["Lyon", "Lille"]}}),
        &[],
    );
    let mut inspector = inspect(&mock);
    inspector
        .press("enter")
        .type_text("Li")
        .shows(r#"{"city":"Li"}"#)
        .press("right");
    assert_eq!(
        sent_by("ctrl+s", &mut inspector, &mock),
        json!({"city": "Lille"})
    );
}

#[test]
fn drafts_outlive_other_tools_a_new_schema_and_a_death() {
    let text = object(json!({"a": {"type": "string"}}), &[]);
    let number = object(json!({"a": {"type": "integer"}}), &[]);
    let change = [
        Step::Set(List::Tools, vec![tool("one", &number)]),
        Step::Changed(List::Tools),
    ];
    let mock = Mock::new()
        .tools([tool("one", &text), tool("two", &text)])
        .on_call("two", change);
    let mut inspector = inspect(&mock);
    inspector
        .press("enter 7 esc down enter 8 ctrl+s")
        .wait_for("no longer listed");
    inspector
        .shows(r#"{"a":"8"}"#)
        .press("esc enter")
        .shows(r#"{"a":7}"#);

    let mock = Mock::new()
        .tools([tool("one", &text)])
        .fault(Fault::ExitOnCall);
    let mut inspector = inspect(&mock);
    inspector
        .press("enter 7 ctrl+s")
        .wait_until(|it| !it.state.inspection.is_connected());
    inspector
        .press("f5")
        .wait_until(|it| it.state.inspection.is_connected());
    inspector.shows(r#"{"a":"7"}"#);
}

#[test]
fn calls_run_side_by_side_and_ctrl_x_really_cancels() {
    let mock = Mock::new().tool("slow").tool("quick");
    let mock = mock.on_call("slow", [Step::Progress(1, 4), Step::Hang]);
    let mut inspector = inspect(&mock);
    inspector.press("enter ctrl+s").wait_for("25% step 1");
    inspector
        .press("esc down enter ctrl+s")
        .wait_for("GOT")
        .shows("25% step 1");
    inspector.press("esc 2 ctrl+x").wait_for("slow: cancelled");
    let cancelled = mock.wait_for("notifications/cancelled");
    assert_eq!(
        cancelled["params"]["requestId"],
        mock.requests("tools/call")[0]["id"]
    );
}

#[test]
fn a_slow_call_does_not_cover_a_later_result() {
    let mock = Mock::new().tool("echo");
    let held = [mock.hold("first"), Step::Text("older".into())];
    let mock = mock.on_nth("tools/call", 1, held);
    let mut inspector = inspect(&mock);
    inspector.press("enter ctrl+s");
    mock.wait_for("tools/call");
    inspector.press("ctrl+s").wait_for("GOT");
    mock.release("first");
    inspector
        .wait_until(|it| it.state.screens.call.running().is_empty())
        .shows("GOT")
        .hides("older");
}

#[test]
fn a_call_that_is_running_when_the_screen_closes_is_audited_once() {
    let mock = Mock::new()
        .tool("echo")
        .on_nth("tools/call", 2, [Step::Hang]);
    let sandbox = Sandbox::new();
    let mut inspector =
        Inspector::audited(Target::command(mock.command()), sandbox.write("audit", ""));
    inspector
        .press("enter ctrl+s")
        .wait_for("GOT")
        .press("ctrl+s");
    wait_until("both calls have left their trace", || {
        !sandbox.read("audit").is_empty() && mock.requests("tools/call").len() == 2
    });
    drop(inspector);
    let status = |line| serde_json::from_str::<Value>(line).unwrap()["status"].take();
    assert_eq!(
        sandbox
            .read("audit")
            .lines()
            .map(status)
            .collect::<Vec<_>>(),
        ["ok", "cancelled"]
    );
}

#[test]
fn a_destructive_tool_asks_once() {
    let mut wipe = tool("wipe", &json!({"type": "object"}));
    wipe["annotations"] = json!({"destructiveHint": true});
    let mock = Mock::new().tools([wipe]);
    let mut inspector = inspect(&mock);
    inspector
        .press("enter ctrl+s")
        .shows("Call a destructive tool?")
        .press("esc");
    assert!(
        inspector.state.screens.call.running().is_empty() && mock.requests("tools/call").is_empty()
    );
    inspector.press("ctrl+s");
    sent_by("enter", &mut inspector, &mock);
    sent_by("ctrl+s", &mut inspector, &mock);
}

#[test]
fn other_screens_open_a_form_at_a_field_and_send_calls() {
    let mock = rich();
    let mut inspector = inspect(&mock);
    inspector.press("2");
    inspector
        .state
        .open_form_with("order", &json!({"title": "Emma"}), Some("/copies"));
    inspector.press("9");
    assert_eq!(
        sent_by("ctrl+s", &mut inspector, &mock),
        json!({"title": "Emma", "copies": 9})
    );
    assert_eq!(inspector.press("esc").state.screens.shown, Screen::Rules);
    inspector
        .state
        .send_call("order", json!({"x": 1}), Caller::Screen);
    assert_eq!(sent_by("down", &mut inspector, &mock), json!({"x": 1}));
}

#[test]
fn a_map_takes_a_key_that_is_a_hyphen() {
    let map = json!({"type": "object", "additionalProperties": {"type": "string"}});
    let mock = serving(json!({"signs": map}), &["signs"]);
    let mut inspector = inspect(&mock);
    inspector.press("enter down");
    for (key, value) in [("-", "minus"), ("~", "tilde")] {
        inspector.type_text(key).press("enter");
        inspector.type_text(value).press("down");
    }
    let expected = json!({"signs": {"-": "minus", "~": "tilde"}});
    assert_eq!(sent_by("ctrl+s", &mut inspector, &mock), expected);
}

#[test]
fn two_tools_of_one_name_have_a_draft_and_a_result_each() {
    let namesake = |field: &str| tool("order", &object(json!({field: {"type": "string"}}), &[]));
    let mock = Mock::new().tools([namesake("first"), namesake("second")]);
    let mut inspector = inspect(&mock);
    inspector.press("enter").type_text("one").press("esc down");
    inspector.press("enter").hides("one").type_text("two");
    let sent = sent_by("ctrl+s", &mut inspector, &mock);
    assert_eq!(sent, json!({"second": "two"}));
    inspector.wait_for("GOT").press("esc up enter");
    inspector.shows(r#"{"first":"one"}"#).hides("GOT");
}
