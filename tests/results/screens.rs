//! The viewer, and the History, Resources and Prompts screens, on a real connection.

use std::sync::Arc;

use mcp_inspect::system::config::Source;
use mcp_inspect::system::history::Caller;
use mcp_inspect::system::target::Target;
use mcp_inspect::tui::features::viewer::graphics::protocol_of;
use ratatui::style::Color;
use serde_json::{Value, json};

use crate::document::png;
use crate::support::mock::{Mock, Step};
use crate::support::screen::{Inspector, demo};

fn on(mock: &Mock) -> Inspector {
    Inspector::on(Target::command(mock.command()))
}

fn call(inspector: &mut Inspector, tool: &str, arguments: Value) {
    // Its copy from disk, which has no result, may be listed first.
    let answered = |it: &Inspector| {
        it.state
            .screens
            .history
            .calls()
            .filter(|call| call.reply.is_some())
            .count()
    };
    let before = answered(inspector);
    inspector.state.send_call(tool, arguments, Caller::Pin);
    inspector.press("4").wait_until(|it| answered(it) > before);
}

/// Comes back to the same server with nothing in memory, once `calls` are on disk.
fn restart(inspector: &mut Inspector, calls: usize) {
    inspector.wait_until(|it| it.state.recorder().unwrap().remembered().calls.len() == calls);
    let source: Source = inspector.state.inspection.source.clone().unwrap();
    let home = inspector.state.home.clone();
    let mut fresh = Inspector::start(Some(source), |start, _| start.home = home);
    fresh.size = inspector.size;
    std::mem::swap(&mut fresh.sandbox, &mut inspector.sandbox);
    *inspector = fresh;
    inspector.press("4").wait_until(|it| {
        it.state.screens.history.calls().count() == calls
            && !it.state.inspection.catalog.tools.entries.is_empty()
    });
}

fn reading(mock: &Mock) -> Inspector {
    let mut inspector = on(mock);
    call(&mut inspector, "t", json!({}));
    inspector.press("enter");
    inspector
}

fn answering(content: Value) -> Mock {
    Mock::new()
        .tool("t")
        .on_call("t", [Step::Reply(json!({"content": content}))])
}

#[test]
fn a_result_is_searched_folded_and_shown_raw() {
    let rows: Vec<_> = (0..100)
        .map(|n| json!({"name": format!("row {n}")}))
        .collect();
    let mock = answering(json!([{"type": "text", "text": json!(rows).to_string()}]));
    let mut inspector = reading(&mock);
    inspector.wait_for("\"row 0\"").hides("row 77");
    inspector
        .press("/")
        .type_text("Row 77")
        .shows("\"row 77\"")
        .shows("1 of 1");
    inspector.press("enter esc").shows("/77/name");
    inspector.press("*").shows("{ … 1 },").hides("row 77");
    inspector
        .press("d")
        .wait_for("\"content\": [")
        .press("d")
        .shows("{ … 1 },");
}

#[test]
fn an_image_is_drawn_and_saved() {
    let mock = answering(json!([{"type": "image", "mimeType": "image/png", "data": png(16, 8)}]));
    let mut inspector = reading(&mock);
    let cell = inspector.wait_for("16 × 8 pixels").find("▀▀▀▀▀▀▀▀");
    assert_eq!(inspector.buffer()[cell].fg, Color::Rgb(255, 0, 0));

    let path = inspector.sandbox.path().join("red.png");
    inspector.press("w").shows(".png").press("home ctrl+k");
    inspector
        .type_text(path.to_str().unwrap())
        .press("enter")
        .wait_until(|_| path.exists());
    assert_eq!(image::open(&path).unwrap().width(), 16);
}

#[test]
fn a_terminal_with_graphics_gets_the_image_in_its_own_protocol() {
    let mock = answering(json!([{"type": "image", "mimeType": "image/png", "data": png(8, 8)}]));
    let mut inspector = reading(&mock);
    inspector.wait_for("8 × 8 pixels");
    let holds = |it: &Inspector, text: &str| {
        it.buffer()
            .content
            .iter()
            .any(|it| it.symbol().contains(text))
    };
    for (name, value, introducer) in [
        ("TERM", "xterm-kitty", "\u{10eeee}"),
        ("TERM_PROGRAM", "iTerm.app", "\u{1b}]1337;File="),
        ("TERM", "foot", "\u{1b}P"),
    ] {
        let variable = |asked: &str| (asked == name).then(|| value.to_owned());
        assert_eq!(
            protocol_of(|asked| variable(asked).or((asked == "TMUX").then(String::new))),
            None
        );
        inspector.state.screens.viewer.graphics.protocol = protocol_of(variable);
        inspector.press("i").wait_until(|it| holds(it, introducer));
        assert!(!holds(inspector.press("esc"), "\u{1b}"));
    }
}

#[test]
fn a_link_is_read_through_the_server() {
    let contents = json!({"contents": [{"uri": "a://b", "text": "linked words"}]});
    let mock = answering(json!([{"type": "resource_link", "uri": "a://b", "name": "B"}]));
    let mock = mock.on("resources/read", [Step::Reply(contents)]);
    let mut inspector = reading(&mock);
    inspector
        .shows("follow")
        .press("enter")
        .wait_for("linked words");
    assert_eq!(mock.requests("resources/read")[0]["params"]["uri"], "a://b");
    inspector
        .press("esc")
        .hides("linked words")
        .shows("link, a://b");
}

#[test]
fn calls_are_replayed_compared_and_counted() {
    let mock = Mock::new().tool("t");
    let mut inspector = on(&mock);
    inspector.press("4").shows("No call has been made");
    call(&mut inspector, "t", json!({"n": 1}));
    call(&mut inspector, "t", json!({"n": 2}));
    inspector
        .press("x down x")
        .shows("1 line added, 1 removed")
        .shows("- GOT {\"n\":1}");
    inspector
        .press("esc c")
        .wait_until(|it| it.state.screens.history.calls().count() == 3);
    assert_eq!(
        mock.requests("tools/call")[2]["params"]["arguments"],
        json!({"n": 1})
    );
    inspector
        .press("4")
        .shows("3 calls, 0% failed")
        .press("t")
        .shows("Calls by tool");
    inspector.press("esc f").shows("No call passes this filter");
}

#[test]
fn a_call_that_lost_a_secret_opens_its_form_instead_of_being_sent() {
    let schema =
        json!({"type": "object", "properties": {"user": {}, "password": {"type": "string"}}});
    let mock = Mock::new().tools([json!({"name": "t", "inputSchema": schema})]);
    let mock = mock.on_call("t", [Step::Reply(json!({"content": []}))]);
    let mut inspector = on(&mock);
    call(
        &mut inspector,
        "t",
        json!({"user": "ada", "password": "hunter22"}),
    );
    inspector.hides("hunter22");
    restart(&mut inspector, 1);
    inspector
        .shows("Its result was not kept")
        .press("c")
        .shows("did not keep /password");
    assert_eq!(mock.requests("tools/call").len(), 1);

    inspector
        .type_text("again")
        .press("ctrl+s")
        .wait_until(|it| it.state.screens.history.calls().count() == 2);
    let sent = &mock.requests("tools/call")[1]["params"]["arguments"];
    assert_eq!(*sent, json!({"user": "ada", "password": "again"}));
}

#[test]
fn a_saved_call_keeps_its_result_and_becomes_a_case() {
    let mock = answering(json!([{"type": "text", "text": "kept words"}]));
    let mut inspector = on(&mock);
    call(&mut inspector, "t", json!({}));
    inspector.press("s enter").wait_for("★ t 1");
    restart(&mut inspector, 1);
    inspector
        .hides("kept words")
        .press("up")
        .shows("kept words");

    let path = inspector.sandbox.path().join("evals/evals.json");
    inspector
        .press("v home ctrl+k")
        .type_text(path.to_str().unwrap())
        .press("enter")
        .wait_for("t-1");
    let words = ["eval".to_owned(), "--".to_owned()]
        .into_iter()
        .chain(mock.command());
    assert!(
        inspector
            .sandbox
            .run(words)
            .exited(0)
            .stdout
            .contains("1 passed")
    );

    inspector
        .press("delete enter")
        .wait_until(|it| !it.text().contains('★'));
}

#[test]
fn a_template_is_completed_expanded_and_read() {
    let mut inspector = Inspector::on(demo());
    inspector
        .press("6 /")
        .type_text("isbn")
        .press("enter enter ctrl+s")
        .shows("required");
    inspector
        .type_text("9")
        .wait_for("978")
        .press("f3 enter")
        .shows("→ bookshop://books/978");
    inspector.press("ctrl+s").wait_for("text/markdown, ");
}

#[test]
fn a_prompt_takes_its_arguments_from_a_form() {
    let mut inspector = Inspector::on(demo());
    inspector
        .press("7 enter")
        .type_text("Nobody")
        .press("ctrl+s")
        .wait_for("user, text");
    inspector.press("esc 6 7").shows("Nobody");
}

#[test]
fn ctrl_x_cancels_the_read_in_sight_before_a_call() {
    let mock = Mock::new()
        .tool("t")
        .with(|script| script.resources = vec![json!({"uri": "a://b", "name": "B"})])
        .on("resources/read", [Step::Hang])
        .on_call("t", [Step::Hang]);
    let mut inspector = on(&mock);
    inspector.press("enter ctrl+s esc 6 enter");
    let read = mock.wait_for("resources/read");
    inspector.press("ctrl+x").wait_for("request was cancelled");
    let cancelled = mock.wait_for("notifications/cancelled");
    assert_eq!(cancelled["params"]["requestId"], read["id"]);
    assert_eq!(inspector.state.screens.call.running().len(), 1);
    inspector.press("ctrl+x").wait_for("t: cancelled");
}

#[test]
fn a_subscribed_resource_is_read_again_when_it_changes() {
    let read = |text: &str| {
        [Step::Reply(
            json!({"contents": [{"uri": "a://b", "text": text}]}),
        )]
    };
    let mock = Mock::new()
        .tool("t")
        .with(|script| script.resources = vec![json!({"uri": "a://b", "name": "B"}), json!(7)])
        .on_nth("resources/read", 1, read("first words"))
        .on("resources/read", read("second words"))
        .on_call("t", [Step::Updated("a://b".into())]);
    let mut inspector = on(&mock);
    inspector.press("6 down enter").shows("has no “uri”");
    inspector
        .press("up enter")
        .wait_for("first words")
        .press("s")
        .wait_for("Subscribed to");
    call(&mut inspector, "t", json!({}));
    inspector
        .press("6")
        .wait_for("second words")
        .shows("1 update");
}

#[test]
fn no_size_of_terminal_breaks_these_screens() {
    let mut inspector = Inspector::on(demo());
    let tool = Arc::clone(&inspector.state.inspection.catalog.tools.entries[0]);
    call(&mut inspector, tool.name().unwrap(), json!({}));
    for keys in [
        "4 enter / a",
        "esc t",
        "esc a",
        "esc 6 enter",
        "esc end enter 9",
        "esc 7 enter",
    ] {
        inspector.press(keys);
        for width in [0, 1, 4, 5, 6, 9, 30, 57] {
            for height in [0, 3, 5, 6, 7, 10] {
                inspector.size = (width, height);
                inspector.press("down");
            }
        }
    }
    inspector.size = (80, 24);
    inspector.shows("Prompts 1");
}
