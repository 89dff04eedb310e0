//! Client views on screen: the key, the tool's page, the matrix, results and the presentation.

use std::sync::Arc;

use mcp_inspect::judge::rules::evidence::Launch;
use mcp_inspect::judge::views::RealClient;
use serde_json::{Value, json};

use crate::inspect;
use crate::support::mock::{Mock, Step};
use crate::support::screen::{Inspector, demo};

fn tool(name: &str, properties: Value) -> Value {
    let schema = json!({"type": "object", "properties": properties});
    json!({"name": name, "description": "Does one thing.", "inputSchema": schema})
}

/// Codex strips the limit of `bounded` and drops `pair`.
fn awkward() -> Mock {
    let pair = json!({"type": "array", "items": [{"type": "string"}, {"type": "integer"}]});
    Mock::new().tools([
        tool("plain", json!({"q": {"type": "string"}})),
        tool(
            "bounded",
            json!({"count": {"type": "integer", "maximum": 7}, "note": {"type": "string"}}),
        ),
        tool("pair", json!({"both": pair})),
    ])
}

fn with_views(inspector: &mut Inspector) -> &mut Inspector {
    inspector.wait_until(|it| it.state.known_views().count() == RealClient::ALL.len())
}

fn as_codex(mock: &Mock) -> Inspector {
    let mut inspector = inspect(mock);
    inspector.size = (120, 36);
    with_views(inspector.press("C C"));
    inspector
}

fn line_with(inspector: &Inspector, text: &str) -> String {
    let row = usize::from(inspector.find(text).1);
    inspector.text().lines().nth(row).unwrap().to_owned()
}

#[test]
fn one_key_goes_through_every_client_and_back() {
    let mut inspector = Inspector::on(demo());
    let served = inspector.text();
    for client in RealClient::ALL {
        with_views(inspector.press("C"));
        let total = inspector.state.seen().unwrap().costs.total();
        let total = format!("{} tokens", inspector.state.locale.number(total));
        let header = line_with(&inspector, "bookshop");
        assert!(
            header.contains(&client.label()) && header.contains(&total),
            "{header}"
        );
        assert_eq!(header.contains("(read)"), !client.is_measured(), "{header}");
    }
    assert_eq!(inspector.press("C").text(), served);
}

#[test]
fn no_view_is_computed_until_one_is_wanted() {
    let mut inspector = Inspector::on(demo());
    inspector.press("3 1").settle();
    assert_eq!(inspector.state.known_views().count(), 0);
}

#[test]
fn a_loss_shows_under_its_field() {
    let mock = awkward();
    let mut inspector = as_codex(&mock);
    inspector.shows("drops 1 tool and alters 1").press("down");
    let [field, loss, next] = [" count ", "─ − ", " note "].map(|text| inspector.find(text).1);
    assert!(field < loss && loss < next, "{}", inspector.text());
    assert!(line_with(&inspector, "─ − ").contains("maximum"));
    inspector.press("down").shows("Dropped by Codex");
}

#[test]
fn the_cost_screen_counts_what_the_client_sends() {
    let mock = awkward();
    let mut inspector = as_codex(&mock);
    let total = inspector.state.seen().unwrap().costs.total();
    assert!(total < inspector.state.inspection.costs.as_ref().unwrap().total());
    inspector
        .press("3")
        .wait_for(&format!("{total} tokens in Codex"));
    inspector.press("end").shows("drops this tool");
}

#[test]
fn the_matrix_fits_the_smallest_screen_and_opens_the_difference() {
    let mut inspector = Inspector::on(demo());
    with_views(inspector.press("9"));
    insta::assert_snapshot!("matrix_fr", inspector.press("L right").text());
    inspector.press("L enter").wait_for("as the model gets it");
    inspector.press("/").type_text("minLength").press("enter");
    assert!(line_with(&inspector, "\"minLength\"").contains("- "));
}

#[test]
fn the_worst_rows_come_first_on_demand_and_a_cell_leads_to_its_page() {
    let mock = awkward();
    let mut inspector = inspect(&mock);
    with_views(inspector.press("9")).press("s right");
    assert!(line_with(&inspector, "▸").contains("pair"));
    inspector.press("t").shows("Dropped by Codex");
    assert_eq!(inspector.state.client, Some(RealClient::Codex));
}

#[test]
fn a_view_never_outlives_its_list() {
    let later = json!({"tools": [tool("only", json!({}))]});
    let mock = awkward().on("tools/list", [Step::Reply(later)]);
    let earlier = awkward();
    let mut inspector = as_codex(&earlier);
    let target = mcp_inspect::system::target::Target::command(mock.command());
    inspector.state.inspection.source = Some(mcp_inspect::system::config::Source::Live(target));
    inspector.press("R").wait_until(|it| {
        let listed = it.state.inspection.catalog.tools.entries.len();
        let mut views = it.state.known_views();
        assert!(views.all(|counted| counted.view.tools.len() == listed));
        listed == 1 && it.state.seen().is_some()
    });
    inspector.shows("passes on every tool intact");
}

#[test]
fn a_result_follows_the_client() {
    let content = json!([{"type": "text", "text": "IN_WORDS"}]);
    let result = json!({"content": content, "structuredContent": {"as": "DATA"}});
    let mock = awkward().on_call("plain", [Step::Reply(result)]);
    let mut inspector = as_codex(&mock);
    inspector.press("enter ctrl+s").wait_for("DATA");
    inspector.shows("Result → Codex").hides("IN_WORDS");
    inspector.press("f12").wait_for("IN_WORDS");
    inspector.shows("Result → Gemini CLI").hides("DATA");
}

#[test]
fn a_server_from_a_config_says_what_its_client_does() {
    let mock = awkward();
    let mut inspector = inspect(&mock);
    inspector.size = (120, 36);
    inspector.state.inspection.evidence.launch = Some(Arc::new(Launch {
        entry: Some("notes".to_owned()),
        client: Some("codex"),
        ..Launch::default()
    }));
    inspector.press("1").wait_for("drops 1 tool and alters 1");
    with_views(inspector.press("C")).shows("mcp__notes__plain");
}

#[test]
fn the_presentation_has_the_matrix() {
    let mock = awkward();
    let mut inspector = inspect(&mock);
    with_views(inspector.press("P c"));
    assert_eq!(line_with(&inspector, "pair").matches('✗').count(), {
        let views = inspector.state.known_views();
        views.filter(|counted| counted.dropped == 1).count()
    });
    inspector.shows("1 dropped").shows("not measured");
}

#[test]
fn every_tab_keeps_its_name_in_french_at_80_columns() {
    let mut inspector = Inspector::on(demo());
    let tabs = line_with(inspector.press("L"), "Outils");
    for name in ["Règles", "Histo", "Ress", "Serveur", "Clients"] {
        assert!(tabs.contains(name) && !tabs.contains('…'), "{tabs}");
    }
}
