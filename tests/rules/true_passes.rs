//! A pass means what the rule's title says.

use mcp_inspect::judge::rules::{Level, RuleState, Selection};
use serde_json::json;

use crate::support::english;
use crate::support::rules::Case;

#[test]
fn a_rule_that_reads_only_a_declaration_says_so_in_its_title() {
    for id in [
        "C-8", "C-9", "C-10", "C-12", "C-13", "C-15", "S-1", "S-24", "E-2", "E-3", "E-4",
    ] {
        let title = english().say(&mcp_inspect::judge::rules::find(id).unwrap().title());
        assert!(title.contains("declare"), "{id}: {title}");
    }
}

#[test]
fn a_placeholder_describes_nothing() {
    let described = |text: &str| Case::tool(json!({"description": text}));
    for text in [
        "TODO",
        "TODO: describe this",
        "tbd.",
        "...",
        "Description",
        "Lorem ipsum dolor",
    ] {
        described(text).fails("T-1").saying("placeholder");
        Case::arguments(json!({"a": {"description": text}})).fails("T-1");
    }
    for text in [
        "Todo: adds an item.",
        "TODO comments of a file.",
        "None of the fields is required.",
        "書籍を検索",
    ] {
        described(text).is("T-1", RuleState::Present);
    }
}

#[test]
fn s24_takes_no_denial_for_a_limit() {
    let declaring = |limit| Case::tool(json!({"_meta": {"rateLimit": limit}}));
    for none in [
        json!(false),
        json!(0),
        json!(""),
        json!("none"),
        json!("Unlimited"),
        json!({}),
    ] {
        declaring(none).is("S-24", RuleState::CouldNotJudge);
    }
    for limit in [
        json!("60/min"),
        json!(60),
        json!({"calls": 60, "per": "minute"}),
    ] {
        declaring(limit).is("S-24", RuleState::Present);
    }
}

#[test]
fn a_pass_says_when_the_level_left_part_of_the_rule_out() {
    let case = Case::arguments(json!({"isbn": {"type": "string"}}));
    let selection = Selection::new(Level::Warning, &["T-1,P-6"], &[""; 0]).unwrap();
    let verdicts = case.judge(&selection);
    let [partly, wholly] = ["T-1", "P-6"].map(|id| verdicts.rule(id).unwrap());
    assert_eq!(
        (partly.state, wholly.state),
        (RuleState::Present, RuleState::Present)
    );
    let limit = english().say(partly.reason.as_ref().unwrap());
    assert!(
        limit.starts_with("holds from the warning level up"),
        "{limit}"
    );
    assert_eq!(wholly.reason, None);
}
