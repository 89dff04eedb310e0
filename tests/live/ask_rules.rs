//! The rules that read the answers to asks.

use std::time::Duration;

use mcp_inspect::judge::rules::evidence::{Ask, ObservedAnswer, Shutdown, UNKNOWN_REVISION};
use mcp_inspect::judge::rules::{Level, RuleState};
use mcp_inspect::protocol::wire::{Frame, Note, ProcessExit};
use serde_json::json;

use crate::scene::*;
use crate::support::rules::{Case, tool};

fn declaring(capability: &str) -> Case {
    plain().handshake(json!({"capabilities": {capability: {}}}))
}

#[test]
fn nothing_is_green_before_it_is_asked() {
    for id in ["S-14", "S-18", "S-20", "S-22", "S-23", "P-9", "P-10"] {
        plain().http(LOCAL).is(id, RuleState::CouldNotJudge);
    }
}

#[test]
fn an_unknown_method_is_refused_and_ping_answered() {
    let sound = || {
        plain()
            .asked(Ask::UnknownMethod, error(-32601))
            .asked(Ask::Ping, result(json!({})))
    };
    sound().passes("P-10").is("P-10", RuleState::Present);
    sound()
        .asked(Ask::UnknownMethod, error(-32603))
        .fails("P-10")
        .level(Level::Warning)
        .saying("-32603 instead of error -32601");
    sound()
        .asked(Ask::Ping, silence())
        .fails("P-10")
        .level(Level::Warning);
    sound()
        .asked(Ask::UnknownMethod, died())
        .fails("P-10")
        .level(Level::Error);
    sound()
        .modern()
        .asked(Ask::Ping, error(-32601))
        .passes("P-10");
}

#[test]
fn the_era_probe_is_blamed_for_a_death_only_if_the_server_starts_without_it() {
    let dies = |scene: Scene| scene.frame(Frame::note(Note::Exited(ProcessExit::Code(1))));
    let restarted =
        || dies(scene().send("server/discover", json!({}))).send("initialize", json!({}));
    restarted()
        .reply(json!({}))
        .fails("P-10")
        .level(Level::Error)
        .saying("server/discover");
    dies(restarted()).is("P-10", RuleState::CouldNotJudge);
}

#[test]
fn a_wrong_envelope_or_header_is_refused_with_its_code() {
    let unsupported =
        || ObservedAnswer::Error(json!({"code": -32022, "data": {"supported": []}})).into();
    let modern = || plain().modern();
    modern()
        .asked(Ask::UnknownEnvelope, unsupported())
        .passes("P-11");
    modern()
        .asked(Ask::UnknownEnvelope, result(json!({})))
        .fails("P-11");
    modern()
        .asked(Ask::UnknownEnvelope, error(-32022))
        .fails("P-11")
        .saying("data.supported");
    modern()
        .asked(Ask::UnknownEnvelope, silence())
        .is("P-11", RuleState::CouldNotJudge);
    let http = || {
        modern()
            .http(LOCAL)
            .asked(Ask::UnknownEnvelope, with_status(400, unsupported()))
    };
    http()
        .asked(Ask::MismatchedHeader, with_status(400, error(-32020)))
        .passes("P-11");
    http()
        .asked(Ask::MismatchedHeader, with_status(200, error(-32020)))
        .fails("P-11");
    plain().is("P-11", RuleState::Absent);
}

#[test]
fn an_unknown_resource_gives_the_revisions_error() {
    let legacy = |reply| declaring("resources").asked(Ask::UnknownResource, reply);
    legacy(error(-32002)).passes("P-12");
    legacy(error(-32602)).passes("P-12");
    legacy(result(json!({"contents": []}))).fails("P-12");
    legacy(died()).fails("P-12").saying("is fatal");
    let modern = |reply| {
        legacy(reply)
            .modern()
            .handshake(json!({"capabilities": {"resources": {}}}))
    };
    modern(error(-32602)).passes("P-12");
    modern(error(-32002)).fails("P-12");
}

#[test]
fn an_unknown_tool_and_a_bad_cursor_are_protocol_errors() {
    plain()
        .asked(Ask::UnknownTool, result(failure("Unknown tool")))
        .fails("S-11")
        .level(Level::Convention);
    plain()
        .asked(Ask::UnknownTool, result(text("Done")))
        .fails("S-11")
        .level(Level::Warning);
    plain()
        .asked(Ask::UnknownTool, error(-32602))
        .passes("S-11");
    let ignoring = |pages| {
        let case = plain().catalog(|it| it.tools.pages = vec![Default::default(); pages]);
        case.asked(Ask::BadCursor("tools/list"), result(json!({})))
    };
    ignoring(2).fails("S-12").level(Level::Warning);
    ignoring(1).fails("S-12").level(Level::Convention);
    plain()
        .asked(Ask::BadCursor("tools/list"), error(-32602))
        .passes("S-12");
}

#[test]
fn the_order_of_tools_is_stable() {
    let page = |names: &[&str]| {
        result(json!({"tools": names.iter().map(|it| json!({"name": it})).collect::<Vec<_>>()}))
    };
    let again = |names| {
        Case::tools(["a", "b", "c"].map(|it| tool(json!({"name": it}))))
            .asked(Ask::ListAgain("tools/list"), page(names))
    };
    again(&["a", "c", "b"])
        .fails("P-9")
        .saying("“c” before “b”");
    again(&["a", "new", "c"]).passes("P-9");
    again(&["a", "b", "c"])
        .asked(Ask::ListElsewhere, page(&["b", "a"]))
        .fails("P-9");
}

#[test]
fn the_process_leaves_with_its_stdin() {
    let shutdown = |shutdown| plain().asks(|asks| asks.shutdown = Some(Ok(shutdown)));
    shutdown(Shutdown::Left).passes("P-15");
    shutdown(Shutdown::Stayed(Duration::from_secs(3))).fails("P-15");
}

#[test]
fn revisions_are_negotiated() {
    let agrees = |case: Case, asked: &str, answered: &str| {
        case.asked(
            Ask::Handshake(asked.into()),
            result(json!({"protocolVersion": answered})),
        )
    };
    let both = || {
        agrees(
            agrees(plain().modern(), "2025-06-18", "2025-06-18"),
            UNKNOWN_REVISION,
            "2025-11-25",
        )
    };
    both().passes("S-14").is("S-14", RuleState::Present);
    agrees(both(), UNKNOWN_REVISION, UNKNOWN_REVISION)
        .fails("S-14")
        .level(Level::Warning);
    let modern_only = || both().asked(Ask::Handshake("2025-06-18".into()), error(-32022));
    modern_only().fails("S-14").level(Level::Convention);
    modern_only()
        .handshake(json!({"_meta": {"minProtocolVersion": "2026-07-28"}}))
        .is("S-14", RuleState::Present);
    agrees(plain(), "2025-06-18", "2025-06-18")
        .fails("S-14")
        .count(1)
        .saying("2026-07-28");
    agrees(plain(), "2025-11-25", "2025-03-26")
        .fails("S-14")
        .saying("which it supports");
}

#[test]
fn completions_are_checked_and_bounded() {
    let values = |count| result(json!({"completion": {"values": vec!["a"; count]}}));
    let sound = || declaring("completions").asked(Ask::UnknownCompletion, error(-32602));
    sound()
        .asked(Ask::Complete("a".into()), values(100))
        .passes("S-15");
    sound()
        .asked(Ask::Complete("a".into()), values(101))
        .fails("S-15");
    sound()
        .asked(Ask::UnknownCompletion, values(0))
        .fails("S-15");
    plain().is("S-15", RuleState::Absent);
}

#[test]
fn foreign_origins_and_other_machines_are_kept_out() {
    let origin = |reply| plain().http(LOCAL).asked(Ask::ForeignOrigin, reply);
    origin(status(403, &[])).passes("S-22");
    origin(result(json!({}))).fails("S-22");
    origin(status(400, &[])).fails("S-22");
    origin(status(400, &[]))
        .server(|it| it.revision = "2025-06-18".into())
        .passes("S-22");
    let bound = |address: &str| {
        origin(status(403, &[])).asks(|asks| asks.bound = Some(Ok(vec![address.parse().unwrap()])))
    };
    bound("::").fails("S-22").saying("all interfaces");
    bound("127.0.0.1").is("S-22", RuleState::Present);
}

#[test]
fn a_bad_version_header_is_refused_since_it_exists() {
    let header = |reply| plain().http(LOCAL).asked(Ask::BadVersionHeader, reply);
    header(with_status(400, error(-32000))).passes("S-23");
    header(with_status(200, result(json!({})))).fails("S-23");
    header(result(json!({})))
        .server(|it| it.revision = "2025-03-26".into())
        .is("S-23", RuleState::Absent);
}

#[test]
fn a_listing_is_in_the_language_that_it_claims() {
    let listing = |claim: &str, description: &str| {
        let meta = json!({"io.modelcontextprotocol/contentLanguage": claim});
        let page = json!({"tools": [{"name": "a", "description": description}], "_meta": meta});
        plain().asked(Ask::ListIn("fr".into()), result(page))
    };
    listing("fr", "Gives the record of a book in the shop.").fails("C-20");
    listing("fr", "Renvoie la fiche d’un livre de la boutique.").passes("C-20");
    listing("en", "Gives the record of a book in the shop.").is("C-20", RuleState::CouldNotJudge);
}
