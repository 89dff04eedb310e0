//! What a view says about its differences.

use mcp_inspect::judge::cost::{Costs, Tokenizer};
use mcp_inspect::judge::views::{
    AlterationKind, ClientView, Fate, RealClient, ResultView, ViewCosts,
};
use mcp_inspect::protocol::catalog::Tool;
use mcp_inspect::protocol::json::{Json, Served};
use serde_json::{Value, json};

use crate::fixtures::SERVERS;
use crate::measured::{is_same, view};
use crate::support::rules::{Case, tool};
use crate::support::{english, french};

pub fn view_of(client: RealClient, case: &Case) -> ClientView {
    ClientView::of(client, &case.evidence.catalog, None)
}

/// The changes of the first tool that are not routine.
pub fn losses(client: RealClient, case: &Case) -> Vec<String> {
    let view = view_of(client, case);
    let changes = view.tools[0].changes.iter().filter(|it| !it.is_routine);
    changes
        .map(|it| format!("{} {}", it.kind.id(), it.pointer))
        .collect()
}

#[test]
fn no_difference_goes_unreported_and_each_points_somewhere() {
    let languages = [english(), french()];
    for (client, server) in RealClient::ALL
        .iter()
        .flat_map(|client| SERVERS.iter().map(move |it| (*client, it)))
    {
        for (tool, served) in view(client, server)
            .tools
            .iter()
            .zip(&server.catalog.tools.entries)
        {
            let place = format!("{} on {}/{:?}", client.id(), server.name, served.name());
            let is_worded = |message| {
                languages
                    .iter()
                    .all(|it| !it.say(message).starts_with("view-"))
            };
            assert!(
                tool.changes.iter().all(|it| is_worded(&it.message)),
                "{place}"
            );
            let Some(seen) = &tool.seen else {
                assert!(tool.cause().is_some(), "{place}");
                continue;
            };
            let (served, seen) = (served.definition(), seen.to_tool());
            let seen = seen.definition();
            for key in ["name", "description", "inputSchema"] {
                let is_reported = tool
                    .changes
                    .iter()
                    .any(|it| it.pointer[1..].starts_with(key));
                let is_kept =
                    is_same(&served[key], &seen[key]) || (served[key].is_null() && seen[key] == "");
                assert!(is_reported || is_kept, "{place}: {key}");
            }
            for change in &tool.changes {
                let is_there = |side: &Value| side.pointer(&change.pointer).is_some();
                let was_stripped = change.kind == AlterationKind::Added
                    && tool.changes.iter().any(|it| it.kind == AlterationKind::Cut);
                assert!(
                    is_there(served)
                        || is_there(seen)
                        || was_stripped
                        || change.pointer == "/inputSchema",
                    "{place}: {change:?}"
                );
            }
        }
    }
}

#[test]
fn a_plain_tool_is_intact_everywhere_and_a_limit_is_lost_in_codex_alone() {
    let plain = Case::arguments(json!({"n": {"type": "integer", "title": "N"}}));
    let limited = Case::arguments(json!({"n": {"type": "integer", "maximum": 9}}));
    for client in RealClient::ALL {
        assert_eq!(view_of(client, &plain).count(Fate::Intact), 1, "{client:?}");
        let expected =
            (client == RealClient::Codex).then_some("removed /inputSchema/properties/n/maximum");
        assert_eq!(losses(client, &limited), expected.as_slice());
    }
}

#[test]
fn a_lost_list_names_the_tool_at_fault() {
    let odd =
        tool(json!({"name": "odd", "inputSchema": {"type": "object", "properties": {"a": true}}}));
    let view = view_of(RealClient::GeminiCli, &Case::tools([tool(json!({})), odd]));
    let lost = view.lost.as_ref().unwrap();
    assert_eq!(
        (lost.tool, lost.pointer.as_str()),
        (Some(1), "/inputSchema/properties/a")
    );
    assert_eq!(view.count(Fate::Dropped), 2);
    assert!(
        english()
            .say(&view.tools[0].cause().unwrap().message)
            .contains("because of “odd”")
    );
}

#[test]
fn a_view_is_counted_as_its_tools_would_be_if_served() {
    let case = Case::tools([
        tool(json!({})),
        tool(json!({"name": "a.b", "inputSchema": {"type": "null"}})),
    ]);
    let tokenizer = Tokenizer::Cl100k;
    let view = view_of(RealClient::Codex, &case);
    let costs = ViewCosts::of(&view, &Costs::of(&case.evidence.catalog, tokenizer));
    let first = tokenizer.tool_cost(&view.tools[0].seen.as_ref().unwrap().to_tool());
    assert_eq!(
        (costs.tools.as_slice(), costs.total(), costs.upfront),
        (&[first, 0][..], first, first)
    );
}

#[test]
fn a_result_says_which_part_is_lost() {
    let text = r#"{"content": [{"type": "text", "text": "a"}], "structuredContent": {"id": 9007199254740993}}"#;
    let pointers = |client| -> Vec<String> {
        let view = ResultView::of(client, "shop", None, Json::new(text).unwrap());
        view.changes.into_iter().map(|it| it.pointer).collect()
    };
    assert_eq!(
        pointers(RealClient::ClaudeCode),
        ["/content/0", "/structuredContent/id"]
    );
    assert_eq!(pointers(RealClient::Codex), ["/content/0"]);
    assert_eq!(pointers(RealClient::Opencode), ["/structuredContent"]);
}

/// Measured on each client. The fixtures cannot hold it, since strict JSON has no such string.
#[test]
fn half_a_surrogate_pair_costs_codex_the_list_and_claude_code_removes_it() {
    let case = |escape: &str| {
        let text = format!(
            r#"{{"name": "cut", "description": "a{escape}b", "inputSchema": {{"type": "object", "title": "c{escape}"}}}}"#
        );
        let served = Served::from(Json::new(&text).unwrap());
        Case::tools([]).catalog(|it| it.tools.entries = vec![Tool::new(served).into()])
    };
    let (half, whole) = (case(r"\ud83d"), case(r"\ud83d\ude00"));
    assert!(view_of(RealClient::Codex, &half).lost.is_some());
    assert!(view_of(RealClient::Codex, &whole).lost.is_none());
    half.fails("X-14");
    let view = view_of(RealClient::ClaudeCode, &half);
    let seen = view.tools[0].seen.as_ref().unwrap().to_tool();
    assert_eq!(seen.description(), Some("ab"));
    assert_eq!(seen.definition()["inputSchema"]["title"], "c");
    assert_eq!(losses(RealClient::ClaudeCode, &case(r"\ufffd")), [""; 0]);
}

#[test]
fn a_monstrous_pattern_is_survived_and_not_blamed() {
    let patterns = |count| {
        let nested = |end: &str| "(".repeat(count) + "a" + &end.repeat(count);
        [nested(")"), nested("){5}"), "a|".repeat(count)]
    };
    for pattern in [250, 100_000].into_iter().flat_map(patterns) {
        let schema = json!({"type": "object", "properties": {"a": {"pattern": pattern}}});
        let case = Case::tool(json!({"outputSchema": schema}));
        assert_eq!(view_of(RealClient::Opencode, &case).lost, None);
    }
}
