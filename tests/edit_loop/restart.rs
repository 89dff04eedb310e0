//! What the changes page and the verdicts say of failures across a restart.

use std::sync::Arc;

use mcp_inspect::judge::rules::RuleState;
use mcp_inspect::system::config::Source;
use mcp_inspect::system::target::Target;
use mcp_inspect::tui::{self, Event};
use serde_json::{Value, json};

use crate::fixtures::{search, wasteful};
use crate::support::mock::{Mock, Step};
use crate::support::screen::Inspector;

fn inspect(mock: &Mock) -> Inspector {
    let mut inspector = Inspector::on(Target::command(mock.command()));
    inspector.size = (120, 60);
    inspector
}

/// Restarts on the mock's present script, and waits for the new verdicts.
fn restart(inspector: &mut Inspector, mock: &Mock) {
    mock.command();
    let before = inspector.state.inspection.catalog.clone();
    inspector.press("R");
    inspector.wait_until(|it| !Arc::ptr_eq(&it.state.inspection.catalog, &before));
    inspector.settle();
}

/// The rule's state, and how many of its findings date from before the restart.
fn standing(inspector: &Inspector, id: &str) -> Option<(RuleState, usize)> {
    let verdict = inspector.state.inspection.verdicts()?.rule(id)?;
    let unconfirmed = verdict.findings().filter(|it| it.is_unconfirmed);
    Some((verdict.state, unconfirmed.count()))
}

fn reaches(inspector: &mut Inspector, id: &str, expected: (RuleState, usize)) {
    inspector.wait_until(|it| standing(it, id) == Some(expected));
}

#[test]
fn a_failure_found_by_an_ask_stands_until_it_is_asked_again() {
    let mock = Mock::new()
        .tool("echo")
        .on("mcp-inspect/unknown", [Step::Reply(json!({}))]);
    let mut inspector = inspect(&mock);
    let ask = |inspector: &mut Inspector| {
        inspector.press("2 a").wait_for("Ask the server");
        inspector.press("enter");
    };
    ask(&mut inspector);
    reaches(&mut inspector, "P-10", (RuleState::NonConforming, 0));

    let mock = mock.with(|it| it.rules.clear());
    for _ in 0..2 {
        restart(&mut inspector, &mock);
        assert_eq!(
            standing(&inspector, "P-10"),
            Some((RuleState::NonConforming, 1))
        );
    }
    inspector.shows("to check again").press("D");
    inspector.shows("Failed before the restart, not checked again");
    inspector.shows("P-10").hides("Fixed").press("esc");

    ask(&mut inspector);
    inspector
        .wait_until(|it| standing(it, "P-10").is_some_and(|it| it.0 != RuleState::NonConforming));
    inspector.hides("to check again");
}

#[test]
fn a_failure_seen_in_a_call_stands_until_that_tool_is_called_again() {
    let stray = [Step::Line("debugging".into())];
    let mock = Mock::new().tool("noisy").tool("other");
    let mock = mock.on_call("noisy", stray);
    let mut inspector = inspect(&mock);
    inspector.press("enter ctrl+s").wait_for("GOT").press("esc");
    reaches(&mut inspector, "P-1", (RuleState::NonConforming, 0));

    let mock = mock.with(|it| it.rules.clear());
    restart(&mut inspector, &mock);
    inspector.press("down enter ctrl+s").wait_for("GOT");
    assert_eq!(
        standing(&inspector, "P-1"),
        Some((RuleState::NonConforming, 1))
    );
    inspector.press("esc up enter ctrl+s");
    reaches(&mut inspector, "P-1", (RuleState::Present, 0));
}

#[test]
fn another_server_inherits_no_failure() {
    let noisy = Mock::new().tool("echo");
    let noisy = noisy.on_call("echo", [Step::Line("debugging".into())]);
    let mut inspector = inspect(&noisy);
    inspector.press("enter ctrl+s").wait_for("GOT").press("esc");
    reaches(&mut inspector, "P-1", (RuleState::NonConforming, 0));

    let clean = Mock::new().tool("echo");
    let source = Source::Live(Target::command(clean.command()));
    inspector.state.switch_to(source, None);
    for effect in tui::update(&mut inspector.state, Event::Tick) {
        inspector.execute(effect);
    }
    inspector.settle();
    assert_eq!(standing(&inspector, "P-1"), Some((RuleState::Present, 0)));
}

fn changes_page(before: &[Value], after: &[Value]) -> String {
    let mock = Mock::new().tools(before.to_vec());
    let mut inspector = inspect(&mock);
    let mock = mock.with(|it| it.tools = after.to_vec());
    restart(&mut inspector, &mock);
    inspector.wait_for("breaking change").press("D").text()
}

#[test]
fn a_removed_or_renamed_tool_is_neither_fixed_nor_newly_broken() {
    let kept = search("Finds one book.", &[]);
    let before = [kept.clone(), wasteful("get_order")];
    for after in [vec![kept.clone()], vec![kept, wasteful("get_basket")]] {
        let page = changes_page(&before, &after);
        assert!(page.contains("Breaking changes"), "{page}");
        assert!(!page.contains("T-2"), "{page}");
    }
}

#[test]
fn breaking_changes_come_first() {
    let before = [search("Finds one book.", &[])];
    let after = [wasteful("added"), search("Finds a book.", &["shelf"])];
    let page = changes_page(&before, &after);
    let headings = [
        "Breaking changes",
        "now required",
        "Newly broken",
        "Compatible changes",
    ];
    let places = headings.map(|it| page.find(it).unwrap_or_else(|| panic!("{it} in {page}")));
    assert!(places.is_sorted(), "{page}");
}
