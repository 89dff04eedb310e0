//! The rules that read the answers to probes.

use std::sync::Arc;

use mcp_inspect::judge::rules::evidence::{ObservedReply, Probe, UNKNOWN_NAME};
use mcp_inspect::judge::rules::{Level, RuleState};
use mcp_inspect::protocol::catalog::Tool;
use serde_json::{Value, json};

use crate::scene::*;
use crate::support::rules::{Case, tool};

fn fine() -> ObservedReply {
    result(text("fine"))
}

fn refusal(words: &str) -> ObservedReply {
    result(failure(words))
}

fn after_valid(probe: Probe, reply: ObservedReply) -> Case {
    Case::arguments(json!({"id": {"type": "string"}}))
        .probed([(Probe::Valid, fine()), (probe, reply)])
}

#[test]
fn an_undeclared_argument_is_not_dropped_in_silence() {
    after_valid(Probe::Undeclared, fine()).fails("T-4");
    after_valid(Probe::Undeclared, refusal("no")).passes("T-4");
    after_valid(
        Probe::Undeclared,
        result(text(&format!("Ignored {UNKNOWN_NAME}"))),
    )
    .passes("T-4");
    let others = |allowed| {
        Case::schema(json!({"type": "object", "additionalProperties": allowed}))
            .probed([(Probe::Valid, fine()), (Probe::Undeclared, fine())])
    };
    others(false).fails("T-4");
    others(true).is("T-4", RuleState::Absent);
}

#[test]
fn invalid_arguments_are_refused() {
    after_valid(Probe::Missing("id".into()), fine())
        .fails("T-5")
        .saying("without “id”");
    after_valid(Probe::Mistyped("id".into()), died())
        .fails("T-5")
        .saying("is fatal");
    after_valid(Probe::Mistyped("id".into()), error(-32602)).passes("T-5");
}

#[test]
fn a_tool_that_refuses_everything_proves_nothing() {
    let probes = [Probe::Valid, Probe::Undeclared, Probe::Missing("id".into())];
    let broken = plain().probed(probes.map(|probe| (probe, refusal("The database is down."))));
    for id in ["T-4", "T-5", "T-6"] {
        broken.is(id, RuleState::CouldNotJudge);
    }
}

#[test]
fn a_probe_speaks_only_for_its_own_tool_as_it_was() {
    let sound = || after_valid(Probe::Undeclared, refusal("no"));
    sound().is("T-4", RuleState::Present);
    let other = || Arc::new(Tool::new(tool(json!({"name": "other"}))));
    sound()
        .catalog(|it| it.tools.entries.push(other()))
        .is("T-4", RuleState::CouldNotJudge);
    let redefined = Arc::new(Tool::new(tool(json!({"description": "New."}))));
    sound()
        .catalog(|it| it.tools.entries[0] = redefined)
        .is("T-4", RuleState::CouldNotJudge);
}

#[test]
fn a_refusal_names_the_argument() {
    after_valid(Probe::Missing("id".into()), refusal("Invalid input"))
        .fails("T-6")
        .level(Level::Warning);
    after_valid(Probe::Missing("id".into()), refusal("'id' is required")).passes("T-6");
    after_valid(
        Probe::Undeclared,
        refusal(&format!("Unknown: {UNKNOWN_NAME}")),
    )
    .fails("T-6")
    .level(Level::Convention);
    after_valid(
        Probe::Undeclared,
        refusal(&format!("Unknown: {UNKNOWN_NAME}; use id")),
    )
    .passes("T-6");
}

fn listing(properties: Value) -> Case {
    Case::tool(
        json!({"name": "list_books", "inputSchema": {"type": "object", "properties": properties}}),
    )
}

fn paged() -> Case {
    listing(
        json!({"cursor": {"type": "string"}, "limit": {"type": "integer", "default": 2, "maximum": 3}}),
    )
}

#[test]
fn a_listing_declares_its_pages() {
    paged().passes("C-11");
    listing(json!({}))
        .fails("C-11")
        .saying("a cursor, a default size, a maximum size");
    let unbounded = json!({"type": "integer", "default": 2, "maximum": 9_007_199_254_740_991_u64});
    listing(json!({"page_token": {}, "pageSize": unbounded}))
        .fails("C-11")
        .saying("lacks a maximum size");
    let declared =
        json!({"verb": "list", "pagination": {"cursor": "from", "default": 20, "max": 50}});
    Case::tool(json!({"_meta": declared})).passes("C-11");
    plain().probed([]).is("C-11", RuleState::Absent);
}

#[test]
fn a_declared_pagination_is_no_proof_of_pages() {
    let pagination = json!({"cursor": true, "default": 2, "max": 2});
    let probed = |items: Value| {
        let listing = Case::tool(json!({"_meta": {"verb": "list", "pagination": pagination}}));
        listing.probed([(Probe::Valid, result(structured(json!({"items": items}))))])
    };
    probed(json!([1, 2])).is("C-11", RuleState::CouldNotJudge);
    probed(json!([1, 2, 3])).fails("C-11").saying("3 items");
}

#[test]
fn a_listing_keeps_to_its_pages() {
    let page =
        |ids: &[u8], next: Value| result(structured(json!({"items": ids, "nextCursor": next})));
    let probed = |changed: Option<(usize, ObservedReply)>| {
        let mut calls = [
            (Probe::Valid, page(&[1, 2], "c".into())),
            (Probe::BadCursor, error(-32602)),
            (Probe::SizeOne, page(&[1], "b".into())),
            (Probe::SizeAbove(3), page(&[1, 2, 3], "d".into())),
            (Probe::NextPage, page(&[2], "c1".into())),
            (Probe::NextPage, page(&[2], "c2".into())),
        ];
        changed
            .into_iter()
            .for_each(|(index, reply)| calls[index].1 = reply);
        paged().probed(calls)
    };
    probed(None).is("C-11", RuleState::Present);
    let faults = [
        (1, page(&[1, 2], "c".into()), Level::Warning, "gets a page"),
        (1, error(-32603), Level::Warning, "crashes"),
        (2, page(&[1, 2], "c".into()), Level::Warning, "gets 2 items"),
        (
            3,
            page(&[1, 2, 3, 4], Value::Null),
            Level::Warning,
            "gets 4 items",
        ),
        (
            1,
            refusal("bad cursor"),
            Level::Convention,
            "instead of error -32602",
        ),
        (
            5,
            page(&[3], "c2".into()),
            Level::Convention,
            "two different pages",
        ),
        (2, page(&[1], Value::Null), Level::Convention, "no cursor"),
    ];
    for (index, reply, level, words) in faults {
        probed(Some((index, reply)))
            .fails("C-11")
            .count(1)
            .level(level)
            .saying(words);
    }
    let unjudged = [
        (3, page(&[1, 2], Value::Null)),
        (4, silence()),
        (1, masked(error(-32602))),
        (2, masked(page(&[1], "b".into()))),
        (4, masked(page(&[2], "c1".into()))),
    ];
    for changed in unjudged {
        probed(Some(changed)).is("C-11", RuleState::CouldNotJudge);
    }
}

#[test]
fn a_death_on_either_call_of_the_next_page_is_found() {
    let page = || result(structured(json!({"items": [1], "nextCursor": "a"})));
    for [first, second] in [[silence(), died()], [died(), page()]] {
        let calls = [
            (Probe::Valid, page()),
            (Probe::NextPage, first),
            (Probe::NextPage, second),
        ];
        paged().probed(calls).fails("C-11").saying("is fatal");
    }
}

#[test]
fn a_hidden_tool_is_refused_like_an_unknown_one() {
    let unknown = || refusal(&format!("Unknown tool {UNKNOWN_NAME}"));
    let hidden = |reply| {
        plain().http(LOCAL).probed([
            (Probe::Anonymous, reply),
            (Probe::AnonymousUnknown, unknown()),
        ])
    };
    hidden(fine()).fails("H-8").level(Level::Error);
    hidden(refusal("Forbidden"))
        .fails("H-8")
        .level(Level::Warning);
    hidden(refusal("Unknown tool get_book")).passes("H-8");
    hidden(masked(refusal("Unknown tool get_book"))).is("H-8", RuleState::CouldNotJudge);
    hidden(masked(fine())).fails("H-8");
}

#[test]
fn a_result_is_in_the_locale_asked_for() {
    let answering = |words| {
        let calls = [
            (Probe::Valid, fine()),
            (Probe::Locale("fr".into()), result(text(words))),
        ];
        Case::arguments(json!({"locale": {"enum": ["en", "fr"]}})).probed(calls)
    };
    answering("The book is in the shop.").fails("C-20");
    answering("Le livre est dans la boutique.").passes("C-20");
    answering("42").is("C-20", RuleState::CouldNotJudge);
}

#[test]
fn a_refusal_that_lacks_its_flag_is_still_a_refusal() {
    let unflagged = result(text(r#"{"success":false,"error":"id is required"}"#));
    after_valid(Probe::Missing("id".into()), unflagged)
        .passes("T-5")
        .passes("T-6");
}

#[test]
fn what_a_masked_answer_lacks_is_not_held_against_it() {
    let missing = |words| after_valid(Probe::Missing("id".into()), masked(refusal(words)));
    missing("••••••").is("T-6", RuleState::CouldNotJudge);
    missing("id is required").is("T-6", RuleState::Present);
    after_valid(Probe::Undeclared, masked(refusal(UNKNOWN_NAME)))
        .is("T-6", RuleState::CouldNotJudge);
    let english = masked(result(text("The book is in the shop.")));
    Case::arguments(json!({"locale": {"enum": ["en", "fr"]}}))
        .probed([
            (Probe::Valid, fine()),
            (Probe::Locale("fr".into()), english),
        ])
        .is("C-20", RuleState::CouldNotJudge);
}
