//! The Rules screen and the overlay, on a real connection.

use std::fs;

use mcp_inspect::sources;
use mcp_inspect::system::config::{Settings, Source};
use mcp_inspect::system::target::Target;
use mcp_inspect::tui::Screen;
use serde_json::json;

use crate::support::mock::{Era, Mock, Step};
use crate::support::rules::tool;
use crate::support::screen::Inspector;

fn flawed() -> Mock {
    Mock::new().era(Era::Legacy).tools([
        tool(json!({})),
        tool(json!({"name": "books.search", "description": "Finds\u{200b} books by their title."})),
        tool(json!({"name": "books.count", "inputSchema": {"type": "object"}})),
    ])
}

fn inspect(mock: &Mock) -> Inspector {
    let mut inspector = Inspector::on(Target::command(mock.command()));
    inspector.state.amending.file = inspector.sandbox.home().join("mcp-inspect.toml");
    inspector
}

/// Without the header and the footer, which other screens share.
fn body(inspector: &Inspector) -> String {
    let text = inspector.text();
    let lines: Vec<_> = text.lines().collect();
    lines[2..lines.len() - 1].join("\n")
}

#[test]
fn the_overlay_in_both_languages() {
    let mock = flawed();
    let mut inspector = inspect(&mock);
    insta::assert_snapshot!("overlay_en", body(inspector.press("down v")));
    insta::assert_snapshot!("overlay_fr", body(inspector.press("L")));
}

#[test]
fn the_screen_in_both_languages() {
    let mock = flawed();
    let mut inspector = inspect(&mock);
    insta::assert_snapshot!("screen_en", body(inspector.press("2 down")));
    insta::assert_snapshot!("screen_fr", body(inspector.press("L")));
}

#[test]
fn errors_come_first_and_a_rule_is_one_line() {
    let mock = flawed();
    let mut inspector = inspect(&mock);
    inspector
        .press("2")
        .shows("1 error breaks this server")
        .shows("2 findings");
    assert!(inspector.find("H-6  ").1 < inspector.find("X-1  ").1);
    assert_eq!(inspector.text().matches("Tool names keep to").count(), 1);
}

#[test]
fn the_chosen_finding_shows_its_evidence_and_the_lines_that_mend_it() {
    let pii =
        json!({"type": "object", "properties": {"email": {"type": "string", "title": "Buyer"}}});
    let mock = Mock::new().tools([tool(json!({"inputSchema": pii, "_meta": {"fastmcp": {}}}))]);
    inspect(&mock)
        .press("2 /")
        .type_text("T-13")
        .press("enter right")
        .shows(r#"│ {"type":"string","title":"Buyer"}"#)
        .shows("With FastMCP, among the tool’s arguments:")
        .shows(r#"Field(json_schema_extra={"pii": True})"#);
}

#[test]
fn enter_goes_to_the_chosen_findings_tool() {
    let mock = flawed();
    let mut inspector = inspect(&mock);
    inspector.press("2 down right down enter");
    assert_eq!(
        (
            inspector.state.screens.shown,
            inspector.state.selected_tool()
        ),
        (Screen::Tools, Some(2))
    );
}

#[test]
fn enter_goes_to_the_frame_that_showed_it() {
    let mock = Mock::new().on("tools/list", [Step::Line("Listening!".into())]);
    let mut inspector = inspect(&mock);
    inspector.press("2").shows("Listening!").press("enter");
    assert_eq!(inspector.state.screens.shown, Screen::Wire);
}

#[test]
fn filters_narrow_the_list_and_escape_clears_them() {
    let mock = flawed();
    let mut inspector = inspect(&mock);
    inspector
        .press("2 f e e")
        .shows("errors only")
        .shows("Rules 1")
        .hides("X-1");
    inspector.press("f").hides("H-6").shows("Not judged");
    inspector
        .press("esc /")
        .type_text("lookaround")
        .press("enter")
        .shows("Rules 1")
        .shows("X-7");
    inspector
        .press("/")
        .type_text("zz")
        .shows("No rule matches");
    inspector
        .press("esc s g")
        .shows(&format!("Rules {}", mcp_inspect::judge::rules::RULES.len()))
        .shows("C  Common core");
}

#[test]
fn the_matrix_opens_a_cell_in_the_overlay() {
    let mock = flawed();
    let mut inspector = inspect(&mock);
    inspector
        .press("2 m down")
        .shows("[✗]")
        .shows("invisible character");
    inspector.press("down right").shows("[▲]").press("enter");
    inspector
        .shows("books.count ·")
        .shows("the name holds a dot");
    inspector
        .press("n")
        .shows("get_book ·")
        .press("esc")
        .shows("× rules");
}

#[test]
fn a_waiver_and_an_attestation_are_saved_and_take_effect() {
    let mock = flawed();
    let mut inspector = inspect(&mock);
    let file = inspector.state.amending.file.clone();
    inspector
        .press("down v w")
        .type_text("It is \"meant\".")
        .press("enter");
    inspector
        .wait_for("waived: It is \"meant\".")
        .press("esc 2")
        .shows("No error found so far");

    inspector
        .press("/")
        .type_text("S-21")
        .press("enter t")
        .type_text("QA")
        .press("enter");
    inspector
        .type_text("No proxy.")
        .press("enter")
        .wait_for("attested by QA");

    let saved = Settings::load(None, file.parent().unwrap()).unwrap().rules;
    assert_eq!(saved, *inspector.state.inspection.evidence.settings);
    assert_eq!(saved.waivers[0].tool.as_deref(), Some("books.search"));
}

#[test]
fn a_damaged_settings_file_is_left_alone_and_nothing_is_waived() {
    let mock = flawed();
    let mut inspector = inspect(&mock);
    let file = inspector.state.amending.file.clone();
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, "[rules").unwrap();
    inspector.size = (200, 24);
    inspector
        .press("2 w")
        .type_text("Later.")
        .press("enter")
        .wait_for("mcp-inspect.toml:1");
    assert_eq!(fs::read_to_string(&file).unwrap(), "[rules");
    assert!(
        inspector
            .state
            .inspection
            .evidence
            .settings
            .waivers
            .is_empty()
    );
}

#[test]
fn no_size_and_no_key_makes_it_panic() {
    for mock in [flawed(), Mock::new().tools([json!(null)]), Mock::new()] {
        let mut inspector = inspect(&mock);
        for size in [(0, 0), (1, 1), (9, 6), (30, 9), (112, 31), (200, 60)] {
            inspector.size = size;
            inspector.press("2 G right G pageup left m G right right enter n N esc esc f f f f f g 1 v G right down v");
            inspector.state.screens.dialogs.clear();
            assert_eq!(inspector.state.screens.shown, Screen::Tools);
        }
    }
}

#[test]
fn enter_opens_a_file_at_the_findings_line() {
    let (mock, folder) = (Mock::new(), tempfile::tempdir().unwrap());
    let package = format!("{{{}\"name\": \"Book_Shop\"\n}}", "\n".repeat(60));
    fs::write(folder.path().join("package.json"), package).unwrap();
    let mut inspector = Inspector::start(
        Some(Source::Live(Target::command(mock.command()))),
        |start, _| {
            start.evidence.project = Some(sources::project::read(folder.path()).unwrap().into());
        },
    );
    inspector
        .settle()
        .press("2 /")
        .type_text("C-2")
        .press("enter")
        .shows("package.json:61");
    inspector
        .press("enter")
        .wait_for("▸61  \"name\": \"Book_Shop\"")
        .press("esc")
        .hides("▸61");
}

#[test]
fn a_large_terminal_has_large_figures_that_lead_to_their_section() {
    let mock = flawed();
    let mut inspector = inspect(&mock);
    inspector.size = (130, 36);
    inspector
        .press("2")
        .shows("▀▀▀")
        .click("▲ warnings")
        .shows("▸▲ ");
}
