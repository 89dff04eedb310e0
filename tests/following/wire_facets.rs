//! The Wire screen, narrowed by tool, method, direction and outcome.

use mcp_inspect::system::config::{Source, TapSource};
use mcp_inspect::system::taps::LiveMarker;
use serde_json::json;

use crate::conversation::{Conversation, NAME, text};
use crate::support::screen::Inspector;

#[test]
fn each_facet_narrows_the_rows_and_they_add_up() {
    let talk = (Conversation::listed().call(text("Dune")))
        .call(json!({"isError": true, "content": []}))
        .begin("burn_book", json!({"id": 2}))
        .cancel()
        .begin("burn_book", json!({"id": 3}));
    let source = Source::Tap(TapSource::named(NAME));
    let mut inspector = Inspector::start(Some(source), |_, _| {});
    let home = inspector.sandbox.home();
    let _marker = LiveMarker::begin(&talk.path_in(&home)).unwrap();
    talk.store(&home);
    inspector.press("5").wait_for("Frames 12");

    inspector
        .press("t enter")
        .shows("Frames 2")
        .hides("get_book");
    inspector.press("t down enter").shows("Frames 4");
    inspector.press("d end enter").shows("Frames 2");
    inspector.shows("get_book · server → client");
    inspector
        .press("esc e home down enter")
        .shows("Frames 2")
        .shows("initialize");
    inspector
        .press("esc o down down enter")
        .shows("Frames 2")
        .shows("isError");
    inspector
        .press("o down down enter")
        .shows("Frames 2")
        .shows("notifications/cancelled");
    inspector
        .press("o end enter")
        .shows("Frames 1")
        .shows(r#"{"id":3}"#);
    talk.reply(text("Burnt")).store(&home);
    inspector
        .wait_for("No frame matches")
        .press("esc")
        .shows("Frames 13");
}
