//! Elicitation and sampling on screen, in both eras.

use mcp_inspect::sources::session::{self, Question, QuestionKind};
use mcp_inspect::tui::{Effect, Event, Input, Key, Notice, update};
use serde_json::json;

use crate::command::asking;
use crate::screen::inspect;
use crate::support::mock::{Era, Mock};
use crate::support::screen::Inspector;

fn call<'a>(inspector: &'a mut Inspector, tool: &str) -> &'a mut Inspector {
    inspector.size = (160, 30);
    inspector.state.open_form_with(tool, &json!({}), None);
    inspector.press("ctrl+s").wait_for("The server asks")
}

#[test]
fn a_form_is_filled_declined_or_dismissed() {
    for era in [Era::Legacy, Era::Modern] {
        let mock = asking(era);
        let mut inspector = inspect(&mock);
        call(&mut inspector, "form")
            .shows("Who for?")
            .press("ctrl+s")
            .shows("/name: is required");
        inspector
            .press("a ctrl+s")
            .wait_for(r#""name":"a","copies":1"#);
        call(&mut inspector, "form")
            .press("ctrl+k")
            .wait_for(r#""action":"decline""#);
        call(&mut inspector, "form")
            .press("esc")
            .wait_for(r#""action":"cancel""#);
    }
}

#[test]
fn the_operator_answers_in_place_of_a_model() {
    for era in [Era::Legacy, Era::Modern] {
        let mock = asking(era);
        let mut inspector = inspect(&mock);
        call(&mut inspector, "sample")
            .shows("Say hello")
            .shows("at most 20 tokens");
        inspector
            .type_text("Salut")
            .press("ctrl+s")
            .wait_for(r#""text":"Salut""#);
    }
}

#[test]
fn cancelling_the_call_takes_its_question_away() {
    let mock = asking(Era::Modern);
    let mut inspector = inspect(&mock);
    call(&mut inspector, "form")
        .press("ctrl+x")
        .wait_until(|it| it.state.screens.dialogs.is_empty());
}

/// The addresses that the key would open. The effects are not run: no browser must start.
fn opened_by(inspector: &mut Inspector, key: &str) -> Vec<String> {
    inspector.buffer();
    let effects = update(
        &mut inspector.state,
        Event::Input(Input::Key(Key::parse(key).unwrap())),
    );
    let opened = |effect| match effect {
        Effect::OpenInBrowser(address) => Some(address.to_string()),
        _ => None,
    };
    effects.into_iter().filter_map(opened).collect()
}

#[test]
fn only_a_web_address_opens_and_only_on_its_key() {
    let mock = asking(Era::Modern);
    let mut inspector = inspect(&mock);
    call(&mut inspector, "script")
        .shows("javascript:alert(1)")
        .shows("will not be opened");
    assert!(opened_by(&mut inspector, "ctrl+o").is_empty());
    inspector.press("ctrl+k").wait_for("decline\"");
    call(&mut inspector, "visit").shows("It leads to example.invalid");
    assert!(opened_by(&mut inspector, "ctrl+s").is_empty());
    assert_eq!(
        opened_by(&mut inspector, "ctrl+o"),
        ["https://example.invalid/pay?id=1"]
    );
    inspector.wait_for(r#""action":"accept""#);
}

#[test]
fn an_address_opens_only_once_its_end_was_seen() {
    let mock = Mock::new().tool("echo");
    let mut inspector = inspect(&mock);
    let params = json!({"message": "line\n".repeat(25), "url": "https://example.invalid/"});
    let question = Question::detached(QuestionKind::Url, params);
    inspector
        .state
        .announce(Notice::Session(session::SessionEvent::Question(question)));
    inspector.send(Event::Tick).hides("example.invalid");
    assert!(opened_by(&mut inspector, "ctrl+o").is_empty());
    inspector
        .press("pagedown")
        .shows("https://example.invalid/");
    assert_eq!(opened_by(&mut inspector, "ctrl+o").len(), 1);
}
