use mcp_inspect::judge::cost::Tokenizer;
use mcp_inspect::sources::recording;
use mcp_inspect::system::target::Target;
use serde_json::json;

use crate::fixtures::{search, wasteful};
use crate::support::mock::{Mock, Step};
use crate::support::screen::Inspector;

fn shop() -> Mock {
    let mut search = search("Finds books by the words of their title.", &[]);
    search["_meta"] = json!({"tokens_estime_contexte": 20});
    let indented = format!("{:#}", json!({"books": [{"id": 1}, {"id": 2}]}));
    let mock = Mock::new().tools([search, wasteful("get_order")]);
    mock.on_call("search", [Step::Text(indented)])
}

fn on_cost(mock: &Mock) -> Inspector {
    let mut inspector = Inspector::on(Target::command(mock.command()));
    inspector
        .press("3")
        .wait_for("Slimmed")
        .wait_for("Could be saved");
    inspector
}

#[test]
fn it_opens_on_the_unused_definitions_in_both_languages() {
    let mock = shop();
    let mut inspector = on_cost(&mock);
    let body = |inspector: &Inspector| {
        inspector
            .text()
            .lines()
            .skip(2)
            .take(21)
            .collect::<Vec<_>>()
            .join("\n")
    };
    insta::assert_snapshot!("cost_en", body(&inspector));
    inspector.press("L down").wait_for("schéma d’entrée");
    insta::assert_snapshot!("cost_fr", body(&inspector));
}

#[test]
fn an_unticked_tool_leaves_the_total_and_stays_so_after_a_reload() {
    let mock = shop();
    let mut inspector = on_cost(&mock);
    let costs = inspector.state.inspection.costs.clone().unwrap();
    let without = format!("Without 1 tool {} (−{})", costs.tool(0), costs.tool(1));
    inspector.press("down space").shows(&without);
    inspector
        .press("R")
        .wait_for("●")
        .settle()
        .wait_for(&without)
        .wait_for("▸□ get_order");
    inspector.press("space").hides("Without");
}

#[test]
fn the_tokenizer_and_the_window_change_live() {
    let mock = shop();
    let mut inspector = on_cost(&mock);
    inspector.press("t").wait_for("cl100k_base");
    let tool = &inspector.state.inspection.catalog.tools.entries[0];
    assert_eq!(
        inspector.state.inspection.costs.as_ref().unwrap().tool(0),
        Tokenizer::Cl100k.tool_cost(tool)
    );
    let clear = ["backspace"; 6].join(" ");
    inspector
        .press("W")
        .press(&clear)
        .type_text("1,5k")
        .press("enter")
        .shows("not a number");
    inspector
        .press("W")
        .press(&clear)
        .type_text("8k")
        .press("enter")
        .shows("8,000-token context");
}

#[test]
fn the_slimmed_definition_is_shown_and_exported() {
    let mock = shop();
    let mut inspector = on_cost(&mock);
    inspector.press("d").wait_for("-     \"$defs\"");
    let path = inspector.sandbox.path().join("slim.json");
    inspector
        .press("w")
        .wait_for("slim.json")
        .press(&["backspace"; 9].join(" "));
    inspector
        .type_text(path.to_str().unwrap())
        .press("enter")
        .wait_until(|_| path.exists());
    let slim = recording::open_catalog(&path).unwrap();
    assert_eq!(
        slim.tools.entries[1].input_schema().unwrap().get("$defs"),
        None
    );
}

#[test]
fn results_and_the_declared_estimate_are_set_against_the_measure() {
    let mock = shop();
    let mut inspector = on_cost(&mock);
    inspector
        .press("1 enter ctrl+s")
        .wait_for("books")
        .press("esc esc 3");
    inspector.wait_for("Indented results").shows("in 1 call");
    let short = inspector.state.inspection.costs.as_ref().unwrap().tool(0) - 20;
    inspector.press("end").wait_for(&format!("20 (−{short})"));
}

#[test]
fn no_size_of_terminal_breaks_it() {
    let mock = shop();
    let mut inspector = on_cost(&mock);
    for keys in ["home", "down", "right", "D"] {
        inspector.press(keys);
        for size in [
            (0, 0),
            (1, 30),
            (5, 20),
            (20, 5),
            (57, 17),
            (300, 2),
            (300, 90),
        ] {
            inspector.size = size;
            assert_eq!(inspector.buffer().area.width, size.0);
        }
    }
}
