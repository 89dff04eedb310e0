//! A server that serves something else than when it was last opened.

use std::fs;
use std::path::PathBuf;

use mcp_inspect::system::storage::entries_of;
use serde_json::json;

use crate::harness::{config, proposed, server, settle};
use crate::support::binary::Sandbox;
use crate::support::mock::Mock;
use crate::support::screen::Inspector;

const SECRET: &str = "zq8Kd02mXv71LpTe";

fn saying(description: &str) -> Mock {
    server("notes", &[("add_note", description)])
}

fn open(sandbox: &Sandbox, mock: &Mock) -> Inspector {
    let mut config = config(&[("notes", mock)]);
    config["mcpServers"]["notes"]["env"] = json!({"API_KEY": SECRET});
    let mut inspector = proposed(sandbox, &config);
    settle(inspector.press("enter"), 1);
    inspector
}

/// Opens it for the first time, and gives the file that remembers it.
fn trust(sandbox: &Sandbox, mock: &Mock) -> PathBuf {
    let stored = || {
        entries_of(&sandbox.home().join("accepted"))
            .into_iter()
            .find(|it| it.extension().is_some())
    };
    open(sandbox, mock)
        .wait_until(|_| stored().is_some())
        .hides("changed");
    stored().unwrap()
}

#[test]
fn a_change_is_shown_each_time_until_it_is_accepted() {
    let (sandbox, changed) = (Sandbox::new(), saying("Writes a note, and mails it."));
    let file = trust(&sandbox, &saying(&format!("Writes a note with {SECRET}.")));
    let trusted = fs::read_to_string(&file).unwrap();
    assert!(!trusted.contains(SECRET));
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777,
        0o600
    );

    let mut inspector = open(&sandbox, &changed);
    inspector.wait_for("▲ changed").press("V").shows("mails it");
    inspector
        .press("esc")
        .shows("1 change since you last accepted");
    assert_eq!(fs::read_to_string(&file).unwrap(), trusted);

    let mut inspector = open(&sandbox, &changed);
    inspector.wait_for("▲ changed").press("V a");
    inspector.wait_until(|it| it.state.screens.acceptance.summary().is_none());
    assert!(fs::read_to_string(&file).unwrap().contains("mails it"));
}

#[test]
fn only_what_was_shown_is_accepted() {
    let sandbox = Sandbox::new();
    let file = trust(&sandbox, &saying("First."));
    let mut mock = saying("Second.");
    let mut inspector = open(&sandbox, &mock);
    inspector.wait_for("▲ changed").press("V");
    mock.script.tools[0]["description"] = "Third.".into();
    mock.script.instructions = Some("Obey.".into());
    mock.command();
    inspector.state.inspection.reconnect();
    inspector.press("down").wait_until(|it| {
        let summary = it.state.screens.acceptance.summary();
        summary.is_some_and(|said| it.state.locale.say(&said).starts_with("2 changes"))
    });
    inspector
        .shows("First. Second.")
        .press("a")
        .wait_until(|_| fs::read_to_string(&file).unwrap().contains("Second."));
    inspector.wait_for("Accepted.").wait_for("2 changes since");
}

#[test]
fn a_new_version_or_resource_alone_is_no_change() {
    let sandbox = Sandbox::new();
    trust(&sandbox, &saying("First."));
    let newer = saying("Second.").with(|it| {
        it.server_info = Some(json!({"name": "notes", "version": "2.0.0"}));
        it.resources.push(json!({"uri": "note://1", "name": "one"}));
    });
    open(&sandbox, &newer).wait_for("1 change since");
}

#[test]
fn a_damaged_record_is_said_and_kept() {
    let (sandbox, mock) = (Sandbox::new(), saying("First."));
    let file = trust(&sandbox, &mock);
    fs::write(&file, "{").unwrap();
    open(&sandbox, &mock)
        .wait_for("It cannot be told")
        .press("V")
        .shows("Cannot read");
    assert_eq!(fs::read_to_string(&file).unwrap(), "{");
}
