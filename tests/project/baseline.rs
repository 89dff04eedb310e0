use mcp_inspect::judge::rules::{Level, RuleState};
use mcp_inspect::protocol::catalog::ListingEnd;
use serde_json::{Value, json};

use crate::support::rules::Case;

fn at_version(version: &str, members: Value) -> Case {
    Case::tool(members).handshake(json!({"serverInfo": {"name": "shop", "version": version}}))
}

fn upgraded(old: &str, new: &str, members: Value) -> Case {
    let baseline = at_version(old, json!({})).evidence.catalog;
    at_version(new, members).with(|evidence| evidence.baseline = Some(baseline))
}

fn new_required_argument() -> Value {
    let properties = json!({"isbn": {"type": "string"}});
    json!({"inputSchema": {"type": "object", "properties": properties, "required": ["isbn"]}})
}

#[test]
fn a_breaking_change_needs_a_new_major_version() {
    for (old, new) in [("1.0.0", "1.9.0"), ("0.3.0", "0.3.1"), ("2.0.0", "1.0.0")] {
        let findings = upgraded(old, new, new_required_argument()).fails("C-3");
        assert_eq!(
            findings.level(Level::Warning).saying("isbn").0[0].tool,
            Some(0)
        );
    }
    upgraded("1.0.0", "1.1.0", json!({"name": "fetch_book"}))
        .fails("C-3")
        .saying("get_book");
    let state = |case: Case| case.verdict("C-3").parts[1].standing.state;
    for (old, new) in [("1.9.0", "2.0.0"), ("0.3.0", "0.4.0")] {
        assert_eq!(
            state(upgraded(old, new, new_required_argument())),
            RuleState::Present
        );
    }
    assert_eq!(
        state(upgraded(
            "1.0.0",
            "1.0.1",
            json!({"description": "Reworded."})
        )),
        RuleState::Present
    );
    assert_eq!(
        state(upgraded("spring", "summer", new_required_argument())),
        RuleState::CouldNotJudge
    );
    assert_eq!(state(Case::tools([])), RuleState::Absent);
}

#[test]
fn a_definition_does_not_change_under_one_version() {
    let reworded = || json!({"description": "Gives a book, and more."});
    upgraded("1.0.0", "1.0.0", reworded())
        .fails("H-7")
        .at(&["/description"]);
    upgraded("1.0.0", "1.0.0", json!({}))
        .handshake(json!({"instructions": "New."}))
        .fails("H-7");
    upgraded("1.0.0", "1.0.1", reworded()).passes("H-7");
    upgraded("1.0.0", "1.0.0", json!({})).is("H-7", RuleState::Present);
    Case::tool(reworded()).is("H-7", RuleState::Absent);
}

#[test]
fn a_list_cut_short_proves_no_sameness() {
    let case = upgraded("1.0.0", "1.0.0", json!({}));
    let case = case.catalog(|it| it.tools.end = ListingEnd::RepeatedCursor("a".into()));
    case.is("H-7", RuleState::CouldNotJudge);
}
