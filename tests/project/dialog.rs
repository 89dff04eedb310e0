//! Reports and the project, on screen.

use std::sync::Arc;

use mcp_inspect::judge::rules::RuleState;
use mcp_inspect::system::config::Source;
use mcp_inspect::system::target::Target;

use crate::folder::Folder;
use crate::gate::{addresses, all_well};
use crate::support::mock::Mock;
use crate::support::screen::{Inspector, demo};

fn name_file(inspector: &mut Inspector, folder: &Folder, name: &str) {
    let path = folder.path().join(name);
    inspector
        .press("down down home ctrl+k")
        .type_text(path.to_str().unwrap());
}

fn state_of(inspector: &Inspector, id: &str) -> Option<RuleState> {
    Some(inspector.state.inspection.verdicts()?.rule(id)?.state)
}

#[test]
fn the_extension_follows_the_format() {
    let mut inspector = Inspector::on(demo());
    inspector
        .press("E")
        .shows("[html]")
        .shows("bookshop-conformance.html");
    inspector
        .press("left")
        .shows("[junit]")
        .shows("bookshop-conformance.xml");
    inspector.click("sarif").shows("bookshop-conformance.sarif");
    inspector
        .press("esc L E")
        .shows("[français]")
        .shows("Pour l’analyse de code et les éditeurs");
}

#[test]
fn a_report_is_written_in_another_language_than_the_screens() {
    let (folder, mut inspector) = (Folder::empty(), Inspector::on(demo()));
    inspector.press("E right down right up");
    name_file(&mut inspector, &folder, "out.md");
    inspector
        .press("enter")
        .wait_until(|it| it.state.screens.dialogs.is_empty());
    assert!(
        folder
            .text("out.md")
            .starts_with("# Rapport de conformité\u{a0}: bookshop")
    );
}

#[test]
fn a_file_is_replaced_only_after_a_yes() {
    let (folder, mut inspector) = (
        Folder::empty().write("mine", "notes"),
        Inspector::on(demo()),
    );
    name_file(inspector.press("E"), &folder, "mine");
    inspector
        .press("enter")
        .wait_for("Replace it?")
        .press("esc");
    assert_eq!(folder.text("mine"), "notes");
    inspector
        .press("enter")
        .wait_for("Replace it?")
        .press("enter");
    inspector.wait_until(|it| it.state.screens.dialogs.is_empty());
    assert!(folder.text("mine").starts_with("<!DOCTYPE html>"));
}

#[test]
fn a_path_that_cannot_be_written_keeps_the_dialog_open() {
    let (folder, mut inspector) = (Folder::empty().touch(&["file"]), Inspector::on(demo()));
    name_file(inspector.press("E"), &folder, "file/report.html");
    inspector
        .press("enter")
        .wait_for("Cannot write")
        .shows("[html]");
}

#[test]
fn a_reload_reads_the_project_again_and_looks_it_up_once() {
    let (folder, mock) = (Folder::reference(), all_well());
    let served = mock.http();
    let mut inspector = Inspector::start(Some(Source::Live(demo())), |start, _| {
        start.evidence.project = Some(Arc::new(folder.read()));
        start.settings.gate = toml::from_str(&addresses(&served)).unwrap();
    });
    inspector.state.inspection.plan.may_look_up = true;
    inspector.wait_until(|it| state_of(it, "C-17") == Some(RuleState::Present));
    let _folder = folder.remove("Cargo.lock");
    inspector
        .press("r")
        .wait_until(|it| state_of(it, "C-17") == Some(RuleState::NonConforming));
    assert_eq!(state_of(&inspector, "C-14"), Some(RuleState::Present));
    assert_eq!(mock.requests("tools/call").len(), 1);
}

#[test]
fn another_server_is_not_judged_on_this_ones_project() {
    let (folder, own, other) = (Folder::empty(), Mock::new(), Mock::new());
    let source = Source::Live(Target::command(own.command()));
    let mut inspector = Inspector::start(Some(source), |start, _| {
        start.evidence.project = Some(Arc::new(folder.read()));
    });
    inspector.wait_until(|it| state_of(it, "C-17") == Some(RuleState::NonConforming));
    for (mock, state) in [
        (&other, RuleState::CouldNotJudge),
        (&own, RuleState::NonConforming),
    ] {
        inspector
            .press("O n")
            .type_text(&shell_words::join(mock.command()));
        inspector
            .press("enter")
            .wait_until(|it| state_of(it, "C-17") == Some(state));
    }
}
